//! A cursor in a stream that can look a bounded distance both ways.

use std::io::{self, ErrorKind, Read};

use super::bytes::{count_token_starts, is_token};
use super::number::LONGEST_NUMBER;
use crate::model::Position;

/// How many bytes are kept on each side of the cursor: enough to see that a token is too long to be a number.
const LOOK_AROUND: usize = LONGEST_NUMBER + 1;
/// The buffer starts small because most files are tiny, and zeroing it would be most of their cost.
const FIRST_CAPACITY: usize = 512;
const FULL_CAPACITY: usize = 128 * 1024;

/// A buffered reader with a cursor, which knows its line and token.
pub struct Scanner<R> {
    reader: R,
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    exhausted: bool,
    /// What has left the buffer. Counting only that keeps lines and tokens out of the hot loop.
    discarded: Tally,
}

impl<R: Read> Scanner<R> {
    pub fn new(reader: R) -> Self {
        let buffer = vec![0; FIRST_CAPACITY];
        Self { reader, buffer, cursor: 0, filled: 0, exhausted: false, discarded: Tally::default() }
    }

    /// The bytes from the cursor on that have been read already.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        if self.cursor == self.filled {
            self.read_ahead(1)?;
        }
        Ok(self.buffered().first().copied())
    }

    /// Moves past bytes of one kind, and returns the byte that follows them.
    #[inline]
    pub fn skip(&mut self, kind: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if kind(byte) => self.advance(1),
                other => return Ok(other),
            }
        }
    }

    #[inline]
    pub fn follows_token_byte(&self) -> bool {
        self.cursor > 0 && is_token(self.buffer[self.cursor - 1])
    }

    /// The bytes around the cursor, and the cursor's index among them.
    pub fn surroundings(&mut self) -> io::Result<(&[u8], usize)> {
        self.read_ahead(LOOK_AROUND)?;
        let start = self.cursor.saturating_sub(LOOK_AROUND);
        Ok((&self.buffer[start..self.filled.min(self.cursor + LOOK_AROUND)], self.cursor - start))
    }

    /// The cursor's position, numbered as the token that it touches if `in_token`, or else as the next one.
    pub fn position(&self, in_token: bool) -> Position {
        let tally = self.discarded.plus(&self.buffer[..self.cursor]);
        let token = tally.tokens_in_line + u64::from(!(in_token && tally.ends_in_token));
        Position { line: tally.line_feeds + 1, token, offset: tally.bytes }
    }

    #[inline(never)]
    fn read_ahead(&mut self, wanted: usize) -> io::Result<()> {
        while self.filled - self.cursor < wanted && !self.exhausted {
            if self.filled == self.buffer.len() {
                self.make_room();
            }
            match self.reader.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn make_room(&mut self) {
        if self.buffer.len() < FULL_CAPACITY {
            self.buffer.resize(FULL_CAPACITY.min(self.buffer.len() * 4), 0);
            return;
        }
        let discarded_length = self.cursor - LOOK_AROUND;
        self.discarded = self.discarded.plus(&self.buffer[..discarded_length]);
        self.buffer.copy_within(discarded_length.., 0);
        self.cursor -= discarded_length;
        self.filled -= discarded_length;
    }
}

/// What the beginning of a file holds.
#[derive(Clone, Copy, Default)]
struct Tally {
    bytes: u64,
    line_feeds: u64,
    tokens_in_line: u64,
    ends_in_token: bool,
}

impl Tally {
    fn plus(self, bytes: &[u8]) -> Self {
        let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return self };
        let tokens_in_line = match memchr::memrchr(b'\n', bytes) {
            Some(line_feed) => count_token_starts(&bytes[line_feed..]),
            None => self.tokens_in_line + u64::from(is_token(first) && !self.ends_in_token) + count_token_starts(bytes),
        };
        Self {
            bytes: self.bytes + bytes.len() as u64,
            line_feeds: self.line_feeds + memchr::memchr_iter(b'\n', bytes).count() as u64,
            tokens_in_line,
            ends_in_token: is_token(last),
        }
    }
}
