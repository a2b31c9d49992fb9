//! Finds the paths that a Rust file names. It reads tokens, since a syntax tree leaves out the arguments of macros.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The segments of a path. Those of a module start with `crate`.
pub type Segments = Vec<String>;

/// The keywords that are followed by the name of a new item.
const DEFINING_KEYWORDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];

/// A file of `src/`.
pub struct Source {
    pub name: String,
    pub module: Segments,
    pub mentions: Vec<Mention>,
    /// The names of the items at the top level of the file.
    pub items: Vec<String>,
}

/// A path or a lone word in a file. A `use` with braces gives one for each name in them.
pub struct Mention {
    /// With a leading `self` or `super` replaced by the module that it means.
    pub path: Segments,
    pub line: usize,
    /// The name that it brings into scope, if it is in a `use` at the top level of the file. `*` for a glob.
    pub imported_as: Option<String>,
}

impl Source {
    /// Reads the file with this name, such as `src/files/walk.rs`.
    pub fn read(name: &str, text: &str) -> Self {
        let stem = name.strip_prefix("src/").unwrap().strip_suffix(".rs").unwrap();
        let mut module = vec!["crate".to_owned()];
        if stem != "lib" && stem != "main" {
            module.extend(stem.split('/').filter(|part| *part != "mod").map(str::to_owned));
        }
        let tokens = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut source = Self { name: name.to_owned(), module: module.clone(), mentions: Vec::new(), items: vec![] };
        source.scan(tokens, &Scope { module, prefix: Vec::new(), is_top_level: true, is_import: false });
        source
    }

    /// The folder of `src/` that holds the file. `lib.rs` and `main.rs` have none.
    pub fn folder(&self) -> Option<&str> {
        self.module.get(1).map(String::as_str)
    }

    fn scan(&mut self, tokens: TokenStream, scope: &Scope) {
        let tokens = Vec::from_iter(tokens);
        let mut scope = scope.clone();
        let mut rest = &tokens[..];
        while let Some((first, after)) = rest.split_first() {
            rest = match (first, after) {
                (TokenTree::Ident(word), [TokenTree::Ident(name), TokenTree::Group(body), after @ ..])
                    if word == "mod" =>
                {
                    let mut inner = scope.nested();
                    inner.module.push(name.to_string());
                    self.scan(body.stream(), &inner);
                    after
                }
                (TokenTree::Ident(word), [TokenTree::Ident(name), ..])
                    if scope.is_top_level && DEFINING_KEYWORDS.iter().any(|keyword| word == keyword) =>
                {
                    self.items.push(name.to_string());
                    after
                }
                (TokenTree::Ident(word), _) if word == "use" => {
                    scope.is_import = scope.is_top_level;
                    after
                }
                (TokenTree::Ident(_), _) => self.scan_path(rest, &scope),
                (TokenTree::Punct(mark), _) if mark.as_char() == '*' && !scope.prefix.is_empty() => {
                    self.scan_path(rest, &scope)
                }
                (TokenTree::Punct(mark), _) if mark.as_char() == ';' => {
                    scope.is_import = false;
                    after
                }
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), &scope.nested());
                    after
                }
                _ => after,
            };
        }
    }

    /// Notes the path at the start of `tokens`, and returns what follows it.
    fn scan_path<'a>(&mut self, tokens: &'a [TokenTree], scope: &Scope) -> &'a [TokenTree] {
        let mut path = scope.prefix.clone();
        path.push(tokens[0].to_string());
        let mut rest = &tokens[1..];
        while let Some([next, after @ ..]) = after_double_colon(rest) {
            match next {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    self.scan(group.stream(), &Scope { prefix: path, ..scope.nested() });
                    return after;
                }
                TokenTree::Punct(mark) if mark.as_char() != '*' => break,
                segment => path.push(segment.to_string()),
            }
            rest = after;
        }
        let path = scope.absolute(path);
        let mut name = path.last().cloned();
        if let [TokenTree::Ident(word), TokenTree::Ident(alias), after @ ..] = rest
            && word == "as"
            && (scope.is_import || !scope.prefix.is_empty())
        {
            name = Some(alias.to_string());
            rest = after;
        }
        let imported_as = if scope.is_import { name } else { None };
        self.mentions.push(Mention { path, line: tokens[0].span().start().line, imported_as });
        rest
    }
}

/// Where in a file some tokens stand.
#[derive(Clone)]
struct Scope {
    module: Segments,
    /// The path before the braces, in `use a::b::{..}`.
    prefix: Segments,
    is_top_level: bool,
    /// Whether they are in a `use` at the top level.
    is_import: bool,
}

impl Scope {
    /// The scope within a pair of brackets.
    fn nested(&self) -> Self {
        Self { is_top_level: false, ..self.clone() }
    }

    /// The path without `self` and `super`.
    fn absolute(&self, path: Segments) -> Segments {
        let is_relative = path[0] == "self" || path[0] == "super";
        let mut absolute = if is_relative { self.module.clone() } else { Vec::new() };
        for segment in path {
            if segment == "super" {
                absolute.pop();
            } else if segment != "self" {
                absolute.push(segment);
            }
        }
        absolute
    }
}

fn after_double_colon(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let [TokenTree::Punct(first), TokenTree::Punct(second), after @ ..] = tokens else { return None };
    if first.as_char() == ':' && first.spacing() == Spacing::Joint && second.as_char() == ':' {
        return Some(after);
    }
    None
}
