//! Warns of files that a command may need and does not get.

use super::named::{Named, Surroundings};
use super::read::Command;
use crate::files::buffer;
use crate::model::{Case, Effect, Expected, Finding, Result, code, text};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// So much of an input is searched for paths.
const INPUT_SEARCHED: usize = 4096;

/// What the commands of one problem do not get.
#[derive(Default)]
pub struct Omissions {
    lost_inputs: Vec<Finding>,
    /// The files that a pattern or a folder would have brought.
    left_out: Places,
    /// The files whose names stand only in an input or a quoted text.
    mentioned: Places,
}

#[derive(Default)]
struct Places {
    names: BTreeSet<String>,
    /// The first file that asks for one of them.
    asked_in: Option<PathBuf>,
}

impl Omissions {
    pub fn add(
        &mut self,
        around: &Surroundings,
        case: &Case,
        command: &Command,
        named: &Named,
        expected: &[Expected],
    ) -> Result<()> {
        self.lost_inputs.extend(lost_input(command, named, expected));
        for name in &named.left_out {
            self.left_out.add(name, command.path);
        }
        let mut texts = vec![(command.path, command.text.clone())];
        if case.input != command.path && case.input.is_file() {
            texts.push((&case.input, text::printable(&buffer::head(&buffer::open(&case.input)?, INPUT_SEARCHED)?)));
        }
        for (place, text) in texts {
            let parts = text.split(|c: char| c.is_whitespace() || ";&|<>()`=,:@'\"".contains(c));
            for name in parts.filter(|part| part.contains(['.', '/'])).filter_map(|part| code::resolve("", part)) {
                if !is_settled(&name, case, named) && is_file_for_programs(&name, around, case) {
                    self.mentioned.add(&name, place);
                }
            }
        }
        Ok(())
    }

    pub fn into_warnings(self) -> Vec<Finding> {
        let mut warnings = self.lost_inputs;
        warnings.extend(self.left_out.warning("a pattern or a folder brings no source and no file of a secret case"));
        warnings.extend(self.mentioned.warning("a name within an input or a quoted text brings no file"));
        warnings
    }
}

impl Places {
    fn add(&mut self, name: &str, asked_in: &Path) {
        self.names.insert(name.to_owned());
        self.asked_in.get_or_insert_with(|| asked_in.to_owned());
    }

    fn warning(self, reason: &str) -> Option<Finding> {
        let warning = Finding::warning(format!("programs do not get {}: {reason}", text::list(&self.names, 8)));
        let help = "copy those that they need into files/, at the paths by which they open them";
        Some(warning.file(&self.asked_in?).help(help))
    }
}

/// Whether the case gets a file or folder of this name, in whichever folder, or has been refused it.
fn is_settled(name: &str, case: &Case, named: &Named) -> bool {
    let own = case.extras.files.iter().map(|file| &file.name);
    let mut known = own.chain(named.files.keys()).chain(&named.folders).chain(&named.left_out);
    known.any(|known| Path::new(known).ancestors().any(|path| path.ends_with(name)))
}

fn is_file_for_programs(name: &str, around: &Surroundings, case: &Case) -> bool {
    if name.is_empty() || name == around.program {
        return false;
    }
    let mut paths = around.folders_around(case).map(|folder| folder.join(name));
    paths.any(|path| path.exists() && around.withheld.secret_at(&path).is_none() && !around.withheld.is_solution(&path))
}

/// A warning about an absent input in a case that expects no error, and so hardly misses it on purpose.
fn lost_input(command: &Command, named: &Named, expected: &[Expected]) -> Option<Finding> {
    if expected.iter().any(|one| matches!(one.effect, Effect::ExitCode(1..))) {
        return None;
    }
    // A command that names a file twice may write it first.
    let name = named.absent_inputs.iter().find(|name| command.text.matches(name.as_str()).count() == 1)?;
    let warning = Finding::warning(format!("{} is absent, and the case expects no error", text::visible(name)));
    Some(warning.file(command.path).help("restore it, unless the program is meant to miss it"))
}
