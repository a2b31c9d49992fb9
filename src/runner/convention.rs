//! Finds out whether a program that fails everywhere only reads or writes in the wrong place, by trying the others.

use super::Runner;
use super::{execute, station::Station};
use crate::checker::CheckRequest;
use crate::files::buffer;
use crate::judge::{hints::Hint, run};
use crate::model::{End, Fault, Io, Result, text};
use crate::sandbox::Placed;
use crate::toolchain::{BuildPlan, Call};
use regex_lite::Regex;

const MOST_NAMES: usize = 3;
const ARGUMENTS: [&str; 2] = ["first-argument", "second-argument"];

#[derive(Clone, PartialEq)]
enum Place {
    Stream,
    Argument,
    File(String),
}

impl Runner<'_> {
    /// `was_silent` says that the program gave no output where it should have, so that any output elsewhere is telling.
    pub(super) fn other_convention(
        &self,
        station: &mut Station,
        index: usize,
        plan: &BuildPlan,
        was_silent: bool,
    ) -> Result<Option<Hint>> {
        let (suite, problem) = (station.suite, station.suite.problem);
        let (case, test) = (&problem.tests.cases[index], suite.test(index)?);
        let place = |name: &Option<String>| name.clone().map_or(Place::Stream, Place::File);
        let asked = match problem.task.io() {
            Io::Stdio => (Place::Stream, Place::Stream),
            Io::Args => (Place::Argument, Place::Argument),
            Io::Files { input, output } => (place(input), place(output)),
        };
        let mut guess = None;
        for input in inputs_to_try(plan) {
            let mut call = Call { collect: vec![".".to_owned()], ..execute::call_for(case, suite.limits)? };
            let content = test.input.open()?;
            let placed = match &input {
                Place::Stream => None,
                Place::Argument => Some(ARGUMENTS[0]),
                Place::File(name) => Some(name.as_str()),
            };
            match placed {
                None => call.stdin = Some(buffer::sealed(content)?),
                Some(name) => call.files.push(Placed { name: name.to_owned(), content }),
            }
            if input == Place::Argument || asked.0 == Place::Argument {
                call.arguments = ARGUMENTS.map(String::from).into();
            }
            let outcome = self.beside_others(|| station.program.run(call))?;
            test.check_unchanged()?;
            if outcome.facts.end.is_kill_from_outside() || run::was_starved(&outcome.facts, suite.limits) {
                return Err(
                    Fault::new("a run was killed from outside, or the machine was too busy").help("grade again")
                );
            }
            let executable = station.program.executable;
            let was_there = |name: &str| Some(name) == placed || executable.has_working_file(name);
            let written = outcome.files.into_iter().filter(|(name, _)| !was_there(name)).take(MOST_NAMES);
            let written = written
                .map(|(name, file)| (if name == ARGUMENTS[1] { Place::Argument } else { Place::File(name) }, file));
            for (output, file) in written.chain([(Place::Stream, outcome.stdout)]) {
                let used = (input.clone(), output);
                if used == asked || buffer::size(&file)? == 0 {
                    continue;
                }
                let question =
                    CheckRequest { case, input: &test.input.open()?, answer: &test.answer.open()?, notes: &[] };
                if self.beside_others(|| station.output_checker.check(&question, &file))?.is_accepted {
                    return Ok(Some(hint(&asked, &used, plan)));
                }
                if was_silent && outcome.facts.end == End::Exited(0) && used.1 != asked.1 {
                    // Which input it read is unknown, since the output is wrong.
                    guess.get_or_insert_with(|| hint(&asked, &(asked.0.clone(), used.1), plan));
                }
            }
        }
        Ok(guess)
    }
}

/// Standard input, the first argument, and the file names that the source quotes.
fn inputs_to_try(plan: &BuildPlan) -> Vec<Place> {
    let quoted =
        Regex::new(r#"["'](?:\./)?(\w[\w-]*\.(?i:txt|in|inp|dat|be|csv|input))["']"#).expect("a valid pattern");
    let mut places = vec![Place::Stream, Place::Argument];
    for source in plan.files.iter().filter_map(|source| str::from_utf8(&source.content).ok()) {
        for place in quoted.captures_iter(source).map(|found| Place::File(found[1].to_owned())) {
            if places.len() < 2 + MOST_NAMES && !places.contains(&place) {
                places.push(place);
            }
        }
    }
    places
}

fn hint(asked: &(Place, Place), used: &(Place, Place), plan: &BuildPlan) -> Hint {
    // A name that the source does not hold could have been made from a secret input.
    let is_safe =
        |name: &str| plan.files.iter().any(|source| memchr::memmem::find(&source.content, name.as_bytes()).is_some());
    let describe = |place: &Place, is_asked: bool, stream: &str, argument: &str| match place {
        Place::Stream => format!("standard {stream}"),
        Place::Argument => format!("the file named by its {argument} argument"),
        Place::File(name) if is_asked || is_safe(name) => format!("the file {}", text::visible(name)),
        Place::File(_) => "a file".to_owned(),
    };
    let sides = [(&used.0, &asked.0, "reads", "input", "first"), (&used.1, &asked.1, "writes", "output", "second")];
    let wrong =
        sides.into_iter().filter(|(used, asked, ..)| used != asked).map(|(used, asked, verb, stream, argument)| {
            format!(
                "{verb} {} instead of {}",
                describe(used, false, stream, argument),
                describe(asked, true, stream, argument)
            )
        });
    Hint::new(format!("the program {}", wrong.collect::<Vec<_>>().join(", and ")))
}
