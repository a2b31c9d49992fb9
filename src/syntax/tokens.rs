//! A source as the tokens that stay when its comments, layout and names change.

use super::grammar::Grammar;
use super::parse;
use std::hash::{DefaultHasher, Hash, Hasher};
use tree_sitter::Node;

/// The kinds of node, in any grammar, that can be moved about without changing the program.
const DEFINITIONS: &[&str] = &[
    "arrow_function",
    "class_declaration",
    "class_definition",
    "constructor_declaration",
    "decorated_definition",
    "defProc",
    "enum_declaration",
    "enum_item",
    "function_declaration",
    "function_definition",
    "function_expression",
    "function_item",
    "generator_function_declaration",
    "impl_item",
    "interface_declaration",
    "local_function_statement",
    "method_declaration",
    "method_definition",
    "record_declaration",
    "struct_declaration",
    "struct_item",
    "template_declaration",
    "trait_item",
    "type_declaration",
    "type_definition",
];

const IMPORTS: &[&str] = &[
    "declUses",
    "import_declaration",
    "import_from_statement",
    "import_statement",
    "package_clause",
    "package_declaration",
    "preproc_include",
    "use_declaration",
    "using_declaration",
    "using_directive",
];

/// The literals that are one token, though their grammar gives them parts.
const WHOLE_LITERALS: &[&str] = &[
    "char_literal",
    "character_literal",
    "heredoc_body",
    "interpreted_string_literal",
    "literalString",
    "multiline_string_literal",
    "raw_string_literal",
    "string_content",
    "string_literal",
];

/// These follow from the other tokens, or are a matter of style.
const PUNCTUATION: &[&str] = &["{", "}", ";", ",", ")", ".", "\"", "'"];

/// The kinds of name that are not called identifiers.
const OTHER_NAMES: &[&str] =
    &["heredoc_end", "heredoc_start", "implicit_parameter", "label_name", "metavariable", "variable_name", "word"];

/// What every name is read as.
const ANY_NAME: &str = "\0name";

#[derive(Clone, Copy)]
pub struct Token {
    /// A hash of its text, which is the same for all names.
    pub code: u32,
    /// The line on which it starts, from 1.
    pub line: u32,
    /// Whether a definition of its own lies between it and the token before.
    pub follows_definition: bool,
}

pub struct Tokens {
    /// Those of each function and class, and those outside any. An inner definition is not part of the outer one.
    pub units: Vec<Vec<Token>>,
    /// A hash that is equal for sources that differ only in comments and layout.
    pub digest: u64,
}

/// Reads a source, with or without syntax errors. `None` if it is beyond the parser's bounds.
pub fn read(grammar: &Grammar, source: &str) -> Option<Tokens> {
    let tree = parse::tree_despite_errors(grammar, source)?;
    let mut reader = Reader::new(grammar, source);
    let mut cursor = tree.walk();
    let mut depth = 0;
    loop {
        if reader.enter(cursor.node(), depth) && cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        reader.leave(depth);
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Some(Tokens { units: reader.finished, digest: reader.digest.finish() });
            }
            depth -= 1;
            reader.leave(depth);
        }
    }
}

struct OpenUnit {
    /// That of its node in the tree.
    depth: usize,
    tokens: Vec<Token>,
    is_after_definition: bool,
}

struct Reader<'a> {
    grammar: &'a Grammar,
    source: &'a str,
    /// The outermost first.
    open: Vec<OpenUnit>,
    finished: Vec<Vec<Token>>,
    /// The depth of the node that is being passed over, such as an import. Its text counts for the digest alone.
    omitted_at: Option<usize>,
    digest: DefaultHasher,
}

impl<'a> Reader<'a> {
    fn new(grammar: &'a Grammar, source: &'a str) -> Self {
        Self { grammar, source, open: Vec::new(), finished: Vec::new(), omitted_at: None, digest: DefaultHasher::new() }
    }

    /// Returns whether the node's children are to be read.
    fn enter(&mut self, node: Node, depth: usize) -> bool {
        let kind = node.kind();
        if kind.ends_with("comment") || ["haddock", "line_continuation"].contains(&kind) || self.is_docstring(node) {
            return false;
        }
        if self.omitted_at.is_none() && (self.is_import(node) || is_prototype(node)) {
            self.omitted_at = Some(depth);
        }
        if node.child_count() == 0 || WHOLE_LITERALS.contains(&kind) {
            self.read_leaf(node, depth);
            return false;
        }
        if depth == 0 || self.is_definition(node, depth) {
            self.open.push(OpenUnit { depth, tokens: Vec::new(), is_after_definition: false });
        }
        true
    }

    fn leave(&mut self, depth: usize) {
        if self.omitted_at == Some(depth) {
            self.omitted_at = None;
        }
        let Some(unit) = self.open.pop_if(|unit| unit.depth == depth) else { return };
        if !unit.tokens.is_empty() {
            self.finished.push(unit.tokens);
        }
        if let Some(outer) = self.open.last_mut() {
            outer.is_after_definition = true;
        }
    }

