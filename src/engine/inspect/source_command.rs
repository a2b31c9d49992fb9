//! The rubric's `command`: a tool that has to accept the author's sources.

use super::Subject;
use crate::files;
use crate::model::{Fault, Inspection, Result, text};

/// A rejection counts only if it names a line, since a tool that is set up wrongly fails too.
pub fn check(subject: &Subject, line: &str) -> Result<Inspection> {
    let (builder, problem) = (&subject.engine.builder, subject.job.prepared.problem);
    let mut plan = subject.plan()?;
    // A tool may judge a file's name, and its messages are to have the names that the author knows.
    for file in &mut plan.files {
        file.name.clone_from(&file.own_name);
    }
    let given = files::named_in_command(&problem.folder, line);
    let Some(output) = builder.objection_of(line, &given, &plan, problem.limits.compile)? else {
        return Ok(Inspection::Passed);
    };
    let remarks = plan.remarks_in(&output);
    if remarks.is_empty() {
        let said = text::shortened(output.lines().last().unwrap_or_default(), 200);
        return Err(Fault::new(format!("`{}` failed, and named no line of the program: {said}", text::visible(line))));
    }
    Ok(Inspection::of(remarks))
}
