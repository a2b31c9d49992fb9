//! One program on one problem, from its build to its results.

use super::station::{CaseResult, Station};
use super::{Runner, suite::Suite};
use crate::checker::Transcript;
use crate::judge::{self, hints::Hint, score::Oracle, score::Score};
use crate::model::{Credit, Limits, Points, Program, Result, Verdict};
use crate::record::CaseRecord;
use crate::toolchain::{Build, Executable};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Failures beyond these keep only their message, so that no program can bloat the record.
const DETAILED_FAILURES: usize = 5;

pub struct Job<'a> {
    pub suite: &'a Suite<'a>,
    pub program: Program,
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
}

/// A built program whose cases are being run.
pub struct Open<'a> {
    runner: &'a Runner<'a>,
    job: &'a Job<'a>,
    executable: Executable,
    claimed: Vec<AtomicBool>,
    results: Vec<OnceLock<CaseResult>>,
    /// Cases before this one are of no use to run ahead.
    cursor: AtomicUsize,
}

/// The owner's side of the scoring walk.
struct Owner<'a, 'b> {
    open: &'b Open<'a>,
    station: Station<'b>,
    cases: Vec<CaseRecord>,
    failures: usize,
}

impl<'a> Job<'a> {
    pub fn new(suite: &'a Suite<'a>, program: &Program, limits: Limits) -> Self {
        Self { suite, program: suite.problem.admission.complete(program), limits }
    }
}

impl<'a> Open<'a> {
    /// The inner error is the compiler's log.
    pub fn build(runner: &'a Runner<'a>, job: &'a Job<'a>) -> Result<Result<Self, String>> {
        let (problem, workshop) = (job.suite.problem, runner.workshop);
        let sources = workshop.sources(&job.program)?;
        let sizes = sources.files.iter().map(|file| (file.own_name.as_str(), file.content.len() as u64));
        if let Some(refusal) = problem.admission.refusal(&job.program.language, sizes) {
            return Ok(Err(refusal));
        }
        let executable = match runner.beside_others(|| workshop.build(&sources, problem.compile_limits))? {
            Build::Ready(executable) => executable,
            Build::Failed(log) => return Ok(Err(log)),
        };
        let claimed = problem.cases.iter().map(|_| AtomicBool::new(false)).collect();
        let results = problem.cases.iter().map(|_| OnceLock::new()).collect();
        Ok(Ok(Self { runner, job, executable, claimed, results, cursor: AtomicUsize::new(0) }))
    }

    pub fn has_cases_left(&self) -> bool {
        self.cursor.load(Relaxed) < self.results.len()
    }

    pub fn help(&self) {
        let mut station = self.station();
        while self.run_ahead(&mut station) {}
    }

    pub fn judge(&self) -> Results {
        let problem = self.job.suite.problem;
        let skipped = problem.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped));
        let mut owner = Owner { open: self, station: self.station(), cases: skipped.collect(), failures: 0 };
        let score = judge::score::score(problem, &mut owner);
        let Owner { mut station, mut cases, .. } = owner;
        self.cursor.store(cases.len(), Relaxed);
        for &(index, verdict, points) in &score.credited {
            (cases[index].verdict, cases[index].score) = (verdict, Some(points));
        }
        let judged: Vec<usize> = (0..cases.len()).filter(|&index| cases[index].verdict != Verdict::Skipped).collect();
        self.runner.progress.advance(cases.len() - judged.len());

        let has_output = judged.iter().any(|&index| self.result(index).wait().has_output);
        let mismatch = self.wrong_convention(&cases, has_output, &mut station);
        self.transcribe(&mut cases, &mut station);
        let is_public = |index: usize| problem.cases[index].public || problem.reveals_secrets;
        let hints_of =
            |&index: &usize| self.result(index).wait().hints.iter().map(move |hint| (hint, is_public(index)));
        // The wrong convention explains all the other symptoms.
        let of_cases = judged.iter().filter(|_| mismatch.is_none()).flat_map(hints_of);
        let (hints, public_hints) = judge::hints::summarize(mismatch.iter().map(|hint| (hint, true)).chain(of_cases));
        Results { cases, score, hints, public_hints, keeps_convention: has_output && mismatch.is_none() }
    }

    /// Looked for only where most cases fail, since a program that reads nothing can pass a few by luck.
    fn wrong_convention(&self, cases: &[CaseRecord], has_output: bool, station: &mut Station) -> Option<Hint> {
        let count = |is_counted: fn(Verdict) -> bool| cases.iter().filter(|case| is_counted(case.verdict)).count();
        let is_telling = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RunTimeError);
        let is_suspect = self.job.suite.problem.has_fixed_outputs()
            && count(is_telling) > 2 * count(|verdict| verdict == Verdict::Accepted);
        let index = cases.iter().position(|case| is_suspect && is_telling(case.verdict))?;
        let sources = self.runner.workshop.sources(&self.job.program).ok()?;
        self.runner.other_convention(station, index, &sources, !has_output).ok()?
    }

    /// Repeats the first failed conversation while listening in. Timed runs go without, since listening slows them.
    fn transcribe(&self, cases: &mut [CaseRecord], station: &mut Station) -> Option<()> {
        let suite = self.job.suite;
        let index = cases.iter().position(|case| suite.problem.interactor.is_some() && case.detail.is_some())?;
        let (transcript, test) = (Transcript::default(), suite.tests[index].as_ref().ok()?);
        let limits = self.job.limits.stretched(self.executable.language().time_factor);
        let repeat = || station.attempt(&suite.problem.cases[index], test, limits, Some(&transcript));
        let is_same = self.runner.beside_others(repeat).ok()?.0.record.verdict == cases[index].verdict;
        cases[index].detail.as_mut()?.transcript = is_same.then(|| transcript.text());
        Some(())
    }

    fn station(&self) -> Station<'_> {
        Station::new(self.runner.workshop, self.job.suite, &self.executable)
    }

    fn result(&self, index: usize) -> &OnceLock<CaseResult> {
        &self.results[self.job.suite.twins[index]]
    }

    /// False when no case is left.
    fn run_ahead(&self, station: &mut Station) -> bool {
        let index = self.cursor.fetch_add(1, Relaxed);
        if index < self.results.len() {
            self.run_unless_claimed(index, station);
        }
        index < self.results.len()
    }

    fn run_unless_claimed(&self, index: usize, station: &mut Station) {
        let Job { suite, limits, .. } = self.job;
        if !self.claimed[suite.twins[index]].swap(true, Relaxed) {
            let _ = self.result(index).set(self.runner.judge_case(
                station,
                &suite.problem.cases[index],
                &suite.tests[index],
                *limits,
            ));
        }
    }
}

impl Oracle for Owner<'_, '_> {
    fn case(&mut self, index: usize) -> (Verdict, Option<Credit>) {
        let (open, case) = (self.open, &self.open.job.suite.problem.cases[index]);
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
        runner.beside_others(|| suite.tools.grade(runner.workshop, suite.problem, arguments, children))
    }
}
