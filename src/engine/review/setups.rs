//! Judges failed programs again as they may have run on their authors' machines. The best set-up counts for all cases.

use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged, Results, Setup};
use crate::engine::run::run_jobs;
use crate::judge::hints::SubmissionHint;
use crate::model::{HintKind, Profile, Result, Verdict};
use crate::toolchain::OwnFiles;

#[derive(Clone, Copy)]
enum Change {
    /// A template may open files, or need a judge's header, only where `ONLINE_JUDGE` is defined.
    WithoutJudgeMacro,
    /// A program may read its author's sample if that is there, and the test otherwise.
    WithoutOwnFiles,
    /// A data file that the program needs may be named like a test.
    WithOwnInputs,
}

/// `results` has one item for each job. A fault in another set-up makes the result JE.
pub fn try_other_setups(engine: &Engine, jobs: &[Job], results: &mut [Result<Judged>]) {
    for change in [Change::WithoutJudgeMacro, Change::WithoutOwnFiles, Change::WithOwnInputs] {
        let (mut places, mut changed_jobs) = (Vec::new(), Vec::new());
        for (at, (job, result)) in jobs.iter().zip(&*results).enumerate() {
            if let Ok(judged) = result
                && judged.fault().is_none()
                && change.may_help(engine, job, judged)
            {
                places.push(at);
                changed_jobs.push(Job { setup: change.applied_to(judged.setup()), ..*job });
            }
        }
        for (at, changed) in places.into_iter().zip(run_jobs(engine, Stage::RunningOtherSetups, &changed_jobs)) {
            match (&results[at], changed) {
                (Ok(earlier), Ok(Judged::Ran(mut changed))) if change.is_better(earlier, &changed) => {
                    changed.diagnosis.hints.insert(0, SubmissionHint::for_both(HintKind::Other, change.hint()));
                    results[at] = Ok(Judged::Ran(changed));
                }
                (_, Err(fault) | Ok(Judged::Ran(Results { fault: Some(fault), .. }))) => results[at] = Err(fault),
                (_, Ok(_)) => {}
            }
        }
    }
}

impl Change {
    fn may_help(self, engine: &Engine, job: &Job, judged: &Judged) -> bool {
        let has_failed = match (self, judged) {
            (Self::WithoutJudgeMacro, Judged::DoesNotCompile(_)) => true,
            (Self::WithoutJudgeMacro, Judged::Ran(results)) => !results.diagnosis.keeps_convention(),
            _ => judged.count(Verdict::WrongAnswer) + judged.count(Verdict::RunTimeError) > 0,
        };
        if !has_failed {
            return false;
        }
        let Ok(plan) = job.plan(&engine.builder) else { return false };
        match self {
            Self::WithoutJudgeMacro => plan.depends_on_profile(),
            Self::WithoutOwnFiles => engine.builder.has_own_files(&plan, OwnFiles::Usual),
            Self::WithOwnInputs => engine.builder.has_own_files(&plan, OwnFiles::WithInputs),
        }
    }

    fn applied_to(self, setup: Setup) -> Setup {
        match self {
            Self::WithoutJudgeMacro => Setup { profile: Profile::Local, ..setup },
            Self::WithoutOwnFiles => Setup { own_files: OwnFiles::None, ..setup },
            Self::WithOwnInputs => Setup { own_files: OwnFiles::WithInputs, ..setup },
        }
    }

    fn is_better(self, earlier: &Judged, changed: &Results) -> bool {
        let passed = changed.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        let crashed = changed.cases.iter().filter(|case| case.verdict == Verdict::RunTimeError).count();
        let passes_more = passed > earlier.count(Verdict::Accepted);
        if !matches!(self, Self::WithOwnInputs) {
            return passes_more;
        }
        // A program that reads its author's sample in place of the test passes the cases that have its answer.
        let read_a_file = matches!(earlier, Judged::Ran(results) if results.diagnosis.uses_other_convention);
        let reads_tests = changed.diagnosis.depends_on_input || (passed == changed.cases.len() && !read_a_file);
        let crashes_less = passed == earlier.count(Verdict::Accepted) && crashed < earlier.count(Verdict::RunTimeError);
        (passes_more && reads_tests) || (crashes_less && (reads_tests || !read_a_file))
    }

    fn hint(self) -> &'static str {
        match self {
            Self::WithoutJudgeMacro => {
                "the program was built without ONLINE_JUDGE, since it fails where that is defined"
            }
            Self::WithoutOwnFiles => {
                "the program ran without the data files that came with it, since it fails with them"
            }
            Self::WithOwnInputs => "the program ran with its own files that are named like tests, since it needs them",
        }
    }
}
