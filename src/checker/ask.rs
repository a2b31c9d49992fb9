//! Asks one checker about an output, and makes sure that a rejection is about that output.

use super::protocol::{self, Reply};
use super::{CheckRequest, Judgement, broken};
use crate::files::buffer;
use crate::model::{Limits, Result, Tool, text};
use crate::toolchain::Launcher;
use std::fs::File;

struct Hearing {
    /// The error says what the checker did wrong.
    judgement: Result<Judgement, String>,
    complaints: Vec<String>,
}

/// A checker that fails on the stored answer with the same complaint has given no verdict. Its rejecting that answer
/// proves nothing alone, since in many packages the answer is only a note for the checker.
pub fn ask(
    tool: &Tool,
    checker: &mut Launcher,
    question: &CheckRequest,
    output: &File,
    limits: Limits,
) -> Result<Judgement> {
    let Hearing { judgement, complaints } = hear(tool, checker, question, output, limits)?;
    let judgement = judgement.map_err(|why| broken(tool, "checker", question, &why))?;
    if judgement.is_favourable() || complaints.is_empty() {
        return Ok(judgement);
    }
    let answer = buffer::sealed(buffer::rewound(question.answer)?)?;
    let control = hear(tool, checker, question, &answer, limits)?;
    if control.judgement.is_ok_and(|judgement| judgement.is_favourable()) {
        return Ok(judgement);
    }
    match complaints.iter().find(|complaint| control.complaints.contains(complaint)) {
        None => Ok(judgement),
        Some(complaint) => {
            let why = format!("fails on the stored answer too: {}", text::excerpt(complaint.as_bytes(), 500));
            Err(broken(tool, "checker", question, &why))
        }
    }
}

fn hear(
    tool: &Tool,
    checker: &mut Launcher,
    question: &CheckRequest,
    output: &File,
    limits: Limits,
) -> Result<Hearing> {
    let outcome = checker.run(protocol::call(tool.protocol, question, Some(output), limits)?)?;
    let messages = outcome.files.iter().filter(|(name, _)| name.ends_with("message.txt")).map(|(_, file)| file);
    let mut complaints = Vec::new();
    for said in [&outcome.stderr, &outcome.stdout].into_iter().chain(messages) {
        complaints.extend(checker.complaints(said)?);
    }
    let reply = Reply {
        facts: outcome.facts,
        stdout: buffer::head(&outcome.stdout, 200)?,
        stderr: checker.error_text(&outcome.stderr, 1000)?,
        crash: checker.crash(&outcome.stderr)?,
        files: outcome.files,
    };
    Ok(Hearing { judgement: protocol::interpret(tool.protocol, reply, limits), complaints })
}
