//! The programs that belong to a problem, by their use.

use crate::model::{AnswerSource, Generation, JuryProgram, Problem, Program, Work};

/// The programs that judge outputs, and those that make inputs and answers.
pub fn tools_and_generators(problem: &Problem) -> Vec<&Program> {
    let mut programs: Vec<&Program> = problem.task.tools().into_iter().map(|(tool, _)| &tool.program).collect();
    for jury_program in problem.authoring.reference.iter().chain(&problem.authoring.generator) {
        if let JuryProgram::Program(program) = jury_program {
            programs.push(program);
        }
    }
    for generation in generations(problem) {
        programs.extend(generation.generator_program());
        if let AnswerSource::Solution(solution) = &generation.answer_source {
            programs.push(solution);
        }
        programs.extend(&generation.shown_solution);
    }
    programs
}

/// The programs that check inputs, and the one that turns verdicts into a score.
pub fn validators_and_grader(problem: &Problem) -> impl Iterator<Item = &Program> {
    problem.authoring.validators.iter().map(|tool| &tool.program).chain(&problem.scoring.grader)
}

pub fn solutions(problem: &Problem) -> impl Iterator<Item = &Program> {
    problem.authoring.jury.iter().filter_map(|solution| match &solution.work {
        Work::Program(program) => Some(program),
        _ => None,
    })
}

/// How each generated file is made, whether it belongs to a case or not.
pub fn generations(problem: &Problem) -> impl Iterator<Item = &Generation> {
    let others = problem.authoring.other_generations.iter().map(|generation| &**generation);
    problem.tests.generations().chain(others)
}
