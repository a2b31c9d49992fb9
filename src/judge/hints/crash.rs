//! Why a program ended badly.

use super::Hint;
use crate::model::{End, Resource, text};

/// An exception's name is told of a secret case only if it is one of these: any other could spell out the input.
const KNOWN_EXCEPTIONS: &str = "ArithmeticException ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException \
    IndexOutOfBoundsException IndexOutOfRangeException NullPointerException NullReferenceException \
    NumberFormatException FormatException InputMismatchException NoSuchElementException FileNotFoundException \
    DivideByZeroException OverflowException StackOverflowError ZeroDivisionError IndexError KeyError ValueError \
    TypeError NameError AttributeError EOFError RecursionError ModuleNotFoundError FileNotFoundError AssertionError \
    ReferenceError RangeError out_of_range invalid_argument length_error";

pub fn for_crash(end: End, stderr: &str, output_is_right: bool) -> Vec<Hint> {
    let mut hints = Vec::new();
    if output_is_right {
        hints.push(Hint::new(match end {
            End::Exited(_) => "the output was right, but the exit status was not 0; end with `return 0`",
            End::Stopped(_) | End::Cancelled => "the output was right, but the program did not end after writing it",
            End::Signalled(_) => "the output was right, but the program crashed after writing it",
        }));
    }
    if let Some(line) = exception(stderr) {
        hints.push(for_exception(line));
    } else if let Some(cause) = cause(end) {
        hints.push(Hint::new(cause));
    }
    if ["Operation not permitted", "PermissionError", "EPERM"].iter().any(|sign| stderr.contains(sign)) {
        hints.push(Hint::new(
            "the sandbox refused something: programs get no network, no anonymous shared memory, and no processes unless \
             `processes = true`",
        ));
    }
    hints
}

pub fn for_exception(line: &str) -> Hint {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    let name = words.find(|word| KNOWN_EXCEPTIONS.split_whitespace().any(|known| known == *word));
    let general = format!("the program ended with an uncaught {}", name.unwrap_or("error"));
    Hint::new(general).quoting(text::excerpt(line.as_bytes(), 200))
}

fn cause(end: End) -> Option<&'static str> {
    Some(match end {
        End::Signalled(libc::SIGSEGV | libc::SIGBUS) => {
            "a segmentation fault: the program used memory that is not its own, as with an index out of range or a \
             null pointer"
        }
        End::Signalled(libc::SIGFPE) => {
            "an arithmetic fault: the program divided an integer by zero, or took a remainder by zero"
        }
        End::Signalled(libc::SIGABRT) => "the program aborted, as after a failed assertion or damage to its heap",
        End::Signalled(libc::SIGILL | libc::SIGTRAP) => {
            "an illegal instruction, as after a division by zero or a function that returns no value"
        }
        End::Stopped(Resource::Wall) => "the program slept or waited rather than computed; nobody presses a key for it",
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
