//! Finds the executable among the files that a build command left.

use super::BuildPlan;
use crate::files::buffer;
use crate::model::{BuildCommand, Fault, Result, code, text};
use crate::sandbox::PlacedFile;

pub struct BuiltProgram {
    pub name: String,
    pub is_script: bool,
}

/// The one with a name that the problem expects, or else the only new one. `None` if there is neither.
pub fn find(files: &[PlacedFile], plan: &BuildPlan, command: &BuildCommand) -> Result<Option<BuiltProgram>> {
    let mut programs = Vec::new();
    for file in files.iter().filter(|file| !file.name.contains("CMakeFiles/")) {
        let start = buffer::head(&file.content, 18)?;
        let is_script = start.starts_with(b"#!");
        // An author's wrapper script may be the program, but a binary that was there before is not of this build.
        let may_count = plan.file(&file.name).is_none() || (is_script && plan.is_authors(&file.name));
        if may_count && (is_script || is_executable_binary(&file.name, &start)) {
            programs.push(BuiltProgram { name: file.name.clone(), is_script });
        }
    }
    programs.sort_by_key(|program| (program.name.matches('/').count(), program.name.clone()));
    // A script that came in some inner folder, such as tests/, is likelier to be a tool than a wrapper.
    let is_new = |program: &BuiltProgram| plan.file(&program.name).is_none();
    if programs.iter().any(is_new) {
        programs.retain(|program| is_new(program) || !program.name.contains('/'));
    }
    for wanted in &command.executable_names {
        if let Some(at) = programs.iter().position(|program| is_called(program, wanted)) {
            return Ok(Some(programs.swap_remove(at)));
        }
    }
    programs.retain(is_new);
    if programs.len() > 1 {
        let made = text::list(programs.iter().map(|program| &program.name), 5);
        let what = format!("the build left several executables, and none is called {}: {made}", wanted_name(command));
        return Err(Fault::new(what).help("name the one to run with `program` in problem.toml"));
    }
    Ok(programs.pop())
}

/// What the author is told when there is none.
pub fn absence(command: &BuildCommand) -> String {
    format!("`{}` left no executable; it has to make {}", text::visible(&command.line), wanted_name(command))
}

fn wanted_name(command: &BuildCommand) -> String {
    text::visible(&command.executable_names[0])
}

fn is_called(program: &BuiltProgram, wanted: &str) -> bool {
    program.name == wanted || program.name[code::folder_of(&program.name).len()..].eq_ignore_ascii_case(wanted)
}

/// Position-independent executables have the type of shared libraries, so those go by their names.
fn is_executable_binary(name: &str, start: &[u8]) -> bool {
    const TYPE_AT: usize = 16;
    const RELOCATABLE: u8 = 1;
    let is_library = name.ends_with(".so") || name.contains(".so.");
    start.starts_with(code::ELF_MAGIC) && start.get(TYPE_AT) != Some(&RELOCATABLE) && !is_library
}
