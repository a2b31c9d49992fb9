//! `grade --dry-run`: who handed in what, with nothing run.

use super::{Exit, output};
use crate::model::{Attempts, Contestant, Outputs, Problem, Program, Severity, Submission, Work, text};
use crate::report::terminal;
use crate::uploads::Class;

/// The list is long, and often read in a pager.
const WIDEST: usize = 80;

pub fn show(problems: &[Problem], class: &Class) -> Exit {
    let mut rows = class.submissions.iter().zip(&class.used).peekable();
    for contestant in &class.contestants {
        say(0, &text::name(&heading(contestant)));
        while let Some((submission, used)) = rows.next_if(|(next, _)| next.contestant == contestant.name) {
            show_submission(submission, used, &problems[submission.problem]);
        }
        show_unused(class, Some(&contestant.name));
    }
    if class.unused.iter().any(|file| file.contestant.is_none()) {
        say(0, "\u{2014} other files \u{2014}");
        show_unused(class, None);
    }
    let programs = class.submissions.iter().filter(|one| matches!(one.work, Work::Program(_))).count();
    let outputs = class.submissions.iter().filter(|one| matches!(one.work, Work::Outputs(_))).count();
    let missing = class.submissions.iter().filter(|one| matches!(one.work, Work::Missing)).count();
    let with_outputs = if outputs == 0 { String::new() } else { format!(", {outputs} with outputs") };
    output::say(format!(
        "\n{}: {}{with_outputs}, {missing} missing, {} to look at",
        text::count(class.contestants.len(), "contestant"),
        text::count(programs, "program"),
        class.submissions.len() - programs - outputs - missing,
    ));
    for problem in problems {
        output::warn_all(problem.findings.iter().filter(|finding| finding.severity >= Severity::Warning));
    }
    output::warn_all(&class.findings);
    Exit::Done
}

/// `used` has the files of the latest attempt.
fn show_submission(submission: &Submission, used: &[String], problem: &Problem) {
    let mut title = problem.name.clone();
    if let Attempts::Graded { latest, earlier } = &submission.attempts
        && !(earlier.is_empty() && latest.name.is_empty())
    {
        for (label, work) in earlier {
            show_work(&format!("{title}, {}", label.in_words()), work, None, problem);
        }
        title += &format!(", {}", latest.in_words());
    }
    show_work(&title, &submission.work, Some(used), problem);
}

fn show_work(title: &str, work: &Work, used: Option<&[String]>, problem: &Problem) {
    let work = match work {
        Work::Program(program) => {
            let own_names: Vec<String> = program.files.iter().map(|file| file.name.clone()).collect();
            describe(program, used.unwrap_or(&own_names), problem)
        }
        Work::Outputs(outputs) => describe_outputs(outputs, problem),
        Work::Missing => "MISSING".to_owned(),
        Work::Unclear(fault) => format!("JE, {fault}").replace('\n', "; "),
    };
    say(2, &text::visible(format!("{title}: {work}")));
}

fn show_unused(class: &Class, owner: Option<&String>) {
    for file in class.unused.iter().filter(|file| file.contestant.as_ref() == owner) {
        say(2, &text::visible(format!("unused: {} ({})", file.name, file.reason)));
    }
}

/// A program's files, and where there are several, which one runs and which the problem adds.
fn describe(program: &Program, used: &[String], problem: &Problem) -> String {
    let mut facts = vec![program.language.clone()];
    facts.extend(program.dialect.clone());
    let admission = &problem.admission;
    let include = admission.include_for(&program.language);
    let provided_entry = include.and_then(|include| include.entry.as_ref());
    if let Some(refusal) = admission.refusal(&program.language, 0) {
        facts.push(format!("CE, {refusal}"));
    } else if let Err(fault) = admission.check_provided(&program.language) {
        facts.push(format!("JE, {}", fault.what));
    } else if let Some(suite) = &admission.unit_tests {
        let own = text::list(program.files.iter().map(|file| &file.name), 5);
        facts.push(format!(
            "tested as {own}, with the problem's {}",
            text::list(suite.files.iter().map(|file| &file.name), 5)
        ));
    } else if let Some(command) = &admission.rules.command {
        facts.push(format!("built by `{}`", command.line));
    } else if let Some(entry) = provided_entry
        && admission.starts_in_provided(&program.language)
    {
        facts.push(format!("runs the problem's {entry}"));
    } else if admission.calls.is_some() {
        facts.push(format!("calls the functions of {}", program.entry));
    } else if program.files.len() > 1 {
        facts.push(format!("runs {}", program.entry));
    }
    if let Some(include) = include {
        facts.push(format!("with the problem's {}", text::list(include.files.iter().map(|file| &file.name), 5)));
    }
    format!("{} ({})", used.join(", "), facts.join("; "))
}

fn describe_outputs(outputs: &Outputs, problem: &Problem) -> String {
    let mut parts = Vec::new();
    for case in &problem.tests.cases {
        let file = outputs.get(&case.name).map_or("nothing", |file| &file.name);
        parts.push(format!("{file} for {}", case.name));
    }
    parts.join(", ")
}

fn heading(contestant: &Contestant) -> String {
    let mut facts: Vec<String> = contestant.system.iter().map(|system| format!("{system:?}")).collect();
    facts.extend(contestant.ids.iter().chain(&contestant.submitted).cloned());
    if contestant.flagged_late {
        facts.push("late".to_owned());
    }
    if facts.is_empty() { contestant.name.clone() } else { format!("{} [{}]", contestant.name, facts.join(", ")) }
}

fn say(indent: usize, words: &str) {
    output::print(terminal::sentences_within(&terminal::indented(words, &" ".repeat(indent)), WIDEST));
}
