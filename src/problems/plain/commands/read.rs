//! Reads the files that say what one case runs and expects.

use super::words::{self, Word};
use crate::files::{self, encoding};
use crate::model::{Context, Effect, Expected, Fault, Result, ShellCommand, text};
use crate::problems::cases::{Attachments, RESULTS_FOLDER};
use std::path::Path;

/// The sandbox takes a command in one message.
const LONGEST_COMMAND: u64 = 32 << 10;
const LONGEST_DESCRIPTION: usize = 300;

/// A case's `.run` or `.args` file.
pub struct Command<'a> {
    pub path: &'a Path,
    /// As people are shown it.
    pub text: String,
    pub arguments: Vec<String>,
    pub shell: Option<ShellCommand>,
    /// The words of each of its files.
    pub words: Vec<(&'a Path, Vec<Word>)>,
}

/// The command of the case with this input, if it has one.
pub fn command<'a>(attachments: &'a Attachments, input: &Path, program: &str) -> Result<Option<Command<'a>>> {
    let [run, args, pre, post] = ["run", "args", "pre", "post"].map(|ending| attachments.get(input, ending));
    match (run, args, pre.or(post)) {
        (Some(_), Some(args), _) => {
            Err(Fault::at(args, "this case has a .run file too")
                .help("write the arguments there, and remove this file"))
        }
        (Some(run), None, _) => shell_command(run, pre, post, program).map(Some),
        (None, _, Some(step)) => {
            Err(Fault::at(step, "only a case with a .run file can have this").help("add one, or remove this file"))
        }
        (None, Some(args), None) => arguments(args, program).map(Some),
        (None, None, None) => Ok(None),
    }
}

fn arguments<'a>(path: &'a Path, program: &str) -> Result<Command<'a>> {
    let written = text_of(path)?;
    let Some(arguments) = shlex::split(&written) else {
        return Err(Fault::at(path, "a quote is not closed, or a backslash ends the file")
            .help("write the arguments as you would in a shell"));
    };
    if let Some(operator) = written.split_whitespace().find(|word| is_operator(word, &arguments)) {
        return Err(Fault::at(path, format!("no shell reads this file, so `{operator}` would be an argument"))
            .help("put it in quotes if that is meant, or write the whole command in a .run file"));
    }
    let text = format!("./{program} {written}").trim_end().to_owned();
    Ok(Command { path, text, words: vec![(path, words::of_arguments(&arguments))], arguments, shell: None })
}

/// Whether a word of the file, as it is written, redirects or pipes. Within a quoted text it is no argument of its own.
fn is_operator(word: &str, arguments: &[String]) -> bool {
    ["<", ">", ">>", "2>", "2>&1", "|", "&&"].contains(&word) && arguments.iter().any(|argument| argument == word)
}

/// As in OSTEP's tester, what `pre` and `post` print and return does not count.
fn shell_command<'a>(
    run: &'a Path,
    pre: Option<&'a Path>,
    post: Option<&'a Path>,
    program: &str,
) -> Result<Command<'a>> {
    const QUIETLY: &str = "</dev/null >/dev/null 2>&1";
    let set_up = run.with_file_name("pre");
    if set_up.is_file() {
        return Err(Fault::at(&set_up, "juror runs no set-up for all cases, since each has a folder of its own")
            .help("put what it makes in files/, or its commands in each case's .pre file, and remove it"));
    }
    let mut text = text_of(run)?;
    if text.is_empty() {
        return Err(Fault::at(run, "this command is empty").help(format!("write one that calls ./{program}")));
    }
    let mut script = text.clone();
    if let Some(pre) = pre.map(text_of).transpose()? {
        script = format!("{{ :; {pre}\n}} {QUIETLY}\n{script}");
        text = format!("{pre}\n{text}");
    }
    if let Some(post) = post.map(text_of).transpose()? {
        script = format!("juror_post() {{ :; {post}\n}}; trap '(juror_post) {QUIETLY}' EXIT\n{script}");
        text = format!("{text}\n{post}");
    }
    let shell = Some(ShellCommand { script, program: program.to_owned() });
    let mut words = Vec::new();
    for path in [pre, Some(run), post].into_iter().flatten() {
        words.push((path, words::of_script(&text_of(path)?)));
    }
    Ok(Command { path: run, words, text, arguments: Vec::new(), shell })
}

/// Fails if the case is a folder with a `run.sh`, as in Gradescope's diff tests. It would be graded without its command.
pub fn check_has_no_run_script(attachments: &Attachments, input: &Path) -> Result<()> {
    let script = input.with_file_name("run.sh");
    let has_command = ["run", "args"].iter().any(|ending| attachments.get(input, ending).is_some());
    if !input.ends_with("input") || has_command || !script.is_file() {
        return Ok(());
    }
    Err(Fault::at(&script, "juror would not run this command, nor read a settings.yml beside it").help(
        "give each case its command as input.run, its stderr as input.err and an exit code other than 0 as input.rc; \
         if the commands only pass on the input, set `command_files = false`",
    ))
}

/// What the case with this input expects beside standard output.
pub fn expected(attachments: &Attachments, input: &Path) -> Result<Vec<Expected>> {
    let mut expected = Vec::new();
    if let Some(path) = attachments.get(input, "rc") {
        expected.push(Expected { effect: Effect::ExitCode(exit_code(path)?), path: path.to_owned() });
    }
    if let Some(path) = attachments.get(input, "err") {
        expected.push(Expected { effect: Effect::Stderr, path: path.to_owned() });
    }
    if let Some(path) = attachments.get(input, "other") {
        let name = format!("{RESULTS_FOLDER}/{}", files::name_of(path));
        expected.push(Expected { effect: Effect::File(name), path: path.to_owned() });
    }
    if let Some(folder) = attachments.get(input, "outfiles") {
        let files = files::walk_data(folder)?;
        if files.is_empty() {
            return Err(Fault::at(folder, "this folder names no file that the program must leave")
                .help("add each one, empty if `juror regen` is to fill it, or remove the folder"));
        }
        expected.extend(files.into_iter().map(|file| Expected { effect: Effect::File(file.name), path: file.path }));
    }
    Ok(expected)
}

fn exit_code(path: &Path) -> Result<i32> {
    let written = text_of(path)?;
    match written.parse::<u8>() {
        Ok(code) if code.to_string() == written => Ok(code.into()),
        _ => Err(Fault::at(
            path,
            format!("\"{}\" is no exit code", text::visible(text::excerpt(written.as_bytes(), 30))),
        )
        .help("write a number from 0 to 255; a program that returns -1 exits with 255")),
    }
}

pub fn description(attachments: &Attachments, input: &Path) -> Result<Option<String>> {
    let Some(path) = attachments.get(input, "desc") else { return Ok(None) };
    let written = text_of(path)?;
    Ok((!written.is_empty()).then(|| text::excerpt(written.as_bytes(), LONGEST_DESCRIPTION)))
}

/// The text of a short file, however it was saved, without the blanks around it.
fn text_of(path: &Path) -> Result<String> {
    if files::regular_file(path, path, None)?.len() > LONGEST_COMMAND {
        return Err(Fault::at(path, "this is longer than 32 KiB").help("move the bulk of it to a file that it names"));
    }
    let saved = std::fs::read(path).cannot("read", path)?;
    let cleaned = encoding::clean(&saved);
    let written = encoding::decode(&cleaned);
    if written.contains('\0') {
        return Err(
            Fault::at(path, "this is not text").help("save it as UTF-8, or rename it if it is no part of a test")
        );
    }
    Ok(written.trim().to_owned())
}
