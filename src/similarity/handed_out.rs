//! Tells the teacher's code in a program from its author's.

use super::code::{self, Code, LONG, Language, Run, SHORT};
use crate::record::HandedOut;
use std::collections::HashSet;

/// What was handed out, as programs in one language would have it.
pub struct GivenCode {
    starter_files: HashSet<u64>,
    provided_files: HashSet<u64>,
    /// The long sequences, and how each function starts: a stub's signature stays when its body is written.
    sequences: HashSet<u64>,
    beginnings: HashSet<u64>,
}

impl GivenCode {
    pub fn read(handed_out: &HandedOut, language: &Language) -> Self {
        let [starter, provided] =
            [&handed_out.starter, &handed_out.provided].map(|files| Code::read(files, None, language));
        let (mut sequences, mut beginnings) = (HashSet::new(), HashSet::new());
        for run in starter.runs.iter().chain(&provided.runs) {
            sequences.extend(run.sequences(LONG));
            beginnings.extend((SHORT..LONG).filter_map(|length| run.tokens.get(..length)).map(code::hash_of));
        }
        Self {
            starter_files: starter.digests.into_iter().collect(),
            provided_files: provided.digests.into_iter().collect(),
            sequences,
            beginnings,
        }
    }

    /// Whether it has a file of the starter, and no file that was not handed out.
    pub fn is_untouched(&self, code: &Code) -> bool {
        code.digests.iter().any(|file| self.starter_files.contains(file))
            && code.digests.iter().all(|file| self.starter_files.contains(file) || self.provided_files.contains(file))
    }

    /// What is left of the runs when the teacher's tokens are cut out.
    pub fn own_runs(&self, runs: Vec<Run>) -> Vec<Run> {
        if self.sequences.is_empty() {
            return runs;
        }
        let mut own = Vec::new();
        for run in runs {
            let mut start = 0;
            for stretch in self.given_tokens(&run).chunk_by(|a, b| a == b) {
                if !stretch[0] {
                    own.push(Run { file: run.file, tokens: run.tokens[start..][..stretch.len()].to_vec() });
                }
                start += stretch.len();
            }
        }
        own
    }

    fn given_tokens(&self, run: &Run) -> Vec<bool> {
        let mut is_given = vec![false; run.tokens.len()];
        for (start, sequence) in run.sequences(LONG).enumerate() {
            if self.sequences.contains(&sequence) {
                is_given[start..run.tokens.len().min(start + LONG)].fill(true);
            }
        }
        for length in SHORT..LONG.min(run.tokens.len() + 1) {
            if self.beginnings.contains(&code::hash_of(&run.tokens[..length])) {
                is_given[..length].fill(true);
            }
        }
        is_given
    }
}
