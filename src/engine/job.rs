//! A job is one program on one problem. These are its terms and its results.

use super::prepared::PreparedProblem;
use super::tool_complaints::ToolComplaint;
use crate::judge::hints::SubmissionHint;
use crate::judge::score::Score;
use crate::model::{
    CaseId, Fault, GroupGrade, Inspection, JurySolution, Limits, Profile, Program, Remark, Result, Verdict, Work,
};
use crate::record::{CaseRecord, Forgiven};
use crate::toolchain::{Build, BuildPlan, Builder, Executable, OwnFiles};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub prepared: &'a PreparedProblem<'a>,
    pub program: &'a Program,
    pub limits: Limits,
    pub setup: Setup,
    /// What is expected of a jury solution's groups. They are run even where the score does not need them.
    pub expected_grades: &'a [GroupGrade],
    /// Whether cases may pass by warm runs. No time limit may rest on such a job.
    pub may_run_warm: bool,
}

/// The choices that an author's machine may have made otherwise than a judge does. They hold for all cases of a job.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub profile: Profile,
    pub own_files: OwnFiles,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every job has the large variant")]
pub enum Judged {
    Ran(Results),
    /// It does not compile, with these messages.
    DoesNotCompile(String),
}

#[derive(Clone)]
pub struct Results {
    /// One for each case, the skipped ones too.
    pub cases: Vec<CaseRecord>,
    pub score: Score,
    /// Why there is no score: the scoring's fault, or that of the first case that could not be judged.
    pub fault: Option<Fault>,
    pub diagnosis: Diagnosis,
    pub setup: Setup,
    /// By the names of the rubric's items.
    pub inspections: BTreeMap<String, Inspection>,
}

/// What was found out about a program after it was scored.
#[derive(Clone, Default)]
pub struct Diagnosis {
    pub hints: Vec<SubmissionHint>,
    /// The settings under which it would score more.
    pub forgiven: Vec<Forgiven>,
    /// What the compiler warned of, if the program failed.
    pub warnings: Vec<Remark>,
    /// Whether it wrote anything where the output belongs.
    pub has_output: bool,
    /// Whether it did not do the same on every case, which shows that it reads them.
    pub depends_on_input: bool,
    /// Whether it was seen to read or write in another place than the problem says.
    pub uses_other_convention: bool,
    /// Whether a final newline in the tests would make it pass more of them.
    pub needs_final_newline: bool,
    /// Whether its outputs hold the answers of other cases too.
    pub passes_by_guessing: bool,
    /// What other tools said in the shell commands that it failed.
    pub tool_complaints: HashMap<CaseId, ToolComplaint>,
}

impl<'a> Job<'a> {
    /// A job under the problem's limits, in the usual set-up.
    pub fn new(prepared: &'a PreparedProblem<'a>, program: &'a Program) -> Self {
        Self {
            prepared,
            program,
            limits: prepared.limits,
            setup: Setup::default(),
            expected_grades: &[],
            may_run_warm: false,
        }
    }

    /// The job of one of the jury's solutions, if it is a program.
    pub fn of_jury(prepared: &'a PreparedProblem<'a>, solution: &'a JurySolution) -> Option<Self> {
        let Work::Program(program) = &solution.work else { return None };
        Some(Self { expected_grades: &solution.expectation.grades, ..Self::new(prepared, program) })
    }

    pub fn plan(&self, builder: &Builder) -> Result<BuildPlan> {
        let mut plan = builder.plan(self.program, &self.prepared.problem.admission)?;
        plan.profile = self.setup.profile;
        Ok(plan)
    }

    /// Builds a program that has been judged, for further runs.
    pub fn rebuild(&self, builder: &Builder) -> Result<(BuildPlan, Executable)> {
        let plan = self.plan(builder)?;
        match builder.build(&plan, self.prepared.problem.limits.compile)? {
            Build::Ready(executable) => Ok((plan, *executable)),
            Build::Failed(_) => Err(Fault::at(&self.program.origin, "it no longer compiles")),
        }
    }
}

impl Judged {
    /// Empty if the program does not compile.
    pub fn cases(&self) -> &[CaseRecord] {
        match self {
            Self::Ran(results) => &results.cases,
            Self::DoesNotCompile(_) => &[],
        }
    }

    pub fn passes_all(&self) -> bool {
        matches!(self, Self::Ran(_)) && self.count(Verdict::Accepted) == self.cases().len()
    }

    /// The number of cases that got `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases().iter().filter(|case| case.verdict == verdict).count()
    }

    pub fn setup(&self) -> Setup {
        match self {
            Self::Ran(results) => results.setup,
            Self::DoesNotCompile(_) => Setup::default(),
        }
    }

    /// Why the program has no score, although its job ran.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Ran(results) => results.fault.as_ref(),
            Self::DoesNotCompile(_) => None,
        }
    }
}

impl Diagnosis {
    pub fn keeps_convention(&self) -> bool {
        self.has_output && !self.uses_other_convention
    }
}
