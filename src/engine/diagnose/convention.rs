//! Finds out whether a program that fails everywhere only reads or writes in the wrong place, by trying the others.

use crate::cache::Key;
use crate::checker::CheckRequest;
use crate::engine::built_job::{BuiltJob, Worker};
use crate::engine::evaluate::Participants;
use crate::engine::execution;
use crate::engine::scheduler::Slot;
use crate::engine::test::Test;
use crate::files::buffer;
use crate::judge::hints::Hint;
use crate::judge::run;
use crate::model::{Case, CaseId, End, Fault, HintKind, Io, Result, Verdict, text};
use crate::record::CaseRecord;
use crate::sandbox::PlacedFile;
use crate::toolchain::BuildPlan;
use memchr::memmem;
use regex_lite::Regex;
use std::fs::File;
use std::sync::LazyLock;

/// So many file names are tried for the input, and for the output.
const MOST_NAMES: usize = 3;
const MOST_CASES: usize = 3;
const ARGUMENTS: [&str; 2] = ["first-argument", "second-argument"];

/// Where a program reads its input, or writes its output.
#[derive(Clone, PartialEq)]
enum Place {
    Stream,
    /// The file that an argument names.
    Argument,
    File(String),
}

#[derive(PartialEq)]
struct Convention {
    input: Place,
    output: Place,
}

/// One run with the input in some place.
struct Trial {
    end: End,
    /// What it wrote, and where.
    outputs: Vec<(Place, File)>,
}

/// The hint about the convention that the program uses instead. It is looked for only where most cases fail, since a
/// program that reads nothing can pass a few by luck.
pub fn find_other(worker: &mut Worker, slot: &Slot, records: &[CaseRecord], has_output: bool) -> Result<Option<Hint>> {
    let BuiltJob { job, plan, journal, .. } = worker.built;
    let Some(task) = job.prepared.problem.task.as_batch() else { return Ok(None) };
    // A command says itself where the program reads and writes.
    let failed: Vec<CaseId> = CaseId::all(records)
        .filter(|&case| job.prepared.cases()[case].extras.command.is_none())
        .filter(|&case| matches!(records[case].verdict, Verdict::WrongAnswer | Verdict::RunTimeError))
        .collect();
    let passed = records.iter().filter(|record| record.verdict == Verdict::Accepted).count();
    if failed.len() <= 2 * passed {
        return Ok(None);
    }
    let asked = &Convention::of(&task.io);
    for &id in failed.iter().take(MOST_CASES) {
        let (case, test) = (&job.prepared.cases()[id], job.prepared.test(id)?);
        let (hint, is_right_by_luck) = journal.get_or_compute(Key::of(("convention", test.key, has_output)), || {
            let participants = &mut worker.executor()?.participants;
            let mut search = Search { participants, case, test, asked, is_right_by_luck: false };
            let used = search.used_convention(slot, plan, has_output)?;
            Ok::<_, Fault>((used.map(|used| hint(asked, &used, plan)), search.is_right_by_luck))
        })?;
        if hint.is_some() || !is_right_by_luck {
            return Ok(hint);
        }
    }
    Ok(None)
}

struct Search<'a, 'p> {
    participants: &'a mut Participants<'p>,
    case: &'a Case,
    test: &'a Test,
    asked: &'a Convention,
    /// Whether it gave the case's answer without having its input, so that the case shows nothing.
    is_right_by_luck: bool,
}

impl Search<'_, '_> {
    /// Unless the program `has_output` where it should, even a wrong output in another place shows where it writes.
    fn used_convention(&mut self, slot: &Slot, plan: &BuildPlan, has_output: bool) -> Result<Option<Convention>> {
        let mut guess = None;
        for input in inputs_to_try(plan) {
            slot.give_way();
            let trial = self.run_with_input_in(&input, self.test.input.open()?)?;
            for (output, file) in trial.outputs {
                let used = Convention { input: input.clone(), output };
                if used == *self.asked || buffer::size(&file)? == 0 {
                    continue;
                }
                if self.is_right(&file)? {
                    if used.input == self.asked.input || self.needs_input(&used)? {
                        return Ok(Some(used));
                    }
                    self.is_right_by_luck = true;
                }
                if guess.is_none() && !has_output && trial.end == End::Exited(0) && used.output != self.asked.output {
                    // Which input it read is unknown, since the output is wrong.
                    guess = Some(Convention { input: self.asked.input.clone(), output: used.output });
                }
            }
        }
        Ok(guess)
    }

