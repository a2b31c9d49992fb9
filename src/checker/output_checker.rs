//! A problem's way to check outputs, ready to use in one slot.

use super::judgement::{CheckRequest, Judgement};
use super::tools::Tools;
use super::{ask, by_value, direct, matching};
use crate::compare;
use crate::model::{Checker, Fault, Problem, Result, Tool};
use crate::toolchain::{Builder, Launcher};
use std::fs::File;

pub struct OutputChecker<'a> {
    problem: &'a Problem,
    programs: Vec<(&'a Tool, Launcher<'a>)>,
}

impl<'a> OutputChecker<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, tools: &'a Tools) -> Self {
        let launchers = tools.checkers.iter().map(|executable| Launcher::new(builder, executable, true));
        Self { problem, programs: problem.task.checker().tools().iter().zip(launchers).collect() }
    }

    pub fn check(&mut self, request: &CheckRequest, output: &File) -> Result<Judgement> {
        match self.problem.task.checker() {
            Checker::Compare { rule, decimal_comma } => direct::by_rule(*rule, *decimal_comma, request.answer, output),
            Checker::Match(rule) => matching::check(rule, request.case, request.answer, output),
            Checker::IcpcDefault => {
                let rule = compare::parse_flags(&request.case.extras.checker_flags).map_err(Fault::new)?;
                direct::by_rule(rule, false, request.answer, output)
            }
            Checker::Builtin(name) => direct::by_solver(name, request.answer, output),
            Checker::Value(rule) => {
                by_value::check(*rule, by_value::language_of_answers(self.problem), request, output)
            }
            Checker::Programs(_) => self.ask_programs(request, output),
        }
    }

    /// All of them have to accept, and the last credit that one gives counts.
    fn ask_programs(&mut self, request: &CheckRequest, output: &File) -> Result<Judgement> {
        let mut latest: Option<Judgement> = None;
        for (tool, launcher) in &mut self.programs {
            let judgement = ask::ask(tool, launcher, request, output, self.problem.limits.tools)?;
            if !judgement.is_accepted {
                return Ok(judgement);
            }
            let earlier_credit = latest.and_then(|earlier| earlier.credit);
            latest = Some(Judgement { credit: judgement.credit.or(earlier_credit), ..judgement });
        }
        latest.ok_or_else(|| Fault::new("the problem's checker is not available"))
    }
}
