//! Checkers, validators and interactors that problem.toml names.

mod checkers;
mod interactors;
mod packed;
mod passes;
mod validators;

use crate::support::Folder;

/// The problem `p`, with one case of 10 points and the shell script `tool.sh` in the role `key`.
fn problem_with(key: &str, protocol: &str, script: &str, more_settings: &str) -> Folder {
    let folder = Folder::new();
    let tool = format!("{key} = {{ program = 'tool.sh', protocol = '{protocol}' }}");
    folder.case("p/1", "1 2\n", "3\n").write("p/tool.sh", script);
    folder.write("p/problem.toml", format!("{tool}\npoints = 10\n{more_settings}\n"));
    folder
}

/// Hands in one shell script for each contestant.
fn hand_in(folder: &Folder, scripts: &[(&str, &str)]) {
    for (name, script) in scripts {
        folder.write(&format!("class/{name}.sh"), format!("{script}\n"));
    }
}

/// Hands in, for each of `words`, a script that prints the word and is named after it.
fn hand_in_words(folder: &Folder, words: &str) {
    words.split(' ').for_each(|word| hand_in(folder, &[(word, &format!("echo {word}"))]));
}

const GRADE: &str = "grade class -p p";