    fn read_leaf(&mut self, node: Node, depth: usize) {
        let text = self.source.get(node.byte_range()).unwrap_or_default();
        let line = node.start_position().row as u32 + 1;
        match node.kind() {
            _ if text.trim().is_empty() && node.kind() != "string_content" => {}
            "preproc_arg" => self.read_macro_body(text, line, depth),
            "string_start" | "string_end" => self.add(text, "\"", line, depth),
            "string_literal" if self.grammar.name == "rust" => self.add(text, &without_names(text, "{"), line, depth),
            "heredoc_body" if self.grammar.name == "ruby" => self.add(text, &without_names(text, "#{"), line, depth),
            "heredoc_body" => self.add(text, &without_dollar_names(text), line, depth),
            "string_literal" | "multiline_string_literal" if self.grammar.name == "kotlin" => {
                self.add(text, &without_dollar_names(text), line, depth);
            }
            kind if self.is_name(kind) => self.add(text, ANY_NAME, line, depth),
            _ if self.grammar.ignores_case => self.add(text, &text.to_lowercase(), line, depth),
            _ => self.add(text, text, line, depth),
        }
    }

    /// The grammar leaves the body of a C macro as one piece of text.
    fn read_macro_body(&mut self, body: &str, line: u32, depth: usize) {
        let mut rest = body.split("//").next().unwrap_or_default();
        while let Some(first) = rest.chars().next() {
            let word_length = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
            let (text, after) = rest.split_at(word_length.max(first.len_utf8()));
            if word_length > 0 && !first.is_ascii_digit() {
                self.add(text, ANY_NAME, line, depth);
            } else if !first.is_whitespace() && first != '\\' {
                self.add(text, text, line, depth);
            }
            rest = after;
        }
    }

    fn add(&mut self, written: &str, read_as: &str, line: u32, depth: usize) {
        // The depth tells apart what only indentation does in Python.
        (written, depth).hash(&mut self.digest);
        if self.omitted_at.is_some() || PUNCTUATION.contains(&read_as) {
            return;
        }
        let Some(unit) = self.open.last_mut() else { return };
        let mut hasher = DefaultHasher::new();
        read_as.hash(&mut hasher);
        let follows_definition = std::mem::take(&mut unit.is_after_definition);
        unit.tokens.push(Token { code: hasher.finish() as u32, line, follows_definition });
    }

    fn is_docstring(&self, node: Node) -> bool {
        self.grammar.name == "python"
            && node.kind() == "expression_statement"
            && node.child_count() == 1
            && node.child(0).is_some_and(|child| child.kind() == "string")
    }

    fn is_import(&self, node: Node) -> bool {
        match (self.grammar.name, node.kind()) {
            ("haskell", "header" | "imports" | "pragma") | ("kotlin", "import" | "package_header") => true,
            ("ruby", "call") => {
                let method = node.child_by_field_name("method").and_then(|name| self.source.get(name.byte_range()));
                matches!(method, Some("require" | "require_relative"))
            }
            (_, kind) => IMPORTS.contains(&kind),
        }
    }

    fn is_definition(&self, node: Node, depth: usize) -> bool {
        match (self.grammar.name, node.kind()) {
            // Without a body, these only name a type.
            (_, "class_specifier" | "struct_specifier") => node.child_by_field_name("body").is_some(),
            // Those of the module lie at this depth, and `where` and `let` hold further ones.
            ("haskell", kind) => depth == 2 || (kind == "function" && node.child_by_field_name("name").is_some()),
            ("kotlin", "object_declaration") | ("ruby", "class" | "method" | "module" | "singleton_method") => true,
            (_, kind) => DEFINITIONS.contains(&kind),
        }
    }

    fn is_name(&self, kind: &str) -> bool {
        match (self.grammar.name, kind) {
            ("haskell", "constructor" | "module_id" | "name" | "variable") | ("kotlin", "label") => true,
            ("ruby", "constant" | "hash_key_symbol" | "heredoc_beginning" | "simple_symbol") => true,
            ("ruby", "class_variable" | "global_variable" | "instance_variable") => true,
            _ => kind.contains("identifier") || OTHER_NAMES.contains(&kind),
        }
    }
}

/// Whether it declares a C function ahead, as another order of the functions may require. In C++, `vector<int> v(n);`
/// looks the same, so only those outside functions count.
fn is_prototype(node: Node) -> bool {
    if node.kind() != "declaration" {
        return false;
    }
    let mut declarator = node.child_by_field_name("declarator");
    while let Some(pointer) = declarator.filter(|inner| inner.kind() == "pointer_declarator") {
        declarator = pointer.child_by_field_name("declarator");
    }
    declarator.is_some_and(|inner| inner.kind() == "function_declarator")
        && node.parent().is_some_and(|parent| parent.kind() == "translation_unit")
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn without_dollar_names(literal: &str) -> String {
    without_names(&without_names(literal, "${"), "$")
}

/// A literal without the names that follow `sign`, so that Rust's `"{total}"` reads as `"{}"`.
fn without_names(literal: &str, sign: &str) -> String {
    let mut parts: Vec<&str> = literal.split(sign).collect();
    for part in &mut parts[1..] {
        *part = part.trim_start_matches(is_word_character);
    }
    parts.join(sign)
}
