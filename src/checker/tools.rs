//! Builds the programs that judging a problem needs, and talks to its grader.

use crate::cache::Key;
use crate::files::buffer;
use crate::model::{Checker, End, Fault, Points, Problem, Result, Tool, Verdict, text};
use crate::toolchain::{Builder, Call, Executable, Launcher};

#[derive(Default)]
pub struct Tools {
    pub(super) checkers: Vec<Executable>,
    pub(super) interactor: Option<Executable>,
    grader: Option<Executable>,
}

impl Tools {
    pub fn build(builder: &Builder, problem: &Problem) -> Result<Self> {
        let build = |tool: &Tool, role| builder.build_tool(&tool.program, role, problem.limits.compile);
        let grader = problem
            .scoring
            .grader
            .as_ref()
            .map(|program| builder.build_tool(program, "grader", problem.limits.compile));
        Ok(Self {
            checkers: problem
                .task
                .checker()
                .tools()
                .iter()
                .map(|tool| build(tool, "checker"))
                .collect::<Result<_>>()?,
            interactor: problem.task.interactor().map(|tool| build(tool, "interactor")).transpose()?,
            grader: grader.transpose()?,
        })
    }

    /// Stands for all that decides about an output.
    pub fn key(&self, problem: &Problem) -> Key {
        let built: Vec<_> = self.checkers.iter().chain(&self.interactor).map(|executable| executable.key).collect();
        let protocols: Vec<_> =
            problem.task.checker().tools().iter().chain(problem.task.interactor()).map(|tool| tool.protocol).collect();
        let direct = match problem.task.checker() {
            Checker::Programs(_) => format!("{:?}", super::phrases::expected(problem)),
            Checker::Builtin(name) => format!("{name} {}", crate::solvers::named(name).version()),
            other => format!("{other:?}"),
        };
        Key::of((
            built,
            protocols,
            direct,
            problem.task.interactor().is_some(),
            problem.task.most_passes(),
            problem.limits.tools,
        ))
    }

    pub fn grader_key(&self) -> Option<Key> {
        self.grader.as_ref().map(|grader| grader.key)
    }

    /// The grader reads one line `VERDICT SCORE` for each child of a group, and prints one for the group.
    pub fn grade(
        &self,
        builder: &Builder,
        problem: &Problem,
        arguments: &[String],
        children: &[(Verdict, Points)],
    ) -> Result<(Verdict, Points)> {
        use Verdict::*;
        let grader = self.grader.as_ref().ok_or_else(|| Fault::new("`grading: custom` needs a program in graders/"))?;
        let known = |verdict| match verdict {
            MemoryLimit => RunTimeError,
            OutputLimit | Skipped => WrongAnswer,
            other => other,
        };
        let lines: String =
            children.iter().map(|&(verdict, points)| format!("{} {points}\n", known(verdict))).collect();
        let call = Call {
            arguments: arguments.to_vec(),
            stdin: Some(buffer::sealed(lines.as_bytes())?),
            ..Call::new(problem.limits.tools)
        };
        let mut launcher = Launcher::new(builder, grader, true);
        let outcome = launcher.run(call)?;
        if outcome.facts.end != End::Exited(0) {
            return Err(Fault::new(format!(
                "the grader {}\n{}",
                outcome.facts.end,
                launcher.error_text(&outcome.stderr, 400)?
            )));
        }
        let said = text::printable(&buffer::head(&outcome.stdout, 200)?);
        let parsed = said.trim().split_once(char::is_whitespace).and_then(|(code, points)| {
            let verdicts = [Accepted, WrongAnswer, TimeLimit, RunTimeError, MemoryLimit, OutputLimit];
            verdicts.into_iter().find(|verdict| verdict.code() == code).zip(points.parse().ok())
        });
        parsed.ok_or_else(|| {
            Fault::new(format!("the grader printed {:?} rather than a verdict and a score", said.trim()))
        })
    }
}
