//! Works out whose each file is, in one of the files, folders or archives that were named.

use super::by_contestant::UploadsByContestant;
use super::item::{Item, JUNK};
use super::matcher::ProblemMatcher;
use super::naming::Naming;
use super::{attempt_name, content, download, listing, one_contestant, places, wrappers};
use crate::files::archive::{self, Content, Unpacker};
use crate::files::{self, junk::is_junk_in_upload};
use crate::model::{Contestant, Context, Finding, NamedFile, Result, text};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Documents of these names are the teacher's or the system's.
const NOT_PEOPLE: [&str; 7] = ["readme", "index", "notes", "roster", "license", "statement", "cmakelists"];

/// Reads the places that were named as submissions, one at a time.
pub struct PlaceReader<'a> {
    matcher: &'a ProblemMatcher<'a>,
    unpacker: Unpacker<'a>,
    /// The folder for reports, if it is known.
    out: Option<&'a Path>,
    /// How the places themselves are named, since they may be the entries of a download.
    naming: Naming,
    /// The contestant's name for each place whose own name is another place's too.
    distinct_names: HashMap<&'a Path, String>,
}

impl<'a> PlaceReader<'a> {
    pub fn new(
        places: &'a [PathBuf],
        matcher: &'a ProblemMatcher<'a>,
        unpacker: Unpacker<'a>,
        out: Option<&'a Path>,
    ) -> Self {
        let names: Vec<String> = places.iter().map(|place| files::name_of(place)).collect();
        let naming = Naming::of(names.iter().map(String::as_str));
        Self { matcher, unpacker, out, naming, distinct_names: places::distinct_names(places, matcher) }
    }

    /// The uploads in one place, whose own archives are still packed.
    pub fn read(&self, place: &Path) -> Result<UploadsByContestant> {
        let name = files::name_of(place);
        let is_folder = place.metadata().cannot("open the submissions", place)?.is_dir();
        let label = self.naming.parse(&name);
        let mut items = if is_folder {
            listing::of_folder(place, |path| self.is_problem_folder(path) || self.holds_reports(path))?
        } else if archive::stem(&name).is_some() && label.is_none() {
            listing::of_archive(place, self.unpacker).map_err(|fault| {
                fault.within(text::path(place)).help("download it again, or unpack it and name the folder")
            })?
        } else {
            return self.read_file(place, name);
        };
        match label {
            // The place is one contestant's folder out of a download.
            Some(label) if label.file.is_empty() => {
                refuse_links_out_of(place, &mut items);
                let mut found = UploadsByContestant::default();
                found.items_of(label.contestant).extend(items);
                Ok(found)
            }
            _ => self.read_items(place, archive::stem(&name).unwrap_or(&name), is_folder, items),
        }
    }

    /// Reads a place that is a single file.
    fn read_file(&self, place: &Path, name: String) -> Result<UploadsByContestant> {
        let mut found = UploadsByContestant::default();
        let item = Item::new(name, Content::File(place.to_owned()));
        for item in download::add_labelled(vec![item], &self.naming, self.matcher, &mut found)? {
            let owner = self.distinct_name(place).unwrap_or_else(|| self.matcher.contestant_of(&item.name));
            found.add(contestant_named(owner), item);
        }
        Ok(found)
    }

    /// Reads the items of a folder or an archive, which may be one contestant's or those of a class.
    fn read_items(
        &self,
        place: &Path,
        stem: &str,
        is_folder: bool,
        mut items: Vec<Item>,
    ) -> Result<UploadsByContestant> {
        let mut found = UploadsByContestant::default();
        let is_archive = !is_folder;
        let wrapper = wrappers::strip(&mut items, is_archive, self.matcher, self.unpacker, &mut found);
        if !download::is_download(&items) && one_contestant::is_one_upload(&items, is_archive, self.matcher) {
            let owner = match &wrapper {
                Some(wrapper) if is_folder => wrapper,
                _ => self.distinct_name(place).unwrap_or(stem),
            };
            let note = format!("this is graded as the work of one contestant, {}", text::name(owner));
            found
                .findings
                .push(Finding::note(note).file(place).help("for a class, name each file after its contestant"));
            if is_folder {
                refuse_links_out_of(place, &mut items);
            }
            found.items_of(contestant_named(owner)).extend(items);
            return Ok(found);
        }
        let repository_prefix = repository_prefix(wrapper.as_deref().unwrap_or(stem));
        let naming = Naming::among(&items);
        let items = download::add_labelled(items, &naming, self.matcher, &mut found)?;
        let mut tops = items.iter().filter(|item| item.inner().is_some() && !item.is_junk()).map(Item::top);
        let is_by_attempt = self.matcher.has_attempts() && tops.all(attempt_name::is_unmistakable);
        for item in items {
            let name_in_attempt = if is_by_attempt && !item.is_junk() { item.inner() } else { None };
            match name_in_attempt {
                Some("") => {}
                Some(inner) => {
                    let folder = format!("{}/", item.top());
                    self.add_by_problem(&item.renamed(inner), &folder, repository_prefix, &mut found);
                }
                None => self.add_by_problem(&item, "", repository_prefix, &mut found),
            }
        }
        Ok(found)
    }

