//! The files of the public cases, named as a plain folder has them.

use super::listing::{Contents, Material};
use crate::files::TestFile;
use crate::model::{Case, Effect, NamedFile, Problem, Result};
use crate::problems::cases::SHARED_FOLDER;

const COMMAND_ENDINGS: [&str; 4] = ["run", "args", "pre", "post"];

pub fn add(contents: &mut Contents, Material { public, tests, .. }: &Material) -> Result<()> {
    for (case, test) in public.tests.cases.iter().zip(*tests) {
        // A command may name its files by their whole paths.
        let is_in_data = case.input.starts_with(public.folder.join("data"));
        let stem = if is_in_data { format!("data/{}", case.name) } else { case.name.clone() };
        add_input_and_answer(contents, &stem, case, test)?;
        let (shared, own): (Vec<_>, Vec<_>) = case.extras.files.iter().partition(|file| is_shared(file, public));
        contents.copy_into(SHARED_FOLDER, shared)?;
        contents.copy_into(&format!("{stem}.files"), own)?;
        add_command(contents, &stem, case)?;
    }
    Ok(())
}

/// A file whose text was evened out goes in as it is stored, since an output may equal that too.
pub fn add_input_and_answer(contents: &mut Contents, stem: &str, case: &Case, test: &[TestFile; 2]) -> Result<()> {
    let [input, answer] = test;
    if case.has_input() {
        contents.copy(&format!("{stem}.in"), if input.original.is_some() { &case.input } else { &input.path })?;
    }
    contents.copy(&format!("{stem}.ans"), if answer.original.is_some() { &case.answer } else { &answer.path })
}

fn is_shared(file: &NamedFile, problem: &Problem) -> bool {
    problem.folder.join(SHARED_FOLDER).join(&file.name).is_file()
        && problem.tests.cases.iter().all(|case| case.extras.files.contains(file))
}

fn add_command(contents: &mut Contents, stem: &str, case: &Case) -> Result<()> {
    if let Some(description) = &case.extras.description {
        contents.write(&format!("{stem}.desc"), format!("{description}\n"))?;
    }
    if case.extras.command.as_ref().is_some_and(|command| command.text.is_some()) {
        for ending in COMMAND_ENDINGS {
            let path = case.input.with_extension(ending);
            if path.is_file() {
                contents.copy(&format!("{stem}.{ending}"), &path)?;
            }
        }
    }
    for expected in case.expected() {
        let name = match &expected.effect {
            Effect::ExitCode(_) => format!("{stem}.rc"),
            Effect::Stderr => format!("{stem}.err"),
            Effect::File(name) => format!("{stem}.outfiles/{name}"),
        };
        contents.copy(&name, &expected.path)?;
    }
    Ok(())
}
