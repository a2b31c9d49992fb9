//! Compares a loaded handout with the public part of its problem, in all that decides a verdict.

use super::listing::Material;
use crate::files::TestFile;
use crate::model::{Case, CreditRule, Fault, NamedFile, Problem, Result, Task, text};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::mem;

/// `tests` has the input and the answer of each of the handout's cases.
pub fn check_alike(material: &Material, handout: &Problem, tests: &[[TestFile; 2]]) -> Result<()> {
    if let Some(case) = handout.tests.cases.iter().find(|case| !handout.tests.is_shown(case)) {
        return Err(Fault::new(format!("it would have the case {}, which is not public", case.name))
            .help("rename the files that students get and that are named like a case's"));
    }
    let (wanted, found) = (Rules::of(material.public, material.tests)?, Rules::of(handout, tests)?);
    match wanted.0.keys().chain(found.0.keys()).find(|subject| wanted.0.get(*subject) != found.0.get(*subject)) {
        Some(subject) => Err(Fault::new(format!("it would differ in {subject}"))),
        None => Ok(()),
    }
}

/// Each rule's value as text without paths, by what a message calls it.
#[derive(Default)]
struct Rules(BTreeMap<String, String>);

impl Rules {
    fn of(problem: &Problem, tests: &[[TestFile; 2]]) -> Result<Self> {
        let mut rules = Self::default();
        let limits = problem.limits;
        rules.set("the limits", (limits.run, limits.compile, limits.processes));
        rules.set("whether stderr and the exit code count", (limits.counts_stderr, limits.ignores_exit_code));
        rules.add_task(&problem.task)?;
        rules.add_building(problem)?;
        for (case, test) in problem.tests.cases.iter().zip(tests) {
            if problem.task.as_unit_tests().is_some() {
                // A test's name depends on the folders of the others.
                rules.set(&format!("the test {}", text::visible(case.extras.arguments.join(" "))), ());
            } else {
                rules.add_case(problem, case, test)?;
            }
        }
        Ok(rules)
    }

    fn set(&mut self, subject: &str, value: impl Debug) {
        self.0.insert(subject.to_owned(), format!("{value:?}"));
    }

    fn add_task(&mut self, task: &Task) -> Result<()> {
        let connection = task.as_communication().map(|task| task.connection);
        self.set("the kind of task", (mem::discriminant(task), task.io(), task.most_passes(), connection));
        let mut tools = Vec::new();
        for (tool, role) in task.tools() {
            tools.push((role, tool.protocol, &tool.program.language, digests(&tool.program.files)?));
        }
        if tools.is_empty() {
            self.set("how outputs are compared", task.checker());
        }
        self.set("the checker, interactor or manager", tools);
        Ok(())
    }

    fn add_building(&mut self, problem: &Problem) -> Result<()> {
        let (admission, rules) = (&problem.admission, &problem.admission.rules);
        self.set("the programs that are taken", (&admission.languages, admission.code_limit));
        self.set("the flags or the build command", (&rules.flags, rules.command.as_ref().map(|command| &command.line)));
        self.set("whether programs need a grader", admission.graders.is_some());
        let mut includes = Vec::new();
        for (language, include) in &admission.includes {
            includes.push((language, &include.entry, &include.built_as, digests(&include.files)?));
        }
        self.set("the files that builds get", includes);
        self.set("the preludes", admission.calls.as_ref().map(|calls| digests(&calls.preludes)).transpose()?);
        Ok(())
    }

    fn add_case(&mut self, problem: &Problem, case: &Case, [input, answer]: &[TestFile; 2]) -> Result<()> {
        let (name, extras) = (&case.name, &case.extras);
        self.set(&format!("the input or the answer of {name}"), (input.digest, answer.digest));
        self.set(&format!("the arguments of {name}"), (&extras.arguments, &extras.checker_flags));
        self.set(&format!("the working files of {name}"), digests(&extras.files)?);
        if let Some(command) = &extras.command {
            let mut invocation = command.invocation.clone();
            // A folder comes with its files.
            invocation.folders.retain(|folder| !extras.files.iter().any(|file| file.name.starts_with(folder)));
            let mut effects = BTreeSet::new();
            for expected in &command.expected {
                effects.insert(format!("{:?} {}", expected.effect, TestFile::as_it_is(&expected.path)?.digest));
            }
            self.set(&format!("the command of {name}, or the files and folders that it names"), (invocation, effects));
        }
        // Under the other rules, a checker's points never change its verdict.
        if !problem.task.tools().is_empty() && matches!(extras.credit, CreditRule::Bounded | CreditRule::Threshold(_)) {
            self.set(&format!("the points of {name}"), (extras.credit, case.worth.rounded().to_f64()));
        }
        Ok(())
    }
}

fn digests(files: &[NamedFile]) -> Result<BTreeMap<&str, blake3::Hash>> {
    files.iter().map(|file| Ok((file.name.as_str(), TestFile::as_it_is(&file.path)?.digest))).collect()
}
