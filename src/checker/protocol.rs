//! How checkers and interactors are called, and what their ends mean.

use super::{CheckRequest, Judgement};
use crate::files::buffer;
use crate::judge::hints::Hint;
use crate::model::{Credit, End, Facts, Fault, Limits, Points, Protocol, Result, text, units::Size};
use crate::sandbox::Placed;
use crate::toolchain::{Call, Crash};
use std::fs::File;

const INPUT: &str = "juror-input";
const ANSWER: &str = "juror-answer";
pub const OUTPUT: &str = "juror-output";
const FEEDBACK: &str = "juror-feedback/";

const LONGEST_MESSAGE: usize = 1000;

/// `output` is `None` for an interactor, which hears the submission on its standard input.
pub fn call(protocol: Protocol, question: &CheckRequest, output: Option<&File>, limits: Limits) -> Result<Call> {
    let mut call = Call::new(limits);
    call.files = super::case_files(question.case)?;
    let mut place = |name: &str, content: &File| {
        call.files.push(Placed { name: name.to_owned(), content: buffer::duplicate(content)? });
        Ok::<_, Fault>(())
    };
    place(INPUT, question.input)?;
    place(ANSWER, question.answer)?;
    let arguments = match protocol {
        Protocol::Icpc => {
            place(FEEDBACK, question.answer)?;
            question.notes.iter().try_for_each(|(name, content)| place(name, content))?;
            call.stdin = output.map(buffer::duplicate).transpose()?;
            call.collect.push(FEEDBACK.trim_end_matches('/').to_owned());
            [INPUT, ANSWER, FEEDBACK]
        }
        Protocol::Testlib | Protocol::Cms => {
            match output {
                Some(output) => place(OUTPUT, output)?,
                None => call.collect.push(OUTPUT.to_owned()),
            }
            if protocol == Protocol::Cms { [INPUT, ANSWER, OUTPUT] } else { [INPUT, OUTPUT, ANSWER] }
        }
    };
    call.arguments =
        arguments.map(String::from).into_iter().chain(question.case.extras.checker_flags.clone()).collect();
    Ok(call)
}

/// What a checker or an interactor left behind.
pub struct Reply {
    pub facts: Facts,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub crash: Option<Crash>,
    pub files: Vec<(String, File)>,
}

/// The error says what the tool did wrong.
pub fn interpret(protocol: Protocol, reply: Reply, limits: Limits) -> Result<Judgement, String> {
    let said = |what: String| if reply.stderr.is_empty() { what } else { format!("{what}: {}", reply.stderr) };
    let End::Exited(status) = reply.facts.end else { return Err(said(reply.facts.end.to_string())) };
    if reply.facts.cpu > limits.cpu {
        return Err("ran out of CPU time".to_owned());
    }
    let unknown = |known: &str| said(format!("exited with status {status}, where {known}"));
    let judgement = match protocol {
        Protocol::Icpc if status == 42 || status == 43 => icpc(status == 42, reply.files, limits),
        Protocol::Icpc => Err(unknown("42 accepts and 43 rejects")),
        Protocol::Testlib => {
            let judgement = testlib(status, &reply.stderr).ok_or_else(|| unknown("0 accepts and 1 or 2 rejects"))?;
            Ok(Judgement { files: reply.files, ..judgement })
        }
        Protocol::Cms if status == 0 => cms(&reply.stdout, &reply.stderr),
        Protocol::Cms => Err(unknown("it must be 0")),
    }?;
    if reply.crash.is_some_and(|crash| has_crashed(protocol, crash, &judgement, &reply.stderr)) {
        return Err(said(format!("crashed with status {status}")));
    }
    Ok(judgement)
}

/// Whether the tool crashed, though it ended as it would with this judgement.
fn has_crashed(protocol: Protocol, crash: Crash, judgement: &Judgement, stderr: &str) -> bool {
    // A shell goes on after an error, and a program after the death of a thread.
    if judgement.is_accepted {
        return crash >= Crash::Report;
    }
    // What follows a verdict in testlib's words may quote the output.
    let verdicts = ["wrong answer", "wrong output format", "points ", "partially correct ("];
    if verdicts.iter().any(|start| stderr.starts_with(start)) {
        return false;
    }
    // Interpreters die with testlib's codes for a rejection. Other rejections are deliberate, as after a caught error.
    protocol == Protocol::Testlib || crash == Crash::MissingCommand
}

