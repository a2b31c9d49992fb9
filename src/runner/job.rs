//! One program on one problem, from its build to its results.

use super::station::{CaseResult, Station};
use super::{Runner, final_newline, suite::Suite};
use crate::cache::{self, Journal, Key};
use crate::checker::Transcript;
use crate::judge::{self, hints::Hint, score::Oracle, score::Score};
use crate::model::{Credit, Fault, Limits, Marker, Points, Program, Result, Verdict, catch_panic};
use crate::record::CaseRecord;
use crate::toolchain::{Build, Executable, TrialResult};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Failures beyond these keep only their message, so that no program can bloat the record.
const DETAILED_FAILURES: usize = 5;

/// Cases that fail with a final newline too, before no more are tried with one.
const FRUITLESS_NEWLINES: usize = 3;

/// Lets the tests of a debug build make the build of a program of this name panic.
const PANIC_VARIABLE: &str = "JUROR_TEST_PANIC";

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub suite: &'a Suite<'a>,
    pub program: &'a Program,
    pub limits: Limits,
}

#[derive(Clone)]
pub enum Judged {
    Ran(Results),
    DoesNotCompile(String),
}

#[derive(Clone)]
pub struct Results {
    pub cases: Vec<CaseRecord>,
    pub score: Score,
    pub hints: Vec<String>,
    pub public_hints: Vec<String>,
    pub keeps_convention: bool,
    /// Whether a final newline in the tests would make it pass more of them.
    pub needs_final_newline: bool,
}

/// A built program whose cases are being run.
pub struct Open<'a> {
    runner: &'a Runner<'a>,
    job: &'a Job<'a>,
    journal: Journal<'a>,
    /// Built only when a case has to run.
    executable: OnceLock<Result<Executable>>,
    claimed: Vec<AtomicBool>,
    results: Vec<OnceLock<CaseResult>>,
    /// Cases before this one are of no use to run ahead.
    cursor: AtomicUsize,
}

/// The owner's side of the scoring walk.
struct Owner<'a, 'b> {
    open: &'b Open<'a>,
    station: Option<Station<'b>>,
    cases: Vec<CaseRecord>,
    failures: usize,
}

impl Results {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count()
    }
}

impl<'a> Job<'a> {
    pub fn new(suite: &'a Suite<'a>, program: &'a Program, limits: Limits) -> Self {
        Self { suite, program, limits }
    }
}

impl<'a> Open<'a> {
    /// The inner error is the compiler's log.
    pub fn build(runner: &'a Runner<'a>, job: &'a Job<'a>) -> Result<Result<Self, String>> {
        let (problem, builder) = (job.suite.problem, runner.builder);
        if cfg!(debug_assertions) && std::env::var(PANIC_VARIABLE).is_ok_and(|name| name == job.program.entry) {
            panic!("{PANIC_VARIABLE} is set");
        }
        let plan = builder.plan(job.program, &problem.admission)?;
        if let Some(refusal) = problem.admission.refusal(&plan.language, plan.size_without_jury()) {
            return Ok(Err(refusal));
        }
        let conditions = (
            job.limits,
            job.suite.grace(),
            problem.task.io(),
            (problem.limits.processes, problem.limits.counts_stderr),
            job.suite.tools.key(problem),
            cache::machine(),
        );
        let journal = builder.cache.journal(Key::of(("runs", builder.key(&plan, problem.limits.compile)?, conditions)));
        let executable = OnceLock::new();
        // A program that has results is known to compile.
        if journal.is_empty() {
            match runner.beside_others(|| builder.build(&plan, problem.limits.compile))? {
                Build::Ready(built) => drop(executable.set(Ok(built))),
                Build::Failed(log) => return Ok(Err(log)),
            }
        }
        let claimed = problem.tests.cases.iter().map(|_| AtomicBool::new(false)).collect();
        let results = problem.tests.cases.iter().map(|_| OnceLock::new()).collect();
        Ok(Ok(Self { runner, job, journal, executable, claimed, results, cursor: AtomicUsize::new(0) }))
    }

    pub fn has_cases_left(&self) -> bool {
        self.cursor.load(Relaxed) < self.results.len()
    }

    pub fn help(&self) {
        let mut station = None;
        while self.run_ahead(&mut station) {}
    }

