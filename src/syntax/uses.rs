//! Where a source uses a name, a keyword or an operator. Comments and strings do not count.

use super::definitions::{self, Reach};
use super::grammar::{Grammar, Visit};
use super::parse;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The tokens of code that no grammar has parsed, such as a macro's body, after the comments and strings to pass over.
static UNPARSED_TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(\w+|::|\S)"#).expect("a valid pattern")
});

static PATH_TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\w-]+|\S").expect("a valid pattern"));

/// The code of one source.
pub struct Tokens {
    tokens: Vec<Token>,
    ignores_case: bool,
}

struct Token {
    text: String,
    line: usize,
    /// In bytes.
    offset: usize,
    /// Set where the source gives this name to something of its own.
    reach: Option<Reach>,
    in_command: Option<CommandWord>,
}

/// What a word of a shell command is.
#[derive(PartialEq)]
enum CommandWord {
    Program,
    Argument,
}

/// One place where something is written.
pub struct Use {
    pub line: usize,
    /// Whether the source gives this name to something of its own here.
    pub is_definition: bool,
    /// Whether that thing is a function.
    pub defines_function: bool,
    pub is_call: bool,
    /// Whether it is an argument of a shell command, and so either text or a program that this starts.
    pub is_shell_argument: bool,
    /// Whether it follows a dot or an arrow.
    pub is_member: bool,
    /// Whether a definition of the name in this source reaches this place.
    pub is_in_own_scope: bool,
}

impl Tokens {
    /// `None` if the source does not parse.
    pub fn of(grammar: &Grammar, source: &str) -> Option<Self> {
        let mut tokens = Vec::new();
        parse::visit_all(grammar, &format!("{source}\n"), |at| add_tokens(at, &mut tokens))?;
        Some(Self { tokens, ignores_case: grammar.ignores_case })
    }

    /// The places where one token, or several in a row, spell `wanted`. Spacing around signs does not count.
    pub fn uses_of(&self, wanted: &str) -> Vec<Use> {
        let wanted = wanted.trim().trim_end_matches("()");
        let mut uses = Vec::new();
        let mut scope_end = 0;
        for (start, first) in self.tokens.iter().enumerate() {
            let Some(end) = self.end_of(wanted, start) else { continue };
            let reach = first.reach.as_ref().filter(|_| end == start + 1);
            if let Some(&Reach::UpTo(last)) = reach {
                scope_end = scope_end.max(last);
            }
            uses.push(Use {
                line: first.line,
                is_definition: reach.is_some(),
                defines_function: matches!(reach, Some(Reach::Function)),
                is_shell_argument: first.in_command == Some(CommandWord::Argument),
                is_call: first.in_command == Some(CommandWord::Program)
                    || self.tokens.get(end).is_some_and(|next| next.text == "("),
                is_member: self.tokens[..start].last().is_some_and(|previous| [".", "->"].contains(&&*previous.text)),
                is_in_own_scope: first.offset < scope_end,
            });
        }
        uses
    }

    /// The place after the tokens from `start` on, if they spell `wanted`.
    fn end_of(&self, mut wanted: &str, start: usize) -> Option<usize> {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        for (at, Token { text, .. }) in self.tokens.iter().enumerate().skip(start) {
            let (part, rest) = wanted.split_at_checked(text.len())?;
            let is_same = part == text || (self.ignores_case && part.eq_ignore_ascii_case(text));
            if !is_same || (part.ends_with(is_in_word) && rest.starts_with(is_in_word)) {
                return None;
            }
            wanted = rest.trim_start();
            if wanted.is_empty() {
                return Some(at + 1);
            }
        }
        None
    }
}

fn add_tokens(at: &Visit, tokens: &mut Vec<Token>) {
    if !at.is_token() || at.text().is_empty() || is_switched_off(at) {
        return;
    }
    let token = |text: &str| Token {
        text: text.to_owned(),
        line: at.line(),
        offset: at.node.start_byte(),
        reach: None,
        in_command: None,
    };
    let is_include = at.kind() == "system_lib_string" || at.is_inside(&["preproc_include", "import_spec"]);
    if is_include {
        tokens.extend(PATH_TOKEN.find_iter(at.text()).map(|part| token(part.as_str())));
    } else if at.kind() == "preproc_arg" {
        let parts = UNPARSED_TOKEN.captures_iter(at.text()).filter_map(|found| found.get(1));
        // A region's name is a comment.
        let is_code =
            !at.text().trim_start().starts_with("region ") && !at.text().trim_start().starts_with("endregion");
        tokens.extend(parts.filter(|_| is_code).map(|part| token(part.as_str())));
    } else if at.parent_kind() == "command_name" {
        tokens.push(Token {
            in_command: Some(CommandWord::Program),
            ..token(at.text().rsplit(['/', '\\']).next().unwrap_or_default())
        });
    } else if (at.kind(), at.parent_kind()) == ("word", "command") {
        tokens.push(Token { in_command: Some(CommandWord::Argument), ..token(at.text()) });
    } else if at.text() == "?." {
        tokens.push(token("."));
    } else if !is_text(at) {
        tokens.push(Token { reach: definitions::reach_of(at), ..token(at.text()) });
    }
}

/// Whether it is a piece of a string or a comment. Code that is interpolated into a string lies deeper.
fn is_text(at: &Visit) -> bool {
    let signs = ["string", "String", "char_literal", "character", "rune_literal", "heredoc", "comment", "regex"];
    // A keyword's kind is its text, as with C#'s `string`.
    let own_kind = if at.node.is_named() { at.kind() } else { "" };
    [own_kind, at.parent_kind()].iter().any(|kind| signs.iter().any(|sign| kind.contains(sign)))
}

/// Whether it is under `#if 0`, which serves as a comment.
fn is_switched_off(at: &Visit) -> bool {
    at.ancestors.iter().filter(|node| node.kind() == "preproc_if").any(|node| {
        let is_in_else =
            node.child_by_field_name("alternative").is_some_and(|one| one.start_byte() <= at.node.start_byte());
        !is_in_else && node.child_by_field_name("condition").is_some_and(|condition| at.text_of(condition) == "0")
    })
}
