//! Combines what a package says with the settings, into the problem that is judged.

mod admission;
mod authoring;
mod calls;
mod commands;
mod generation;
mod graders;
mod includes;
pub mod limits;
mod no_cases;
mod run_command;
mod task;

use super::layers::{Layer, Layers};
use super::registry;
use super::solutions;
use super::source::ProblemSource;
use super::spec::{PackageSpec, ScoredCases};
use crate::config::Settings;
use crate::model::{Authoring, Fault, HandIn, OutputNames, Problem, Result, ScoringRules, TestSet, Timeouts};
use std::sync::Arc;
use task::ToolSettings;

pub fn problem(source: &ProblemSource, spec: PackageSpec) -> Result<Problem> {
    build(source, source.layers()?.clone(), spec)
}

/// A problem that has no cases. Judging it fails with `fault`, which does not keep the others from being judged.
pub fn without_cases(source: &ProblemSource, fault: Fault) -> Result<Problem> {
    let layers = no_cases::without_tools(source.layers()?.clone());
    let spec = no_cases::spec(source.folder, &layers.merged(), fault);
    build(source, layers, spec)
}

fn build(source: &ProblemSource, mut layers: Layers, spec: PackageSpec) -> Result<Problem> {
    layers.set(Layer::FormatDefaults, spec.format_defaults);
    layers.set(Layer::Package, spec.settings);
    if spec.task.unit_tests.is_some() {
        // Their reference is among the jury's solutions, since it has no answers to compute.
        layers = no_cases::without_tools(layers);
    }
    let settings = layers.merged();
    let ScoredCases { mut cases, root, max_score } = spec.tests;
    let mut aliases = source.aliases(&settings);

    let mut limits = limits::resolve(source.folder, &settings, &spec.limits)?;
    let names = source.names_with(&aliases);
    let mut admission = admission::resolve(source, &settings, &names, spec.admission)?;
    admission.rules.prepend_flags(spec.compiler_flags);
    if task::is_output_only(&settings, &spec.task) {
        admission.outputs = Some(Arc::new(OutputNames::new(&names, &cases)));
        admission.carries_outputs_over = spec.task.carries_outputs_over;
        limits::lift_for_jury(&mut limits, &layers.above(Layer::Defaults));
    }
    let reference = authoring::reference(source, &settings, &names, &admission, spec.authoring.reference)?;
    let jury = authoring::jury(source, &names, &admission, spec.authoring.jury)?;
    let overrides = layers.above(Layer::Package);
    let tools = ToolSettings::choose(&settings, &overrides, &spec.task, &spec.authoring.validators);
    let (task, validators) = task::resolve(source, &settings, &tools, spec.task, spec.authoring.validators)?;
    commands::check_fit(&task, &cases)?;
    if !tools.takes_package_flags() {
        for case in &mut cases {
            case.extras.checker_flags.clear();
        }
    }
    if overrides.validator.is_some() {
        for case in &mut cases {
            case.extras.group_arguments.retain(|of_group| of_group.own_validation.is_none());
        }
    }
    let generator = authoring::generator(source, &settings, reference.as_ref())?;
    if admission.graders.is_some() {
        generation::answer_as_jury_is_built(&jury, &mut cases);
    }
    generation::attach(source, &settings, generator.as_ref(), &mut cases)?;
    let unlisted_cases = generation::unlisted(&settings, &cases);
    let (mut unlisted, mut verify_findings) = (spec.authoring.unlisted, spec.authoring.verify_findings);
    verify_findings.extend(generation::note_on_unlisted(&unlisted_cases));
    unlisted.extend(unlisted_cases.iter().map(|case| case.input.clone()));
    aliases.extend(spec.aliases);

    let mut problem = Problem {
        name: source.name.clone(),
        aliases,
        folder: source.folder.to_owned(),
        tests: TestSet {
            has_file_folders: !registry::is_package(source.folder)
                && cases.iter().all(|case| case.extras.command.is_none()),
            cases,
            clean_text: settings.clean_text.unwrap_or(true),
            reveal: settings.revealed(),
        },
        scoring: ScoringRules {
            root,
            max_score,
            rubric: settings.rubric.clone().map(|rubric| rubric.0).unwrap_or_default(),
            timeouts: Timeouts {
                most: settings.max_timeouts.unwrap_or(3),
                skip_scored_cases: settings.skip_scored_cases.unwrap_or(false),
            },
            grader: spec.grader,
            ranking: spec.ranking,
            score_mode: spec.score_mode,
        },
        task,
        limits,
        admission,
        hand_in: hand_in(&settings, layers.get(Layer::ProblemToml)),
        authoring: Authoring {
            reference,
            reference_passes: settings.reference_passes.unwrap_or(false),
            generator,
            other_generations: spec.authoring.other_generations,
            unlisted,
            validators,
            self_tests: spec.authoring.self_tests,
            jury,
            unpaired: spec.authoring.unpaired,
            strictness: spec.authoring.strictness,
            verify_findings,
        },
        unsupported: spec.unsupported,
        findings: spec.findings,
    };
    calls::complete(&mut problem, &settings, source.languages())?;
    solutions::complete(&mut problem, source, &settings)?;
    Ok(problem)
}

/// `own` are the settings in problem.toml.
fn hand_in(settings: &Settings, own: Option<&Settings>) -> HandIn {
    HandIn {
        graded_as: settings.attempts,
        attempts: own.and_then(|own| own.attempts),
        deadline: own.and_then(|own| own.deadline.clone()).map(|deadline| deadline.0),
    }
}
