//! The answer to a new input, and whether the reference and the accepted programs all agree on it.

use super::accepted::{self, Accepted};
use super::pool::Pool;
use crate::cache::Cache;
use crate::checker::{OutputChecker, ValidatorRunner, Validators, matching};
use crate::engine::authoring::BuiltJuryProgram;
use crate::engine::authoring::reference::{self, ReferenceRunner};
use crate::engine::{CaseExecutor, Engine, PreparedProblem, Purpose, Slot, Test, check_file};
use crate::files::TestFile;
use crate::model::{Case, Fault, Limits, Result};
use crate::toolchain::{Executable, OwnFiles};
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

/// So many new inputs show who gives the answers, and who is right on the tests alone.
const TRIAL_INPUTS: usize = 12;
/// So many tests show how the one who gives the answers treats the tests.
const TRIAL_TESTS: usize = 4;

pub struct Consensus<'a> {
    engine: &'a Engine,
    prepared: &'a PreparedProblem<'a>,
    /// New inputs are run as this case is.
    pub case: Case,
    validators: Validators<'a>,
    /// The first one's outputs are the answers.
    members: Vec<Member>,
    /// Whether the first one stops reading where a test ends. If it reads on after a new input, that is cut short.
    stops_reading: bool,
    /// Whether a test has such an answer. Otherwise it is that of programs that found none, since the input has none.
    may_answer_nothing: bool,
    /// Where the members differ on most new inputs, one of those.
    pub disputed_input: Option<String>,
    tests: Mutex<HashMap<String, Option<Arc<Test>>>>,
    confirmed: Mutex<HashMap<blake3::Hash, bool>>,
}

enum Member {
    Reference(BuiltJuryProgram),
    Accepted { executable: Box<Executable>, limits: Limits, is_of_jury: bool },
}

/// The members and the problem's tools in one slot.
pub struct Runners<'a> {
    members: Vec<Runner<'a>>,
    checker: OutputChecker<'a>,
    validators: ValidatorRunner<'a>,
}

