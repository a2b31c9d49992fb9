//! `juror init`: a commented config.toml for what the current folder holds.

use super::{Exit, output, session::Session};
use crate::config::{self, Config, Settings};
use crate::model::{Context, Fault, FaultKind, Finding, NamedFile, Problem, Result, text};
use crate::{files, problems};
use std::collections::BTreeSet;
use std::{fs::File, io::Write, path::Path};

const DEFAULTS: &str = r#"
# For every problem. A problem.toml in a problem's folder overrides these.
[defaults]
# time_limit = "2s"           # CPU time for one case
# memory_limit = "512MiB"
# compare = "tokens"          # or "lines", "exact"
# float_tolerance = 1e-6
# scoring = "per-case"        # or "all-or-nothing"
"#;

const PROBLEM_KEYS: &str = r#"# points = 10                 # spread over the cases; otherwise each is worth 1
# reference = "solution.cpp"  # computes the answers that are not stored
"#;

/// A problem, or a folder of them.
struct Tests {
    place: String,
    problems: Vec<Problem>,
}

pub fn run() -> Result<Exit> {
    let path = Path::new(config::FILE_NAME);
    if path.symlink_metadata().is_ok() {
        return Err(Fault::at(path, "it exists already").help("edit it, or move it away and run `juror init` again"));
    }
    let config = Config::load(None)?;
    let entries = files::entries(Path::new("."))?;
    let session = Session::start()?;
    let tests = super::loading::interruptibly(session.work(), || find_tests(&entries, &config, session.work()))?;
    let is_upload = |entry: &&NamedFile| {
        !tests.iter().any(|tests| tests.place == entry.name) && entry.name != "reports" && holds_work(entry, &config)
    };
    let mut uploads: Vec<_> = entries.iter().filter(is_upload).collect();
    uploads.sort_by_key(|entry| (!is_named_as_uploads(entry), entry.path.is_dir()));

    let content = render(&tests, &uploads, &config);
    File::create_new(path).and_then(|mut file| file.write_all(content.as_bytes())).cannot("write", path)?;
    tests.iter().flat_map(|tests| &tests.problems).flat_map(|problem| &problem.findings).for_each(output::warn);
    let names: Vec<_> = tests.iter().flat_map(|tests| &tests.problems).map(|problem| &problem.name).collect();
    output::say(format!("wrote {}", config::FILE_NAME));
    match names[..] {
        [] => output::warn(&Finding::warning("no tests were found").help("set `problems` in config.toml")),
        _ => output::say(format!("problems: {}", text::list(names, 10))),
    }
    match uploads.first() {
        None => output::warn(&Finding::warning("no submissions were found").help("set `submissions` in config.toml")),
        Some(first) => output::say(format!("submissions: {}", text::visible(&first.name))),
    }
    Ok(Exit::Done)
}

fn find_tests(entries: &[NamedFile], config: &Config, work: &Path) -> Result<Vec<Tests>> {
    problems::refuse_foreign_task(Path::new("."))?;
    let hints: Vec<_> = entries.iter().filter(|entry| is_named_as_uploads(entry)).map(|one| one.path.clone()).collect();
    let load = |place: &str| problems::load(&[place.into()], &hints, config, &Settings::default(), work);
    let is_marked = entries.iter().any(|entry| ["problem.toml", "data", "sample", "secret"].contains(&&*entry.name));
    let is_own = |name: &str| match name.split_once('/') {
        None => true,
        Some((folder, rest)) => ["in", "input"].contains(&folder) || rest == "input",
    };
    if let Ok(problems) = load(".")
        && let [only] = &problems[..]
        && only.folder == Path::new(".")
        && (is_marked || only.tests.cases.iter().any(|case| case.has_answer && is_own(&case.name)))
    {
        return Ok(vec![Tests { place: ".".into(), problems }]);
    }
    let mut found = Vec::new();
    let is_packed = |entry: &NamedFile| {
        problems::packed_name(&entry.name).is_some_and(|name| !entry.path.with_file_name(name).is_dir())
    };
    let is_answered =
        |one: &Problem| one.task.interactor().is_some() || one.tests.cases.iter().any(|case| case.has_answer);
    for entry in entries.iter().filter(|entry| (entry.path.is_dir() || is_packed(entry)) && !is_named_as_uploads(entry))
    {
        match load(&entry.name) {
            // An archive of handed-in work may well hold an input or two.
            Ok(problems) if !entry.path.is_dir() && !problems.iter().any(is_answered) => {}
            Ok(problems) => found.push(Tests { place: entry.name.clone(), problems }),
            Err(fault) if fault.kind == FaultKind::NoCases => {}
            Err(fault) => output::warn(&Finding::warning(format!("left out: {fault}")).file(&entry.path)),
        }
    }
    Ok(found)
}

