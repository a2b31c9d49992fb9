//! A program as runs of tokens, and the short sequences by which programs are compared.

use crate::record::SourceRecord;
use crate::syntax::Grammar;
use crate::syntax::tokens::{self, Token};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The lengths of the sequences. Short ones survive edits, and long ones are rarely equal by chance.
pub const SHORT: usize = 3;
pub const LONG: usize = 8;

/// What it takes to read the programs of one language.
#[derive(Default)]
pub struct Language {
    pub grammar: Option<&'static Grammar>,
    /// Those of its sources and headers, in lower case.
    pub extensions: Vec<String>,
}

impl Language {
    /// Programs are compared within a family. C is taken for C++, since a copy needs only another extension.
    pub fn family(&self) -> Option<&'static str> {
        self.grammar.map(|grammar| if grammar.name == "c" { "cpp" } else { grammar.name })
    }

    fn has_file(&self, name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, extension)| self.extensions.contains(&extension.to_lowercase()))
    }
}

/// Tokens that follow each other in one function or class.
pub struct Run {
    /// A place in the program's sources.
    pub file: usize,
    pub tokens: Vec<Token>,
}

impl Run {
    /// The hash of the sequence that starts at each token. A run that is shorter than `length` is one sequence.
    pub fn sequences(&self, length: usize) -> impl Iterator<Item = u64> {
        self.tokens.windows(length.min(self.tokens.len()).max(1)).map(hash_of)
    }
}

/// What was read from some files.
#[derive(Default)]
pub struct Code {
    pub runs: Vec<Run>,
    /// For each file that is not blank, a hash in which comments and layout do not count.
    pub digests: Vec<u64>,
    /// Whether a source is beyond the parser's bounds.
    pub has_unread_source: bool,
}

impl Code {
    /// `entry` names a file that is a source whatever its extension.
    pub fn read(sources: &[SourceRecord], entry: Option<&str>, language: &Language) -> Self {
        let mut code = Self::default();
        for (file, source) in sources.iter().enumerate().filter(|(_, source)| !source.text.trim().is_empty()) {
            let is_source = entry == Some(&source.name) || language.has_file(&source.name);
            let grammar = if is_source { language.grammar } else { None };
            let Some(read) = grammar.and_then(|grammar| tokens::read(grammar, &source.text)) else {
                code.has_unread_source |= is_source;
                code.digests.push(digest_of_lines(&source.text));
                continue;
            };
            code.digests.push(read.digest);
            code.runs.extend(read.units.into_iter().map(|tokens| Run { file, tokens }));
        }
        code
    }
}

pub fn hash_of(tokens: &[Token]) -> u64 {
    tokens.iter().fold(0, |hash, token| mixed(hash, token.code.into()))
}

/// Adds a value to a hash. A class has millions of sequences, for which the standard hasher is too slow.
pub fn mixed(hash: u64, value: u64) -> u64 {
    const ODD_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    (hash.rotate_left(29) ^ value).wrapping_mul(ODD_MULTIPLIER)
}

/// Without a parser, only blank lines and blanks at the end of a line are known not to matter.
fn digest_of_lines(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        line.hash(&mut hasher);
    }
    hasher.finish()
}
