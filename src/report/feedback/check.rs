//! What `juror check` tells a student about a run on the public cases.

use super::content::Section;
use super::plain;
use crate::model::{Inspection, Verdict, text};
use crate::record::{Record, SubmissionRecord};
use crate::report::terminal::sentences;
use crate::report::wording::{self, indented};

pub fn render(record: &Record) -> String {
    let mut parts = Vec::new();
    for problem in &record.problems {
        for submission in record.submissions_to(problem) {
            parts.extend(paragraphs(&Section::new(problem, submission), submission));
        }
    }
    parts.join("\n\n")
}

fn paragraphs(section: &Section, submission: &SubmissionRecord) -> Vec<String> {
    let mut parts = vec![sentences(&format!("{}: {}", section.problem, summary(section)))];
    if let Some(log) = section.compiler_log {
        parts.push(format!("The compiler said:\n{}", indented(log, "  ")));
    }
    parts.extend(section.failures.first().map(|failure| plain::failure_with(failure, sentences)));
    parts.extend(closing_remarks(section, submission).iter().map(|remark| sentences(remark)));
    parts
}

fn closing_remarks(section: &Section, submission: &SubmissionRecord) -> Vec<String> {
    let mut parts = Vec::new();
    if section.failures.len() > 1 {
        let failed = section.cases.iter().filter(|case| case.verdict.is_failure()).skip(1);
        parts.push(format!("Also failed: {}", text::list(failed.map(|case| case.name), 10)));
    }
    parts.extend(section.hints.iter().map(|hint| format!("Hint: {hint}")));
    parts.extend(wording::remarks_as_text(&section.remarks));
    // Only public cases have run, so the reason holds no secret.
    for (item, inspection) in &submission.inspections {
        if let Inspection::Undecided(reason) = inspection {
            parts.push(format!("Could not be checked here: {} ({reason})", text::visible(item)));
        }
    }
    if section.verdict == Verdict::Accepted {
        parts.push("Grading may use secret tests too, which your program can still fail.".to_owned());
    }
    parts
}

fn summary(section: &Section) -> String {
    if section.is_unjudged {
        return "your work could not be checked, so it has neither passed nor failed".to_owned();
    }
    if section.cases.is_empty() {
        return section.verdict_in_words.clone();
    }
    let passed = format!("{} of {} passed", section.passed(), text::count(section.cases.len(), "public case"));
    if section.verdict == Verdict::Accepted { passed } else { format!("{}, {passed}", section.verdict_in_words) }
}