fn is_named_as_uploads(entry: &NamedFile) -> bool {
    const WORDS: [&str; 8] =
        ["submissions", "uploads", "download", "downloads", "class", "students", "source", "handins"];
    entry.name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word))
}

fn holds_work(entry: &NamedFile, config: &Config) -> bool {
    let is_archive = |file: &NamedFile| ["zip", "gz", "tgz", "tar"].contains(&&*file.extension().to_lowercase());
    if !entry.path.is_dir() {
        return is_archive(entry) && !entry.name.to_lowercase().starts_with("test");
    }
    let is_jury = entry.path.join("accepted").is_dir();
    !is_jury && below(entry).iter().any(|file| is_archive(file) || is_source(file, config))
}

fn below(entry: &NamedFile) -> Vec<NamedFile> {
    files::walk(&entry.path, false, |_| true).unwrap_or_default()
}

fn is_source(file: &NamedFile, config: &Config) -> bool {
    config.languages.by_extension(file.extension()).is_some()
}

fn render(tests: &[Tests], uploads: &[&NamedFile], config: &Config) -> String {
    let mut toml = String::from("# Settings for juror. Paths are relative to this file. Remove a # to use its line.\n");
    toml += "\n# Folders of tests: problems, or folders of problems.\n";
    toml += &format!("problems = {}\n", list(tests.iter().map(|tests| tests.place.as_str())));
    toml += "\n# A folder with an entry for each contestant, or a course's download.\n";
    toml += &format!("submissions = {}\n", list(uploads.iter().take(1).map(|entry| entry.name.as_str())));
    for other in uploads.iter().skip(1) {
        toml += &format!("# submissions = {}\n", list([other.name.as_str()]));
    }
    toml += DEFAULTS;

    let problems: Vec<_> = tests.iter().flat_map(|tests| &tests.problems).collect();
    let is_known = |stem: &str| problems.iter().flat_map(|one| one.names()).any(|name| name.eq_ignore_ascii_case(stem));
    let handed_in = uploads.first().map(|entry| below(entry)).unwrap_or_default();
    let sources = handed_in.iter().filter(|file| is_source(file, config) && file.name.contains('/'));
    let unknown: BTreeSet<_> = sources.map(NamedFile::stem).filter(|stem| !is_known(stem)).collect();
    let parts: BTreeSet<_> =
        handed_in.iter().flat_map(|file| file.name.split(['/', '.'])).map(str::to_lowercase).collect();
    let is_unclaimed = |problem: &Problem| !problem.names().iter().any(|name| parts.contains(&name.to_lowercase()));
    // One name that means no problem, and one problem that nothing is named after, belong together.
    let is_match =
        problems.len() > 1 && unknown.len() == 1 && problems.iter().filter(|one| is_unclaimed(one)).count() == 1;
    if problems.len() > 1 && !unknown.is_empty() && !is_match {
        toml += &format!("\n# Handed in, but no problem's name: {}. See `names` below.\n", text::list(&unknown, 8));
    }
    for problem in problems {
        let is_bare = problem.name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let key = if is_bare { problem.name.clone() } else { quoted(&problem.name) };
        let (count, names) =
            (problem.tests.cases.len(), text::list(problem.tests.cases.iter().map(|case| &case.name), 3));
        toml += &format!("\n# {}: {names}\n[problem.{key}]\n", text::count(count, "case"));
        let mut aliases: Vec<_> = problem.aliases.iter().map(String::as_str).collect();
        if is_match && is_unclaimed(problem) {
            aliases.extend(&unknown);
            toml += &format!("names = {}  # a guess from the files handed in: check it\n", list(aliases));
        } else {
            toml += &format!("# names = {:<19} # other file or folder names that mean this problem\n", list(aliases));
        }
        toml += PROBLEM_KEYS;
    }
    toml
}

fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", items.into_iter().map(quoted).collect::<Vec<_>>().join(", "))
}

/// A JSON string is a TOML string that stays on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
