//! Properties of running jobs, on the fake sandbox. A program there is one letter for each case, which says what it does.

use super::{Engine, Event, Job, Observer, Purpose, Stage, prepare, run_jobs, submission_record};
use crate::files::buffer;
use crate::model::units::MIB;
use crate::model::*;
use crate::os::CancelToken;
use crate::record::SubmissionRecord;
use crate::sandbox::fake::{FakeCall, FakeEnd, FakeSandbox};
use crate::toolchain::{Builder, Call, Launcher};
use fastrand::Rng;
use std::fs;
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tempfile::TempDir;

const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Right, wrong, crashes, times out, or is right so near the limit that it is repeated alone.
const BEHAVIOURS: [char; 8] = ['a', 'a', 'a', 'a', 'w', 'c', 't', 'n'];
const PANICS: char = 'p';
const CANCELS: char = 'x';

struct Class {
    folder: TempDir,
    problem: Problem,
    programs: Vec<Program>,
}

/// What the fake sandbox and an observer saw.
#[derive(Default)]
struct Seen {
    running: AtomicUsize,
    most_running: AtomicUsize,
    runs: AtomicUsize,
    repeats: AtomicUsize,
    repeats_in_company: AtomicUsize,
    steps_left: AtomicUsize,
    judged: Mutex<Vec<(usize, CaseId, Verdict)>>,
}

impl Observer for Arc<Seen> {
    fn observe(&mut self, event: &Event) {
        match *event {
            Event::StageStarted { steps, .. } => self.steps_left.store(steps, SeqCst),
            Event::StepsDone(steps) => assert!(self.steps_left.fetch_sub(steps, SeqCst) >= steps),
            Event::CaseJudged { job, case, verdict } => {
                self.steps_left.fetch_sub(1, SeqCst);
                self.judged.lock().unwrap().push((job, case, verdict));
            }
            _ => {}
        }
    }
}

impl Seen {
    /// Runs last for different times under different seeds, so that they end in different orders.
    fn run(&self, call: &FakeCall, seed: u64, cancel: &CancelToken) -> FakeEnd {
        let case: usize = call.input.parse().unwrap_or(0);
        let behaviour = call.program.chars().nth(case).unwrap();
        assert_ne!(behaviour, PANICS, "the test asks for this panic");
        if behaviour == CANCELS {
            cancel.cancel();
        }
        let before = self.running.fetch_add(1, SeqCst);
        let number = self.runs.fetch_add(1, SeqCst) as u64;
        self.most_running.fetch_max(before + 1, SeqCst);
        std::thread::sleep(Duration::from_micros(Rng::with_seed(seed + number).u64(..600)));
        let after = self.running.fetch_sub(1, SeqCst) - 1;
        if call.run.limits.wall > Limits::new(TIME_LIMIT, 0, 0).wall {
            self.repeats.fetch_add(1, SeqCst);
            self.repeats_in_company.fetch_add(before + after, SeqCst);
        }
        let (end, cpu) = match behaviour {
            'c' => (End::Exited(1), Duration::ZERO),
            't' => (End::Stopped(Resource::Cpu), 2 * TIME_LIMIT),
            'n' => (End::Exited(0), TIME_LIMIT),
            _ => (End::Exited(0), Duration::ZERO),
        };
        FakeEnd { end, cpu, output: if behaviour == 'w' { "wrong".to_owned() } else { call.input.to_owned() } }
    }
}

impl Class {
    /// Each case's input and answer are its number. `groups` are the sizes of the groups, and whether they stop early.
    fn new(programs: &[String], groups: &[(usize, bool)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (mut cases, mut children) = (Vec::new(), Vec::new());
        for &(size, stops_at_failure) in groups {
            let members = (cases.len()..cases.len() + size).map(|at| Node::Case(CaseId(at))).collect();
            let mut group =
                Group::new(&format!("group {}", children.len()), members, Scoring::AllOrNothing(size.into()));
            group.rules.stops_at_failure = stops_at_failure;
            children.push(Node::Group(group));
            for _ in 0..size {
                let (name, path) = (cases.len().to_string(), folder.path().join(cases.len().to_string()));
                fs::write(&path, &name).unwrap();
                cases.push(Case { input: path.clone(), answer: path, ..Case::named(&name) });
            }
        }
        let programs = programs.iter().map(|behaviours| {
            let path = folder.path().join(behaviours);
            fs::write(&path, behaviours).unwrap();
            let files = vec![NamedFile { name: behaviours.clone(), path }];
            Program { language: "executable".to_owned(), entry: behaviours.clone(), files, ..Program::default() }
        });
        Self { problem: problem(cases, Group::new("", children, Scoring::Sum)), programs: programs.collect(), folder }
    }

    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let groups: Vec<_> = (0..random.usize(1..4)).map(|_| (random.usize(1..6), random.bool())).collect();
        let cases = groups.iter().map(|(size, _)| size).sum();
        let programs: Vec<String> =
            (0..random.usize(1..5)).map(|_| (0..cases).map(|_| BEHAVIOURS[random.usize(..8)]).collect()).collect();
        Self::new(&programs, &groups)
    }

    fn builder(&self, seen: &Arc<Seen>, seed: u64) -> Builder {
        let cancel = CancelToken::new().unwrap();
        let sandbox = FakeSandbox::new({
            let (seen, cancel) = (seen.clone(), cancel.clone());
            move |call| seen.run(call, seed, &cancel)
        });
        Builder::plain(Box::new(sandbox), cancel, self.folder.path().to_owned())
    }