    /// Steps into a problem's folder, if the item lies in one. `attempt_folder` was cut off its name, and may be empty.
    fn add_by_problem(
        &self,
        item: &Item,
        attempt_folder: &str,
        repository_prefix: Option<&str>,
        found: &mut UploadsByContestant,
    ) {
        let in_problem_folder = if self.matcher.is_problem_name(item.top()) { item.inner() } else { None };
        match in_problem_folder {
            Some("") if item.is_folder() => {}
            Some(inner) if !inner.is_empty() => {
                let folder = format!("{attempt_folder}{}/", item.top());
                self.add_unlabelled(&item.renamed(inner), &folder, repository_prefix, found);
            }
            _ => self.add_unlabelled(item, attempt_folder, repository_prefix, found),
        }
    }

    /// Gives an item to the contestant that its outermost folder, or else its own name, stands for.
    ///
    /// `problem_folder` is what was cut off its name, with the `/`, and may be empty.
    fn add_unlabelled(
        &self,
        item: &Item,
        problem_folder: &str,
        repository_prefix: Option<&str>,
        found: &mut UploadsByContestant,
    ) {
        if is_junk_in_upload(item.top()) {
            found.leave_out(&format!("{problem_folder}{}", item.junk_name().unwrap_or_default()), JUNK);
            return;
        }
        let whole_name = format!("{problem_folder}{}", item.name);
        if let Some(inner) = item.inner() {
            let name =
                if inner.is_empty() && !item.is_folder() { whole_name } else { format!("{problem_folder}{inner}") };
            found.add(owner_of_folder(item.top(), repository_prefix), item.renamed(name));
        } else if item.file().is_none_or(|file| self.is_work(&file)) {
            found.add(contestant_named(self.matcher.contestant_of(&item.name)), item.renamed(whole_name));
        } else {
            found.leave_out(&whole_name, "not a program");
            let note = Finding::note("this is not a program, and was left out");
            found.findings.push(note.file(Path::new(&item.full_name)));
        }
    }

    /// Whether a loose file is something that a contestant handed in.
    fn is_work(&self, file: &NamedFile) -> bool {
        if self.matcher.is_program(file)
            || self.matcher.is_header_for_provided(file)
            || self.matcher.may_be_output(file)
        {
            return true;
        }
        let is_personal =
            !NOT_PEOPLE.contains(&&*file.stem().to_lowercase()) && !self.matcher.is_problem_name(file.stem());
        is_personal && (content::is_document(file) || content::looks_like_source(file))
    }

    fn is_problem_folder(&self, path: &Path) -> bool {
        self.matcher.problems.iter().any(|problem| files::same_place(&problem.folder, path))
    }

    /// Whether it is the output folder, and an earlier run has written to it.
    fn holds_reports(&self, path: &Path) -> bool {
        self.out.is_some_and(|out| files::same_place(out, path)) && path.join("results.json").exists()
    }

    fn distinct_name(&self, place: &Path) -> Option<&str> {
        self.distinct_names.get(place).map(String::as_str)
    }
}

/// What the names of cloned repositories start with: `hw1-submissions` holds `hw1-ada`.
fn repository_prefix(class_folder: &str) -> Option<&str> {
    class_folder.strip_suffix("submissions").filter(|prefix| prefix.ends_with('-'))
}

/// The contestant that a folder is named after. A repository's name holds an account, which is an id too.
fn owner_of_folder(folder: &str, repository_prefix: Option<&str>) -> Contestant {
    match repository_prefix.and_then(|prefix| folder.strip_prefix(prefix)) {
        Some(account) if !account.is_empty() => {
            Contestant { ids: vec![account.to_owned()], ..contestant_named(account) }
        }
        _ => contestant_named(folder),
    }
}

fn contestant_named(name: &str) -> Contestant {
    Contestant { name: name.to_owned(), ..Contestant::default() }
}

/// Refuses the files that lie outside a contestant's own folder, where even the outermost links are not the teacher's.
fn refuse_links_out_of(place: &Path, items: &mut [Item]) {
    let root = place.canonicalize().unwrap_or_default();
    for item in items {
        if let Content::File(path) = &item.content
            && path.canonicalize().is_ok_and(|real| !real.starts_with(&root))
        {
            item.content = Content::Refused("it is a link that leads out of the upload".to_owned());
        }
    }
}
