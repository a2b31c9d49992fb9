//! Names a batch by its content. Unlike the cache's keys, these digests are equal on every machine.

use super::digest_text::{self as spell, digest, list, option, quoted, tuple};
use crate::cache::Key;
use crate::engine::{Engine, PreparedProblem, Test};
use crate::files::TestFile;
use crate::model::{
    Admission, Attempts, BuildRules, Case, Checker, CommandTest, Connection, ContestEntry, Contestant, Effect, Finding,
    Invocation, JuryProgram, NamedFile, Problem, Program, Result, Reveal, RubricItem, Submission, Task, Tool, Work,
};
use crate::os::identity;
use crate::record::{Batch, Record};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// `sources` has the digest of each submission that is a readable program.
pub fn of(
    engine: &Engine,
    prepared: &[PreparedProblem],
    contestants: &[Contestant],
    submissions: &[Submission],
    sources: &[Option<blake3::Hash>],
) -> Batch {
    let mut language_names = BTreeSet::new();
    for submission in submissions {
        if let Work::Program(program) = &submission.work {
            language_names.insert(&program.language);
        }
    }
    let languages: Vec<_> = language_names.into_iter().map(|name| engine.builder.language(name).ok()).collect();
    let absences: Vec<_> = submissions.iter().map(|one| matches!(one.work, Work::Missing)).collect();
    let mut key = Key::portable((contestants, sources, absences, languages));
    let entries: Vec<_> = submissions.iter().filter_map(contest_entry).collect();
    if !entries.is_empty() {
        key = Key::portable((key.to_string(), entries));
    }
    Batch {
        problems: problem_digests(engine, prepared, Reading::Current),
        submissions: key.to_string(),
        machines: [identity::machine().to_owned()].into(),
    }
}

fn contest_entry(submission: &Submission) -> Option<&ContestEntry> {
    let Attempts::Graded { latest, .. } = &submission.attempts else { return None };
    latest.contest.as_deref()
}

/// Fails unless `kept` came from the same tests and settings. Those tests as an earlier release read them fit, with a
/// warning.
pub fn check_fits(
    engine: &Engine,
    kept: &Record,
    batch: &Batch,
    prepared: &[PreparedProblem],
) -> Result<Option<Finding>> {
    let Err(misfit) = kept.check_fits(batch) else { return Ok(None) };
    let earlier_readings = [
        (
            Reading::WithoutWorkingFiles,
            "the other contestants' programs ran without the files in files/ and NAME.files/",
        ),
        (Reading::WithFinalNewlines, "the other contestants' tests ended in a final newline, and now some do not"),
    ];
    for (reading, difference) in earlier_readings {
        let earlier = Batch { problems: problem_digests(engine, prepared, reading), ..batch.clone() };
        if kept.check_fits(&earlier).is_ok() {
            return Ok(Some(Finding::warning(difference).help("to treat everyone alike, grade again without --only")));
        }
    }
    Err(misfit)
}

/// A way to read a problem's tests.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Current,
    /// As before plain folders had `files/`.
    WithoutWorkingFiles,
    /// As the release of schema 1 gave tests to programs, unless `clean_text` was off. It had no `files/` either.
    WithFinalNewlines,
}

fn problem_digests(engine: &Engine, prepared: &[PreparedProblem], reading: Reading) -> BTreeMap<String, String> {
    prepared.iter().map(|one| (one.problem.name.clone(), digest_as_read(engine, one, reading))).collect()
}

/// The digest of a problem's tests, and of the settings that decide its verdicts.
pub fn digest_of(engine: &Engine, prepared: &PreparedProblem) -> String {
    digest_as_read(engine, prepared, Reading::Current)
}

fn digest_as_read(
    engine: &Engine,
    PreparedProblem { problem, tests, .. }: &PreparedProblem,
    reading: Reading,
) -> String {
    let adds_newline = reading == Reading::WithFinalNewlines && problem.tests.clean_text;
    let mut cases = Vec::new();
    for (case, test) in problem.tests.cases.iter().zip(tests) {
        let files = files_of(case, test, problem, engine.builder.work()).map(|file| {
            option(
                file.map(|file| spell::hash(if adds_newline { file.digest_ending_in_newline() } else { file.digest })),
            )
        });
        let lacks_files = reading != Reading::Current && problem.tests.has_file_folders;
        cases.push(case_digest(case, files, if lacks_files { &[] } else { &case.extras.files }));
    }
    problem_digest(problem, &cases)
}

/// The input and the stored answer. A shard whose checker failed to build still has the same ones.
fn files_of(case: &Case, test: &Result<Test>, problem: &Problem, work: &Path) -> [Option<TestFile>; 2] {
    let [input, answer] = match test {
        Ok(test) => [Some(test.input.clone()), Some(test.answer.clone())],
        Err(_) => [&case.input, &case.answer].map(|path| TestFile::read(path, problem.tests.clean_text, work).ok()),
    };
    // The problem's digest names a reference, but not the other programs that a list of tests takes answers from.
    let is_from_list = case.extras.generation.is_some() && problem.authoring.reference.is_none();
    [input, if case.has_answer || is_from_list { answer } else { None }]
}

fn case_digest(case: &Case, files: [String; 2], working_files: &[NamedFile]) -> String {
    let mut parts = vec![
        quoted(&case.name),
        case.public.to_string(),
        spell::points(case.worth),
        list(files),
        spell::extras(&case.extras),
        named_files(working_files),
    ];
    parts.extend(case.extras.command.as_ref().map(command_text));
    digest(&tuple(parts))
}

