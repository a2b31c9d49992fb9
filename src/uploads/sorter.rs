//! What the names of files say about problems and people.

use crate::config::Languages;
use crate::files::archive;
use crate::model::{LONGEST_NAME, NamedFile, Problem, text};
use crate::programs::{self, Kind};
use std::path::Path;

pub struct Sorter<'a> {
    pub problems: &'a [Problem],
    pub languages: &'a Languages,
    /// Where archives are unpacked.
    pub work: &'a Path,
}

impl Sorter<'_> {
    /// `ada.c` and `ada-jenga.c` are both Ada's.
    pub fn contestant_of(&self, file: &str) -> String {
        let stem = stem_of(file);
        if stem.len() > LONGEST_NAME {
            return stem.to_owned();
        }
        let cuts = stem.match_indices(['-', '_', '.', ' ']).map(|(at, _)| (&stem[..at], &stem[at + 1..]));
        let mut halves = cuts.flat_map(|(left, right)| [(left, right), (right, left)]);
        let split = halves.find(|(rest, problem)| !rest.is_empty() && self.problem_named(problem).is_some());
        split
            .filter(|_| self.problems.len() > 1 && self.problem_named(stem).is_none())
            .map_or(stem, |(rest, _)| rest)
            .to_owned()
    }

    /// The outermost folder or file that is named after a problem decides; failing that, one with the name in it.
    pub fn problem_of(&self, file: &NamedFile) -> Option<usize> {
        if self.problems.len() == 1 { Some(0) } else { self.problem_in(&file.name) }
    }

    /// The problem that a path mentions.
    pub fn problem_in(&self, path: &str) -> Option<usize> {
        let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
        let parts =
            || folders.split_terminator('/').map(|part| archive::stem(part).unwrap_or(part)).chain([stem_of(file)]);
        parts().find_map(|part| self.problem_named(part)).or_else(|| parts().find_map(|part| self.among_words(part)))
    }

    /// The problem whose name is the longest run of words in `part`.
    fn among_words(&self, part: &str) -> Option<usize> {
        let words: Vec<&str> = part.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        // A run of more words than a name has letters cannot spell it.
        for length in (1..=words.len().min(self.longest_name())).rev() {
            if let Some(problem) = words.windows(length).find_map(|run| self.problem_named(&run.concat())) {
                return Some(problem);
            }
        }
        None
    }

    fn longest_name(&self) -> usize {
        self.problems.iter().flat_map(Problem::names).map(str::len).max().unwrap_or(0)
    }

    pub fn problem_named(&self, name: &str) -> Option<usize> {
        let name = text::simplified(name);
        self.problems.iter().position(|problem| problem.names().iter().any(|own| text::simplified(own) == name))
    }

    pub fn is_program(&self, file: &NamedFile) -> bool {
        !matches!(programs::kind(file, self.languages), Kind::Other)
    }
}

pub fn stem_of(file: &str) -> &str {
    archive::stem(file).or(file.rsplit_once('.').map(|(stem, _)| stem)).unwrap_or(file)
}
