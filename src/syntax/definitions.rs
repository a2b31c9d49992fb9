//! Whether a source introduces a name at some place, and how far that name reaches. One set of rules serves all grammars.

use super::grammar::Visit;
use tree_sitter::Node;

/// The endings of the nodes that introduce what their `name`, `left` or `pattern` is.
const DEFINING: [&str; 19] = [
    "_definition",
    "_declaration",
    "_declarator",
    "_item",
    "_specifier",
    "_spec",
    "parameter",
    "assignment",
    "assignment_pattern",
    "named_expression",
    "for_statement",
    "for_expression",
    "foreach_statement",
    "for_in_statement",
    "for_in_clause",
    "range_clause",
    "preproc_def",
    "preproc_function_def",
    "enumerator",
];

/// The nodes that introduce every name directly in them.
const LISTS_OF_NAMES: [&str; 15] = [
    "parameters",
    "formal_parameters",
    "lambda_parameters",
    "closure_parameters",
    "inferred_parameters",
    "typed_parameter",
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "array_pattern",
    "object_pattern",
    "list_splat_pattern",
    "as_pattern_target",
    "reference_declarator",
    "structured_binding_declarator",
];

/// Where a name that the source introduces stands for the source's own thing.
pub enum Reach {
    /// From its definition up to this byte, where the function or the file ends.
    UpTo(usize),
    /// After a dot, wherever that is.
    Member,
    /// Nowhere for sure, since a function may be named like the library's one that it calls.
    Function,
}

/// `None` if the token introduces nothing.
pub fn reach_of(at: &Visit) -> Option<Reach> {
    let (&parent, outer) = at.ancestors.split_last().filter(|_| at.node.is_named())?;
    let is_parent_introduced = outer.last().is_some_and(|grandparent| introduces(grandparent.kind(), at.parent_role));
    if is_label(at) {
        return Some(Reach::Member);
    }
    if ["attribute", "property", "field"].contains(&at.role) {
        return is_parent_introduced.then_some(Reach::Member);
    }
    let is_in_introduced_list = parent.kind() == "expression_list" && is_parent_introduced;
    if !introduces(parent.kind(), at.role) && !is_in_introduced_list {
        return None;
    }
    if (is_function(parent) && at.role == "name") || ["function_declarator", "declProc"].contains(&parent.kind()) {
        return Some(Reach::Function);
    }
    let scope = at.ancestors.iter().rfind(|node| is_function(**node) || node.kind() == "class_definition");
    Some(Reach::UpTo(scope.map_or(at.source.len(), Node::end_byte)))
}

/// Whether it names an argument in Python, or a key in JavaScript.
fn is_label(at: &Visit) -> bool {
    (at.parent_kind(), at.role) == ("keyword_argument", "name")
        || (at.kind(), at.role) == ("property_identifier", "key")
}

/// Whether a node of this kind introduces its child of this role.
fn introduces(kind: &str, role: &str) -> bool {
    // Pascal's are `declVar`, `declArg` and so on.
    let defines = DEFINING.iter().any(|ending| kind.ends_with(ending)) || kind.starts_with("decl");
    LISTS_OF_NAMES.contains(&kind)
        || ["declarator", "parameter"].contains(&role)
        || (defines && ["name", "left", "pattern"].contains(&role))
}

fn is_function(node: Node) -> bool {
    let signs = ["function", "method", "constructor", "lambda", "func_literal", "closure"];
    signs.iter().any(|sign| node.kind().contains(sign)) && node.child_by_field_name("body").is_some()
}
