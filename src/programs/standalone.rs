//! Tells a provided program that needs nothing of a contestant's, such as a skeleton or a model, from a driver.
//!
//! It errs on the side of the driver, which is tried with an empty submission before anyone is graded.

use super::source::{Source, is_named};
use crate::config::Languages;
use crate::model::{ENTRY_STEMS, NamedFile};
use regex_lite::Regex;

/// How the sources of some languages reach outside themselves. In each pattern, the groups are names.
struct References {
    languages: &'static [&'static str],
    used: &'static str,
    defined: Option<&'static str>,
    /// Keywords, and the names in the library that simple programs use.
    standard: &'static str,
}

const REFERENCES: [References; 4] = [
    References {
        languages: &["c", "cpp"],
        used: r#"(include\s*"|\bextern\b)|include\s*<([\w/+]+\.h\w*)>|"(?:\\.|[^"\\\n])*"|(?:\.|->)\w+|(\w+)\s*\("#,
        defined: Some(r"(\w+)\s*\([^;{}()]*\)\s*\{|#\s*define\s+(\w+)"),
        standard: "if for while switch return sizeof scanf printf fscanf fprintf sscanf puts fputs gets fgets getchar \
            putchar getline fopen freopen fclose fflush exit assert atoi atol abs labs llabs fabs sqrt min max \
            sync_with_stdio setprecision stdio.h stdlib.h string.h math.h ctype.h limits.h assert.h stdbool.h stdint.h \
            bits/stdc++.h",
    },
    References {
        languages: &["java"],
        used: r#""(?:\\.|[^"\\\n])*"|\.[A-Z_]+\b|\bimport\s+java\.[\w.]+|\.[a-z]\w*|\b(import|[A-Z]\w*)|\b(\w+)\s*\.[a-z]\w*"#,
        defined: Some(
            r"\b(?:class|interface|enum|record)\s+(\w+)|\b([A-Z][A-Z\d_]*)\s*=|[\w\]>]\s+([a-z]\w*)\s*[=;,):]",
        ),
        standard: "String System Math Integer Long Double Character Scanner BufferedReader InputStreamReader \
            PrintWriter StringTokenizer StringBuilder Exception IOException Arrays BigInteger",
    },
    References {
        languages: &["python"],
        used: r"\bfrom\s+(\S+)\s+import\b|\bimport\s+([^\n;]+)|\b(exec|eval|open|__import__)\s*\(",
        defined: None,
        standard: "sys math re collections itertools functools heapq bisect string typing decimal fractions",
    },
    References {
        languages: &["javascript"],
        used: r#"\brequire\(["'](?:node:)?(\w+)["']\)|\b(require|import|eval|Function)\b"#,
        defined: None,
        standard: "fs readline",
    },
];

/// A function that is declared without a body is the contestant's, even if the library has one of that name.
const PROTOTYPE: &str = r"\b(?:int|long|char|void|float|double|unsigned|bool|\w+_t)[\s*&]+(\w+)\s*\([^;{}()]*\)\s*;";

/// Whether the file is surely a whole program. `names` are those of the problem.
pub fn is_standalone(file: &NamedFile, names: &[&str], languages: &Languages) -> bool {
    let Some(language) = languages.by_extension(file.extension()) else { return false };
    let Some(references) = REFERENCES.iter().find(|one| one.languages.contains(&language.name.as_str())) else {
        return false;
    };
    // A file that cannot be read is reported when it joins a build.
    let Ok(source) = Source::read(file, language) else { return false };
    if !is_program(&source, names) {
        return false;
    }
    let mut known: Vec<&str> = references.standard.split_whitespace().collect();
    let defined = references.defined.map(|pattern| names_in(source.code(), pattern)).unwrap_or_default();
    known.extend(&defined);
    let declared = names_in(source.code(), PROTOTYPE);
    known.retain(|name| !declared.contains(name) || defined.contains(name));
    let used = names_in(source.code(), references.used);
    used.iter().flat_map(|list| list.split(',')).all(|name| known.contains(&name.trim()))
}

/// Where any file can start, most are modules for a contestant to import.
fn is_program(source: &Source, names: &[&str]) -> bool {
    if source.language.syntax.needs_main() {
        return source.can_start();
    }
    let is_named_as_solution = is_named(source.file, names) || is_named(source.file, &["solution"]);
    is_named(source.file, &ENTRY_STEMS) || (is_named_as_solution && source.reads_input())
}

fn names_in<'a>(code: &'a str, pattern: &str) -> Vec<&'a str> {
    let pattern = Regex::new(pattern).expect("a valid pattern");
    let names = pattern.captures_iter(code).filter_map(|found| found.iter().skip(1).flatten().next());
    names.map(|name| name.as_str()).collect()
}
