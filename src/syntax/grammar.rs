//! A language's grammar, and what its module sees of a syntax tree.

use super::findings::Findings;
use crate::model::code;
use std::fmt;
use std::hash::{Hash, Hasher};
use tree_sitter::Node;

pub struct Grammar {
    /// The name of the language in languages.toml.
    pub name: &'static str,
    pub language: fn() -> tree_sitter::Language,
    /// Notes what one node shows. It is called for every node of the tree, in the order of the text.
    pub visit: fn(&Visit, &mut Findings),
    /// Whether imports ignore letter case. `visit` then notes their names in lower case.
    pub ignores_case: bool,
}

impl fmt::Debug for Grammar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Hash for Grammar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// One node of a syntax tree, with its surroundings.
pub struct Visit<'a> {
    pub node: Node<'a>,
    /// The nodes that hold it, the outermost first.
    pub ancestors: &'a [Node<'a>],
    /// What its parent calls it, and what its grandparent calls its parent. Each is empty if the grammar has no name.
    pub role: &'a str,
    pub parent_role: &'a str,
    pub source: &'a str,
}

impl<'a> Visit<'a> {
    pub fn kind(&self) -> &str {
        self.node.kind()
    }

    pub fn text(&self) -> &'a str {
        self.text_of(self.node)
    }

    pub fn text_of(&self, node: Node) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a child, by the name that the grammar gives it. It is empty if there is none.
    pub fn field(&self, name: &str) -> &'a str {
        self.node.child_by_field_name(name).map_or("", |child| self.text_of(child))
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.node.start_position().row + 1
    }

    pub fn parent_kind(&self) -> &str {
        self.ancestors.last().map_or("", |parent| parent.kind())
    }

    pub fn is_inside(&self, kinds: &[&str]) -> bool {
        self.ancestors.iter().any(|ancestor| kinds.contains(&ancestor.kind()))
    }

    /// Whether it is a token of the code, and so neither a comment nor made of other nodes.
    pub fn is_token(&self) -> bool {
        self.node.child_count() == 0 && !self.kind().ends_with("comment")
    }

    /// The runs of letters, digits and underscores in its text.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        code::words(self.text())
    }
}
