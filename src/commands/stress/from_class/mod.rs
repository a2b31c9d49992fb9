//! Finds failing inputs for a problem that has no generator. The tests are changed at random, and the accepted
//! programs serve as both the reference and the validator.

mod accepted;
mod consensus;
mod pool;

pub use accepted::ClassProgram;

use super::probe::{Failure, is_quick_to_repeat};
use super::search::{Found, SearchSettings};
use crate::engine::authoring::choice;
use crate::engine::{CaseExecutor, Engine, Job, PreparedProblem, Slot};
use crate::model::{Case, Fault, Finding, Limits, Problem, Result, Verdict, text};
use crate::record::CaseRecord;
use consensus::{Consensus, Runners};
use pool::Pool;
use std::collections::HashSet;
use std::time::Instant;

/// Each costs a whole time limit, so the search for a program ends after so many.
const MOST_TIMEOUTS: usize = 2;
/// So many smaller inputs are run for one program.
const MOST_SHRINKING_RUNS: usize = 60;

/// What the searches for all programs of one problem share.
pub struct ClassSearch<'a> {
    engine: &'a Engine,
    pool: Pool,
    consensus: Consensus<'a>,
    settings: SearchSettings,
}

impl<'a> ClassSearch<'a> {
    /// `class` are the programs that may be accepted. The error says why nothing can be sought.
    pub fn new(
        engine: &'a Engine,
        prepared: &'a PreparedProblem<'a>,
        class: &[ClassProgram<'a>],
        settings: SearchSettings,
        keeps_secrets: bool,
    ) -> Result<Self> {
        choice::check_has_answers(prepared.problem)?;
        prepared.check_usable()?;
        let case = common_case(prepared.problem)?;
        let accepted = accepted::choose(engine, prepared, class)?;
        let pool = Pool::new(prepared, settings.seed, keeps_secrets)?;
        let consensus = Consensus::new(engine, prepared, case, accepted, &pool)?;
        Ok(Self { engine, pool, consensus, settings })
    }

    /// What the teacher should know of accepted programs that differ on most new inputs.
    pub fn dispute(&self) -> Option<Finding> {
        let input = text::visible(text::excerpt(self.consensus.disputed_input.as_ref()?.as_bytes(), 60));
        let warning = Finding::warning(format!("accepted programs differ on most new inputs, as on \"{input}\""));
        Some(warning.help("nobody is shown such an input; if it is legal, add it as a case with the right answer"))
    }

    /// What one slot needs to search, for any number of programs.
    pub fn runners(&self) -> Runners<'_> {
        self.consensus.runners()
    }

    /// `cases` are the program's results on the tests.
    pub fn search(&self, runners: &mut Runners, slot: &Slot, job: Job, cases: &[CaseRecord]) -> Result<Found> {
        let builder = &self.engine.builder;
        let (plan, executable) = job.rebuild(builder)?;
        let mut search = Search {
            shared: self,
            runners,
            slot,
            executor: CaseExecutor::new(builder, job.prepared, &executable, job.setup.own_files),
            limits: accepted::quick_limits(job.limits, cases),
            deadline: Instant::now() + self.settings.budget,
            tried: HashSet::new(),
            timeouts: 0,
        };
        let mut found = Found::default();
        // A program that crashes on no test may be right to refuse a new input, such as the 31st of June.
        let mut verdicts: Vec<Verdict> = cases.iter().map(|case| case.verdict).collect();
        verdicts.retain(|&verdict| is_quick_to_repeat(verdict));
        if verdicts.is_empty() {
            verdicts = vec![Verdict::WrongAnswer, Verdict::RunTimeError];
        }
        for mutant in self.pool.in_order_for(cases) {
            let Some(failure) = search.try_input(&mutant.input, &verdicts)? else { continue };
            search.deadline = search.deadline.max(Instant::now() + self.settings.budget / 2);
            let mut smallest = search.shrink(failure)?;
            smallest.stderr = plan.with_own_names(&smallest.stderr);
            smallest.origin = Some(self.origin_of(&smallest.input));
            found.counterexample = Some(smallest);
            found.origin = Some((format!("a change of case {}", cases[mutant.source].name), mutant.input.len()));
            break;
        }
        Ok(Found { tried: search.tried.len(), is_cut_short: search.is_out_of_time(), ..found })
    }

    fn origin_of(&self, input: &[u8]) -> String {
        let ending = if self.pool.is_for_calls() || input.ends_with(b"\n") { "" } else { " No line break ends it." };
        format!(
            "This input was made by changing the tests, and {} agree on its answer.{ending} \
             If the statement rules it out, ignore it.",
            self.consensus
        )
    }
}

/// The search for one program.
struct Search<'a, 'r, 'e> {
    shared: &'a ClassSearch<'a>,
    runners: &'a mut Runners<'r>,
    slot: &'a Slot<'e>,
    executor: CaseExecutor<'a>,
    limits: Limits,
    deadline: Instant,
    /// The inputs that the program ran on.
    tried: HashSet<String>,
    timeouts: usize,
}

impl Search<'_, '_, '_> {
    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    fn is_over(&self) -> bool {
        self.timeouts >= MOST_TIMEOUTS || self.is_out_of_time()
    }

    /// Takes the first smaller input that fails alike, and starts over from it, until there is none.
    fn shrink(&mut self, mut failure: Failure) -> Result<Failure> {
        let most_runs = self.tried.len() + MOST_SHRINKING_RUNS;
        'smaller: loop {
            let input = String::from_utf8_lossy(&failure.input).into_owned();
            for candidate in self.shared.pool.space.smaller(&input) {
                if self.is_over() || self.tried.len() >= most_runs {
                    break;
                }
                if let Some(smaller) = self.try_input(&candidate, &[failure.verdict])? {
                    failure = smaller;
                    continue 'smaller;
                }
            }
            return Ok(failure);
        }
    }

    /// How the program fails an input that all agree on. The others are asked only once it fails, which is seldom.
    fn try_input(&mut self, input: &str, wanted: &[Verdict]) -> Result<Option<Failure>> {
        let consensus = &self.shared.consensus;
        self.shared.engine.check_cancelled()?;
        if self.is_over() || self.tried.contains(input) {
            return Ok(None);
        }
        let Some(test) = consensus.test_for(self.runners, self.slot, input)? else { return Ok(None) };
        self.tried.insert(input.to_owned());
        let outcome = self.executor.judge(self.slot, &consensus.case, &test, self.limits)?;
        self.timeouts += usize::from(outcome.verdict == Verdict::TimeLimit);
        if !wanted.contains(&outcome.verdict) || !consensus.confirms(self.runners, self.slot, &test)? {
            return Ok(None);
        }
        Failure::of(&test, outcome).map(Some)
    }
}

/// The case as which new inputs are run. The error is that an input alone would not be a whole case.
fn common_case(problem: &Problem) -> Result<Case> {
    super::tester::refuse_command_tests(problem)?;
    let first = &problem.tests.cases[0];
    let is_like_first =
        |case: &&Case| case.extras.arguments == first.extras.arguments && case.extras.files == first.extras.files;
    if let Some(other) = problem.tests.cases.iter().find(|case| !is_like_first(case)) {
        return Err(Fault::at(
            &other.input,
            "this case has arguments or files of its own, and a new input would have none",
        ));
    }
    Ok(Case { name: "stress".to_owned(), ..first.clone() })
}