    fn judge(&self, slots: usize, seed: u64) -> (Vec<SubmissionRecord>, Arc<Seen>) {
        let seen = Arc::default();
        let engine = Engine::new(self.builder(&seen, seed), slots, vec![Box::new(seen.clone())]);
        let prepared = prepare(&engine, &self.problem, Purpose::Grade);
        let jobs: Vec<_> = self.programs.iter().map(|program| Job::new(&prepared, program)).collect();
        let mut records = Vec::new();
        for (program, result) in self.programs.iter().zip(run_jobs(&engine, Stage::Running, &jobs)) {
            let work = Work::Program(program.clone());
            records.push(submission_record(&engine.builder, &program.entry, &self.problem, &work, Some(result)));
        }
        (records, seen)
    }
}

fn problem(cases: Vec<Case>, root: Group) -> Problem {
    let limits = Limits::new(TIME_LIMIT, 64 * MIB, MIB);
    let rule = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };
    let timeouts = Timeouts { most: 1, skip_scored_cases: false };
    Problem {
        name: "echo".to_owned(),
        aliases: Vec::new(),
        folder: "echo".into(),
        scoring: ScoringRules {
            root,
            max_score: cases.len().into(),
            rubric: Vec::new(),
            timeouts,
            grader: None,
            ranking: None,
            score_mode: ScoreMode::default(),
        },
        tests: TestSet { cases, clean_text: true, reveal: crate::model::Reveal::Samples, has_file_folders: false },
        task: Task::Batch(BatchTask { io: Io::Stdio, checker: Checker::Compare { rule, decimal_comma: false } }),
        limits: ProblemLimits {
            run: limits,
            compile: limits,
            tools: limits,
            processes: false,
            counts_stderr: false,
            ignores_exit_code: false,
            time_rule: TimeRule::PLAIN,
        },
        admission: Admission::default(),
        hand_in: Default::default(),
        authoring: Authoring {
            reference_passes: false,
            reference: None,
            generator: None,
            other_generations: Vec::new(),
            unlisted: Vec::new(),
            validators: Vec::new(),
            self_tests: Vec::new(),
            jury: Vec::new(),
            unpaired: Vec::new(),
            strictness: Severity::Error,
            verify_findings: Vec::new(),
        },
        unsupported: None,
        findings: Vec::new(),
    }
}

#[test]
fn any_order_of_completion_and_any_number_of_slots_give_the_same_results() {
    for seed in 0..25 {
        let class = Class::random(seed);
        let (expected, _) = class.judge(1, 0);
        assert!(expected.iter().all(|record| record.score.is_some()), "{expected:#?}");
        for slots in [2, 3, 8] {
            let (records, _) = class.judge(slots, seed * slots as u64);
            assert_eq!(serde_json::to_value(records).unwrap(), serde_json::to_value(&expected).unwrap(), "seed {seed}");
        }
    }
}

#[test]
fn no_more_programs_run_than_there_are_slots_and_a_repeat_runs_alone() {
    let mut repeats = 0;
    for seed in 0..25 {
        let (_, seen) = Class::random(seed).judge(3, seed);
        assert!(seen.most_running.load(SeqCst) <= 3);
        assert_eq!(seen.repeats_in_company.load(SeqCst), 0, "seed {seed}");
        repeats += seen.repeats.load(SeqCst);
    }
    assert!(repeats > 20, "the examples hardly ever repeat a run");
}

#[test]
fn events_tell_each_jobs_cases_in_test_order_and_add_up_to_the_stage() {
    for seed in 0..25 {
        let (records, seen) = Class::random(seed).judge(4, seed);
        assert_eq!(seen.steps_left.load(SeqCst), 0);
        let judged = seen.judged.lock().unwrap();
        for (place, record) in records.iter().enumerate() {
            let told: Vec<_> =
                judged.iter().filter(|(job, ..)| *job == place).map(|&(_, case, verdict)| (case, verdict)).collect();
            let recorded = CaseId::with_each(&record.cases).map(|(id, case)| (id, case.verdict));
            assert_eq!(told, recorded.filter(|(_, verdict)| *verdict != Verdict::Skipped).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_panic_costs_one_case_and_holds_up_nobody() {
    let class = Class::new(&["anpa", "naan"].map(String::from), &[(4, false)]);
    for slots in 1..5 {
        let (records, _) = class.judge(slots, 0);
        let verdicts: Vec<_> = records[0].cases.iter().map(|case| case.verdict.code()).collect();
        assert_eq!((verdicts, records[0].score), (vec!["AC", "AC", "JE", "AC"], None));
        assert_eq!(records[1].score, Some(4.into()));
    }
}

#[test]
fn after_a_cancel_nothing_runs_and_nobody_gets_a_score() {
    let (records, seen) = Class::new(&["axaa", "aaaa"].map(String::from), &[(4, false)]).judge(1, 0);
    assert_eq!(seen.runs.load(SeqCst), 2);
    assert!(records.iter().all(|record| record.score.is_none()));
}

#[test]
fn a_run_that_was_never_finished_gives_its_facts_to_no_other() {
    let class = Class::new(&["ca".to_owned()], &[(2, false)]);
    let (builder, limits) = (class.builder(&Arc::default(), 0), class.problem.limits.run);
    let executable = builder.build_tool(&class.programs[0], "program", limits).unwrap();
    let mut launcher = Launcher::new(&builder, &executable, false);
    let (crashing_input, output) = (buffer::sealed(&b"0"[..]).unwrap(), buffer::empty().unwrap());
    launcher.start(Call::new(limits), [crashing_input.as_fd(), output.as_fd(), output.as_fd()]).unwrap();

    let next = launcher.run(Call { stdin: Some(buffer::sealed(&b"1"[..]).unwrap()), ..Call::new(limits) });

    assert_eq!(next.unwrap().facts.end, End::Exited(0));
}
