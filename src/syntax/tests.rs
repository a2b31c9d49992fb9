//! What each grammar finds. The patterns here match nothing, so an answer can only come from the parser.

use super::{ImportPattern, Outline, Pattern, Rules, go, grammar_named, leading_includes, parse, python};

fn rules(language: &str, main: &str) -> Rules {
    Rules {
        grammar: grammar_named(language),
        main: Pattern::try_from(main.to_owned()).ok(),
        imports: ImportPattern::try_from("no {name}".to_owned()).ok(),
        comments: None,
    }
}

fn is_parsed(language: &str, source: &str) -> bool {
    parse::findings(grammar_named(language).unwrap(), source).is_some()
}

#[test]
fn entry_points_are_told_from_their_mentions() {
    let sources = [
        ("c", "int32_t main(void) {}", true),
        ("c", "#ifdef TEST\nint main() {}\n#endif", true),
        ("c", "#define START int main()", true),
        ("c", "void menu(void) { puts(\"main()\"); main(); } // main()", false),
        ("cpp", "signed main() {}", true),
        ("cpp", "auto main() -> int {}", true),
        ("cpp", "struct Game { void main(); };\nvoid Game::main() {}", false),
        ("rust", "pub fn main() {}", true),
        ("rust", "wrap! { fn main() {} }", true),
        ("rust", "const S: &str = \"fn main() {}\";", false),
        ("java", "class A { public static void main(String[] x) {} }", true),
        ("java", "void main() {}", true),
        ("java", "class A { int main() { return 0; } }", false),
        ("csharp", "class A { static async Task Main() {} }", true),
        ("csharp", "using System;\nConsole.WriteLine(3);", true),
        ("csharp", "class A { void F() {\nvar x = 1;\nConsole.Write(x); } }", false),
        ("go", "package main\nfunc main() {}", true),
        ("go", "package main\nfunc (a A) main() {}", false),
    ];
    for (language, source, expected) in sources {
        assert!(is_parsed(language, source), "{source}");
        assert_eq!(Outline::new(&rules(language, "nothing"), source).has_main(), expected, "{source}");
    }
}

#[test]
fn main_needs_no_return_type() {
    for source in ["main() {}", "main(a) {}", "main(void) { return 0; }", "main(n, v) int n; char **v; {}"] {
        for language in ["c", "cpp"] {
            assert!(Outline::new(&rules(language, r"main\("), source).has_main(), "{language}: {source}");
        }
    }
}

#[test]
fn imports_are_told_from_their_mentions() {
    let sources = [
        ("rust", "pub mod yes; mod no {}"),
        ("rust", "cfg_if! { if #[cfg(unix)] { mod yes; } } // mod no;"),
        ("java", "class A { yes field; /* no */ }"),
        ("java", "class A { Object a = Class.forName(\"hw.yes\"); } // no"),
        ("csharp", "class A { yes field; } // no"),
        ("python", "from hw import (\n    yes as no,\n)"),
        ("python", "'''\nimport no\n'''\nif True: import os, hw.yes"),
        ("pascal", "program no; uses Crt, YES; begin end."),
        ("javascript", "import a from '../yes/index.js'; require('no');"),
        ("javascript", "require(\"./lib/yes\"); // require('./no')"),
        ("shell", ". \"$(dirname \"$0\")/yes.sh\" # no.sh"),
    ];
    for (language, source) in sources {
        let rules = rules(language, "nothing");
        let outline = Outline::new(&rules, source);
        assert!(outline.imports("yes") && !outline.imports("no"), "{source}");
    }
}

#[test]
fn paths_are_found_with_and_without_syntax_errors() {
    for error in ["", "\n) ? ("] {
        let source = format!("from ..a.b import c\nimport hw.calc{error}");
        assert_eq!(python::levels_up(&source), 2);
        assert!(python::imports_package(&source, "hw", true) && !python::imports_package(&source, "h", false));
        let source = format!("package main\nimport (\"fmt\"; u \"hw/util\")\nfunc main() {{ f(\"x\") }}{error}");
        assert_eq!(go::imported_paths(&source), ["fmt", "hw/util"]);

        let source =
            format!("#include <a.h>\n#if 0\n # include \"b\\c.h\"\n#endif\nenum E {{\n#include \"d\"\n}};{error}");
        let rules = rules("c", "nothing");
        let outline = Outline::new(&rules, source);
        assert_eq!(outline.angled_includes(), ["a.h"]);
        assert_eq!(outline.quoted_includes(), ["b\\c.h", "d"]);
    }
}

#[test]
fn only_comments_may_lie_among_the_leading_includes() {
    assert_eq!(
        leading_includes(b"// a\r\n/* b */ #include <map> // c\r\n\n#include<set>\nint x;\n#include <list>\n"),
        ["map", "set"]
    );
    for before in [
        "#define int long\n",
        "// a \\\n",
        "// a ??/\n",
        "// a\r#define int long\n",
        "#include <set> ",
        "#include \"a.h\"\n",
    ] {
        assert!(leading_includes(format!("{before}#include <map>\n").as_bytes()).is_empty(), "{before}");
    }
}

#[test]
fn broken_huge_and_deep_sources_are_left_to_the_patterns() {
    let deep = format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000));
    for start in ["int f( {".to_owned(), "int x;\n".repeat(50_000), deep] {
        let source = format!("{start}\nint main() {{}}");
        assert!(!is_parsed("c", &source));
        assert!(Outline::new(&rules("c", r"main\("), source).has_main());
    }
    let indented: String = (0..600).map(|level| format!("{}if 'x':\n", " ".repeat(level))).collect();
    assert!(!is_parsed("python", &indented));
}

#[test]
fn nesting_alone_crashes_no_parser_and_is_no_program() {
    let openings = ["(", "{", "a<", "f'{", "$\"{", "`${", "$(", "cat <<A ", "/*", "R\"(", "begin ", "#if A\n"];
    for language in ["c", "cpp", "csharp", "go", "java", "javascript", "pascal", "python", "rust", "shell"] {
        for opening in openings {
            let found = parse::findings(grammar_named(language).unwrap(), &opening.repeat(2000));
            assert!(found.is_none_or(|findings| !findings.has_main), "{language}: {opening}");
        }
    }
}
