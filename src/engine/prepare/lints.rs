//! What looks wrong with a problem's files, short of keeping it from being judged.

use crate::checker::needs_effects;
use crate::engine::authoring::reference::Computed;
use crate::engine::prepared::Purpose;
use crate::engine::stored_case::StoredCase;
use crate::files::TestFile;
use crate::model::{Case, Finding, Io, JuryProgram, MatchMethod, Problem, Severity, text};

pub fn about_files(problem: &Problem, stored: &[StoredCase], purpose: Purpose) -> Vec<Finding> {
    let mut findings = Vec::new();
    let severity = if purpose == Purpose::Verify { Severity::Error } else { Severity::Warning };
    for path in &problem.authoring.unpaired {
        findings
            .push(Finding::new(severity, "this answer has no input").file(path).help("add the input, or remove it"));
    }
    if problem.task.as_unit_tests().is_none() {
        findings.extend(line_ends(stored));
    }
    // An empty answer is no value, and nothing to look for. Each is an error of its own.
    if problem.task.compares_with_answers() && *problem.task.io() != Io::Call && problem.task.matching().is_none() {
        findings.extend(empty_answers(problem, stored));
    }
    if purpose == Purpose::Grade {
        findings.extend(unused_reference(problem));
        findings.extend(whole_outputs_to_contain(problem));
    }
    findings
}

pub fn about_computed_answer(case: &Case, computed: &Computed) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(warning) = computed.warning {
        findings.push(Finding::warning(warning).file(&case.input));
    }
    if !case.has_answer && case.extras.generation.is_none() {
        findings.push(Finding::error("this input has no stored answer").help("run `juror regen`").file(&case.input));
    }
    findings
}

fn line_ends(stored: &[StoredCase]) -> Vec<Finding> {
    let files: Vec<&TestFile> =
        stored.iter().flat_map(|case| [case.input.as_ref().ok(), case.readable_answer()]).flatten().collect();
    let mut findings = Vec::new();
    let evened = files.iter().filter(|file| file.original.is_some()).count();
    if evened > 0 {
        let note =
            format!("{} had a BOM or CRLF, and programs get clean text instead", text::count(evened, "test file"));
        let note = Finding::note(note).topic("test files had a BOM or CRLF, and programs get clean text instead");
        findings.push(note.help("`clean_text = false` passes them on as they are"));
    }
    if let Some(file) = files.iter().find(|file| file.keeps_crlf) {
        let note = Finding::note("this is not plainly text, so its CRLF line ends stay").file(&file.path);
        findings.push(note.help("if it is text, save it as UTF-8"));
    }
    findings
}

/// An empty answer gives points to a program that prints nothing.
fn empty_answers(problem: &Problem, stored: &[StoredCase]) -> Option<Finding> {
    let answers = stored.iter().filter_map(StoredCase::readable_answer).count();
    let mut empty = Vec::new();
    for (case, stored) in problem.tests.cases.iter().zip(stored) {
        if stored.readable_answer().is_some_and(TestFile::is_blank) && !needs_effects(case) {
            empty.push(case);
        }
    }
    let warning = match empty[..] {
        [] => return None,
        [only] => Finding::warning("this answer is empty").file(&only.answer),
        _ if empty.len() == answers => Finding::warning("every stored answer is empty"),
        _ => {
            Finding::warning(format!("the answers of {} are empty", text::list(empty.iter().map(|case| &case.name), 5)))
        }
    };
    Some(warning.help("a program that prints nothing passes there; if that is not meant, run `juror regen`"))
}

fn unused_reference(problem: &Problem) -> Option<Finding> {
    let Some(JuryProgram::Program(program)) = &problem.authoring.reference else { return None };
    if problem.tests.cases.iter().any(|case| !case.has_answer || (case.has_input() && !case.input.exists())) {
        return None;
    }
    let what = "the reference was not run, since every answer is stored";
    let note = Finding::note(what).topic(what).file(&program.origin);
    if problem.task.has_patterns_for_answers() {
        return Some(note.help("`juror verify` checks that the patterns match its outputs"));
    }
    Some(note.help("`juror verify` checks the answers against it, and `juror regen` rewrites them"))
}

/// A computed answer has the reference's prompts, which the stored ones may leave out.
fn whole_outputs_to_contain(problem: &Problem) -> Option<Finding> {
    let rule = problem.task.matching()?;
    let is_whole = rule.method == MatchMethod::Contains && rule.extract.is_none();
    let unanswered: Vec<_> = problem.tests.cases.iter().filter(|case| !case.has_answer).collect();
    if !is_whole || unanswered.is_empty() || problem.authoring.reference.is_none() {
        return None;
    }
    let names = text::list(unanswered.iter().map(|case| &case.name), 5);
    let note = Finding::note(format!("on {names}, an output has to contain all that the reference prints"));
    Some(note.help("if that includes a prompt, store answers without it"))
}
