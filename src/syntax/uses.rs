//! Where a source uses a name, a keyword or an operator. Comments and strings do not count.

use super::grammar::{Grammar, Visit};
use super::parse;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The nodes whose `name`, `left` or `pattern` is a name that the source introduces.
const DEFINING: [&str; 13] = [
    "_definition",
    "_declaration",
    "_declarator",
    "_item",
    "_specifier",
    "_spec",
    "parameter",
    "assignment",
    "for_statement",
    "for_in_clause",
    "preproc_def",
    "preproc_function_def",
    "enumerator",
];

/// The tokens of code that no grammar has parsed, such as a macro's body, after the comments and strings to pass over.
static UNPARSED_TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(\w+|::|\S)"#).expect("a valid pattern")
});

/// The code of one source.
pub struct Tokens {
    tokens: Vec<Token>,
    ignores_case: bool,
}

struct Token {
    text: String,
    line: usize,
    is_definition: bool,
}

/// One place where something is written.
pub struct Use {
    pub line: usize,
    /// Whether the source gives this name to something of its own here.
    pub is_definition: bool,
    pub is_call: bool,
}

impl Tokens {
    /// `None` if the source does not parse.
    pub fn of(grammar: &Grammar, source: &str) -> Option<Self> {
        let mut tokens = Vec::new();
        parse::visit_all(grammar, &format!("{source}\n"), |at| add_tokens(at, &mut tokens))?;
        Some(Self { tokens, ignores_case: grammar.ignores_case })
    }

    /// The places where one token, or several in a row, spell `wanted`. Spacing does not count.
    pub fn uses_of(&self, wanted: &str) -> Vec<Use> {
        let wanted: String = wanted.trim().trim_end_matches("()").split_whitespace().collect();
        let mut uses = Vec::new();
        for (start, first) in self.tokens.iter().enumerate() {
            let Some(end) = self.end_of(&wanted, start) else { continue };
            let is_call = self.tokens.get(end).is_some_and(|next| next.text == "(");
            uses.push(Use { line: first.line, is_definition: first.is_definition && end == start + 1, is_call });
        }
        uses
    }

    /// The place after the tokens from `start` on, if they spell `wanted`.
    fn end_of(&self, mut wanted: &str, start: usize) -> Option<usize> {
        for (at, Token { text, .. }) in self.tokens.iter().enumerate().skip(start) {
            let (part, rest) = wanted.split_at_checked(text.len())?;
            if part != text && !(self.ignores_case && part.eq_ignore_ascii_case(text)) {
                return None;
            }
            if rest.is_empty() {
                return Some(at + 1);
            }
            wanted = rest;
        }
        None
    }
}

fn add_tokens(at: &Visit, tokens: &mut Vec<Token>) {
    if !at.is_token() || at.text().is_empty() {
        return;
    }
    let is_include = at.kind() == "system_lib_string" || at.is_inside(&["preproc_include", "import_spec"]);
    if at.kind() == "preproc_arg" || is_include {
        let parts = UNPARSED_TOKEN.captures_iter(at.text()).filter_map(|found| found.get(1));
        tokens.extend(parts.map(|part| Token {
            text: part.as_str().to_owned(),
            line: at.line(),
            is_definition: false,
        }));
    } else if !is_text(at) {
        tokens.push(Token { text: at.text().to_owned(), line: at.line(), is_definition: is_definition(at) });
    }
}

/// Whether it is a piece of a string or a comment. Code that is interpolated into a string lies deeper.
fn is_text(at: &Visit) -> bool {
    let signs = ["string", "String", "char_literal", "character", "rune_literal", "heredoc", "comment", "regex"];
    // A keyword's kind is its text, as with C#'s `string`.
    let own_kind = if at.node.is_named() { at.kind() } else { "" };
    [own_kind, at.parent_kind()].iter().any(|kind| signs.iter().any(|sign| kind.contains(sign)))
}

fn is_definition(at: &Visit) -> bool {
    let Some(parent) = at.ancestors.last() else { return false };
    let is_field = |name: &str| parent.child_by_field_name(name) == Some(at.node);
    let is_listed = ["parameters", "formal_parameters", "lambda_parameters", "pattern_list"].contains(&parent.kind());
    let defines = DEFINING.iter().any(|ending| parent.kind().ends_with(ending));
    let is_declared = parent.children_by_field_name("declarator", &mut parent.walk()).any(|child| child == at.node);
    at.node.is_named() && (is_listed || is_declared || defines && ["name", "left", "pattern"].into_iter().any(is_field))
}