enum Runner<'a> {
    Reference(Box<ReferenceRunner<'a>>),
    Accepted(Box<CaseExecutor<'a>>, Limits),
}

/// For one input, whether the output of each member is right if that of each member is the answer.
type Agreement = Vec<Vec<bool>>;

impl<'a> Consensus<'a> {
    pub fn new(
        engine: &'a Engine,
        prepared: &'a PreparedProblem<'a>,
        case: Case,
        accepted: Vec<Accepted>,
        pool: &Pool,
    ) -> Result<Self> {
        let (builder, problem) = (&engine.builder, prepared.problem);
        let validators = Validators::build(builder, problem);
        validators.check_built()?;
        let mut members = Vec::new();
        if let Some(reference) = &problem.authoring.reference {
            members.push(Member::Reference(reference::build(builder, problem, reference)?));
        }
        for Accepted { job, is_of_jury } in accepted {
            let (_, executable) = job.rebuild(builder)?;
            members.push(Member::Accepted { executable: Box::new(executable), limits: job.limits, is_of_jury });
        }
        let (tests, confirmed) = (Mutex::default(), Mutex::default());
        let mut consensus = Self {
            engine,
            prepared,
            case,
            validators,
            members,
            stops_reading: false,
            may_answer_nothing: prepared.usable_tests().any(|(_, test)| is_nothing(&test.answer)),
            disputed_input: None,
            tests,
            confirmed,
        };
        let trial_tests: Vec<&Test> =
            pool.sources.iter().rev().take(TRIAL_TESTS).map(|&case| prepared.test(case)).collect::<Result<_>>()?;
        consensus.arrange_members(pool, &trial_tests)?;
        accepted::check_enough(consensus.accepted_count(), "accepted programs that agree beyond the tests")?;
        consensus.stops_reading = engine.scheduler.in_one_slot(|_| {
            let mut runners = consensus.runners();
            Ok(trial_tests.iter().all(|test| consensus.ignores_rest(&mut runners, test)))
        })?;
        Ok(consensus)
    }

    pub fn runners(&self) -> Runners<'_> {
        let (builder, prepared) = (&self.engine.builder, self.prepared);
        let mut members = Vec::new();
        for member in &self.members {
            members.push(match member {
                Member::Reference(built) => {
                    Runner::Reference(Box::new(ReferenceRunner::new(builder, prepared.problem, built, Purpose::Verify)))
                }
                Member::Accepted { executable, limits, .. } => Runner::Accepted(
                    Box::new(CaseExecutor::new(builder, prepared, executable, OwnFiles::Usual)),
                    *limits,
                ),
            });
        }
        Runners { members, checker: prepared.output_checker(builder), validators: self.validators.runner(builder) }
    }

    /// An input with the first member's answer, if that has one. Each input is answered once for the whole class.
    pub fn test_for(&self, runners: &mut Runners, slot: &Slot, input: &str) -> Result<Option<Arc<Test>>> {
        if let Some(known) = self.tests.lock().expect("no holder panics").get(input) {
            return Ok(known.clone());
        }
        slot.give_way();
        let file = TestFile::save(input.as_bytes(), self.engine.builder.work())?;
        let mut test = None;
        if let Some(answer) = self.output_of(&mut runners.members[0], &file)
            && (self.may_answer_nothing || !is_nothing(&answer))
            && matching::check_answer(&self.prepared.problem.task, &self.case, &answer).is_ok()
        {
            test = Some(Arc::new(Test::new(&self.case, file, answer)?));
        }
        self.tests.lock().expect("no holder panics").insert(input.to_owned(), test.clone());
        Ok(test)
    }

    /// Whether the validators take the input, and every member ends well on it and agrees with its answer.
    pub fn confirms(&self, runners: &mut Runners, slot: &Slot, test: &Test) -> Result<bool> {
        if let Some(&known) = self.confirmed.lock().expect("no holder panics").get(&test.input.digest) {
            return Ok(known);
        }
        slot.give_way();
        let Runners { members, checker, validators } = runners;
        let is_confirmed = validators.objection(&self.case, &test.input.path)?.is_none()
            && members[1..].iter_mut().all(|member| {
                let output = self.output_of(member, &test.input);
                self.is_right(checker, &test.input, Some(&test.answer), output.as_ref())
            })
            && (!self.stops_reading || self.ignores_rest(runners, test));
        self.confirmed.lock().expect("no holder panics").insert(test.input.digest, is_confirmed);
        Ok(is_confirmed)
    }

    /// Puts first the member whom most agree with, and drops the outliers.
    fn arrange_members(&mut self, pool: &Pool, trial_tests: &[&Test]) -> Result<()> {
        let inputs: Vec<&String> = pool.mutants.iter().take(TRIAL_INPUTS).map(|mutant| &mutant.input).collect();
        let agreements = self.engine.scheduler.map_with(
            &inputs,
            || self.runners(),
            |runners, _, input| self.agreement_on(runners, input),
        );
        let agreements = agreements.into_iter().collect::<Result<Vec<_>>>()?;

        let mut ranked: Vec<usize> = (0..self.members.len()).collect();
        ranked
            .sort_by_key(|&member| std::cmp::Reverse(agreements.iter().map(|one| support(one, member)).sum::<usize>()));
        let first = self.engine.scheduler.in_one_slot(|_| {
            let mut runners = self.runners();
            let found = ranked.into_iter().find(|&member| self.can_answer(&mut runners.members[member], trial_tests));
            found.ok_or_else(|| {
                Fault::new("every accepted program prints more than the answers hold, so none can give new ones")
                    .help("name a reference that prints only the answers")
            })
        })?;
        let outliers = self.outliers(&agreements, first);
        let has_other_answer = |agreement: &Agreement, member: usize| {
            !outliers.contains(&member) && support(agreement, member) > 0 && !agreement[first][member]
        };
        let mut disputed: Vec<_> = inputs.iter().zip(&agreements).collect();
        disputed.retain(|(_, one)| support(one, first) > 0 && (0..one.len()).any(|other| has_other_answer(one, other)));
        if 2 * disputed.len() > inputs.len() {
            self.disputed_input = disputed.iter().map(|(input, _)| (**input).clone()).min_by_key(String::len);
        }
        for (at, member) in std::mem::take(&mut self.members).into_iter().enumerate() {
            if at == first {
                self.members.insert(0, member);
            } else if !outliers.contains(&at) {
                self.members.push(member);
            }
        }
        Ok(())
    }

    /// The few programs of the class that stand alone on most inputs where the majority agrees. They may only know the
    /// tests by heart, and would veto every input. Two that agree may be right, and so may the jury.
    fn outliers(&self, agreements: &[Agreement], first: usize) -> Vec<usize> {
        let count = self.members.len();
        let settled: Vec<_> = agreements.iter().filter(|agreement| 2 * support(agreement, first) > count).collect();
        let is_outlier = |&member: &usize| {
            let alone = settled.iter().filter(|one| !one[first][member] && support(one, member) <= 1).count();
            matches!(self.members[member], Member::Accepted { is_of_jury: false, .. }) && 2 * alone > settled.len()
        };
        let outliers: Vec<usize> = (0..count).filter(is_outlier).collect();
        if 3 * outliers.len() <= count { outliers } else { Vec::new() }
    }

    fn agreement_on(&self, runners: &mut Runners, input: &str) -> Result<Agreement> {
        let input = TestFile::save(input.as_bytes(), self.engine.builder.work())?;
        let outputs: Vec<_> = runners.members.iter_mut().map(|member| self.output_of(member, &input)).collect();
        let mut agreement = Vec::new();
        for answer in &outputs {
            let is_right = |output: &Option<TestFile>| {
                self.is_right(&mut runners.checker, &input, answer.as_ref(), output.as_ref())
            };
            agreement.push(outputs.iter().map(is_right).collect());
        }
        Ok(agreement)
    }

    /// Under tolerant matching, an output with prompts would ask for more than the stored answers do.
    fn can_answer(&self, member: &mut Runner, tests: &[&Test]) -> bool {
        let words =
            |file: &TestFile| Some(String::from_utf8(file.bytes().ok()?).ok()?.split_whitespace().collect::<String>());
        self.prepared.problem.task.matching().is_none()
            || tests.iter().all(|test| {
                self.output_of(member, &test.input).is_some_and(|output| words(&output) == words(&test.answer))
            })
    }

    /// Whether the first member's output stays right when more follows the input.
    fn ignores_rest(&self, runners: &mut Runners, test: &Test) -> bool {
        let Ok(input) = test.input.bytes() else { return false };
        let separator: &[u8] = if input.ends_with(b"\n") { b"" } else { b"\n" };
        let Ok(twice) = TestFile::save(&[&input, separator, &input].concat(), self.engine.builder.work()) else {
            return false;
        };
        let output = self.output_of(&mut runners.members[0], &twice);
        self.is_right(&mut runners.checker, &test.input, Some(&test.answer), output.as_ref())
    }

    /// `None` unless it ends well. Whatever goes wrong only costs this input.
    fn output_of(&self, member: &mut Runner, input: &TestFile) -> Option<TestFile> {
        match member {
            Runner::Reference(runner) => {
                let computed = runner.answer(&self.case, input, &Cache::default()).ok()?;
                computed.warning.is_none().then_some(computed.answer)
            }
            Runner::Accepted(executor, limits) => {
                let output = executor.output_for(&self.case, input, *limits).ok()??;
                TestFile::save_output(&output, self.prepared.problem.tests.clean_text, self.engine.builder.work()).ok()
            }
        }
    }

    fn is_right(
        &self,
        checker: &mut OutputChecker,
        input: &TestFile,
        answer: Option<&TestFile>,
        output: Option<&TestFile>,
    ) -> bool {
        let (Some(answer), Some(output)) = (answer, output) else { return false };
        let is_same = answer.digest == output.digest && self.prepared.problem.task.compares_with_answers();
        is_same || check_file(checker, &self.case, input, answer, output).is_ok_and(|judgement| judgement.is_accepted)
    }

    fn accepted_count(&self) -> usize {
        self.members.iter().filter(|member| matches!(member, Member::Accepted { .. })).count()
    }
}

/// Whether an answer is empty, or what a function gives that ends without `return`.
fn is_nothing(answer: &TestFile) -> bool {
    let words: [&[u8]; 4] = [b"", b"None", b"null", b"undefined"];
    answer.size < 16 && answer.bytes().is_ok_and(|bytes| words.contains(&bytes.trim_ascii()))
}

/// How many members agree with this one, itself included. None do if it did not end well.
fn support(agreement: &Agreement, member: usize) -> usize {
    agreement[member].iter().filter(|&&agrees| agrees).count()
}

/// Who the members are, as in `the reference and 7 accepted programs`.
impl fmt::Display for Consensus<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reference = if self.accepted_count() < self.members.len() { "the reference and " } else { "" };
        write!(f, "{reference}{} accepted programs", self.accepted_count())
    }
}
