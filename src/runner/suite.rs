//! Gets a problem's tests ready: every input readable and valid, every answer present and trusted.

use super::Runner;
use super::reference::Computed;
use crate::checker;
use crate::files::{buffer, encoding};
use crate::model::{Case, Context, Fault, Finding, Problem, Reference, Result, Severity, text, units};
use crate::record::{ProblemRecord, TestRecord};
use rayon::prelude::*;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

const EXCERPT: usize = 1000;

/// The content of a test file as programs get it.
#[derive(Clone)]
pub struct Stored {
    pub path: PathBuf,
    pub digest: blake3::Hash,
    pub size: u64,
    pub excerpt: String,
    /// Whether it differs from the file on disk.
    pub was_cleaned: bool,
}

pub struct Test {
    pub input: Stored,
    pub answer: Stored,
}

pub struct Suite<'a> {
    pub problem: &'a Problem,
    /// One for each case.
    pub tests: Vec<Result<Test>>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A reference program only fills in absent answers.
    Grade,
    Verify,
}

impl Stored {
    pub fn read(path: &Path, clean_text: bool, work: &Path) -> Result<Self> {
        if !path.metadata().cannot("read", path)?.is_file() {
            return Err(Fault::at(path, "this is not a regular file").help("replace it with the test's file"));
        }
        let scanned = Self::scan(path).cannot("read", path)?;
        if !clean_text || !scanned.1 {
            return Ok(scanned.0);
        }
        let bytes = std::fs::read(path).cannot("read", path)?;
        match encoding::clean(&bytes) {
            clean if *clean == *bytes => Ok(scanned.0),
            clean => Ok(Self { was_cleaned: true, ..Self::save(&clean, work)? }),
        }
    }

    /// Hashes a file as a stream, and says whether it may need cleaning.
    fn scan(path: &Path) -> std::io::Result<(Self, bool)> {
        let mut file = std::fs::File::open(path)?;
        let mut chunk = vec![0; (file.metadata()?.len() as usize).clamp(1, 1 << 18)];
        let (mut hasher, mut excerpt, mut is_odd, mut last) = (blake3::Hasher::new(), String::new(), false, b'\n');
        loop {
            let length = file.read(&mut chunk)?;
            let [.., end] = chunk[..length] else { break };
            let chunk = &chunk[..length];
            if hasher.count() == 0 {
                excerpt = text::excerpt(chunk, EXCERPT);
                is_odd = chunk[0] >= 0xEF;
            }
            is_odd |= memchr::memchr2(b'\r', 0, chunk).is_some();
            hasher.update(chunk);
            last = end;
        }
        let stored = Self {
            path: path.to_owned(),
            digest: hasher.finalize(),
            size: hasher.count(),
            excerpt,
            was_cleaned: false,
        };
        Ok((stored, is_odd || last != b'\n'))
    }

    /// Keeps `bytes` until the work folder goes.
    pub fn save(bytes: &[u8], work: &Path) -> Result<Self> {
        let write = || {
            let mut file = tempfile::Builder::new().prefix("test-").disable_cleanup(true).tempfile_in(work)?;
            file.write_all(bytes).map(|()| file.path().to_owned())
        };
        let (path, excerpt) = (write().cannot("write to", work)?, text::excerpt(bytes, EXCERPT));
        Ok(Self { path, digest: blake3::hash(bytes), size: bytes.len() as u64, excerpt, was_cleaned: false })
    }
}

impl Runner<'_> {
    pub(super) fn read_files(&self, problem: &Problem, case: &Case) -> (Result<Stored>, Option<Result<Stored>>) {
        let read = |path| Stored::read(path, problem.clean_text, self.workshop.work());
        (read(&case.input), case.has_answer.then(|| read(&case.answer)))
    }

    pub(super) fn prepare<'p>(&self, problem: &'p Problem, purpose: Purpose) -> Suite<'p> {
        let files: Vec<_> = problem.cases.par_iter().map(|case| self.read_files(problem, case)).collect();
        let mut findings = problem.findings.clone();
        findings.extend(file_findings(problem, &files, purpose));
        findings.extend(empty_answers(problem, &files));
        findings.extend(idle_reference(problem).filter(|_| purpose == Purpose::Grade));

        let is_always_run = purpose == Purpose::Verify || matches!(problem.reference, Some(Reference::Builtin(_)));
        let wanted = |at: &usize| is_always_run || !problem.cases[*at].has_answer;
        let readable = (0..files.len())
            .filter(wanted)
            .filter_map(|at| Some((at, (&problem.cases[at], files[at].0.as_ref().ok()?))));
        let (places, inputs): (Vec<usize>, Vec<_>) = readable.unzip();
        let mut computed: Vec<Option<Result<Computed, Finding>>> = files.iter().map(|_| None).collect();
        match problem.reference.as_ref().map(|reference| self.compute_answers(problem, reference, &inputs)) {
            Some(Ok(results)) => places.iter().zip(results).for_each(|(&at, result)| computed[at] = Some(result)),
            Some(Err(fault)) => places.iter().for_each(|&at| computed[at] = Some(Err(fault.clone().into()))),
            None => {}
        }

        let mut tests = Vec::new();
        for ((case, (input, stored)), computed) in problem.cases.iter().zip(files).zip(computed) {
            if purpose == Purpose::Verify {
                findings.extend(remarks(case, computed.as_ref()));
            }
            let test = input
                .map_err(Finding::from)
                .and_then(|input| Ok(Test { input, answer: settle(problem, case, stored, computed)? }));
            findings.extend(test.as_ref().err().filter(|finding| !findings.contains(finding)).cloned());
            tests.push(test.map_err(|finding| Fault::from(&finding)));
        }
        Suite { problem, tests, findings: findings.into_iter().map(|finding| finding.problem(&problem.name)).collect() }
    }
}

