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
    /// Nowhere for sure: it is a function, which may be named like the library's one that it calls.
    Unsure,
}

/// `None` if the token introduces nothing.
pub fn reach_of(at: &Visit) -> Option<Reach> {
    let (parent, outer) = at.ancestors.split_last()?;
    let is_passed_on = outer.last().is_some_and(|grandparent| introduces(*grandparent, *parent));
    if !at.node.is_named() {
        return None;
    }
    if is_label(*parent, at.node) {
        return Some(Reach::Member);
    }
    if has_as(*parent, at.node, &["attribute", "property", "field"]) {
        return is_passed_on.then_some(Reach::Member);
    }
    if !introduces(*parent, at.node) && !(parent.kind() == "expression_list" && is_passed_on) {
        return None;
    }
    if is_function(*parent) && has_as(*parent, at.node, &["name"])
        || ["function_declarator", "declProc"].contains(&parent.kind())
    {
        return Some(Reach::Unsure);
    }
    let scope = at.ancestors.iter().rfind(|node| is_function(**node) || node.kind() == "class_definition");
    Some(Reach::UpTo(scope.map_or(at.source.len(), Node::end_byte)))
}

/// Whether it names an argument in Python, or a key in JavaScript.
fn is_label(parent: Node, child: Node) -> bool {
    let is_key = child.kind() == "property_identifier" && has_as(parent, child, &["key"]);
    is_key || (parent.kind() == "keyword_argument" && has_as(parent, child, &["name"]))
}

fn introduces(parent: Node, child: Node) -> bool {
    let kind = parent.kind();
    // Pascal's are `declVar`, `declArg` and so on.
    let defines = DEFINING.iter().any(|ending| kind.ends_with(ending)) || kind.starts_with("decl");
    LISTS_OF_NAMES.contains(&kind)
        || has_as(parent, child, &["declarator", "parameter"])
        || (defines && has_as(parent, child, &["name", "left", "pattern"]))
}

fn has_as(parent: Node, child: Node, fields: &[&str]) -> bool {
    fields.iter().any(|field| parent.children_by_field_name(field, &mut parent.walk()).any(|one| one == child))
}

fn is_function(node: Node) -> bool {
    let signs = ["function", "method", "constructor", "lambda", "func_literal", "closure"];
    signs.iter().any(|sign| node.kind().contains(sign)) && node.child_by_field_name("body").is_some()
}
