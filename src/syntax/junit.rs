//! Finds the JUnit tests in Java sources. They cannot be compiled without a program to test, so they are only parsed.

use std::ops::Range;
use tree_sitter::{Node, Parser};

/// The annotations that make a method a test.
const TEST_MARKS: [&str; 6] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"];
const DISABLING_MARKS: [&str; 2] = ["Disabled", "Ignore"];
const CLASS_KINDS: [&str; 3] = ["class_declaration", "interface_declaration", "record_declaration"];

#[derive(Default)]
pub struct JavaFile {
    /// Empty for the unnamed package.
    pub package: String,
    pub classes: Vec<JavaClass>,
    /// The annotations that it declares, and that are marked as tests themselves.
    pub test_marks: Vec<String>,
    /// Where its `@Disabled` and `@Ignore` annotations are.
    pub disabling_marks: Vec<Range<usize>>,
}

pub struct JavaClass {
    /// The classes around it, and then its own name.
    pub path: Vec<String>,
    /// The simple names of what it extends or implements.
    pub parents: Vec<String>,
    pub is_abstract: bool,
    pub is_disabled: bool,
    pub methods: Vec<JavaMethod>,
}

#[derive(Clone)]
pub struct JavaMethod {
    pub name: String,
    /// Their simple names.
    pub annotations: Vec<String>,
    pub is_marked_as_test: bool,
    /// Whether JUnit 3 would take it for a test.
    pub is_named_as_test: bool,
    pub is_disabled: bool,
    /// The arguments of Gradescope's `@GradedTest`, without their quotes.
    pub grading: Vec<(String, String)>,
}

/// The error is the line of the first syntax error.
pub fn read(source: &str) -> Result<JavaFile, usize> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar fits the parser");
    let tree = parser.parse(source, None).expect("nothing cancels the parser");
    let root = tree.root_node();
    if root.has_error() {
        return Err(first_error(root).start_position().row + 1);
    }
    let mut reader = Reader { source, file: JavaFile::default() };
    for node in children(root) {
        if node.kind() == "package_declaration" {
            let name = children(node).into_iter().rfind(|part| part.kind().ends_with("identifier"));
            reader.file.package = name.map_or("", |name| reader.text(name)).to_owned();
        }
    }
    let mut pending: Vec<_> = children(root).into_iter().rev().map(|node| (node, Vec::new(), false)).collect();
    while let Some((node, outer_path, is_outer_disabled)) = pending.pop() {
        if node.kind() == "annotation_type_declaration" && !reader.annotations(node, &TEST_MARKS).is_empty() {
            reader.file.test_marks.push(reader.field(node, "name").to_owned());
        }
        if !CLASS_KINDS.contains(&node.kind()) {
            continue;
        }
        let Some(body) = node.child_by_field_name("body") else { continue };
        let class = reader.class(node, body, outer_path, is_outer_disabled);
        pending.extend(children(body).into_iter().rev().map(|inner| (inner, class.path.clone(), class.is_disabled)));
        reader.file.classes.push(class);
    }
    Ok(reader.file)
}

fn first_error(mut node: Node) -> Node {
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    node
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

struct Reader<'a> {
    source: &'a str,
    file: JavaFile,
}

impl<'a> Reader<'a> {
    fn class(&mut self, node: Node, body: Node, mut path: Vec<String>, is_outer_disabled: bool) -> JavaClass {
        path.push(self.field(node, "name").to_owned());
        let mut parents = Vec::new();
        for clause in children(node) {
            let types = match clause.kind() {
                "superclass" => children(clause),
                "super_interfaces" | "extends_interfaces" => children(clause).into_iter().flat_map(children).collect(),
                _ => continue,
            };
            parents.extend(types.into_iter().map(|parent| simple_name(self.text(parent)).to_owned()));
        }
        let is_disabled = self.note_disabling_marks(node) || is_outer_disabled;
        let is_abstract = node.kind() == "interface_declaration" || has_modifier(node, "abstract");
        let mut methods = Vec::new();
        for member in children(body).into_iter().filter(|member| member.kind() == "method_declaration") {
            methods.push(self.method(member));
        }
        JavaClass { path, parents, is_abstract, is_disabled, methods }
    }

    fn method(&mut self, node: Node) -> JavaMethod {
        let name = self.field(node, "name");
        let has_parameters = node.child_by_field_name("parameters").is_some_and(|list| list.named_child_count() > 0);
        let mut grading = Vec::new();
        for annotation in self.annotations(node, &["GradedTest"]) {
            for pair in annotation.child_by_field_name("arguments").map(children).unwrap_or_default() {
                grading.push((self.field(pair, "key").to_owned(), self.field(pair, "value").replace('"', "")));
            }
        }
        let annotations = modifiers(node).map(children).unwrap_or_default().into_iter();
        JavaMethod {
            name: name.to_owned(),
            annotations: annotations.map(|annotation| simple_name(self.field(annotation, "name")).to_owned()).collect(),
            is_marked_as_test: !self.annotations(node, &TEST_MARKS).is_empty(),
            is_named_as_test: name.starts_with("test") && has_modifier(node, "public") && !has_parameters,
            is_disabled: self.note_disabling_marks(node),
            grading,
        }
    }

    /// Whether the declaration has any.
    fn note_disabling_marks(&mut self, declaration: Node) -> bool {
        let marks = self.annotations(declaration, &DISABLING_MARKS);
        self.file.disabling_marks.extend(marks.iter().map(Node::byte_range));
        !marks.is_empty()
    }

    fn annotations<'t>(&self, declaration: Node<'t>, names: &[&str]) -> Vec<Node<'t>> {
        let mut annotations = modifiers(declaration).map(children).unwrap_or_default();
        annotations.retain(|annotation| names.contains(&simple_name(self.field(*annotation, "name"))));
        annotations
    }

    fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    fn text(&self, node: Node) -> &'a str {
        &self.source[node.byte_range()]
    }
}

fn modifiers(declaration: Node) -> Option<Node> {
    children(declaration).into_iter().find(|child| child.kind() == "modifiers")
}

fn has_modifier(declaration: Node, word: &str) -> bool {
    modifiers(declaration).is_some_and(|list| list.children(&mut list.walk()).any(|one| one.kind() == word))
}

/// A type's name without its package and its type arguments.
fn simple_name(name: &str) -> &str {
    name.split('<').next().unwrap_or(name).rsplit('.').next().unwrap_or(name).trim()
}
