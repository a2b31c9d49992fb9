//! Finds the author's lines that a compiler or another tool speaks of.

use super::{BuildPlan, PlannedFile, Supplier};
use crate::model::{Inspection, Remark, SourceLine, text};
use crate::syntax::java;
use regex_lite::Regex;
use std::sync::LazyLock;

const LONGEST_REMARK: usize = 200;

/// How compilers mark a warning, up to its text. Python's is a class's name, and Kotlin's a letter.
static WARNING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^w: |(?:^|[:)] )\w*[Ww]arning(?: \w+)?: ?").expect("a valid pattern"));

/// A warning about code in C or C++, from the compiler or the linker, and not about the command line.
static WARNING_ON_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\S.*(?::\d+|:\(\.text\S*\)): warning: (.*)").expect("a valid pattern"));

impl BuildPlan {
    /// The author's sources and headers.
    pub fn authors_code(&self) -> impl Iterator<Item = &PlannedFile> {
        self.code_files().filter(|file| file.supplier == Supplier::Author)
    }

    /// The author's line that a line of a message names, and what the message says after that.
    pub fn place_in<'m>(&self, message: &'m str) -> Option<(SourceLine, &'m str)> {
        let named = self.code_files().filter_map(|file| Some((file, file.location_in(message)?)));
        // Files in different folders may have one name.
        let (file, (line, rest)) = named.max_by_key(|(file, _)| (message.contains(&file.name), file.name.len()))?;
        let is_authors = file.supplier == Supplier::Author && line <= file.text().lines().count() + 1;
        is_authors.then(|| (SourceLine { file: text::visible(&file.name), line }, rest))
    }

    /// Each line of a tool's output that names a line of the author's.
    pub fn remarks_in(&self, output: &str) -> Vec<Remark> {
        let located = output.lines().filter_map(|line| self.place_in(line));
        located.take(Inspection::MOST_REMARKS).map(|(place, rest)| remark(place, rest)).collect()
    }

    /// The first of a compiler's warnings about the author's lines. No line of the jury's is quoted.
    pub fn warnings_in(&self, log: &str) -> Vec<Remark> {
        let mut warnings = Vec::new();
        let mut lines = log.lines().peekable();
        while let Some(line) = lines.next() {
            // Quoted source is indented.
            let Some(mark) = WARNING.find(line).filter(|_| !line.starts_with(' ')) else { continue };
            let said = &line[mark.end()..];
            let found = match (self.place_in(line), lines.peek()) {
                (Some((place, rest)), _) if mark.start() == 0 => remark(place, rest),
                // GHC explains on the next line.
                (Some((place, _)), Some(next)) if said.starts_with("[-W") || said.is_empty() => remark(place, next),
                (Some((place, _)), _) => remark(place, said),
                // rustc names the place on the next line.
                (None, Some(next)) if next.trim_start().starts_with("--> ") => {
                    let Some((place, _)) = self.place_in(next) else { continue };
                    remark(place, said)
                }
                (None, _) => continue,
            };
            if warnings.len() < Inspection::MOST_REMARKS && !warnings.contains(&found) {
                warnings.push(found);
            }
        }
        warnings
    }

    /// The first warning about code that names no line of the jury's, such as the linker's about `gets`.
    pub fn unplaced_warning_in(&self, log: &str) -> Option<String> {
        let mut lines = log.lines().filter(|line| self.is_in_c() && !self.is_located(line, Supplier::Jury));
        lines.find_map(|line| Some(text::shortened(&WARNING_ON_CODE.captures(line)?[1], LONGEST_REMARK)))
    }

    /// Where a Java program may make a second Scanner for standard input.
    pub fn further_scanner(&self) -> Option<SourceLine> {
        let mut scanners = Vec::new();
        for file in self.authors_code().filter(|file| file.name.ends_with(".java")) {
            scanners.extend(java::input_scanners(&file.text()).into_iter().map(|scanner| (file, scanner)));
        }
        let (file, scanner) = scanners.iter().find(|(_, scanner)| scanner.may_repeat).or(scanners.get(1))?;
        Some(SourceLine { file: text::visible(&file.name), line: scanner.line })
    }
}

fn remark(place: SourceLine, said: &str) -> Remark {
    Remark { place: Some(place), text: text::shortened(said.trim(), LONGEST_REMARK) }
}
