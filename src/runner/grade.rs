//! From problems and submissions to a record.

mod digest;

use super::job::{Job, Judged, Results};
use super::suite::{Purpose, Suite};
use super::{Runner, final_newline};
use crate::files::encoding;
use crate::model::{Finding, Limits, Points, Problem, Program, Result, Submission, Verdict, Work, catch_panic, text};
use crate::record::{self, Batch, CaseRecord, Command, Record, Shard, SourceRecord, SubmissionRecord};
use crate::sandbox::interrupt;
use crate::uploads::Class;
use rayon::prelude::*;
use std::collections::HashMap;

/// Which submissions of a class to grade.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Whole,
    Shard(Shard),
    /// The results are to stand beside those in `kept`.
    Only {
        contestants: &'a [String],
        kept: Option<&'a Record>,
    },
}

impl Runner<'_> {
    /// Identical programs are compiled and run once. The contestants and findings are those of the whole class.
    pub fn grade(&self, problems: &[Problem], class: &Class, part: Part) -> Result<Record> {
        let mut suites: Vec<_> = problems.iter().map(|problem| self.prepare(problem, Purpose::Grade)).collect();
        let submissions = &class.submissions;
        let sources: Vec<_> =
            submissions.par_iter().map(|submission| self.source_digest(submission, problems)).collect();
        let batch = self.batch(&suites, class, &sources);
        let mut warnings = Vec::new();
        if let Part::Only { kept: Some(kept), .. } = part {
            warnings.extend(self.check_fits(kept, &batch, &suites)?);
        }
        for suite in suites.iter_mut().filter(|suite| suite.fault().is_none()) {
            self.calibrate(suite);
        }
        let is_chosen = |&at: &usize| {
            let Submission { contestant, problem, .. } = &submissions[at];
            // By source, so that identical programs meet in one shard.
            let identity = sources[at].as_ref().map_or(contestant.as_bytes(), |source| &source.as_bytes()[..]);
            match part {
                Part::Whole => true,
                Part::Shard(shard) => shard.holds(&problems[*problem].name, identity),
                Part::Only { contestants, .. } => contestants.contains(contestant),
            }
        };
        let circles = identical(submissions, &sources);
        let mut judged: Vec<Option<Result<Judged>>> = submissions.iter().map(|_| None).collect();
        let (mut jobs, mut owners) = (Vec::new(), Vec::new());
        for circle in circles.iter().filter(|circle| circle.iter().any(is_chosen)) {
            let Submission { problem, work: Work::Program(program), .. } = &submissions[circle[0]] else { continue };
            let suite = &suites[*problem];
            match suite.fault() {
                Some(fault) => circle.iter().for_each(|&at| judged[at] = Some(Err(fault.clone()))),
                None => {
                    jobs.push(Job::new(suite, program, suite.limits));
                    owners.push(circle);
                }
            }
        }
        let mut results = self.run_jobs("running", &jobs);
        self.retry_locally(&jobs, &mut results);
        for suite in &suites {
            self.rule_out_checker(suite, &jobs, &mut results, matches!(part, Part::Whole));
        }
        // Identical programs may have come with different others.
        let (mut places, mut chosen) = (Vec::new(), Vec::new());
        for ((circle, job), result) in owners.into_iter().zip(&jobs).zip(&results) {
            for &at in circle {
                if let Work::Program(program) = &submissions[at].work {
                    places.push(at);
                    chosen.push((Job { program, ..*job }, result));
                }
            }
        }
        for ((at, fault), (_, result)) in places.into_iter().zip(self.rule_out_wrong_choices(&chosen)).zip(&chosen) {
            judged[at] = Some(fault.map_or_else(|| (*result).clone(), Err));
        }
        interrupt::check()?;
        warnings.extend(self.builder.take_warnings());
        for (index, problem) in problems.iter().enumerate() {
            let outcomes = submissions.iter().zip(&judged).filter(|(submission, _)| submission.problem == index);
            let outcomes: Vec<_> =
                outcomes.filter_map(|(one, judged)| Some((one, judged.as_ref()?.as_ref().ok()?))).collect();
            warnings.extend(class_warnings(problem, &outcomes, matches!(part, Part::Whole)));
        }

        let record_of = |at: usize| {
            let one = &submissions[at];
            self.submission_record(&one.contestant, &problems[one.problem], &one.work, judged[at].take())
        };
        let note = |circle: &Vec<usize>| {
            let names = circle.iter().map(|&at| submissions[at].contestant.clone()).collect();
            Finding::identical_sources(names).problem(&problems[submissions[circle[0]].problem].name)
        };
        let findings = class.findings.iter().chain(suites.iter().flat_map(|suite| &suite.findings)).cloned();
        Ok(Record {
            problems: suites.iter().map(Suite::record).collect(),
            contestants: class.contestants.clone(),
            submissions: (0..submissions.len()).filter(is_chosen).map(record_of).collect(),
            batch: Some(batch),
            shard: if let Part::Shard(shard) = part { Some(shard) } else { None },
            findings: findings
                .chain(warnings)
                .chain(circles.iter().filter(|circle| circle.len() > 1).map(note))
                .collect(),
            ..self.record(Command::Grade)
        })
    }

    /// The limits that grading would use, with the time limit derived where it has to be.
    pub fn limits(&self, problem: &Problem) -> Result<Limits> {
        if !problem.limits.time_rule.derive {
            return Ok(problem.limits.run);
        }
        let mut suite = self.prepare(problem, Purpose::Grade);
        self.calibrate(&mut suite);
        interrupt::check()?;
        suite.fault().cloned().map_or(Ok(suite.limits), Err)
    }

    /// The first reading of a program, which fixes the bytes that are judged.
    fn source_digest(&self, submission: &Submission, problems: &[Problem]) -> Option<blake3::Hash> {
        let Work::Program(program) = &submission.work else { return None };
        catch_panic(|| Ok(self.builder.plan(program, &problems[submission.problem].admission)?.digest())).ok()
    }

    /// Results of the same tests with final newlines added still fit, with a warning.
    fn check_fits(&self, kept: &Record, batch: &Batch, suites: &[Suite]) -> Result<Option<Finding>> {
        let Err(misfit) = kept.check_fits(batch) else { return Ok(None) };
        let with_newlines = Batch { problems: self.digests_with_final_newlines(suites), ..batch.clone() };
        kept.check_fits(&with_newlines).map_err(|_| misfit)?;
        let warning = Finding::warning("the other contestants' tests ended in a final newline, and now some do not");
        Ok(Some(warning.help("to treat everyone alike, grade again without --only")))
    }

    pub(super) fn record(&self, command: Command) -> Record {
        Record {
            schema: record::SCHEMA,
            command,
            sandbox: self.builder.sandbox.tier(),
            batch: None,
            shard: None,
            ungraded: Vec::new(),
            problems: Vec::new(),
            contestants: Vec::new(),
            submissions: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// `judged` is there for every program.
    pub(super) fn submission_record(
        &self,
        contestant: &str,
        problem: &Problem,
        work: &Work,
        judged: Option<Result<Judged>>,
    ) -> SubmissionRecord {
        let record = |verdict, score, message, cases| SubmissionRecord {
            language: if let Work::Program(program) = work { Some(program.language.clone()) } else { None },
            entry: if let Work::Program(program) = work { Some(text::visible(&program.entry)) } else { None },
            sources: if let Work::Program(program) = work { self.source_excerpts(program) } else { Vec::new() },
            message,
            cases,
            ..SubmissionRecord::new(contestant, &problem.name, verdict, score, problem.scoring.max_score.rounded())
        };
        let judged = match work {
            Work::Missing => return record(Verdict::Missing, Some(Points::ZERO), None, Vec::new()),
            Work::Unclear(fault) => Err(fault.clone()),
            Work::Program(program) => {
                judged.expect("every program is judged").map(|judged| self.with_own_names(judged, program, problem))
            }
        };
        let skipped =
            || problem.tests.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect();
        match judged {
            Err(fault) => record(Verdict::JudgeError, None, Some(fault.to_string()), skipped()),
            Ok(Judged::DoesNotCompile(log)) => record(Verdict::CompileError, Some(Points::ZERO), Some(log), skipped()),
            Ok(Judged::Ran(Results { cases, score, hints, public_hints, keeps_convention, .. })) => {
                let broken =
                    cases.iter().find(|case| case.verdict == Verdict::JudgeError).map(|case| case.message.clone());
                if let Some(reason) = score.fault.map(|fault| Some(fault.to_string())).or(broken) {
                    return record(Verdict::JudgeError, None, reason, cases);
                }
                let verdict = first_failure(&cases);
                SubmissionRecord {
                    group_verdict: Some(score.verdict)
                        .filter(|&overall| overall != verdict && overall != Verdict::Skipped),
                    groups: score.groups,
                    hints,
                    public_hints,
                    keeps_convention,
                    ..record(verdict, Some(score.points), None, cases)
                }
            }
        }
    }

    fn with_own_names(&self, mut judged: Judged, program: &Program, problem: &Problem) -> Judged {
        let texts: Vec<&mut String> = match &mut judged {
            Judged::DoesNotCompile(log) => vec![log],
            Judged::Ran(Results { cases, hints, public_hints, .. }) => {
                let stderr = cases.iter_mut().filter_map(|case| Some(&mut case.detail.as_mut()?.stderr));
                stderr.chain(hints).chain(public_hints).collect()
            }
        };
        if texts.iter().any(|text| !text.is_empty())
            && let Ok(plan) = self.builder.plan(program, &problem.admission)
        {
            texts.into_iter().for_each(|text| *text = plan.with_own_names(text));
        }
        judged
    }

    /// The entry file comes first. What a program can add to the record is capped.
    fn source_excerpts(&self, program: &Program) -> Vec<SourceRecord> {
        const MOST_FILES: usize = 8;
        let mut room: usize = 32 << 10;
        let mut files: Vec<_> = program.files.iter().collect();
        files.sort_by_key(|file| file.name != program.entry);
        let mut excerpts = Vec::new();
        for file in files.into_iter().take(MOST_FILES) {
            let Ok(content) = self.builder.snapshot.read(file) else { continue };
            let start = encoding::clean(&content[..content.len().min(room + 8)]);
            let text = text::excerpt(encoding::decode(&start).as_bytes(), room);
            if room > 0 && !start.contains(&0) {
                room = room.saturating_sub(text.len());
                excerpts.push(SourceRecord { name: text::visible(&file.name), text });
            }
        }
        excerpts
    }
}

/// What the results of one problem say about its tests or settings.
fn class_warnings(problem: &Problem, outcomes: &[(&Submission, &Judged)], is_whole_class: bool) -> Vec<Finding> {
    let mut gainers = Vec::new();
    let mut has_built_any = false;
    for (submission, judged) in outcomes {
        if let Judged::Ran(results) = judged {
            has_built_any = true;
            gainers.extend(results.needs_final_newline.then_some(submission.contestant.as_str()));
        }
    }
    let mut warnings = Vec::from_iter(final_newline::warning(&problem.name, &gainers));
    if is_whole_class && outcomes.len() > 1 && !has_built_any {
        let warning = Finding::warning("no program at all builds").problem(&problem.name);
        warnings
            .push(warning.help("read a compiler's message: the cause may be the settings, or a file of the problem"));
    }
    warnings
}

/// The places of the submissions, grouped by problem and source.
fn identical(submissions: &[Submission], sources: &[Option<blake3::Hash>]) -> Vec<Vec<usize>> {
    let mut circles = HashMap::<_, Vec<usize>>::new();
    for (at, source) in sources.iter().enumerate() {
        circles.entry((submissions[at].problem, source.ok_or(at))).or_default().push(at);
    }
    let mut circles: Vec<_> = circles.into_values().collect();
    circles.sort();
    circles
}

/// Cases that could not be judged are passed over.
pub fn first_failure(cases: &[CaseRecord]) -> Verdict {
    let mut verdicts = cases.iter().map(|case| case.verdict);
    verdicts.find(|verdict| verdict.is_failure() && *verdict != Verdict::JudgeError).unwrap_or(Verdict::Accepted)
}
