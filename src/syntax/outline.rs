//! Answers questions about one source, with the parser where it can and with patterns otherwise.

use super::findings::Findings;
use super::grammar::Grammar;
use super::includes::Includes;
use super::parse;
use super::patterns::{ImportPattern, Pattern};
use regex_lite::Captures;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

/// How the sources of one language are read.
#[derive(Clone, Debug, Default, Hash)]
pub struct Rules {
    /// Without one, the patterns decide everything.
    pub grammar: Option<&'static Grammar>,
    pub main: Option<Pattern>,
    pub imports: Option<ImportPattern>,
    /// Its first group is a comment. It may also match strings, to pass over them.
    pub comments: Option<Pattern>,
}

impl Rules {
    /// Whether programs start at an entry point such as `main`. If not, any file can be the start.
    pub fn needs_main(&self) -> bool {
        self.main.is_some()
    }

    /// Whether a source names the other sources that it uses. If not, they are just compiled together.
    pub fn has_imports(&self) -> bool {
        self.imports.is_some()
    }

    /// The source with a space in place of each comment.
    pub fn without_comments<'a>(&self, source: &'a str) -> Cow<'a, str> {
        let Some(Pattern(comments)) = &self.comments else { return source.into() };
        comments.replace_all(source, |found: &Captures| match found.get(1) {
            Some(_) => " ".to_owned(),
            None => found[0].to_owned(),
        })
    }
}

/// One source. It is parsed only when a question needs that.
pub struct Outline<'a> {
    rules: &'a Rules,
    text: Cow<'a, str>,
    code: OnceCell<String>,
    findings: OnceCell<Option<Arc<Findings>>>,
    unparsed_includes: OnceCell<Includes>,
}

impl<'a> Outline<'a> {
    pub fn new(rules: &'a Rules, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            rules,
            text: text.into(),
            code: OnceCell::new(),
            findings: OnceCell::new(),
            unparsed_includes: OnceCell::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text without its comments.
    pub fn code(&self) -> &str {
        self.code.get_or_init(|| self.rules.without_comments(&self.text).into_owned())
    }

    /// Whether it has an entry point. None has in a language that needs none.
    pub fn has_main(&self) -> bool {
        let Some(Pattern(main)) = &self.rules.main else { return false };
        match self.findings() {
            Some(findings) => findings.has_main,
            None => main.is_match(self.code()),
        }
    }

    /// Whether it imports the file with this stem.
    pub fn imports(&self, name: &str) -> bool {
        let Some(pattern) = &self.rules.imports else { return false };
        let ignores_case = self.rules.grammar.is_some_and(|grammar| grammar.ignores_case);
        let is_unparsed = self.rules.grammar.is_some() && self.findings.get().is_none();
        if is_unparsed && !ignores_case && !self.text.contains(name) {
            return false;
        }
        match self.findings() {
            Some(findings) if ignores_case => findings.imported_names.contains(&name.to_lowercase()),
            Some(findings) => findings.imported_names.contains(name),
            None => pattern.finds(name, self.code()),
        }
    }

    /// The names in its `#include "…"` lines, even those that a macro switches off.
    pub fn quoted_includes(&self) -> &[String] {
        if self.may_include('"') { &self.includes().quoted } else { &[] }
    }

    /// The names in its `#include <…>` lines.
    pub fn angled_includes(&self) -> &[String] {
        if self.may_include('<') { &self.includes().angled } else { &[] }
    }

    /// A quick look that spares most sources the parser.
    fn may_include(&self, opening: char) -> bool {
        self.text.lines().any(|line| line.contains(opening) && line.contains("include"))
    }

    fn includes(&self) -> &Includes {
        if let Some(findings) = self.findings() {
            return &findings.includes;
        }
        self.unparsed_includes.get_or_init(|| {
            let mut includes = Includes::default();
            includes.add_from(self.code());
            includes
        })
    }

    fn findings(&self) -> Option<&Findings> {
        self.findings.get_or_init(|| parse::findings(self.rules.grammar?, &self.text)).as_deref()
    }
}
