//! Turns what came of a job into the record of one submission.

use super::job::{Judged, Results};
use super::replaced_files;
use crate::files::encoding;
use crate::judge::hints::SubmissionHint;
use crate::model::{Fault, HintKind, Inspection, Points, Problem, Program, Result, Verdict, Work, text};
use crate::record::{CaseRecord, SourceRecord, SubmissionRecord};
use crate::toolchain::Builder;

/// `judged` is there whenever `work` is a program or outputs.
pub fn submission_record(
    builder: &Builder,
    contestant: &str,
    problem: &Problem,
    work: &Work,
    judged: Option<Result<Judged>>,
) -> SubmissionRecord {
    let max_score = problem.scoring.max_score.rounded();
    let mut record = SubmissionRecord::new(contestant, &problem.name, Verdict::Missing, Some(Points::ZERO), max_score);
    let program = match work {
        Work::Missing => return record,
        Work::Unclear(fault) => return unjudged(record, fault, skipped_cases(problem)),
        Work::Outputs(_) => {
            return match judged.unwrap_or_else(|| Err(Fault::bug())) {
                Ok(judged) => with_result(record, judged, problem),
                Err(fault) => unjudged(record, &fault, skipped_cases(problem)),
            };
        }
        Work::Program(program) => program,
    };
    record.language = Some(program.language.clone());
    record.entry = Some(text::visible(&program.entry));
    record.sources = source_excerpts(builder, program);
    let mut judged = match judged.unwrap_or_else(|| Err(Fault::bug())) {
        Ok(judged) => judged,
        Err(fault) => return unjudged(record, &fault, skipped_cases(problem)),
    };
    restore_own_names(builder, &mut judged, program, problem);
    let mut record = with_result(record, judged, problem);
    if !matches!(record.verdict, Verdict::Accepted | Verdict::JudgeError)
        && let Some(hint) = replaced_files::hint(builder, &problem.admission, program)
    {
        add_hint(&mut record, SubmissionHint::for_both(HintKind::Other, hint));
    }
    record
}

/// The verdict of the first failed case. Cases that could not be judged are passed over.
pub fn first_failure(cases: &[CaseRecord]) -> Verdict {
    let mut verdicts = cases.iter().map(|case| case.verdict);
    verdicts.find(|verdict| verdict.is_failure() && *verdict != Verdict::JudgeError).unwrap_or(Verdict::Accepted)
}

fn with_result(record: SubmissionRecord, judged: Judged, problem: &Problem) -> SubmissionRecord {
    match judged {
        Judged::DoesNotCompile(log) => SubmissionRecord {
            verdict: Verdict::CompileError,
            message: Some(log),
            cases: skipped_cases(problem),
            ..record
        },
        Judged::Ran(Results { fault: Some(fault), cases, .. }) => unjudged(record, &fault, cases),
        Judged::Ran(results) => scored(record, results),
    }
}

fn scored(mut record: SubmissionRecord, results: Results) -> SubmissionRecord {
    let Results { cases, score, mut diagnosis, inspections, .. } = results;
    for hint in diagnosis.hints.drain(..) {
        add_hint(&mut record, hint);
    }
    let verdict = first_failure(&cases);
    let has_own_verdict = score.verdict != verdict && score.verdict != Verdict::Skipped;
    SubmissionRecord {
        verdict,
        group_verdict: if has_own_verdict { Some(score.verdict) } else { None },
        score: Some(score.points),
        test_score: Some(score.points),
        groups: score.groups,
        keeps_convention: diagnosis.keeps_convention(),
        forgiven: diagnosis.forgiven,
        warnings: diagnosis.warnings,
        inspections,
        cases,
        ..record
    }
}

fn add_hint(record: &mut SubmissionRecord, hint: SubmissionHint) {
    record.hints.push(hint.for_teacher);
    record.public_hints.extend(hint.for_contestant);
    record.hint_kinds.insert(hint.kind);
}

fn unjudged(record: SubmissionRecord, fault: &Fault, cases: Vec<CaseRecord>) -> SubmissionRecord {
    let message = Some(fault.to_string());
    SubmissionRecord { verdict: Verdict::JudgeError, score: None, test_score: None, message, cases, ..record }
}

fn skipped_cases(problem: &Problem) -> Vec<CaseRecord> {
    problem.tests.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect()
}

/// Identical programs share a job under neutral file names, but each author is shown their own.
fn restore_own_names(builder: &Builder, judged: &mut Judged, program: &Program, problem: &Problem) {
    let mut texts: Vec<&mut String> = Vec::new();
    match judged {
        Judged::DoesNotCompile(log) => texts.push(log),
        Judged::Ran(Results { cases, diagnosis, inspections, .. }) => {
            texts.extend(cases.iter_mut().filter_map(|case| Some(&mut case.detail.as_mut()?.stderr)));
            for hint in &mut diagnosis.hints {
                texts.push(&mut hint.for_teacher);
                texts.extend(&mut hint.for_contestant);
            }
            let mut remarks = Vec::from_iter(&mut diagnosis.warnings);
            for inspection in inspections.values_mut() {
                match inspection {
                    Inspection::Passed => {}
                    Inspection::Failed(own) => remarks.extend(own),
                    Inspection::Undecided(reason) => texts.push(reason),
                }
            }
            texts.extend(remarks.into_iter().filter_map(|remark| Some(&mut remark.place.as_mut()?.file)));
        }
    }
    if texts.iter().all(|text| text.is_empty()) {
        return;
    }
    let Ok(plan) = builder.plan(program, &problem.admission) else { return };
    for text in texts {
        *text = plan.with_own_names(text);
    }
}

/// The entry file comes first.
fn source_excerpts(builder: &Builder, program: &Program) -> Vec<SourceRecord> {
    let mut files: Vec<_> = program.files.iter().collect();
    files.sort_by_key(|file| file.name != program.entry);
    let mut room = SourceRecord::MOST_BYTES;
    let mut excerpts = Vec::new();
    for file in files.into_iter().take(SourceRecord::MOST_FILES) {
        let Ok(content) = builder.snapshot.read(file) else { continue };
        if let Some(text) = encoding::source_excerpt(&content, room) {
            room = room.saturating_sub(text.len());
            excerpts.push(SourceRecord { name: text::visible(&file.name), text });
        }
    }
    excerpts
}
