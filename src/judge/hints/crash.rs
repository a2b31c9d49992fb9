//! Why a program ended badly.

use super::Hint;
use crate::model::{End, HintKind, code, text};

/// An exception's name is told of a secret case only if it is one of these: any other could spell out the input.
const KNOWN_EXCEPTIONS: &str = "ArithmeticException ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException \
    IndexOutOfBoundsException IndexOutOfRangeException NullPointerException NullReferenceException \
    NumberFormatException FormatException InputMismatchException NoSuchElementException FileNotFoundException \
    DivideByZeroException OverflowException StackOverflowError ZeroDivisionError IndexError KeyError ValueError \
    TypeError NameError AttributeError EOFError RecursionError ModuleNotFoundError FileNotFoundError AssertionError \
    ReferenceError RangeError out_of_range invalid_argument length_error";

/// The same for the panics of Go and Rust, which have no names.
const KNOWN_PANICS: [&str; 4] =
    ["index out of range", "index out of bounds", "divide by zero", "nil pointer dereference"];

/// What the standard ways to read say at the end of the input.
const END_OF_INPUT: [&str; 3] = ["EOFError: EOF when reading a line", "java.util.Scanner.throwFor", "No line found"];

/// What is known of a run that ended badly.
pub struct Crash<'a> {
    pub end: End,
    pub stderr: &'a str,
    pub is_output_right: bool,
    /// The name of the program's language.
    pub language: &'a str,
}

impl Crash<'_> {
    fn is_in_c(&self) -> bool {
        ["c", "cpp"].contains(&self.language)
    }

    fn has_read_past_end(&self) -> bool {
        END_OF_INPUT.iter().any(|sign| self.stderr.contains(sign)) && !self.stderr.contains("InputMismatchException")
    }
}

pub fn for_crash(crash: &Crash) -> Vec<Hint> {
    let mut hints = Vec::new();
    if crash.is_output_right {
        hints.push(for_right_output(crash));
    } else if crash.has_read_past_end() {
        hints.push(Hint::new(HintKind::EndOfInput, "the program read past the end of the input"));
    }
    if let Some(line) = exception(crash.stderr) {
        hints.push(for_exception(line));
    } else if let Some(cause) = signal_in_words(crash) {
        hints.push(Hint::new(HintKind::Signal, cause));
    }
    if ["Operation not permitted", "PermissionError", "EPERM"].iter().any(|sign| crash.stderr.contains(sign)) {
        let hint = "the program tried something that is not allowed here, such as using the network or starting another program";
        hints.push(Hint::new(HintKind::RefusedBySandbox, hint));
    }
    hints
}

fn for_right_output(crash: &Crash) -> Hint {
    let then = match crash.end {
        _ if crash.has_read_past_end() => {
            "the program then read past the end of the input; nobody presses Enter for it, so remove the last read"
        }
        End::Exited(_) if exception(crash.stderr).is_some() => "the program failed after writing it",
        End::Exited(_) if crash.is_in_c() => "the exit status was not 0; end `main` with `return 0`",
        End::Exited(_) => "the exit status was not 0",
        End::Stopped(_) | End::Cancelled => "the program did not end after writing it; nobody presses a key for it",
        End::Signalled(_) => "the program crashed after writing it",
    };
    Hint::new(HintKind::FailureAfterOutput, format!("the output was right, but {then}"))
}

pub fn for_exception(line: &str) -> Hint {
    let name = code::words(line).find(|word| KNOWN_EXCEPTIONS.split_whitespace().any(|known| known == *word));
    let general = match (name, KNOWN_PANICS.iter().find(|known| line.contains(*known))) {
        (None, Some(panic)) => format!("the program ended with an uncaught error: {panic}"),
        _ => format!("the program ended with an uncaught {}", name.unwrap_or("error")),
    };
    Hint::new(HintKind::Exception, general).quoting(text::excerpt(line.as_bytes(), 200))
}

/// A signal shows only how a program ended. The cause is left to the sanitizers.
fn signal_in_words(crash: &Crash) -> Option<&'static str> {
    let End::Signalled(signal) = crash.end else { return None };
    Some(match signal {
        libc::SIGSEGV | libc::SIGBUS if crash.is_in_c() => {
            "a segmentation fault: the program used memory that is not its own"
        }
        libc::SIGSEGV | libc::SIGBUS => "the program crashed with a segmentation fault",
        libc::SIGFPE => "an arithmetic fault: the program divided an integer by zero, or took a remainder by zero",
        libc::SIGABRT if crash.is_in_c() => "the program aborted, as after a failed assertion or damage to its heap",
        libc::SIGABRT => "the program aborted",
        libc::SIGILL | libc::SIGTRAP if crash.is_in_c() => {
            "an illegal instruction, as after a division by zero or a function that returns no value"
        }
        _ => return None,
    })
}

/// The line of a runtime's report that says what went wrong.
fn exception(stderr: &str) -> Option<&str> {
    let lines: Vec<&str> = stderr.lines().map(str::trim).collect();
    if stderr.contains("Traceback (most recent call last)") {
        return lines.last().copied();
    }
    let starts = ["Exception in thread", "terminate called", "panic: ", "Runtime error "];
    let found = lines
        .iter()
        .find(|line| starts.iter().any(|start| line.starts_with(start)))
        .or_else(|| line_after(&lines, "panicked at"))
        .or_else(|| line_after(&lines, "An unhandled exception occurred"))
        .or_else(|| lines.iter().find(|line| line.contains("Assertion") && line.contains("failed")))
        .or_else(|| lines.iter().find(|line| starts_with_exception_name(line)));
    found.copied()
}

fn line_after<'a, 'b>(lines: &'a [&'b str], words: &str) -> Option<&'a &'b str> {
    lines.iter().skip_while(|line| !line.contains(words)).nth(1)
}

fn starts_with_exception_name(line: &str) -> bool {
    let name = line.split([':', ' ']).next().unwrap_or_default();
    name.ends_with("Error") || name.ends_with("Exception")
}