fn icpc(is_accepted: bool, mut files: Vec<(String, File)>, limits: Limits) -> Result<Judgement, String> {
    if files.iter().filter_map(|(_, file)| buffer::size(file).ok()).sum::<u64>() > limits.output {
        return Err(format!("wrote more than {} of feedback", Size(limits.output)));
    }
    let mut take = |name: &str| {
        files.extract_if(.., |(found, _)| found.strip_prefix(FEEDBACK) == Some(name)).next().map(|found| found.1)
    };
    let text_of = |file: &File| {
        text::excerpt(buffer::head(file, LONGEST_MESSAGE + 1).unwrap_or_default().trim_ascii(), LONGEST_MESSAGE)
    };
    let credit = match (take("score.txt").as_ref().map(text_of), take("score_multiplier.txt").as_ref().map(text_of)) {
        (None, None) => None,
        (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".to_owned()),
        // Validators written for DOMjudge say so when they reject, and it contradicts nothing.
        (Some(points), _) if !is_accepted && points.parse() == Ok(Points::ZERO) => None,
        _ if !is_accepted => return Err("gave a score to an output that it rejected".to_owned()),
        (Some(points), _) => {
            Some(Credit::Points(points.parse().map_err(|why| format!("wrote a bad score.txt: {why}"))?))
        }
        (_, Some(share)) => Some(Credit::Share(share_in(&share)?)),
    };
    let next_input = take("nextpass.in");
    if next_input.is_some() && !is_accepted {
        return Err("asked for another pass after rejecting the output".to_owned());
    }
    let note = |name: &str| {
        files.iter().find(|(found, _)| found.strip_prefix(FEEDBACK) == Some(name)).map(|(_, file)| text_of(file))
    };
    let [for_jury, for_team] =
        ["judgemessage.txt", "teammessage.txt"].map(|name| note(name).filter(|note| !note.is_empty()));
    let hints = for_team.iter().filter(|_| !is_accepted).map(|note| Hint::from_checker(note)).collect();
    Ok(Judgement { credit, next_input, hints, files, ..Judgement::new(is_accepted, for_jury.or(for_team)) })
}

/// The older partial verdict shares its exit codes with all others, so the message comes first.
fn testlib(status: i32, stderr: &str) -> Option<Judgement> {
    let message = Some(stderr.to_owned()).filter(|message| !message.is_empty());
    let after = |start: &str| stderr.lines().find_map(|line| line.strip_prefix(start));
    // Later lines may quote the output, and a contestant must not get to write the verdict.
    let starts = ["ok", "wrong ", "FAIL", "points ", "unexpected eof", "partially correct ("];
    let verdict = stderr.lines().find(|line| starts.iter().any(|start| line.starts_with(start))).unwrap_or_default();
    if let Some(rest) = verdict.strip_prefix("partially correct (") {
        let percent: Points = rest.split(')').next()?.parse().ok()?;
        return Some(partial(share_in(&percent.divided_by(100).to_string()).ok()?, message));
    }
    match status {
        0 => Some(Judgement::new(true, None)),
        1 | 2 | 4 | 8 => Some(Judgement::new(false, message)),
        7 => {
            let points = after("points ")?.split_whitespace().next()?.parse().ok()?;
            Some(Judgement { credit: Some(Credit::Points(points)), ..Judgement::new(false, message) })
        }
        _ => None,
    }
}

fn cms(stdout: &[u8], stderr: &str) -> Result<Judgement, String> {
    let share = share_in(String::from_utf8_lossy(stdout).lines().next().unwrap_or_default())?;
    let for_team = match stderr.lines().next().unwrap_or_default() {
        "translate:success" => "the output is correct",
        "translate:wrong" => "the output is not correct",
        "translate:partial" => "the output is partly correct",
        line => line,
    };
    let for_jury = stderr.lines().filter_map(|line| line.strip_prefix("ADMIN_MESSAGE:")).map(str::trim);
    let message = [for_team].into_iter().chain(for_jury).collect::<Vec<_>>().join("\n");
    Ok(partial(share, Some(message).filter(|message| !message.is_empty())))
}

fn partial(share: Points, message: Option<String>) -> Judgement {
    let credit = (Points::ZERO < share && share < Points::ONE).then_some(Credit::Share(share));
    Judgement { credit, ..Judgement::new(share == Points::ONE, message.filter(|_| share < Points::ONE)) }
}

fn share_in(text: &str) -> Result<Points, String> {
    let share = text.parse().ok().filter(|share| (Points::ZERO..=Points::ONE).contains(share));
    share.ok_or_else(|| format!("gave \"{}\", which is no number from 0 to 1", text::excerpt(text.as_bytes(), 40)))
}
