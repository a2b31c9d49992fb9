//! `grade --dry-run`: who handed in what, with nothing run.

use super::{Exit, output};
use crate::model::{Contestant, Problem, Program, Work, text};
use crate::uploads::Class;

const WIDTH: usize = 80;

pub fn show(problems: &[Problem], class: &Class) -> Exit {
    let show_unused = |owner: Option<&String>| {
        for file in class.unused.iter().filter(|file| file.contestant.as_ref() == owner) {
            say(2, &text::visible(format!("unused: {} ({})", file.name, file.reason)));
        }
    };
    let mut rows = class.submissions.iter().zip(&class.used).peekable();
    for contestant in &class.contestants {
        say(0, &text::name(&heading(contestant)));
        while let Some((submission, used)) = rows.next_if(|(next, _)| next.contestant == contestant.name) {
            let work = match &submission.work {
                Work::Program(program) => describe(program, used, &problems[submission.problem]),
                Work::Missing => "MISSING".to_owned(),
                Work::Unclear(fault) => format!("JE, {fault}").replace('\n', "; "),
            };
            say(2, &text::visible(format!("{}: {work}", problems[submission.problem].name)));
        }
        show_unused(Some(&contestant.name));
    }
    if class.unused.iter().any(|file| file.contestant.is_none()) {
        say(0, "\u{2014} other files \u{2014}");
        show_unused(None);
    }
    let count = |is_meant: fn(&Work) -> bool| class.submissions.iter().filter(|one| is_meant(&one.work)).count();
    let unclear = count(|work| matches!(work, Work::Unclear(_)));
    output::say(format!(
        "\n{}: {}, {} missing, {unclear} to look at",
        text::count(class.contestants.len(), "contestant"),
        text::count(count(|work| matches!(work, Work::Program(_))), "program"),
        count(|work| matches!(work, Work::Missing)),
    ));
    class.findings.iter().for_each(output::warn);
    Exit::Done
}

/// Its files, and where there are several, which one runs and which the problem adds.
fn describe(program: &Program, used: &[String], problem: &Problem) -> String {
    let mut facts = vec![program.language.clone()];
    facts.extend(program.dialect.clone());
    if program.files.len() > 1 {
        facts.push(format!("runs {}", program.entry));
    }
    if let Some(include) = problem.admission.include_for(&program.language) {
        facts.push(format!("with the problem's {}", text::list(include.files.iter().map(|file| &file.name), 5)));
    }
    format!("{} ({})", used.join(", "), facts.join("; "))
}

fn heading(contestant: &Contestant) -> String {
    let mut facts: Vec<String> = contestant.system.iter().map(|system| format!("{system:?}")).collect();
    facts.extend(contestant.ids.iter().chain(&contestant.submitted).cloned());
    facts.extend(contestant.flagged_late.then(|| "late".to_owned()));
    if facts.is_empty() { contestant.name.clone() } else { format!("{} [{}]", contestant.name, facts.join(", ")) }
}

/// Wraps escaped text between words, so that a path stays whole and can be searched for.
fn say(indent: usize, words: &str) {
    let mut line = " ".repeat(indent);
    for word in words.split_inclusive(' ') {
        if !line.trim().is_empty() && console::measure_text_width(&(line.clone() + word.trim_end())) > WIDTH {
            output::say(line.trim_end());
            line = " ".repeat(indent + 4);
        }
        line += word;
    }
    output::say(line);
}
