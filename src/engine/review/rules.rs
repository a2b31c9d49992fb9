//! Makes sure that a problem's provided files, flags and build command work, before they cost anyone points.

use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged};
use crate::engine::prepared::PreparedProblem;
use crate::engine::rule_out::early_error;
use crate::engine::run::run_job;
use crate::model::{Fault, Problem, Program, Result, Verdict, text};
use crate::toolchain::{BuildPlan, Supplier};
use std::collections::{BTreeMap, HashSet};

/// So many programs that are not being graded now are tried, beside the jury's.
const MOST_OTHERS_TRIED: usize = 20;

/// How far a program gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    DoesNotBuild,
    AlwaysCrashes,
    AlwaysWaits,
    Runs,
}

/// Makes a compile error, or a crash or a deadlock on every case, JE unless some program gets further under the same rules.
///
/// `jobs` are those of one problem. `class` has all programs for it, also those that are not being graded now, so that
/// a shard decides as the whole run would.
pub fn rule_out_broken_rules(engine: &Engine, jobs: &mut [(&Job, &mut Result<Judged>)], class: &[&Program]) {
    let mut by_toolchain = BTreeMap::<&str, Vec<_>>::new();
    for (job, result) in jobs {
        let admission = &job.prepared.problem.admission;
        if !admission.rules.is_empty() && admission.takes(&job.program.language) {
            by_toolchain
                .entry(shared_setup(job.prepared.problem, job.program))
                .or_default()
                .push((*job, &mut **result));
        }
    }
    for mut group in by_toolchain.into_values() {
        let results = group.iter().filter_map(|(_, result)| result.as_ref().ok());
        let problem = group[0].0.prepared.problem;
        let furthest = results.map(|judged| progress_of(problem, judged)).max();
        let Some(furthest) = furthest.filter(|&best| best < Progress::Runs) else { continue };
        let evidence = Evidence::gather(engine, group[0].0, furthest, class);
        for (job, result) in &mut group {
            if let Ok(judged) = result
                && let Err(fault) = evidence.check(engine, job, judged)
            {
                **result = Err(fault);
            }
        }
    }
}

/// What programs have in common if one of them shows that the rules work for the others.
fn shared_setup<'a>(problem: &'a Problem, program: &'a Program) -> &'a str {
    if problem.admission.rules.command.is_some() { "" } else { problem.admission.built_as(&program.language) }
}

fn progress_of(problem: &Problem, judged: &Judged) -> Progress {
    match judged {
        Judged::DoesNotCompile(_) => Progress::DoesNotBuild,
        Judged::Ran(_) if early_error(judged).is_some() || never_starts(judged) => Progress::AlwaysCrashes,
        Judged::Ran(_) if problem.task.has_conversation() && always_waits(judged) => Progress::AlwaysWaits,
        Judged::Ran(_) => Progress::Runs,
    }
}

/// Whether it sat out its wall limit on every case, as it does with a stub that listens in the wrong place.
fn always_waits(judged: &Judged) -> bool {
    let mut cases = judged.cases().iter().filter(|case| case.verdict != Verdict::Skipped);
    cases.all(|case| case.verdict == Verdict::TimeLimit && case.cpu_us.map(|cpu| 4 * cpu) < case.wall_us)
}

/// Whether no case could be judged, as when what was built is no executable.
fn never_starts(judged: &Judged) -> bool {
    judged.count(Verdict::JudgeError) + judged.count(Verdict::Skipped) == judged.cases().len()
}

/// The different programs that fit and may show that the rules work, the jury's first.
fn programs_to_try<'a>(
    engine: &Engine,
    problem: &'a Problem,
    class: &[&'a Program],
    fits: impl Fn(&Program) -> bool,
) -> Vec<&'a Program> {
    let mut programs = problem.authoring.right_programs();
    let most = programs.len() + MOST_OTHERS_TRIED;
    programs.extend(class);
    let mut seen = HashSet::new();
    let different = programs.into_iter().filter(|program| {
        fits(program)
            && problem.admission.takes(&program.language)
            && engine.builder.plan(program, &problem.admission).is_ok_and(|plan| seen.insert(plan.digest()))
    });
    different.take(most).collect()
}

