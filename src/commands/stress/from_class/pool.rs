//! The new inputs that all programs of a problem are tried on. They follow from the tests and the seed alone.

use crate::engine::PreparedProblem;
use crate::inputs::{InputSpace, LONGEST_INPUT, Notation, Secrets};
use crate::model::{CaseId, Fault, Result, Task};
use crate::record::CaseRecord;
use std::collections::HashSet;

/// Tests show their shape up to this size, and so many of them.
const LARGEST_STUDIED: u64 = 16 << 10;
const MOST_STUDIED: usize = 100;
/// So many tests are changed, each so many times.
const MOST_SOURCES: usize = 24;
const MUTANTS_OF_ONE_TEST: usize = 40;
/// Of a test that a program passes, only so many are tried on it.
const MUTANTS_OF_PASSED_TEST: usize = 10;

pub struct Pool {
    pub space: InputSpace,
    notation: Notation,
    pub mutants: Vec<Mutant>,
    /// The tests that were changed.
    pub sources: Vec<CaseId>,
}

pub struct Mutant {
    pub input: String,
    pub source: CaseId,
    is_from_public_case: bool,
    /// How many mutants of that source come before it.
    rank: usize,
}

struct TextTest {
    case: CaseId,
    input: String,
    is_public: bool,
}

impl Pool {
    pub fn new(prepared: &PreparedProblem, seed: u64, keeps_secrets: bool) -> Result<Self> {
        let tests = small_tests(prepared)?;
        let notation = if matches!(prepared.problem.task, Task::Call(_)) { Notation::Call } else { Notation::Plain };
        let inputs = |wanted: fn(&&TextTest) -> bool| {
            tests.iter().filter(wanted).map(|test| test.input.as_str()).collect::<Vec<_>>()
        };
        let secrets = if keeps_secrets {
            Secrets::new(&inputs(|test| !test.is_public), &inputs(|test| test.is_public), notation)
        } else {
            Secrets::default()
        };
        let all = inputs(|_| true);
        let space = InputSpace::learn(&all[..all.len().min(MOST_STUDIED)], notation, secrets);

        let mut pool = Self { space, notation, mutants: Vec::new(), sources: Vec::new() };
        let mut known: HashSet<String> = tests.iter().map(|test| test.input.clone()).collect();
        let mut random = fastrand::Rng::with_seed(seed);
        for test in tests.iter().filter(|test| test.input.len() <= LONGEST_INPUT).take(MOST_SOURCES) {
            let mutants = (0..MUTANTS_OF_ONE_TEST).filter_map(|_| pool.space.mutate(&test.input, &mut random));
            for (rank, input) in mutants.filter(|input| known.insert(input.clone())).enumerate() {
                pool.mutants.push(Mutant { input, source: test.case, is_from_public_case: test.is_public, rank });
            }
            pool.sources.push(test.case);
        }
        if pool.mutants.is_empty() {
            let what = if pool.sources.is_empty() {
                format!(
                    "the problem has no generator, and no test that is text of at most {LONGEST_INPUT} bytes to change"
                )
            } else {
                "the problem has no generator, and its tests vary too little to show what other inputs are legal"
                    .to_owned()
            };
            return Err(Fault::new(what).help("add small tests of several sizes, or set `generator` in problem.toml"));
        }
        pool.mutants.sort_by_key(|mutant| mutant.rank);
        Ok(pool)
    }

    pub fn is_for_calls(&self) -> bool {
        self.notation == Notation::Call
    }

    /// The mutants to try on a program with these results: of public cases first, and of those that it fails.
    pub fn in_order_for(&self, cases: &[CaseRecord]) -> Vec<&Mutant> {
        let fails_source = |mutant: &Mutant| cases[mutant.source].verdict.is_failure();
        let fails_any = self.mutants.iter().any(fails_source);
        let mut mutants: Vec<&Mutant> = self.mutants.iter().collect();
        mutants.retain(|mutant| !fails_any || fails_source(mutant) || mutant.rank < MUTANTS_OF_PASSED_TEST);
        mutants.sort_by_key(|mutant| (!mutant.is_from_public_case, !fails_source(mutant)));
        mutants
    }
}

/// The public ones first, and otherwise from the smallest.
fn small_tests(prepared: &PreparedProblem) -> Result<Vec<TextTest>> {
    let mut tests = Vec::new();
    for (case, test) in prepared.usable_tests().filter(|(_, test)| test.input.size <= LARGEST_STUDIED) {
        if let Ok(input) = String::from_utf8(test.input.bytes()?) {
            tests.push(TextTest { case, input, is_public: prepared.problem.tests.is_shown(&prepared.cases()[case]) });
        }
    }
    tests.sort_by_key(|test| (!test.is_public, test.input.len()));
    Ok(tests)
}
