//! Reads the part of a file around a mismatch and cuts it into lines.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::compare::bytes::{is_blank, is_token, run_around};
use crate::model::Position;

/// How many agreeing lines are shown before and after a change.
pub const CONTEXT_LINES: usize = 2;
/// The bytes read on each side of the mismatch.
const REACH: u64 = 16 * 1024;
const MOST_LINES_ONWARD: usize = 32;

/// The bytes of one file around the mismatch.
pub struct Window {
    bytes: Vec<u8>,
    /// The index of the mismatch in `bytes`.
    at: usize,
    position: Position,
    starts_file: bool,
    ends_file: bool,
}

/// The lines of a window that a diff may show.
pub struct Excerpt<'a> {
    pub before: Vec<Line<'a>>,
    /// The line with the mismatch and those after it. Empty where the file has no such line.
    pub onward: Vec<Line<'a>>,
    /// The number of the mismatching token within its line.
    pub token_number: u64,
    pub ends_file: bool,
}

pub struct Line<'a> {
    pub number: u64,
    /// Its content, with the line feed.
    pub bytes: &'a [u8],
    pub focus: Option<Focus>,
}

/// Where in its line the mismatch is.
pub struct Focus {
    pub at: usize,
    pub mark: Range<usize>,
    pub lacks_final_newline: bool,
}

impl Line<'_> {
    pub fn is_mismatch(&self) -> bool {
        self.focus.is_some()
    }
}

impl Window {
    pub fn read(mut file: impl Read + Seek, position: Position) -> io::Result<Self> {
        let behind = position.offset.min(REACH);
        file.seek(SeekFrom::Start(position.offset - behind))?;
        let mut bytes = Vec::new();
        let length = file.take(behind + REACH).read_to_end(&mut bytes)? as u64;
        let (starts_file, ends_file) = (behind == position.offset, length < behind + REACH);
        Ok(Self { bytes, at: behind.min(length) as usize, position, starts_file, ends_file })
    }

    /// Cuts the window into lines. `other` is the window of the file that it is compared with.
    pub fn excerpt(&self, other: &Self) -> Excerpt<'_> {
        let mut start = memchr::memrchr(b'\n', &self.bytes[..self.at]).map_or(0, |line_feed| line_feed + 1);
        let (mut number, mut token_number) = (self.position.line, self.position.token);
        // When the other file goes on with a new line, this one's last line is right even though it is not terminated.
        let other_begins_line = other.is_at_token() && other.position.token == 1 && !self.is_within_token(other);
        if self.byte().is_none() && start < self.at && other_begins_line {
            start = self.at;
            number += 1;
            token_number = 1;
        }

        let before = self.lines_before(start, number);
        let numbered = lines(&self.bytes[start..]).zip(number..).take(MOST_LINES_ONWARD);
        let mut onward: Vec<_> = numbered.map(|(bytes, number)| Line { number, bytes, focus: None }).collect();
        let length: usize = onward.iter().map(|line| line.bytes.len()).sum();
        if !self.ends_file && onward.len() > 1 {
            onward.pop_if(|line| !line.bytes.ends_with(b"\n"));
        }
        if let Some(line) = onward.first_mut() {
            line.focus = Some(self.focus(other, line.bytes, self.at - start));
        }
        Excerpt { before, onward, token_number, ends_file: self.ends_file && start + length == self.bytes.len() }
    }

    /// The last whole lines before the byte `start`, with which line `number` begins.
    fn lines_before(&self, start: usize, number: u64) -> Vec<Line<'_>> {
        let cut_lines = if self.starts_file { 0 } else { 1 };
        let whole_lines: Vec<&[u8]> = lines(&self.bytes[..start]).skip(cut_lines).collect();
        let numbered = whole_lines.into_iter().rev().zip((1..number).rev()).take(CONTEXT_LINES);
        let mut before: Vec<_> = numbered.map(|(bytes, number)| Line { number, bytes, focus: None }).collect();
        before.reverse();
        before
    }

    fn focus(&self, other: &Self, line: &[u8], at: usize) -> Focus {
        let mark = if self.is_at_token() || self.is_within_token(other) {
            run_around(line, at, is_token)
        } else if self.byte() == Some(b'\n') {
            at..at + 1
        } else {
            at..run_around(line, at, is_blank).end
        };
        Focus { at, mark, lacks_final_newline: self.byte().is_none() && matches!(other.byte(), Some(b'\n' | b'\r')) }
    }

    fn byte(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn is_at_token(&self) -> bool {
        self.byte().is_some_and(is_token)
    }

    /// Whether the files part within tokens that begin alike.
    fn is_within_token(&self, other: &Self) -> bool {
        self.follows_token_byte() && other.follows_token_byte() && (self.is_at_token() || other.is_at_token())
    }

    fn follows_token_byte(&self) -> bool {
        self.bytes[..self.at].last().copied().is_some_and(is_token)
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}
