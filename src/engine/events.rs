//! All that a run tells the outside, as one ordered stream. Observers see each event, and the record is made of them.

use crate::model::{CaseId, Finding, Tier, Verdict};
use crate::record::{Command, ProblemRecord, Record, SCHEMA, SubmissionRecord};
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub enum Event {
    StageStarted {
        stage: Stage,
        steps: usize,
    },
    /// Steps of the current stage are done, or turn out not to be needed.
    StepsDone(usize),
    /// A step that judged a case. One job's cases come in test order.
    #[cfg_attr(not(test), expect(dead_code, reason = "the progress bar only counts these"))]
    CaseJudged {
        /// The job's place among those of the stage.
        job: usize,
        case: CaseId,
        verdict: Verdict,
    },
    /// So many problems are worked on side by side from now on, so that their stages and steps come mixed.
    ProblemsOverlap(usize),
    OverlappingProblemDone,
    ProblemFinished(Box<ProblemRecord>),
    SubmissionFinished(Box<SubmissionRecord>),
    Found(Finding),
}

#[derive(Clone, Copy)]
pub enum Stage {
    GeneratingInputs,
    ValidatingInputs,
    ComputingAnswers,
    DerivingTimeLimit,
    TimingSolutions,
    Running,
    RunningWithMoreTime,
    RunningOtherSetups,
    RunningAlternatives,
    TryingChecker,
    TryingRules,
    TryingReference,
    Inspecting,
    Searching,
    SeekingCounterexamples,
}

/// Follows a run, as the progress bar does. It gets one event at a time.
pub trait Observer: Send {
    fn observe(&mut self, event: &Event);
}

pub struct EventStream(Mutex<Consumers>);

#[derive(Default)]
struct Consumers {
    observers: Vec<Box<dyn Observer>>,
    problems: Vec<ProblemRecord>,
    submissions: Vec<SubmissionRecord>,
    findings: Vec<Finding>,
}

impl EventStream {
    pub fn new(observers: Vec<Box<dyn Observer>>) -> Self {
        Self(Mutex::new(Consumers { observers, ..Consumers::default() }))
    }

    pub fn emit(&self, event: Event) {
        let mut consumers = self.consumers();
        for observer in &mut consumers.observers {
            observer.observe(&event);
        }
        match event {
            Event::ProblemFinished(problem) => consumers.problems.push(*problem),
            Event::SubmissionFinished(submission) => consumers.submissions.push(*submission),
            Event::Found(finding) => consumers.findings.push(finding),
            Event::StageStarted { .. } | Event::StepsDone(_) | Event::CaseJudged { .. } => {}
            Event::ProblemsOverlap(_) | Event::OverlappingProblemDone => {}
        }
    }

    pub fn start_stage(&self, stage: Stage, steps: usize) {
        self.emit(Event::StageStarted { stage, steps });
    }

    pub fn step_done(&self) {
        self.emit(Event::StepsDone(1));
    }

    pub fn found(&self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            self.emit(Event::Found(finding));
        }
    }

    /// The record of the events since the last call.
    pub fn take_record(&self, command: Command, sandbox: Tier) -> Record {
        let mut consumers = self.consumers();
        Record {
            schema: SCHEMA,
            command,
            sandbox,
            batch: None,
            shard: None,
            ungraded: Vec::new(),
            contest: None,
            problems: std::mem::take(&mut consumers.problems),
            contestants: Vec::new(),
            submissions: std::mem::take(&mut consumers.submissions),
            findings: std::mem::take(&mut consumers.findings),
            handed_out: Vec::new(),
            similarity: Vec::new(),
        }
    }

    fn consumers(&self) -> MutexGuard<'_, Consumers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::GeneratingInputs => "generating inputs",
            Self::ValidatingInputs => "validating inputs",
            Self::ComputingAnswers => "computing answers",
            Self::DerivingTimeLimit => "deriving the time limit",
            Self::TimingSolutions => "timing solutions",
            Self::Running => "running",
            Self::RunningWithMoreTime => "running with more time",
            Self::RunningOtherSetups => "running failed programs in other set-ups",
            Self::RunningAlternatives => "trying the other programs of uploads",
            Self::TryingChecker => "trying the checker",
            Self::TryingRules => "trying the build rules",
            Self::TryingReference => "trying the reference",
            Self::Searching => "searching",
            Self::Inspecting => "inspecting programs",
            Self::SeekingCounterexamples => "seeking counterexamples",
        })
    }
}
