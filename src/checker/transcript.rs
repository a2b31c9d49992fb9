//! The start and the end of a conversation between a submission and an interactor.

use crate::model::text;
use crate::os::pipe;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::Scope;

const LONGEST_TRANSCRIPT: usize = 4000;

/// What marks a speaker's lines.
pub(super) const SUBMISSION: u8 = b'>';
pub(super) const INTERACTOR: u8 = b'<';

#[derive(Default)]
pub struct Transcript(Mutex<Lines>);

#[derive(Default)]
struct Lines {
    text: Vec<u8>,
    last_speaker: u8,
}

impl Transcript {
    pub fn text(self) -> String {
        text::printable(&self.0.into_inner().unwrap_or_else(PoisonError::into_inner).text)
    }

    /// A pipe with a thread in the middle, which records what passes.
    pub(super) fn recording_pipe<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        speaker: u8,
    ) -> io::Result<(PipeReader, PipeWriter)> {
        let (mut from_speaker, speakers_end) = pipe::create()?;
        let (listeners_end, mut to_listener) = pipe::create()?;
        scope.spawn(move || {
            let mut said = [0; 4096];
            while let Ok(length @ 1..) = from_speaker.read(&mut said) {
                self.add(speaker, &said[..length]);
                if to_listener.write_all(&said[..length]).is_err() {
                    break;
                }
            }
        });
        Ok((listeners_end, speakers_end))
    }

    fn add(&self, speaker: u8, said: &[u8]) {
        let Lines { text, last_speaker } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            let is_mid_line = text.last().is_some_and(|&last| last != b'\n');
            if !is_mid_line {
                text.extend([speaker, b' ']);
            } else if *last_speaker != speaker {
                text.extend([b'\n', speaker, b' ']);
            }
            text.extend_from_slice(line);
            *last_speaker = speaker;
        }
        if text.len() > LONGEST_TRANSCRIPT {
            text.splice(LONGEST_TRANSCRIPT / 2..text.len() - LONGEST_TRANSCRIPT / 4, "\n…\n".bytes());
        }
    }
}
