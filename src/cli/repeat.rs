//! The shell commands that run one submission again.

use crate::model::Problem;
use crate::record::Record;
use std::path::{Path, PathBuf};

/// The options that bear on how a program runs. Each takes a value.
const CARRIED: [&str; 6] = ["--config", "--time-limit", "--memory-limit", "--reference", "--sandbox", "--cache-dir"];

/// `places` and `problems` are those on the command line.
pub fn fill_for_class(record: &mut Record, places: &[PathBuf], problems: &[PathBuf]) {
    let start = grade_command(places, problems);
    for submission in &mut record.submissions {
        submission.repeat = start.as_ref().and_then(|start| with_only(start, &submission.contestant));
        for attempt in &mut submission.other_attempts {
            attempt.repeat.clone_from(&submission.repeat);
        }
    }
}

/// A packed problem lies in `work`, which no later command can name.
pub fn fill_for_jury(record: &mut Record, problems: &[Problem], work: &Path) {
    for problem in problems.iter().filter(|problem| !problem.folder.starts_with(work)) {
        for submission in record.submissions.iter_mut().filter(|one| one.problem == problem.name) {
            submission.repeat = jury_command(problem, &submission.contestant);
        }
    }
}

fn jury_command(problem: &Problem, name: &str) -> Option<String> {
    let path = &problem.authoring.jury.iter().find(|solution| solution.name == name)?.path;
    let folder = std::slice::from_ref(&problem.folder);
    if !path.is_dir() {
        return grade_command(std::slice::from_ref(path), folder);
    }
    // Named by itself, a folder of sources would be read as a class.
    with_only(&grade_command(&[path.parent()?.to_owned()], folder)?, path.file_name()?.to_str()?)
}

fn with_only(command: &str, contestant: &str) -> Option<String> {
    Some(format!("{command} --only {}", shlex::try_quote(contestant).ok()?))
}

/// `None` if a word is not Unicode.
fn grade_command(places: &[PathBuf], problems: &[PathBuf]) -> Option<String> {
    let mut words = vec!["juror".to_owned(), "grade".to_owned()];
    for place in places {
        words.push(as_argument(place)?);
    }
    for problem in problems {
        words.extend(["--problem".to_owned(), as_argument(problem)?]);
    }
    let mut given = std::env::args_os().take_while(|word| word != "--");
    while let Some(option) = given.next() {
        let text = option.to_string_lossy();
        if CARRIED.contains(&text.split('=').next()?) {
            words.push(option.to_str()?.to_owned());
            if !text.contains('=') {
                words.push(given.next()?.into_string().ok()?);
            }
        }
    }
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

/// No path may pass for an option.
fn as_argument(path: &Path) -> Option<String> {
    let path = path.to_str()?;
    Some(if path.starts_with('-') { format!("./{path}") } else { path.to_owned() })
}
