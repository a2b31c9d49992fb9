//! Gives the cases of a plain folder their commands, their working files, and what they expect beside an output.

mod named;
mod omissions;
mod read;
mod withheld;
mod words;

use crate::config::Settings;
use crate::files::{self, TestFile};
use crate::model::{Case, CommandTest, Effect, Expected, Fault, Finding, Invocation, NamedFile, Result, text};
use crate::problems::cases::{self, Attachments, FolderCases};
use crate::problems::source::ProblemSource;
use named::{Named, Surroundings};
use omissions::Omissions;
use read::Command;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use withheld::{Secret, Withheld};

/// Completes the cases with their attachments. An input that is only data for some command is no case afterwards.
///
/// The result is a note for `verify`, which lists the files that commands name.
pub fn attach(found: &mut FolderCases, source: &ProblemSource, settings: &Settings) -> Result<Option<Finding>> {
    if settings.command_files != Some(false) {
        found.cases.iter().try_for_each(|case| read::check_has_no_run_script(&found.attachments, &case.input))?;
    }
    if found.attachments.is_empty() {
        return Ok(None);
    }
    let program = settings.program.as_ref().map_or(&source.name, |name| &name.0);
    let withheld = Withheld::of(source, settings, found)?;
    let shared = shared_files(&mut found.attachments, &withheld, source)?;
    let mut commands = Vec::new();
    for case in &found.cases {
        commands.push(read::command(&found.attachments, &case.input, program)?);
    }
    let around = Surroundings {
        root: source.folder,
        program,
        files: &files_for_patterns(source)?,
        withheld: &withheld,
        runs_in_root: commands
            .iter()
            .flatten()
            .flat_map(|one| &one.words)
            .flat_map(|(_, words)| words)
            .any(|word| named::starts_in(source.folder, word)),
    };

    let mut named_paths = HashSet::new();
    let mut given_names = BTreeSet::new();
    let mut omissions = Omissions::default();
    for (case, command) in found.cases.iter_mut().zip(commands) {
        let mut own = shared.clone();
        own.extend(data_files(found.attachments.get(&case.input, "files"), &withheld)?);
        case.extras.files = own.into_iter().map(|(name, path)| NamedFile { name, path }).collect();
        case.extras.description = read::description(&found.attachments, &case.input)?;
        let expected = read::expected(&found.attachments, &case.input)?;
        let mut named = Named::default();
        if let Some(command) = &command {
            let place = text::path(command.path);
            named = named::find(&around, case, command)?;
            check_starts_without_results(case, &named, &expected).map_err(|fault| fault.within(&place))?;
            omissions.add(&around, case, command, &named, &expected)?;
        }
        named_paths.extend(named.files.values().cloned());
        let others = named.files.values().filter(|&path| *path != case.input);
        given_names.extend(others.filter_map(|path| Some(text::path(path.strip_prefix(source.folder).ok()?))));
        add_command(case, program, command, named, expected);
    }
    found.attachments.findings.extend(omissions.into_warnings());
    found.take_as_data(&named_paths);
    if settings.clean_text.unwrap_or(true) {
        even_out_files(&mut found.cases, source.context.work)?;
    }
    let note = format!("programs can read the files that commands name: {}", text::list(&given_names, 20));
    let note = Finding::note(note).topic("programs can read the files that commands name");
    Ok((!given_names.is_empty()).then(|| note.help("`juror grade --case` lists those of one case")))
}

/// The files of `files/`. Without command tests, a folder that has a program of the jury's is the jury's own.
fn shared_files(
    attachments: &mut Attachments,
    withheld: &Withheld,
    source: &ProblemSource,
) -> Result<BTreeMap<String, PathBuf>> {
    let Some(folder) = &attachments.shared_folder else { return Ok(BTreeMap::new()) };
    let paths = data_files(Some(folder), withheld)?;
    if attachments.has_command_tests() || paths.len() == files::walk_data(folder)?.len() {
        return Ok(paths);
    }
    let is_code = |name: &String| {
        let file = NamedFile { name: name.clone(), path: PathBuf::new() };
        let languages = source.languages();
        languages.by_extension(file.extension()).is_some() || languages.iter().any(|one| one.is_header(&file))
    };
    if !paths.keys().all(is_code) {
        let warning = Finding::warning("this folder holds a program of the jury's, so programs do not get its files");
        let help = "if they should, move that program out of it; if not, give the folder another name";
        attachments.findings.push(warning.file(folder).help(help));
    }
    Ok(BTreeMap::new())
}

/// The paths of the files in `folder` that are not the jury's, by their names in the working folder.
fn data_files(folder: Option<&Path>, withheld: &Withheld) -> Result<BTreeMap<String, PathBuf>> {
    let mut paths = BTreeMap::new();
    for file in folder.map(files::walk_data).transpose()?.unwrap_or_default() {
        withheld.check_is_no_answer(&file.path)?;
        if withheld.secret_at(&file.path) != Some(Secret::Jurys) {
            paths.insert(file.name, file.path);
        }
    }
    Ok(paths)
}

fn files_for_patterns(source: &ProblemSource) -> Result<Vec<NamedFile>> {
    let skipped = cases::uploads_below(source.folder, source.context.uploads);
    files::walk(source.folder, true, |name| {
        name != cases::RESULTS_FOLDER && cases::may_hold_cases(source.folder, name, &skipped)
    })
}

/// Fails if the command would find a file that it is to leave, which may well be the result of the teacher's own run.
fn check_starts_without_results(case: &Case, named: &Named, expected: &[Expected]) -> Result<()> {
    for Expected { effect, .. } in expected {
        if let Effect::File(name) = effect
            && let Some(path) = named.files.get(name)
            && *path != case.input
        {
            let (path, own_folder) = (text::path(path), text::path(&case.input.with_extension("files")));
            return Err(Fault::new(format!(
                "the program must leave {}, and {path} is there already",
                text::visible(name)
            ))
            .help(format!("remove that file, or move it into {own_folder}/ if the program is to change it")));
        }
    }
    Ok(())
}

fn add_command(case: &mut Case, program: &str, command: Option<Command>, named: Named, expected: Vec<Expected>) {
    let has_input = command.as_ref().is_none_or(|command| command.path != case.input);
    let program_path = format!("./{program}");
    let mut invocation =
        Invocation { program_path, folders: named.folders.into_iter().collect(), ..Invocation::default() };
    for (name, path) in named.files {
        if path == case.input {
            invocation.input_names.push(name);
        } else if case.extras.files.iter().all(|own| own.name != name) {
            case.extras.files.push(NamedFile { name, path });
        }
    }
    let mut text = None;
    if let Some(command) = command
        && (command.shell.is_some() || !command.arguments.is_empty() || !has_input)
    {
        text = Some(text::printable(command.text.as_bytes()));
        case.extras.arguments = command.arguments;
        invocation.shell = command.shell;
    }
    if text.is_some() || !expected.is_empty() {
        case.extras.command = Some(CommandTest { text, invocation, has_input, expected });
    }
}

/// Puts a clean copy in place of each working file that has a byte order mark or CRLF, as inputs get one.
fn even_out_files(cases: &mut [Case], work: &Path) -> Result<()> {
    let mut clean_paths: HashMap<PathBuf, PathBuf> = HashMap::new();
    for file in cases.iter_mut().flat_map(|case| &mut case.extras.files) {
        if !clean_paths.contains_key(&file.path) {
            clean_paths.insert(file.path.clone(), TestFile::read(&file.path, true, work)?.into_lasting_path());
        }
        file.path = clean_paths[&file.path].clone();
    }
    Ok(())
}
