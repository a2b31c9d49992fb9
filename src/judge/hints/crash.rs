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
    let exception = exception(stderr);
    let mut hints = Vec::new();
    if output_is_right {
        hints.push(Hint::new(match end {
            End::Exited(_) => "the output was right, but the exit status was not 0; end with `return 0`",
            End::Stopped(_) | End::Cancelled => "the output was right, but the program did not end after writing it",
            End::Signalled(_) => "the output was right, but the program crashed after writing it",
        }));
    }
    hints.extend(exception.map(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let general = match words.find(|word| KNOWN_EXCEPTIONS.split_whitespace().any(|known| known == *word)) {
            Some(name) => format!("the program ended with an uncaught {name}"),
            None => "the program ended with an uncaught error".to_owned(),
        };
        Hint::new(general).quoting(text::excerpt(line.as_bytes(), 200))
    }));
    hints.extend(cause(end).filter(|_| exception.is_none()).map(Hint::new));
    if ["Operation not permitted", "PermissionError", "EPERM"].iter().any(|sign| stderr.contains(sign)) {
        hints.push(Hint::new(
            "the sandbox refused something: programs get no network, no anonymous shared memory, and no processes unless \
             `processes = true`",
        ));
    }
    hints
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
    let after =
        |start: &str| lines.iter().position(|line| line.contains(start)).and_then(|at| lines.get(at + 1)).copied();
    let with = |starts: &[&str]| lines.iter().find(|line| starts.iter().any(|start| line.starts_with(start))).copied();
    let is_named = |line: &&&str| {
        let name = line.split([':', ' ']).next().unwrap_or_default();
        name.ends_with("Error") || name.ends_with("Exception")
    };
    let python = lines.last().filter(|_| stderr.contains("Traceback (most recent call last)")).copied();
    python
        .or_else(|| with(&["Exception in thread", "terminate called", "panic: ", "Runtime error "]))
        .or_else(|| after("panicked at"))
        .or_else(|| after("An unhandled exception occurred"))
        .or_else(|| lines.iter().find(|line| line.contains("Assertion") && line.contains("failed")).copied())
        .or_else(|| lines.iter().find(is_named).copied())
}
