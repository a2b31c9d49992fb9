//! Chooses the accepted programs whose agreement makes an input legal.

use crate::engine::{self, Engine, Job, PreparedProblem, Stage};
use crate::model::units::MIB;
use crate::model::{Fault, Limits, Program, Result, Submission, Verdict, Work};
use crate::record::CaseRecord;
use crate::toolchain::Builder;
use regex_lite::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;
use std::time::Duration;

/// Fewer programs agree on an illegal input too easily.
const FEWEST: usize = 3;
/// With more, one of them is wrong on most inputs, and every input costs more runs.
const MOST: usize = 7;

static NAME_OR_SIGN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([A-Za-z_]\w*)|\S").expect("a valid pattern"));

#[derive(Clone, Copy)]
pub struct ClassProgram<'a> {
    pub program: &'a Program,
    /// One person's attempts share their mistakes. `None` for the jury.
    pub author: Option<&'a str>,
}

impl<'a> ClassProgram<'a> {
    /// The programs among some submissions.
    pub fn of(submissions: impl IntoIterator<Item = &'a Submission>) -> Vec<Self> {
        let mut programs = Vec::new();
        for submission in submissions {
            if let Work::Program(program) = &submission.work {
                programs.push(Self { program, author: Some(&submission.contestant) });
            }
        }
        programs
    }
}

pub struct Accepted<'a> {
    /// It has limits for small inputs.
    pub job: Job<'a>,
    pub is_of_jury: bool,
}

/// The first programs that pass every case and differ in more than comments, layout and names, the jury's first.
pub fn choose<'a>(
    engine: &Engine,
    prepared: &'a PreparedProblem<'a>,
    class: &[ClassProgram<'a>],
) -> Result<Vec<Accepted<'a>>> {
    let jury = prepared
        .problem
        .authoring
        .accepted_solutions()
        .into_iter()
        .map(|program| ClassProgram { program, author: None });
    let mut candidates = jury.chain(class.iter().copied());
    let (mut chosen, mut authors, mut sources) = (Vec::new(), HashSet::new(), HashSet::new());
    while chosen.len() < MOST {
        let is_new = |one: &ClassProgram| {
            one.author.is_none_or(|author| !authors.contains(author))
                && bare_source(&engine.builder, prepared, one.program).is_ok_and(|source| sources.insert(source))
        };
        let next: Vec<ClassProgram> = candidates.by_ref().filter(is_new).take(MOST - chosen.len()).collect();
        if next.is_empty() {
            break;
        }
        let jobs: Vec<Job> = next.iter().map(|one| Job::new(prepared, one.program)).collect();
        for ((one, job), result) in next.iter().zip(&jobs).zip(engine::run_jobs(engine, Stage::Running, &jobs)) {
            let Ok(judged) = result else { continue };
            if judged.passes_all() && one.author.is_none_or(|author| authors.insert(author)) {
                let job = Job { limits: quick_limits(job.limits, judged.cases()), ..*job };
                chosen.push(Accepted { job, is_of_jury: one.author.is_none() });
            }
        }
    }
    engine.check_cancelled()?;
    check_enough(chosen.len(), "different accepted programs")?;
    Ok(chosen)
}

pub fn check_enough(count: usize, what: &str) -> Result<()> {
    if count >= FEWEST {
        return Ok(());
    }
    let there = if count == 1 { "there is 1".to_owned() } else { format!("there are {count}") };
    Err(Fault::new(format!("the problem has no generator, so it takes {FEWEST} {what} to confirm a new input, and {there}"))
        .help("add solutions to submissions/accepted/, or set `generator` in problem.toml; `stress` takes a class with --class"))
}

/// Limits for inputs that are no larger than the tests, which a program with these results took so long for.
/// An illegal input may make it loop, and that is to cost little.
pub fn quick_limits(limits: Limits, cases: &[CaseRecord]) -> Limits {
    let ended = cases.iter().filter(|case| case.verdict != Verdict::TimeLimit);
    let slowest = Duration::from_micros(ended.filter_map(|case| case.cpu_us).max().unwrap_or_default());
    Limits::new(limits.cpu.min(slowest * 5 + Duration::from_millis(100)), limits.memory, limits.output.min(MIB))
}

/// A digest of the author's code without comments and white space, and with its names numbered.
fn bare_source(builder: &Builder, prepared: &PreparedProblem, program: &Program) -> Result<blake3::Hash> {
    let plan = builder.plan(program, &prepared.problem.admission)?;
    let rules = &builder.language(&plan.language)?.syntax;
    let mut hasher = blake3::Hasher::new();
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for file in plan.authors_code() {
        for token in NAME_OR_SIGN.captures_iter(&rules.without_comments(&file.text())) {
            let next = numbers.len();
            match token.get(1) {
                Some(name) => hasher.update(&numbers.entry(name.as_str().to_owned()).or_insert(next).to_le_bytes()),
                None => hasher.update(token[0].as_bytes()),
            };
        }
    }
    Ok(hasher.finalize())
}
