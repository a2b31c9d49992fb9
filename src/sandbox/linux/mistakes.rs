//! Recognises a runtime's report of a mistake in the program, which no shortage brings about.

use crate::model::End;
use regex_lite::Regex;
use std::sync::LazyLock;

static MISTAKE: LazyLock<Regex> = LazyLock::new(|| {
    let reports = [
        // Python and JavaScript
        r"(ZeroDivision|Index|Key|Name|UnboundLocal|Type|Value|Attribute|Syntax|Indentation|Tab|Reference)Error: ",
        r#"Exception in thread "main" java\.\w+\.(Arithmetic|\w*IndexOutOfBounds|NumberFormat|InputMismatch)Exception"#,
        r"(Unhandled exception\. )?System\.(DivideByZero|IndexOutOfRange|Format)Exception",
        r"panic: runtime error: (index out of range|integer divide by zero)",
        // Rust
        r"index out of bounds: |attempt to divide by zero",
        r"terminate called after throwing an instance of 'std::out_of_range'",
    ];
    Regex::new(&format!("(?m)^({})", reports.join("|"))).expect("a valid pattern")
});

/// Signs, in lower case, that something else may have gone wrong first. The last marks a text that was cut.
const OTHER_CAUSES: [&str; 13] = [
    "too many open files",
    "file too large",
    "limit exceeded",
    "errno",
    "os error",
    "ioexception",
    "killed",
    "during handling",
    "direct cause",
    "caused by",
    "multiprocessing",
    "subprocess",
    "…",
];

/// Whether standard error names such a mistake as the cause of this end, and hints at no other.
pub fn is_named(end: End, said: &str) -> bool {
    let lower = said.to_lowercase();
    matches!(end, End::Exited(1 | 2 | 101) | End::Signalled(libc::SIGABRT))
        && MISTAKE.is_match(said)
        && !OTHER_CAUSES.iter().any(|sign| lower.contains(sign))
}
