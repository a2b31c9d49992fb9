//! The teacher's code that judging needs, each with the settings that name it.

use super::listing::{Contents, Material};
use crate::model::{Admission, Connection, Fault, Finding, NamedFile, PROVIDED_FOLDER, Result, Task, text};
use crate::programs;
use toml::{Table, Value};

/// Only the files that some build gets. Any other may be a model.
pub fn add_provided(contents: &mut Contents, settings: &mut Table, material: &Material) -> Result<()> {
    let Material { public, languages, .. } = *material;
    let (admission, folder) = (&public.admission, public.folder.join(PROVIDED_FOLDER));
    let rules = &admission.rules;
    let is_built = |file: &&NamedFile| admission.includes.values().any(|include| include.files.contains(file));
    let built: Vec<&NamedFile> = rules.provided.iter().filter(is_built).collect();
    contents.copy_into(PROVIDED_FOLDER, built.iter().copied())?;

    let mut entries: Vec<String> = admission.includes.values().filter_map(|include| include.entry.clone()).collect();
    entries.sort();
    entries.dedup();
    if rules.is_hand_out() {
        let names = text::list(rules.whole_programs.iter().map(|file| &file.name), 5);
        let help = "move a skeleton into starter/, and a model out of provided/";
        if admission.includes.contains_key("") {
            let what = format!("beside {names}, students' own copies of these data files count, and in a handout not");
            return Err(Fault::at(&folder, what).help(help));
        }
        let note = Finding::note(format!("a whole program may be a model, and is left out: {names}"));
        contents.findings.push(note.file(&folder).help(help));
    }
    for file in built.iter().filter(|file| !entries.contains(&file.name)) {
        if programs::is_standalone(file, &public.names(), languages) {
            let warning = Finding::warning("this is a whole program, and is in the handout since builds get it");
            contents.findings.push(warning.file(&file.path).help("if it is a model, move it out of provided/"));
        }
    }
    if rules.is_provided_confirmed {
        settings.insert("provided".into(), true.into());
    }
    if rules.states_main {
        settings.insert("provided_main".into(), entries.into());
    }
    Ok(())
}

pub fn add_preludes(contents: &mut Contents, settings: &mut Table, admission: &Admission) -> Result<()> {
    let Some(calls) = admission.calls.as_ref().filter(|calls| !calls.preludes.is_empty()) else { return Ok(()) };
    let paths: Vec<String> = calls.preludes.iter().map(|file| format!("prelude/{}", file.name)).collect();
    settings.insert("prelude".into(), paths.into());
    contents.copy_into("prelude", &calls.preludes)
}

pub fn add_tools(contents: &mut Contents, settings: &mut Table, task: &Task) -> Result<()> {
    for (tool, role) in task.tools() {
        let (program, folder) = (&tool.program, format!("tools/{role}"));
        contents.copy_into(&folder, &program.files)?;
        let mut table = Table::new();
        let is_project = program.origin.is_dir() || program.entry.contains('/');
        let path = if is_project { folder } else { format!("{folder}/{}", program.entry) };
        table.insert("program".into(), path.into());
        if let Some(task) = task.as_communication() {
            let connection = match task.connection {
                Connection::Fifos { .. } => "fifos",
                Connection::StandardStreams { .. } => "stdio",
                Connection::Controlled { .. } => "controller",
            };
            table.insert("connection".into(), connection.into());
            table.insert("processes".into(), (task.connection.most_processes() as i64).into());
        } else {
            table.insert("protocol".into(), Value::try_from(tool.protocol).map_err(|_| Fault::bug())?);
        }
        settings.insert(role.into(), table.into());
    }
    if task.most_passes() > 1 {
        settings.insert("passes".into(), (task.most_passes() as i64).into());
    }
    Ok(())
}
