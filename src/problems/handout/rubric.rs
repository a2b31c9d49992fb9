//! The rubric's items that inspect a program, so that `check` shows what would cost points.

use super::listing::Contents;
use crate::files;
use crate::model::{Fault, Finding, Marker, Problem, Result, text};
use toml::{Table, Value};

pub fn add(contents: &mut Contents, settings: &mut Table, problem: &Problem) -> Result<()> {
    let mut items = Vec::new();
    for item in problem.scoring.rubric.iter().filter(|item| item.given_by.inspects()) {
        let mut table = Table::new();
        table.insert("name".into(), item.name.clone().into());
        table.insert("points".into(), item.points.to_f64().into());
        match &item.command {
            // A script of the teacher's may hold what students must not read.
            Some(line) if !files::named_in_command(&problem.folder, line).is_empty() => {
                let what =
                    format!("`check` will not try {}, whose command needs files of yours", text::name(&item.name));
                contents.findings.push(Finding::note(what).file(&problem.folder));
                continue;
            }
            Some(line) => {
                for file in files::tool_settings(&problem.folder) {
                    contents.copy(&file.name, &file.path)?;
                }
                table.insert("command".into(), line.clone().into())
            }
            None if item.given_by == Marker::Forbid => table.insert("forbid".into(), item.forbid.clone().into()),
            None => table.insert("given_by".into(), Value::try_from(item.given_by).map_err(|_| Fault::bug())?),
        };
        items.push(table);
    }
    if !items.is_empty() {
        settings.insert("rubric".into(), items.into());
    }
    Ok(())
}