/// Whether a program of the jury's or of the class gives a result that is `wanted`, even one that is not being graded
/// now. So a shard decides as the whole run would.
pub(super) fn some_program_gives(
    engine: &Engine,
    prepared: &PreparedProblem,
    class: &[&Program],
    wanted: impl Fn(&Judged) -> bool,
) -> bool {
    let programs = programs_to_try(engine, prepared.problem, class, |_| true).into_iter();
    let mut results = programs.map(|program| run_job(engine, Stage::TryingRules, Job::new(prepared, program)));
    results.any(|result| result.is_ok_and(|judged| wanted(&judged)))
}

/// What is known of the rules for one set-up.
struct Evidence {
    furthest: Progress,
    /// Whether there is just one program to go by.
    is_lone: bool,
}

impl Evidence {
    fn gather(engine: &Engine, job: &Job, mut furthest: Progress, class: &[&Program]) -> Self {
        let problem = job.prepared.problem;
        let setup = shared_setup(problem, job.program);
        let programs = programs_to_try(engine, problem, class, |program| shared_setup(problem, program) == setup);
        for program in &programs {
            if furthest == Progress::Runs {
                break;
            }
            if let Ok(judged) = run_job(engine, Stage::TryingRules, Job::new(job.prepared, program)) {
                furthest = furthest.max(progress_of(problem, &judged));
            }
        }
        Self { furthest, is_lone: programs.len() <= 1 }
    }

    /// Fails if the rules may be why the program got no further.
    fn check(&self, engine: &Engine, job: &Job, judged: &Judged) -> Result<()> {
        let progress = progress_of(job.prepared.problem, judged);
        if progress != self.furthest || progress == Progress::Runs {
            return Ok(());
        }
        let (plan, problem) = (job.plan(&engine.builder)?, job.prepared.problem);
        if progress == Progress::AlwaysWaits {
            return if plan.has_provided_code() { Err(doubt(problem, &plan, "", progress)) } else { Ok(()) };
        }
        engine.builder.check_flags(&plan, problem, progress > Progress::DoesNotBuild)?;
        let Some(said) = early_error(judged) else { return Ok(()) };
        let is_suspect = match progress {
            Progress::DoesNotBuild => plan.has_provided_code() || plan.rules.command.is_some(),
            Progress::AlwaysCrashes | Progress::AlwaysWaits | Progress::Runs => plan.has_provided_code(),
        };
        if !is_suspect || problem.authoring.reference_passes || (self.is_lone && blames_author(&plan, said, progress)) {
            return Ok(());
        }
        Err(doubt(problem, &plan, said, progress))
    }
}

/// Whether the places in a compiler's messages or a trace show the fault to be the author's.
fn blames_author(plan: &BuildPlan, said: &str, progress: Progress) -> bool {
    let [names_author, names_jury] = [Supplier::Author, Supplier::Jury].map(|supplier| plan.is_located(said, supplier));
    if progress == Progress::DoesNotBuild { names_author && !names_jury } else { names_author || !names_jury }
}

fn doubt(problem: &Problem, plan: &BuildPlan, said: &str, progress: Progress) -> Fault {
    let verb = match progress {
        Progress::DoesNotBuild => "builds",
        Progress::AlwaysWaits => "gets anywhere with the other side",
        Progress::AlwaysCrashes | Progress::Runs => "runs without crashing",
    };
    let with_provided = if plan.rules.has_provided {
        format!(" with the files of {}", problem.admission.place_of_provided())
    } else {
        String::new()
    };
    let what = match &plan.rules.command {
        Some(command) => format!("no program {verb} by `{}`{with_provided}", text::visible(&command.line)),
        None => format!("no {} program {verb}{with_provided}", plan.language),
    };
    let said = text::excerpt(plan.with_own_names(said).as_bytes(), 1500);
    Fault::at(&problem.folder, format!("{what}, so the fault may be the problem's\n{said}").trim_end())
        .help("mend the problem's files or settings; if they are right, show it with a `reference` that works")
}