fn command_text(command: &CommandTest) -> String {
    let Invocation { program_path, shell, input_names, folders } = &command.invocation;
    let mut answers = Vec::new();
    for expected in &command.expected {
        let name = match &expected.effect {
            Effect::ExitCode(_) => "exit code".to_owned(),
            Effect::Stderr => "stderr".to_owned(),
            Effect::File(name) => format!("file {name}"),
        };
        answers.push(NamedFile { name, path: expected.path.clone() });
    }
    let shell = shell.as_ref().map(|shell| quoted(&shell.script));
    tuple([
        quoted(program_path),
        option(shell),
        spell::strings(input_names),
        spell::strings(folders),
        named_files(&answers),
    ])
}

fn problem_digest(problem: &Problem, case_digests: &[String]) -> String {
    let Problem { tests, scoring, task, limits, .. } = problem;
    let checker = match task.checker() {
        Checker::Programs(tools) => list(tools.iter().map(tool_digest)),
        Checker::Compare { rule, decimal_comma } => spell::comparison(rule, *decimal_comma),
        Checker::Match(rule) => spell::matching(rule),
        Checker::IcpcDefault => "IcpcDefault".to_owned(),
        Checker::Value(rule) => spell::value_rule(*rule),
        Checker::Builtin(name) => format!("Builtin({})", quoted(name)),
    };
    let checker = if limits.ignores_exit_code { tuple([checker, "AnyExitCode".to_owned()]) } else { checker };
    let reference = match &problem.authoring.reference {
        _ if tests.cases.iter().all(|case| case.has_answer) => None,
        None => None,
        Some(JuryProgram::Builtin(name)) => Some(quoted(&digest(&quoted(name)))),
        Some(JuryProgram::Program(program)) => Some(program_digest(program)),
    };
    digest(&tuple([
        tuple([
            spell::strings(case_digests),
            spell::group(&scoring.root),
            spell::points(scoring.max_score),
            spell::timeouts(scoring.timeouts),
            (tests.reveal == Reveal::All).to_string() + &inspecting_items(&scoring.rubric),
        ]),
        tuple([
            spell::limits(limits.run),
            spell::limits(limits.compile),
            spell::limits(limits.tools),
            spell::time_rule(limits.time_rule),
        ]),
        task_text(task, limits.processes) + &preludes(&problem.admission),
        tuple([
            quoted(&digest(&checker)),
            option(reference),
            option(task.interactor().map(tool_digest)),
            option(scoring.grader.as_ref().map(program_digest)),
        ]),
        // Either rule has the results of every attempt.
        admission(&problem.admission) + if problem.hand_in.graded_as.is_some() { " attempts" } else { "" },
    ]))
}

/// Results hold what these items found. It is empty for a rubric that has none.
fn inspecting_items(rubric: &[RubricItem]) -> String {
    let items = rubric.iter().filter(|item| item.given_by.inspects());
    items.map(|item| serde_json::json!([item.name, item.given_by, item.forbid, item.command]).to_string()).collect()
}

/// How programs are run. These kinds differ in their I/O, passes and tools; a further kind has to add a word.
fn task_text(task: &Task, allows_processes: bool) -> String {
    match task {
        Task::Batch(_) | Task::Interactive(_) | Task::MultiPass(_) | Task::Call(_) => {
            tuple([spell::io(task.io()), allows_processes.to_string(), task.most_passes().to_string()])
        }
        Task::OutputOnly(_) => tuple(["OutputOnly".to_owned(), spell::io(task.io())]),
        Task::Communication(task) => {
            let connection = match task.connection {
                Connection::Fifos { processes } => format!("Fifos({processes})"),
                Connection::StandardStreams { processes } => format!("StandardStreams({processes})"),
                Connection::Controlled { most_processes } => format!("Controlled({most_processes})"),
            };
            tuple([connection, tool_digest(&task.manager), allows_processes.to_string()])
        }
        Task::UnitTests(suite) => tuple([
            quoted(&suite.settings_text()),
            allows_processes.to_string(),
            named_files(&suite.files),
            named_files(&suite.libraries),
        ]),
    }
}

fn admission(admission: &Admission) -> String {
    let includes = admission.includes.iter().map(|(language, include)| {
        tuple([quoted(language), option(include.entry.as_deref().map(quoted)), named_files(&include.files)])
    });
    let languages = option(admission.languages.as_deref().map(spell::strings));
    let mut parts = vec![list(includes), languages, option(admission.code_limit.map(|limit| limit.to_string()))];
    if !admission.rules.is_empty() {
        parts.push(build_rules(&admission.rules));
    }
    tuple(parts)
}

/// The provided files are among the includes already.
fn build_rules(rules: &BuildRules) -> String {
    let flags = rules.flags.iter().map(|(language, flags)| tuple([quoted(language), spell::strings(flags)]));
    let command = rules.command.as_ref().map(|one| tuple([quoted(&one.line), spell::strings(&one.executable_names)]));
    tuple([list(flags), option(command)])
}

/// Empty unless the inputs are calls.
fn preludes(admission: &Admission) -> String {
    admission.calls.as_ref().map_or(String::new(), |calls| named_files(&calls.preludes))
}

fn tool_digest(tool: &Tool) -> String {
    quoted(&digest(&tuple([spell::protocol(tool.protocol).to_owned(), program_digest(&tool.program)])))
}

fn program_digest(program: &Program) -> String {
    quoted(&digest(&tuple([quoted(&program.language), quoted(&program.entry), named_files(&program.files)])))
}

fn named_files(files: &[NamedFile]) -> String {
    list(files.iter().map(|file| {
        let content = TestFile::as_it_is(&file.path).ok();
        tuple([quoted(&file.name), option(content.map(|content| spell::hash(content.digest)))])
    }))
}