    pub fn judge(&self) -> Result<Results> {
        let problem = self.job.suite.problem;
        let skipped = problem.tests.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped));
        let mut owner = Owner { open: self, station: None, cases: skipped.collect(), failures: 0 };
        let score = judge::score::score(problem, &mut owner);
        let Owner { mut station, mut cases, .. } = owner;
        self.cursor.store(cases.len(), Relaxed);
        for &(index, verdict, points) in &score.credited {
            (cases[index].verdict, cases[index].score) = (verdict, Some(points));
        }
        let judged: Vec<usize> = (0..cases.len()).filter(|&index| cases[index].verdict != Verdict::Skipped).collect();
        self.runner.progress.advance(cases.len() - judged.len());

        let has_output = judged.iter().any(|&index| self.result(index).wait().has_output);
        let mismatch = match self.wrong_convention(&cases, has_output, &mut station) {
            Err(fault) if problem.scoring.rubric.iter().any(|item| item.given_by == Marker::Convention) => {
                return Err(fault.within("cannot tell whether the program keeps to the I/O convention"));
            }
            found => found.unwrap_or_default(),
        };
        let need_newline = self.cases_that_need_final_newline(&cases, &mut station);
        self.transcribe(&mut cases, &mut station);
        let is_public = |index: usize| problem.tests.cases[index].public || problem.tests.reveals_secrets;
        let hints_of =
            |&index: &usize| self.result(index).wait().hints.iter().map(move |hint| (hint, is_public(index)));
        // The wrong convention explains all the other symptoms.
        let of_cases = judged.iter().filter(|_| mismatch.is_none()).flat_map(hints_of);
        let (mut hints, public_hints) =
            judge::hints::summarize(mismatch.iter().map(|hint| (hint, true)).chain(of_cases));
        let needs_final_newline = !need_newline.is_empty();
        if needs_final_newline {
            hints.insert(0, final_newline::hint(&need_newline));
        }
        let keeps_convention = has_output && mismatch.is_none();
        Ok(Results { cases, score, hints, public_hints, keeps_convention, needs_final_newline })
    }

    /// The names of the failed cases that the program would pass if their files ended in a newline.
    fn cases_that_need_final_newline<'s>(
        &'s self,
        cases: &[CaseRecord],
        station: &mut Option<Station<'s>>,
    ) -> Vec<String> {
        let (mut names, mut fruitless) = (Vec::new(), 0);
        for (index, case) in cases.iter().enumerate() {
            let Ok(test) = self.job.suite.test(index) else { continue };
            let has_failed = case.verdict.is_failure() && case.verdict != Verdict::JudgeError;
            if !has_failed || !test.lacks_final_newline() || fruitless >= FRUITLESS_NEWLINES {
                continue;
            }
            let passes = self.journal.remember(Key::of(("final newline", test.key)), || {
                self.runner.passes_with_final_newline(self.station(station)?, index, self.job.limits)
            });
            match passes {
                Ok(true) => names.push(case.name.clone()),
                // Another try would cost the whole time limit again.
                _ if case.verdict == Verdict::TimeLimit => break,
                _ => fruitless += 1,
            }
        }
        names
    }

    /// Looked for only where most cases fail, since a program that reads nothing can pass a few by luck.
    fn wrong_convention<'s>(
        &'s self,
        cases: &[CaseRecord],
        has_output: bool,
        station: &mut Option<Station<'s>>,
    ) -> Result<Option<Hint>> {
        let (runner, suite) = (self.runner, self.job.suite);
        let count = |is_counted: fn(Verdict) -> bool| cases.iter().filter(|case| is_counted(case.verdict)).count();
        let is_telling = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RunTimeError);
        let is_suspect = suite.problem.task.as_batch().is_some()
            && count(is_telling) > 2 * count(|verdict| verdict == Verdict::Accepted);
        let Some(index) = cases.iter().position(|case| is_suspect && is_telling(case.verdict)) else { return Ok(None) };
        self.journal.remember(Key::of(("convention", suite.test(index)?.key, has_output)), || {
            let plan = runner.builder.plan(self.job.program, &suite.problem.admission)?;
            runner.other_convention(self.station(station)?, index, &plan, !has_output)
        })
    }

    /// Repeats the first failed conversation while listening in. Timed runs go without, since listening slows them.
    fn transcribe<'s>(&'s self, cases: &mut [CaseRecord], station: &mut Option<Station<'s>>) -> Option<()> {
        let suite = self.job.suite;
        let index = cases.iter().position(|case| suite.problem.task.interactor().is_some() && case.detail.is_some())?;
        let test = suite.tests[index].as_ref().ok()?;
        let listen = || {
            let (station, transcript) = (self.station(station)?, Transcript::default());
            let limits = self.job.limits.stretched(station.program.executable.language().time_factor);
            let (again, _) = self.runner.beside_others(|| {
                station.attempt(&suite.problem.tests.cases[index], test, limits, Some(&transcript))
            })?;
            Ok::<_, Fault>((again.record.verdict == cases[index].verdict).then(|| transcript.text()))
        };
        let transcript = self.journal.remember(Key::of(("transcript", test.key)), listen).ok()?;
        cases[index].detail.as_mut()?.transcript = transcript;
        Some(())
    }

    fn station<'s, 'm>(&'s self, station: &'m mut Option<Station<'s>>) -> Result<&'m mut Station<'s>> {
        let (builder, Job { suite, program, .. }) = (self.runner.builder, self.job);
        let build = || {
            self.runner
                .beside_others(|| builder.build_solution(program, "program, which compiled before,", suite.problem))
        };
        let executable = self.executable.get_or_init(build).as_ref().map_err(Fault::clone)?;
        Ok(station.get_or_insert_with(|| Station::new(builder, suite, executable)))
    }

    fn result(&self, index: usize) -> &OnceLock<CaseResult> {
        &self.results[self.job.suite.twins[index]]
    }

    /// False when no case is left.
    fn run_ahead<'s>(&'s self, station: &mut Option<Station<'s>>) -> bool {
        let index = self.cursor.fetch_add(1, Relaxed);
        if index < self.results.len() {
            self.run_unless_claimed(index, station);
        }
        index < self.results.len()
    }

    fn run_unless_claimed<'s>(&'s self, index: usize, station: &mut Option<Station<'s>>) {
        if !self.claimed[self.job.suite.twins[index]].swap(true, Relaxed) {
            let faulted = |fault| CaseRecord::faulted(&self.job.suite.problem.tests.cases[index].name, &fault).into();
            let result = catch_panic(|| self.recall_or_run(index, station));
            let _ = self.result(index).set(result.unwrap_or_else(faulted));
        }
    }

    fn recall_or_run<'s>(&'s self, index: usize, station: &mut Option<Station<'s>>) -> Result<CaseResult> {
        let Job { suite, limits, .. } = self.job;
        let test = suite.test(index)?;
        if let Some(mut known) = self.journal.get::<CaseResult>(test.key) {
            known.record.cached = true;
            return Ok(known);
        }
        let result = self.runner.judge_case(self.station(station)?, &suite.problem.tests.cases[index], test, *limits);
        if self.is_certain(&result.record) {
            self.journal.put(test.key, &result);
        }
        Ok(result)
    }

    /// Whether the result may be kept for later runs.
    fn is_certain(&self, case: &CaseRecord) -> bool {
        let Job { suite, program, .. } = self.job;
        match case.verdict {
            _ if case.borderline => false,
            Verdict::JudgeError => false,
            Verdict::RunTimeError => {
                matches!(
                    self.runner.builder.check_toolchain(&program.language, suite.problem.limits.compile),
                    Ok(TrialResult::Works)
                )
            }
            _ => true,
        }
    }
}

impl Oracle for Owner<'_, '_> {
    fn case(&mut self, index: usize) -> (Verdict, Option<Credit>) {
        let (open, case) = (self.open, &self.open.job.suite.problem.tests.cases[index]);
        open.cursor.fetch_max(index + 1, Relaxed);
        open.run_unless_claimed(index, &mut self.station);
        while open.result(index).get().is_none() && open.run_ahead(&mut self.station) {}
        let result = open.result(index).wait();
        self.failures += usize::from(result.record.detail.is_some());
        self.cases[index] = CaseRecord { name: case.name.clone(), ..result.record.clone() };
        if self.failures > DETAILED_FAILURES && !case.public {
            self.cases[index].detail = None;
        }
        open.runner.progress.advance(1);
        (result.record.verdict, result.credit)
    }

    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        let (runner, suite) = (self.open.runner, self.open.job.suite);
        let ask = || runner.beside_others(|| suite.tools.grade(runner.builder, suite.problem, arguments, children));
        self.open.journal.remember(Key::of((suite.tools.grader_key(), arguments, children)), ask)
    }
}
