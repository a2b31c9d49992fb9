//! The rubric's `command`: a tool that has to accept the author's sources.

use super::Subject;
use crate::files;
use crate::model::{Fault, Inspection, Result, text};

/// Tools for one language, which would find fault with any program in another.
const TOOLS_BY_LANGUAGE: [(&[&str], &[&str]); 5] = [
    (&["python"], &["flake8", "pycodestyle", "pydocstyle", "pyflakes", "pylint", "ruff", "mypy", "black"]),
    (&["c", "cpp"], &["cpplint", "cppcheck", "clang-tidy"]),
    (&["java"], &["checkstyle"]),
    (&["javascript"], &["eslint"]),
    (&["shell"], &["shellcheck"]),
];

/// A rejection counts only if it names a line, since a tool that is set up wrongly fails too.
pub fn check(subject: &Subject, line: &str) -> Result<Inspection> {
    let (builder, problem) = (&subject.engine.builder, subject.job.prepared.problem);
    let mut plan = subject.plan()?;
    let language = builder.language(&plan.language)?.written_in();
    if let Some(tool) = tool_of_other_language(line, language) {
        return Err(Fault::new(format!("{tool} is no tool for {language} programs")));
    }
    // A tool may judge a file's name, and its messages are to have the names that the author knows.
    for file in &mut plan.files {
        file.name.clone_from(&file.own_name);
    }
    let given = files::needed_by_command(&problem.folder, line);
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

/// The tool that a command names, if it names some and none of them is for this language.
fn tool_of_other_language<'a>(line: &'a str, language: &str) -> Option<&'a str> {
    let mut other = None;
    for word in line.split([' ', '/', ';', '|', '&']) {
        match TOOLS_BY_LANGUAGE.iter().find(|(_, tools)| tools.contains(&word)) {
            Some((languages, _)) if languages.contains(&language) => return None,
            Some(_) => other = Some(word),
            None => {}
        }
    }
    other
}
