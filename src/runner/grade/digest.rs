//! Names a batch by its content. Unlike the cache's keys, these digests are equal on every machine.

use crate::files::TestFile;
use crate::model::{Case, Checker, Extras, JuryProgram, NamedFile, Program, Result, Tool, Work};
use crate::record::Batch;
use crate::runner::Runner;
use crate::runner::suite::{Suite, Test};
use crate::uploads::Class;
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt::Debug, path::Path};

impl Runner<'_> {
    /// `sources` has the digest of each submission that is a readable program.
    pub(super) fn batch(&self, suites: &[Suite], class: &Class, sources: &[Option<blake3::Hash>]) -> Batch {
        let mut languages = BTreeSet::new();
        for submission in &class.submissions {
            if let Work::Program(program) = &submission.work {
                languages.insert(&program.language);
            }
        }
        let languages: Vec<_> = languages.into_iter().map(|name| self.builder.language(name).ok()).collect();
        let absences: Vec<_> = class.submissions.iter().map(|one| matches!(one.work, Work::Missing)).collect();
        Batch {
            problems: suites
                .iter()
                .map(|suite| (suite.problem.name.clone(), self.problem_digest(suite, own_digest)))
                .collect(),
            submissions: digest((&class.contestants, sources, absences, languages)),
            machines: [crate::cache::machine().to_owned()].into(),
        }
    }

    /// The problems' digests in a record whose programs got a final newline added to each test that lacks one.
    pub(super) fn digests_with_final_newlines(&self, suites: &[Suite]) -> BTreeMap<String, String> {
        let mut digests = BTreeMap::new();
        for suite in suites {
            let of_file = if suite.problem.tests.clean_text { TestFile::digest_ending_in_newline } else { own_digest };
            digests.insert(suite.problem.name.clone(), self.problem_digest(suite, of_file));
        }
        digests
    }

    fn problem_digest(&self, suite: &Suite, of_file: fn(&TestFile) -> blake3::Hash) -> String {
        let problem = suite.problem;
        let read = |path: &Path| TestFile::read(path, problem.tests.clean_text, self.builder.work()).ok();
        let case = |(case, test): (&Case, &Result<Test>)| {
            // A shard whose checker failed to build still has the same tests.
            let files = match test {
                Ok(test) => [Some(of_file(&test.input)), case.has_answer.then(|| of_file(&test.answer))],
                Err(_) => [read(&case.input), read(&case.answer).filter(|_| case.has_answer)]
                    .map(|file| file.as_ref().map(of_file)),
            };
            let extras = Extras { files: Vec::new(), ..case.extras.clone() };
            digest((&case.name, case.public, case.worth, files, extras, of_files(&case.extras.files)))
        };
        let cases: Vec<_> = problem.tests.cases.iter().zip(&suite.tests).map(case).collect();
        let checker = match problem.task.checker() {
            Checker::Programs(tools) => digest(tools.iter().map(of_tool).collect::<Vec<_>>()),
            other => digest(other),
        };
        let reference =
            problem.authoring.reference.as_ref().filter(|_| problem.tests.cases.iter().any(|case| !case.has_answer));
        let reference = reference.map(|reference| match reference {
            JuryProgram::Builtin(name) => digest(name),
            JuryProgram::Program(program) => of_program(program),
        });
        let admission = &problem.admission;
        let includes: Vec<_> =
            admission.includes.iter().map(|(language, one)| (language, &one.entry, of_files(&one.files))).collect();
        digest((
            (
                cases,
                &problem.scoring.root,
                problem.scoring.max_score,
                problem.scoring.timeouts,
                problem.tests.reveals_secrets,
            ),
            (problem.limits.run, problem.limits.compile, problem.limits.tools, problem.limits.time_rule),
            (problem.task.io(), problem.limits.processes, problem.task.most_passes()),
            (
                checker,
                reference,
                problem.task.interactor().map(of_tool),
                problem.scoring.grader.as_ref().map(of_program),
            ),
            (includes, &admission.languages, admission.code_limit),
        ))
    }
}

fn own_digest(file: &TestFile) -> blake3::Hash {
    file.digest
}

fn of_tool(tool: &Tool) -> String {
    digest((tool.protocol, of_program(&tool.program)))
}

fn of_program(program: &Program) -> String {
    digest((&program.language, &program.entry, of_files(&program.files)))
}

fn of_files(files: &[NamedFile]) -> Vec<(&str, Option<blake3::Hash>)> {
    files.iter().map(|file| (&*file.name, TestFile::as_it_is(&file.path).ok().map(|file| file.digest))).collect()
}

fn digest(parts: impl Debug) -> String {
    blake3::hash(format!("{parts:?}").as_bytes()).to_hex()[..32].to_owned()
}
