//! The programs that belong to a problem, by their use.

use super::{AnswerSource, Generation, JuryProgram, Problem, Program, Work};

impl Problem {
    /// The programs that judge outputs, and those that make inputs and answers.
    pub fn tools_and_generators(&self) -> Vec<&Program> {
        let mut programs: Vec<&Program> = self.task.tools().into_iter().map(|(tool, _)| &tool.program).collect();
        for jury_program in self.authoring.reference.iter().chain(&self.authoring.generator) {
            if let JuryProgram::Program(program) = jury_program {
                programs.push(program);
            }
        }
        for generation in self.all_generations() {
            programs.extend(generation.generator_program());
            if let AnswerSource::Solution(solution) = &generation.answer_source {
                programs.push(solution);
            }
            programs.extend(&generation.shown_solution);
        }
        programs
    }

    /// The programs that check inputs, and the one that turns verdicts into a score.
    pub fn validators_and_grader(&self) -> impl Iterator<Item = &Program> {
        self.authoring.validators.iter().map(|tool| &tool.program).chain(&self.scoring.grader)
    }

    pub fn solution_programs(&self) -> impl Iterator<Item = &Program> {
        self.authoring.jury.iter().filter_map(|solution| match &solution.work {
            Work::Program(program) => Some(program),
            _ => None,
        })
    }

    /// How each generated file is made, whether it belongs to a case or not.
    pub fn all_generations(&self) -> impl Iterator<Item = &Generation> {
        let others = self.authoring.other_generations.iter().map(|generation| &**generation);
        self.tests.generations().chain(others)
    }
}
