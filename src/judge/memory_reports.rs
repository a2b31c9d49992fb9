//! Reads what the sanitizers and Valgrind report, and puts it in a beginner's words.
//!
//! A program can write such a report itself, so nothing of it is quoted: every cause is one of ours.

/// One error in a run.
pub struct Report<'a> {
    pub cause: &'static str,
    pub is_memory_error: bool,
    /// Its first line, and the stack below that.
    pub lines: Vec<&'a str>,
}

const OUTSIDE_ARRAY: &str = "it reads or writes outside an array; check the index, and the array's size";
const OUTSIDE_BLOCK: &str = "it reads or writes outside the memory that it allocated; check the index, and the size";
const AFTER_FREE: &str = "it uses memory that it has freed";
const NULL_POINTER: &str = "it uses a null pointer";
const BAD_FREE: &str = "it frees memory that it has freed before, or never allocated";
const MISMATCHED_FREE: &str =
    "it frees memory in the wrong way: `malloc` needs `free`, `new` `delete`, and `new[]` `delete[]`";
const DEAD_VARIABLE: &str = "it uses a local variable through a pointer or a reference, after that variable is gone";
const NO_VALUE: &str = "it uses a variable or memory that it never gave a value";
const OVERLAP: &str = "it copies between two places that overlap";

/// What a report's first line holds, and the cause. The first that fits counts.
const MEMORY_ERRORS: &[(&str, &str)] = &[
    ("heap-buffer-overflow", OUTSIDE_BLOCK),
    ("-buffer-overflow", OUTSIDE_ARRAY),
    ("-buffer-underflow", OUTSIDE_ARRAY),
    ("out of bounds for type", OUTSIDE_ARRAY),
    ("heap-use-after-free", AFTER_FREE),
    ("stack-use-after-", DEAD_VARIABLE),
    ("attempting double-free", BAD_FREE),
    ("attempting free on address", BAD_FREE),
    ("alloc-dealloc-mismatch", MISMATCHED_FREE),
    ("-param-overlap", OVERLAP),
    ("stack-overflow", "the stack is full, from recursion that never ends or from a very large local array"),
    ("null pointer of type", NULL_POINTER),
    (
        "SEGV on unknown address",
        "it uses an address that is not its own, as with a wrong pointer or an index far out of range",
    ),
    ("Invalid free()", BAD_FREE),
    ("Mismatched free()", MISMATCHED_FREE),
    ("Invalid read of", "it reads memory that is not its own"),
    ("Invalid write of", "it writes to memory that is not its own"),
    ("uninitialised", NO_VALUE),
    ("Source and destination overlap", OVERLAP),
    (" lost in loss record", "the memory that is allocated here is never freed"),
];

const OTHER_ERRORS: &[(&str, &str)] = &[
    ("signed integer overflow", "a result is too large for its integer type; use a wider one, such as `long long`"),
    ("division by zero", "it divides by zero, or takes a remainder by zero"),
    (
        "end of a value-returning function",
        "a function that is declared to return a value ends without `return`; return one, or declare it `void`",
    ),
    ("shift exponent", "it shifts by a negative count, or by more bits than the type has"),
    ("variable length array bound", "it makes an array whose size is not positive"),
];

/// libstdc++ aborts with such a message, and the sanitizer then adds the stack.
const FAILED_INDEX_CHECKS: [&str; 3] = ["__n < this->size()", "__pos <= size()", "!this->empty()"];

/// The errors in a run's standard error, in their order.
pub fn read(stderr: &str) -> Vec<Report<'_>> {
    let mut reports: Vec<Report> = Vec::new();
    let mut is_in_report = false;
    let mut has_failed_index_check = false;
    for line in stderr.lines() {
        has_failed_index_check |= FAILED_INDEX_CHECKS.iter().any(|sign| line.contains(sign));
        if let Some((cause, is_memory_error)) = cause_in(line, has_failed_index_check) {
            reports.push(Report { cause, is_memory_error, lines: vec![line] });
            is_in_report = true;
        } else if let Some(report) = reports.last_mut().filter(|_| is_in_report) {
            if is_frame(line) {
                report.lines.push(line);
            } else {
                // Further stacks tell where the memory came from.
                is_in_report = report.lines.len() == 1 && !line.contains("runtime error: ");
            }
        }
    }
    reports
}

/// Whether Valgrind saw the program to its end.
pub fn has_valgrind_summary(stderr: &str) -> bool {
    stderr.contains("== ERROR SUMMARY: ")
}

/// Whether Valgrind took a large frame for another stack. It then reports errors that are none.
pub fn has_valgrind_lost_stack(stderr: &str) -> bool {
    stderr.contains("== Warning: client switching stacks?")
}

/// Whether Valgrind counted any error, also one of a kind that has no words here.
pub fn has_valgrind_errors(stderr: &str) -> bool {
    stderr.lines().any(|line| line.contains("== ERROR SUMMARY: ") && !line.contains("SUMMARY: 0 errors"))
}

/// The cause, and whether it is a memory error.
fn cause_in(line: &str, has_failed_index_check: bool) -> Option<(&'static str, bool)> {
    let is_of_valgrind = line.contains("== ") && !is_frame(line);
    if !line.contains("ERROR: AddressSanitizer") && !line.contains("runtime error: ") && !is_of_valgrind {
        return None;
    }
    if has_failed_index_check && line.contains("AddressSanitizer: ABRT") {
        return Some((
            "it asks a vector or a string for an item that is not there; check the index, and the size",
            true,
        ));
    }
    let find =
        |table: &[(&str, &'static str)]| table.iter().find(|(sign, _)| line.contains(sign)).map(|(_, cause)| *cause);
    find(MEMORY_ERRORS).map(|cause| (cause, true)).or_else(|| find(OTHER_ERRORS).map(|cause| (cause, false)))
}

fn is_frame(line: &str) -> bool {
    line.starts_with("    #") || line.contains("==    at 0x") || line.contains("==    by 0x")
}
