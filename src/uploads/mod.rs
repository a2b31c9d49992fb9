//! Works out who handed in what, and for which problem.
//!
//! [`load`] lists each place as items (`listing`), finds their owners (`layout`, `download`), unpacks each owner's
//! archives (`open`), and picks a program for every problem (`assign`).

mod assign;
mod attachments;
mod attempt_name;
mod attempts;
mod blackboard;
mod by_contestant;
mod canvas;
mod content;
mod contest;
mod digest;
mod download;
mod earlier_outputs;
mod gradescope;
mod item;
mod layout;
mod listing;
mod lms;
mod matcher;
mod naming;
mod one_contestant;
mod open;
mod places;
mod replaced;
mod upload;
mod works;
mod wrappers;

pub use contest::{add_contest, load_contest, ranking_of_class};
pub use earlier_outputs::carry_over_outputs;
pub use matcher::ProblemNames;

use crate::config::Config;
use crate::files::{self, archive::Unpacker};
use crate::model::{Contest, Contestant, Context, Fault, Finding, Result, Submission, System, Work, text};
use attachments::CopySources;
use by_contestant::UploadsByContestant;
use item::Unused;
use layout::PlaceReader;
use matcher::ProblemMatcher;
use std::path::{Path, PathBuf};
use upload::Upload;

/// Everyone who handed something in, and what became of their files.
#[derive(Default)]
pub struct Class {
    pub contestants: Vec<Contestant>,
    /// One submission for every contestant and problem.
    pub submissions: Vec<Submission>,
    /// For each submission, its program's files by their paths in the upload.
    pub used: Vec<Vec<String>>,
    pub unused: Vec<Unused>,
    pub copy_sources: CopySources,
    pub findings: Vec<Finding>,
    /// The rules of the standings, if there are to be any.
    pub contest: Option<Contest>,
}

/// Reads the files, folders and archives that were named as submissions. Archives are unpacked in `work`.
pub fn load(places: &[PathBuf], problems: &[ProblemNames], config: &Config, work: &Path) -> Result<Class> {
    let matcher = ProblemMatcher { problems, languages: &config.languages };
    let unpacker = Unpacker { work, code_page: config.archive_encoding };
    let mut gathered = gather(places, &matcher, unpacker, config.out.as_deref())?;
    let uploads = gathered.take_uniquely_named();
    let mut class = Class { unused: gathered.unused, findings: gathered.findings, ..Class::default() };
    if let Some(warning) = warning_of_guessed_names(&uploads) {
        class.findings.push(warning);
    }
    if matcher.has_attempts() && uploads.iter().any(|upload| upload.contestant.system == Some(System::Gradescope)) {
        let warning =
            Finding::warning("Gradescope exports only the active attempt, so `attempts` has none to choose from");
        class.findings.push(warning.help("activate another attempt there and export again, or enter an override"));
    }
    class.findings.extend(replaced::warnings(&uploads, &matcher));
    for upload in uploads {
        class.add(upload, &matcher);
    }
    if class.submissions.iter().all(|submission| matches!(submission.work, Work::Missing)) {
        let places = text::list(places.iter().map(|path| text::path(path)), 3);
        return Err(Fault::new(format!("no submissions were found in {places}")).help(
            "name one program, or a folder or archive with an entry for each contestant; to take outputs, set \
                 `task = \"output-only\"`",
        ));
    }
    Ok(class)
}

/// Reads a file, a folder or an archive as the work of one contestant, whatever its parts are called.
pub fn load_one(place: &Path, problems: &[ProblemNames], config: &Config, work: &Path) -> Result<Class> {
    place.metadata().cannot("open", place)?;
    let items = open::one_place(place, Unpacker { work, code_page: config.archive_encoding });
    let contestant = Contestant { name: files::name_of(place), ..Contestant::default() };
    let mut class = Class::default();
    class.add(Upload { contestant, items }, &ProblemMatcher { problems, languages: &config.languages });
    Ok(class)
}

/// The uploads in all the places, with their links resolved and their archives unpacked.
fn gather(
    places: &[PathBuf],
    matcher: &ProblemMatcher,
    unpacker: Unpacker,
    out: Option<&Path>,
) -> Result<UploadsByContestant> {
    let reader = PlaceReader::new(places, matcher, unpacker, out);
    let mut all = UploadsByContestant::default();
    for place in places {
        let found = reader.read(place)?;
        let prefix = if places.len() > 1 { places::prefix_of(place) } else { String::new() };
        for upload in found.uploads.into_values() {
            let mut items = open::open(&upload.items, unpacker);
            for item in &mut items {
                item.full_name.insert_str(0, &prefix);
            }
            all.items_of(upload.contestant).extend(items);
        }
        all.unused.extend(found.unused);
        all.findings.extend(found.findings);
    }
    Ok(all)
}

/// Warns of names that may be misread, since they may then fit neither the roster nor the program that opens them.
fn warning_of_guessed_names(uploads: &[Upload]) -> Option<Finding> {
    let items = uploads.iter().flat_map(|upload| &upload.items);
    let guessed = items.filter(|item| item.is_name_guessed && !item.is_folder() && !item.is_junk());
    let names: Vec<&String> = guessed.map(|item| &item.full_name).collect();
    if names.is_empty() {
        return None;
    }
    let message = format!("names in archives are not in UTF-8, and may be misread: {}", text::list(names, 3));
    Some(Finding::warning(message).help("name their code page in config.toml, as in archive_encoding = \"cp852\""))
}

impl Class {
    /// Adds a contestant, with a submission for every problem.
    fn add(&mut self, upload: Upload, matcher: &ProblemMatcher) {
        let digests = digest::of_upload(&upload, matcher);
        let assigned = assign::assign(&upload, matcher);
        let mut contestant = upload.contestant;
        contestant.upload = Some(digests.whole);
        contestant.upload_parts = digests.by_problem;
        contestant.documents.extend(assigned.documents);
        contestant.attachments = assigned.attachments;
        self.copy_sources.extend(assigned.copy_sources);
        if assigned.submitted.is_some() {
            contestant.submitted = assigned.submitted;
        }
        for (problem, (work, attempts)) in assigned.works.into_iter().zip(assigned.attempts).enumerate() {
            self.submissions.push(Submission { contestant: contestant.name.clone(), problem, work, attempts });
        }
        self.used.extend(assigned.used);
        self.unused.extend(assigned.unused);
        self.findings.extend(assigned.findings);
        self.contestants.push(contestant);
    }
}
