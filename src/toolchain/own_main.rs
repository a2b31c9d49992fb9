//! Renames an author's `main`, where the jury's code is the start and the linker would take only one.

use super::plan::{BuildPlan, Supplier};
use super::recipe::Recipe;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

static COMMENT_OR_LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])+'"#).expect("a valid pattern")
});

/// The name of an entry point before its parameters. The first group is there if it returns nothing.
static ENTRY_POINT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\b(?:void|func)\s+)?\b([mM]ain)\s*\(").expect("a valid pattern"));

/// Lines keep their numbers, so the compiler's messages still fit the author's file.
pub fn rename(recipe: &mut Recipe, plan: &BuildPlan) {
    let own = plan.code_files().filter(|file| file.supplier == Supplier::Author);
    for (number, file) in own.enumerate() {
        let entry_point = match file.name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "c" | "cpp" | "cc" | "cxx" | "c++" | "h" | "hpp" | "go" => "main",
            "cs" => "Main",
            _ => continue,
        };
        recipe.add_file(&file.name, renamed(&file.content, entry_point, &format!("_unused{number}")));
    }
}

/// The source with `suffix` after each `entry_point`.
fn renamed(source: &[u8], entry_point: &str, suffix: &str) -> Vec<u8> {
    let code = code_alone(source);
    let mut insertions = Vec::new();
    for found in ENTRY_POINT.captures_iter(&code) {
        let name = found.get(2).expect("the group always matches");
        if name.as_str() != entry_point {
            continue;
        }
        insertions.push((name.end(), suffix.to_owned()));
        let kind = found.get(1).map_or("int", |kind| kind.as_str().trim());
        if entry_point != "main" || kind == "func" {
            continue;
        }
        let Some(end) = end_of_body(&code, name.end()) else { continue };
        // In C, only `main` may end without a `return`, and go without a prototype under -Wmissing-prototypes.
        if kind == "int" {
            insertions.push((end, "return 0;".to_owned()));
        }
        if is_global(&code[..name.start()]) {
            insertions.push((name.start(), format!("main{suffix}({}); {kind} ", parameters(&code, name.end()))));
        }
    }
    insertions.sort();
    let mut changed = source.to_vec();
    for (at, text) in insertions.into_iter().rev() {
        changed.splice(at..at, text.bytes());
    }
    changed
}

/// The source with spaces in place of its comments and literals. Every byte keeps its place, in any encoding.
fn code_alone(source: &[u8]) -> String {
    let ascii: String = source.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '_' }).collect();
    COMMENT_OR_LITERAL.replace_all(&ascii, |found: &Captures| " ".repeat(found[0].len())).into_owned()
}

/// Whether what follows this code lies in no class or function.
fn is_global(before: &str) -> bool {
    before.matches('{').count() == before.matches('}').count() && !before.trim_end().ends_with("::")
}

/// The parameters after `name_end` on one line, as a prototype has them.
fn parameters(code: &str, name_end: usize) -> String {
    let list = &code[name_end..closing(code, name_end, b'(', b')').unwrap_or(name_end)];
    let words: Vec<&str> = list.trim_start().trim_start_matches('(').split_whitespace().collect();
    if words.is_empty() { "void".to_owned() } else { words.join(" ") }
}

/// Where the closing brace is, if the parameters after `name_end` are followed by a body.
fn end_of_body(code: &str, name_end: usize) -> Option<usize> {
    let after_parameters = closing(code, name_end, b'(', b')')? + 1;
    if !code[after_parameters..].trim_start().starts_with('{') {
        return None;
    }
    closing(code, after_parameters, b'{', b'}')
}

/// The place of the bracket that closes the first one from `start` on.
fn closing(code: &str, start: usize, open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    for (at, byte) in code.bytes().enumerate().skip(start) {
        depth += i32::from(byte == open) - i32::from(byte == close);
        if byte == close && depth == 0 {
            return Some(at);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::renamed;

    #[test]
    fn only_the_entry_point_changes_whatever_lies_around_it() {
        let mut random = fastrand::Rng::with_seed(13);
        let others: [&[u8]; 8] = [
            b"/* main() { */",
            b"// int main() {\n",
            b"char *s = \"main() }\";",
            b"char c = '}';",
            b"int domain(int a) { return a; }",
            b"/* \xe9\xff */",
            b"int Main(void) { }",
            b"\n",
        ];
        for _ in 0..300 {
            let [before, inside, after] =
                [(); 3].map(|()| (0..3).filter_map(|_| random.choice(others)).collect::<Vec<_>>().concat());
            let source = [&before, &b"int main (void) {"[..], &inside, b"}", &after].concat();
            let wanted =
                [&before, &b"int main_0(void); int main_0 (void) {"[..], &inside, b"return 0;}", &after].concat();
            assert_eq!(renamed(&source, "main", "_0"), wanted);
        }
    }
}
