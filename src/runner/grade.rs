//! From problems and submissions to a record.

use super::Runner;
use super::schedule::{Job, Judged, Results};
use super::suite::{Purpose, Suite};
use crate::model::{Finding, Points, Problem, Program, Result, Submission, Verdict, Work, text};
use crate::record::{self, CaseRecord, Command, Record, SubmissionRecord};
use crate::sandbox::interrupt;
use rayon::prelude::*;
use std::collections::HashMap;

impl Runner<'_> {
    pub fn grade(&self, problems: &[Problem], class: &crate::load::Class) -> Result<Record> {
        let (submissions, mut findings) = (&class.submissions, class.findings.clone());
        let suites: Vec<_> = problems.iter().map(|problem| self.prepare(problem, Purpose::Grade)).collect();
        let trusted = |submission: &Submission| match (suites[submission.problem].fault(), &submission.work) {
            (Some(fault), Work::Program(_)) => Submission { work: Work::Unclear(fault.clone()), ..submission.clone() },
            _ => submission.clone(),
        };
        let mut records = self.judge_all(&suites, &submissions.iter().map(trusted).collect::<Vec<_>>())?;
        for (record, submission) in records.iter_mut().zip(submissions) {
            record.language = language_of(&submission.work);
        }
        findings.extend(suites.iter().flat_map(|suite| suite.findings.clone()));
        findings.extend(self.identical_sources(problems, submissions));
        Ok(Record { contestants: class.contestants.clone(), ..self.record(Command::Grade, &suites, records, findings) })
    }

    fn identical_sources(&self, problems: &[Problem], submissions: &[Submission]) -> Vec<Finding> {
        let mut authors = HashMap::<_, Vec<usize>>::new();
        for (at, digest) in self.digests(submissions).into_iter().enumerate() {
            digest
                .into_iter()
                .for_each(|digest| authors.entry((submissions[at].problem, digest)).or_default().push(at));
        }
        let mut circles: Vec<Vec<usize>> = authors.into_values().filter(|circle| circle.len() > 1).collect();
        circles.sort();
        let note = |circle: Vec<usize>| {
            let names = text::list(circle.iter().map(|&at| &submissions[at].contestant), usize::MAX);
            Finding::note(format!("identical sources: {names}")).problem(&problems[submissions[circle[0]].problem].name)
        };
        circles.into_iter().map(note).collect()
    }

    fn digests(&self, submissions: &[Submission]) -> Vec<Option<blake3::Hash>> {
        let digest = |submission: &Submission| match &submission.work {
            Work::Program(program) => self.workshop.sources(program).ok().map(|sources| sources.digest()),
            Work::Missing | Work::Unclear(_) => None,
        };
        submissions.par_iter().map(digest).collect()
    }

    pub(super) fn record(
        &self,
        command: Command,
        suites: &[Suite],
        submissions: Vec<SubmissionRecord>,
        findings: Vec<Finding>,
    ) -> Record {
        let problems = suites.iter().map(Suite::record).collect();
        Record {
            schema: record::SCHEMA,
            command,
            sandbox: self.workshop.sandbox.tier(),
            problems,
            contestants: Vec::new(),
            submissions,
            findings,
        }
    }

    /// One record for each submission. Identical programs are compiled and run once.
    pub(super) fn judge_all(&self, suites: &[Suite], submissions: &[Submission]) -> Result<Vec<SubmissionRecord>> {
        let digests = self.digests(submissions);
        let (mut jobs, mut known, mut job_of) = (Vec::new(), HashMap::new(), Vec::new());
        for (at, (submission, digest)) in submissions.iter().zip(digests).enumerate() {
            let Work::Program(program) = &submission.work else { continue };
            job_of.push(*known.entry((submission.problem, digest.ok_or(at))).or_insert_with(|| {
                jobs.push(Job { suite: &suites[submission.problem], program });
                jobs.len() - 1
            }));
        }
        let mut results: Vec<_> = self.run_jobs(&jobs).into_iter().map(Some).collect();
        interrupt::check()?;

        // The last user of a result takes it rather than copying it.
        let last_use: HashMap<usize, usize> = job_of.iter().enumerate().map(|(at, &job)| (job, at)).collect();
        let mut uses = job_of.iter().enumerate();
        let mut records = Vec::new();
        for submission in submissions {
            let problem = suites[submission.problem].problem;
            let record = |verdict, score, message, cases| SubmissionRecord {
                language: language_of(&submission.work),
                message,
                cases,
                ..SubmissionRecord::new(
                    &submission.contestant,
                    &problem.name,
                    verdict,
                    score,
                    problem.max_score.rounded(),
                )
            };
            let judged = match &submission.work {
                Work::Missing => {
                    records.push(record(Verdict::Missing, Some(Points::ZERO), None, Vec::new()));
                    continue;
                }
                Work::Unclear(fault) => Err(fault.clone()),
                Work::Program(program) => {
                    let (at, &job) = uses.next().expect("every program has a job");
                    let result = if last_use[&job] == at { results[job].take() } else { results[job].clone() };
                    result
                        .expect("only the last user takes a result")
                        .map(|judged| self.with_own_names(judged, program))
                }
            };
            let skipped =
                || problem.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect();
            records.push(match judged {
                Err(fault) => record(Verdict::JudgeError, None, Some(fault.to_string()), skipped()),
                Ok(Judged::DoesNotCompile(log)) => {
                    record(Verdict::CompileError, Some(Points::ZERO), Some(log), skipped())
                }
                Ok(Judged::Ran(Results { cases, score, hints, public_hints, keeps_convention })) => {
                    match cases.iter().find(|case| case.verdict == Verdict::JudgeError) {
                        Some(case) => record(Verdict::JudgeError, None, case.message.clone(), cases),
                        None => SubmissionRecord {
                            groups: score.groups,
                            hints,
                            public_hints,
                            keeps_convention,
                            ..record(first_failure(&cases), Some(score.points), None, cases)
                        },
                    }
                }
            });
        }
        Ok(records)
    }

    fn with_own_names(&self, mut judged: Judged, program: &Program) -> Judged {
        let texts: Vec<&mut String> = match &mut judged {
            Judged::DoesNotCompile(log) => vec![log],
            Judged::Ran(Results { cases, .. }) => {
                cases.iter_mut().filter_map(|case| Some(&mut case.detail.as_mut()?.stderr)).collect()
            }
        };
        if texts.iter().any(|text| !text.is_empty())
            && let Ok(sources) = self.workshop.sources(program)
        {
            texts.into_iter().for_each(|text| *text = sources.with_own_names(text));
        }
        judged
    }
}

/// Cases that could not be judged are passed over.
pub fn first_failure(cases: &[CaseRecord]) -> Verdict {
    let mut verdicts = cases.iter().map(|case| case.verdict);
    verdicts.find(|verdict| verdict.is_failure() && *verdict != Verdict::JudgeError).unwrap_or(Verdict::Accepted)
}

fn language_of(work: &Work) -> Option<String> {
    if let Work::Program(program) = work { Some(program.language.clone()) } else { None }
}