/// The answer to judge by.
fn settle(
    problem: &Problem,
    case: &Case,
    stored: Option<Result<Stored>>,
    computed: Option<Result<Computed, Finding>>,
) -> Result<Stored, Finding> {
    let answer = match (stored.transpose()?, computed.transpose()?) {
        (Some(stored), Some(computed)) if stored.digest != computed.answer.digest => {
            if let Some(rejection) =
                checker::check(&problem.checker, &computed.answer.path, &buffer::open(&stored.path)?)?
            {
                let message =
                    format!("the stored answer of case {} contradicts the reference: {}", case.name, rejection.message);
                return Err(Finding::error(message)
                    .file(&case.answer)
                    .help("if the reference is right, run `juror regen`"));
            }
            stored
        }
        (Some(stored), _) => stored,
        (None, Some(computed)) => computed.answer,
        (None, None) => {
            let name = text::path(case.answer.file_name().unwrap_or_default().as_ref());
            let finding =
                Finding::error("this input has no answer, and the problem has no reference").file(&case.input);
            return Err(finding.help(format!("add {name}, or name a reference with --reference")));
        }
    };
    if answer.size > problem.limits.output {
        let message = format!("the answer is larger than the output limit of {}", units::Size(problem.limits.output));
        return Err(Finding::error(message).file(&case.answer).help("raise `output_limit`"));
    }
    Ok(answer)
}

fn remarks(case: &Case, computed: Option<&Result<Computed, Finding>>) -> Vec<Finding> {
    let Some(Ok(computed)) = computed else { return Vec::new() };
    let absent =
        (!case.has_answer).then(|| Finding::error("this input has no stored answer").help("run `juror regen`"));
    computed.warning.map(Finding::warning).into_iter().chain(absent).map(|finding| finding.file(&case.input)).collect()
}

fn file_findings(
    problem: &Problem,
    files: &[(Result<Stored>, Option<Result<Stored>>)],
    purpose: Purpose,
) -> Vec<Finding> {
    let severity = if purpose == Purpose::Verify { Severity::Error } else { Severity::Warning };
    let unpaired = |path: &PathBuf| {
        Finding::new(severity, "this answer has no input").file(path).help("add the input, or remove it")
    };
    let mut findings: Vec<_> = problem.unpaired.iter().map(unpaired).collect();
    let all = files.iter().flat_map(|(input, answer)| [Some(input), answer.as_ref()]).flatten().flatten();
    let cleaned = all.filter(|file| file.was_cleaned).count();
    if cleaned > 0 {
        let files = text::count(cleaned, "test file");
        let note = format!("{files} had a BOM, CRLF, UTF-16 or no final newline, and programs get clean text instead");
        findings.push(Finding::note(note).help("`clean_text = false` passes them on as they are"));
    }
    findings
}

/// An empty answer gives points to a program that prints nothing.
fn empty_answers(problem: &Problem, files: &[(Result<Stored>, Option<Result<Stored>>)]) -> Option<Finding> {
    let stored =
        problem.cases.iter().zip(files).filter_map(|(case, (_, answer))| Some((case, answer.as_ref()?.as_ref().ok()?)));
    let is_blank = |answer: &Stored| answer.size <= EXCERPT as u64 && answer.excerpt.trim().is_empty();
    let empty: Vec<_> = stored.clone().filter(|(_, answer)| is_blank(answer)).map(|(case, _)| case).collect();
    let warning = match empty[..] {
        [] => return None,
        [_, _, ..] if empty.len() == stored.count() => Finding::warning("every stored answer is empty"),
        [only] => Finding::warning("this answer is empty").file(&only.answer),
        _ => {
            Finding::warning(format!("the answers of {} are empty", text::list(empty.iter().map(|case| &case.name), 5)))
        }
    };
    Some(warning.help("a program that prints nothing passes there; if that is not meant, run `juror regen`"))
}

fn idle_reference(problem: &Problem) -> Option<Finding> {
    let Some(Reference::Program(program)) = &problem.reference else { return None };
    let note = Finding::note("the reference was not run, since every answer is stored").file(&program.origin);
    let help = "`juror verify` checks the answers against it, and `juror regen` rewrites them";
    problem.cases.iter().all(|case| case.has_answer).then(|| note.help(help))
}

impl Suite<'_> {
    /// Why no grade for this problem can be trusted.
    pub fn fault(&self) -> Option<&Fault> {
        self.tests.iter().find_map(|test| test.as_ref().err())
    }

    pub fn record(&self) -> ProblemRecord {
        let problem = self.problem;
        let case = |(case, test): (&Case, &Result<Test>)| {
            let (input, answer) =
                test.as_ref().ok().map(|test| (test.input.excerpt.clone(), test.answer.excerpt.clone())).unzip();
            TestRecord { name: case.name.clone(), public: case.public || problem.reveals_secrets, input, answer }
        };
        ProblemRecord {
            name: problem.name.clone(),
            max_score: problem.max_score.rounded(),
            test_points: problem.max_score.rounded(),
            rubric: problem.rubric.clone(),
            names: problem.aliases.clone(),
            time_limit_us: problem.limits.cpu.as_micros() as u64,
            memory_limit_bytes: problem.limits.memory,
            cases: problem.cases.iter().zip(&self.tests).map(case).collect(),
        }
    }
}
