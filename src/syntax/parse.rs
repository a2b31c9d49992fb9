//! Parses a source within bounds, and walks its tree without recursion.
//!
//! The bounds count steps rather than time, so a busy machine gives the same answers.

use super::findings::Findings;
use super::grammar::{Grammar, Visit};
use std::cell::Cell;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock, Mutex};
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

const LONGEST_SOURCE: usize = 256 << 10;
const DEEPEST_TREE: usize = 500;

/// The scanner of Python's grammar overflows its buffer from 384 levels of indentation on.
const WIDEST_INDENT: usize = 380;

/// The scanner of Ruby's grammar aborts on a longer name of a heredoc, and on a state of about 1,024 bytes.
const LONGEST_HEREDOC_NAME: usize = 255;
const LARGEST_RUBY_STATE: usize = 1000;

/// The parser gets the source in pieces of this many bytes, and each piece or report of progress is one step.
const PIECE: usize = 1024;
const MOST_STEPS: usize = 20_000;

/// What was found in each source so far, by its digest.
static PARSED: LazyLock<Mutex<HashMap<blake3::Hash, Option<Arc<Findings>>>>> = LazyLock::new(Mutex::default);

/// What the grammar finds in a source, unless it has a syntax error or is out of bounds. Parses each source once.
pub fn findings(grammar: &Grammar, source: &str) -> Option<Arc<Findings>> {
    if source.len() > LONGEST_SOURCE {
        return None;
    }
    let source = &with_line_feeds(source);
    let key = digest(grammar, source);
    if let Some(known) = PARSED.lock().expect("no holder panics").get(&key) {
        return known.clone();
    }
    let mut findings = Findings::default();
    let found = visit_all(grammar, source, |at| (grammar.visit)(at, &mut findings)).map(|()| Arc::new(findings));
    PARSED.lock().expect("no holder panics").insert(key, found.clone());
    found
}

/// The syntax tree of a source that has no errors and is within bounds.
fn tree(grammar: &Grammar, source: &str) -> Option<Tree> {
    if source.len() > LONGEST_SOURCE || widest_blank(source) > WIDEST_INDENT {
        return None;
    }
    bounded_tree(grammar, source, true).filter(|tree| !tree.root_node().has_error())
}

/// The tree of a source that is within bounds, with what the parser makes of its errors. The caller bounds its length.
pub fn tree_despite_errors(grammar: &Grammar, source: &str) -> Option<Tree> {
    match grammar.name {
        "python" if widest_blank(source) > WIDEST_INDENT => None,
        "ruby" if may_overflow_heredocs(source) => None,
        // Its scanner leaves an annotation only at a line feed, and not at the end of the text.
        "kotlin" => bounded_tree(grammar, &format!("{source}\n"), false),
        _ => bounded_tree(grammar, source, false),
    }
}

fn bounded_tree(grammar: &Grammar, source: &str, stops_at_error: bool) -> Option<Tree> {
    let steps = Cell::new(0);
    // A text that is cut short ends in a line feed too.
    let mut last_piece: &[u8] = b"\n";
    let mut read = |offset: usize, _| {
        steps.set(steps.get() + 1);
        let rest = source.as_bytes().get(offset..).unwrap_or_default();
        if steps.get() > MOST_STEPS { std::mem::take(&mut last_piece) } else { &rest[..rest.len().min(PIECE)] }
    };
    let mut on_progress = |state: &ParseState| {
        steps.set(steps.get() + 1);
        let stops = (stops_at_error && state.has_error()) || steps.get() > MOST_STEPS;
        if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut parser = Parser::new();
    parser.set_language(&(grammar.language)()).ok()?;
    let options = ParseOptions::new().progress_callback(&mut on_progress);
    let tree = parser.parse_with_options(&mut read, None, Some(options))?;
    if steps.get() > MOST_STEPS { None } else { Some(tree) }
}

/// Shows `visit` every node in the order of the text. `None` if the source has a syntax error or is out of bounds,
/// which includes its depth, since a visitor may look at all of a node's ancestors.
pub fn visit_all(grammar: &Grammar, source: &str, visit: impl FnMut(&Visit)) -> Option<()> {
    visit_tree(&tree(grammar, source)?, source, visit)
}

/// As [`visit_all`], for a tree that is parsed already.
pub fn visit_tree(tree: &Tree, source: &str, mut visit: impl FnMut(&Visit)) -> Option<()> {
    let mut cursor = tree.walk();
    let (mut ancestors, mut roles) = (Vec::new(), Vec::new());
    while ancestors.len() <= DEEPEST_TREE {
        let node = cursor.node();
        let (role, parent_role) = (cursor.field_name().unwrap_or_default(), roles.last().copied().unwrap_or_default());
        visit(&Visit { node, ancestors: &ancestors, role, parent_role, source });
        if cursor.goto_first_child() {
            ancestors.push(node);
            roles.push(role);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Some(());
            }
            ancestors.pop();
            roles.pop();
        }
    }
    None
}

/// The source as a build has it, whatever line ends it came with, so that loading and building share one parse.
fn with_line_feeds(source: &str) -> String {
    let mut text = source.replace("\r\n", "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

fn digest(grammar: &Grammar, source: &str) -> blake3::Hash {
    blake3::Hasher::new().update(grammar.name.as_bytes()).update(b"\n").update(source.as_bytes()).finalize()
}

/// The most columns of blank space in a row, which is at least the widest indentation.
fn widest_blank(source: &str) -> usize {
    let (mut widest, mut width) = (0, 0);
    for byte in source.bytes() {
        match byte {
            b' ' => width += 1,
            b'\t' => width += 8,
            // A backslash carries the indentation on to the next line.
            b'\\' | b'\r' | b'\n' => {}
            _ => width = 0,
        }
        widest = widest.max(width);
    }
    widest
}

/// Takes all heredocs and strings to be open at once. The state has 4 bytes and the name for one, and 5 for the other.
fn may_overflow_heredocs(source: &str) -> bool {
    let mut state = 0;
    for (at, _) in source.match_indices('<').filter(|(at, _)| source[..*at].ends_with('<')) {
        let rest = &source[at + 1..];
        let mut after = rest.strip_prefix(['-', '~']).unwrap_or(rest).chars().take(LONGEST_HEREDOC_NAME + 2).peekable();
        let name = match after.next_if(|first| ['\'', '"', '`'].contains(first)) {
            Some(quote) => after.take_while(|&c| c != quote).count(),
            None => after.take_while(|&c| c == '_' || c.is_ascii_alphanumeric() || !c.is_ascii()).count(),
        };
        if name > LONGEST_HEREDOC_NAME {
            return true;
        }
        if name > 0 {
            state += 4 + name;
        }
    }
    state > 0 && state + 5 * source.matches("#{").count() > LARGEST_RUBY_STATE
}