    /// Whether the right output is gone once the input is empty, which shows that it was read.
    fn needs_input(&mut self, used: &Convention) -> Result<bool> {
        let trial = self.run_with_input_in(&used.input, buffer::empty()?)?;
        match trial.outputs.iter().find(|(place, _)| *place == used.output) {
            Some((_, output)) => Ok(!self.is_right(output)?),
            None => Ok(true),
        }
    }

    fn run_with_input_in(&mut self, input: &Place, content: File) -> Result<Trial> {
        let limits = self.participants.prepared.limits;
        let mut call = execution::call_for(self.case, limits)?;
        call.collect.push(".".to_owned());
        let input_name = match input {
            Place::Stream => None,
            Place::Argument => Some(ARGUMENTS[0]),
            Place::File(name) => Some(name.as_str()),
        };
        match input_name {
            None => call.stdin = Some(buffer::sealed(content)?),
            Some(name) => call.files.push(PlacedFile { name: name.to_owned(), content }),
        }
        if *input == Place::Argument || self.asked.input == Place::Argument {
            call.arguments = ARGUMENTS.map(String::from).into();
        }
        let program = &mut self.participants.program;
        let outcome = program.run(call)?;
        self.test.check_unchanged()?;
        if outcome.facts.end.is_kill_from_outside() || run::was_starved(&outcome.facts, limits) {
            return Err(Fault::new("a run was killed from outside, or the machine was too busy").help("grade again"));
        }
        let mut outputs = Vec::new();
        for (name, file) in outcome.files {
            let was_there = Some(name.as_str()) == input_name
                || program.has_working_file(&name)
                || self.case.extras.files.iter().any(|file| file.name == name);
            if !was_there && outputs.len() < MOST_NAMES {
                outputs.push((if name == ARGUMENTS[1] { Place::Argument } else { Place::File(name) }, file));
            }
        }
        outputs.push((Place::Stream, outcome.stdout));
        Ok(Trial { end: outcome.facts.end, outputs })
    }

    fn is_right(&mut self, output: &File) -> Result<bool> {
        let (input, answer) = (self.test.input.open()?, self.test.answer.open()?);
        let request = CheckRequest { case: self.case, input: &input, answer: &answer, notes: &[] };
        Ok(self.participants.output_checker.check(&request, output)?.is_accepted)
    }
}

impl Convention {
    fn of(io: &Io) -> Self {
        match io {
            Io::Stdio | Io::Call => Self { input: Place::Stream, output: Place::Stream },
            Io::Args => Self { input: Place::Argument, output: Place::Argument },
            Io::Files { input, output } => Self {
                input: input.clone().map_or(Place::Stream, Place::File),
                output: output.clone().map_or(Place::Stream, Place::File),
            },
        }
    }
}

/// Standard input, the first argument, and the file names that the source quotes.
fn inputs_to_try(plan: &BuildPlan) -> Vec<Place> {
    static QUOTED_NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"["'](?:\./)?(\w[\w-]*\.(?i:txt|in|inp|dat|be|csv|input))["']"#).expect("a valid pattern")
    });
    let mut places = vec![Place::Stream, Place::Argument];
    for source in plan.files.iter().filter_map(|source| str::from_utf8(&source.content).ok()) {
        for place in QUOTED_NAME.captures_iter(source).map(|found| Place::File(found[1].to_owned())) {
            if places.len() < 2 + MOST_NAMES && !places.contains(&place) {
                places.push(place);
            }
        }
    }
    places
}

fn hint(asked: &Convention, used: &Convention, plan: &BuildPlan) -> Hint {
    let mut mistakes = Vec::new();
    if used.input != asked.input {
        mistakes.push(format!("reads {}", instead_of(&used.input, &asked.input, "input", "first", plan)));
    }
    if used.output != asked.output {
        mistakes.push(format!("writes {}", instead_of(&used.output, &asked.output, "output", "second", plan)));
    }
    Hint::new(HintKind::WrongPlace, format!("the program {}", mistakes.join(", and ")))
}

fn instead_of(used: &Place, asked: &Place, stream: &str, argument: &str, plan: &BuildPlan) -> String {
    let used = match used {
        // A name that the source does not hold could have been made from a secret input.
        Place::File(name) if plan.files.iter().all(|file| memmem::find(&file.content, name.as_bytes()).is_none()) => {
            "a file".to_owned()
        }
        _ => in_words(used, stream, argument),
    };
    format!("{used} instead of {}", in_words(asked, stream, argument))
}

fn in_words(place: &Place, stream: &str, argument: &str) -> String {
    match place {
        Place::Stream => format!("standard {stream}"),
        Place::Argument => format!("the file named by its {argument} argument"),
        Place::File(name) => format!("the file {}", text::visible(name)),
    }
}
