//! The kinds of cause that a hint can name.

use serde::{Deserialize, Serialize};

/// What submissions with like hints have in common. Reports group by it, and never by a hint's wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum HintKind {
    Prompt,
    ExtraText,
    Spacing,
    LetterCase,
    DecimalComma,
    Rounding,
    NumberFormat,
    InvisibleCharacter,
    NoOutput,
    WrongPlace,
    Overflow,
    FailureAfterOutput,
    EndOfInput,
    Exception,
    Signal,
    MemoryError,
    UndefinedBehaviour,
    TimeLimit,
    Waiting,
    MemoryLimit,
    OutputLimit,
    RefusedBySandbox,
    WrongResult,
    AbsentFunction,
    TopLevelCode,
    TypedInputInAnswer,
    UnevenAnswerFile,
    NoFinalNewline,
    /// Also any kind that a later release adds.
    #[serde(other)]
    Other,
}

impl HintKind {
    /// What such submissions do: the verb for one and for several, and the rest.
    fn phrase(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Prompt => ("prints", "print", "a prompt"),
            Self::ExtraText => ("prints", "print", "too much around the right answer"),
            Self::Spacing => ("differs", "differ", "only in spacing"),
            Self::LetterCase => ("differs", "differ", "only in letter case"),
            Self::DecimalComma => ("prints", "print", "a decimal comma"),
            Self::Rounding => ("differs", "differ", "only in rounding"),
            Self::NumberFormat => ("writes", "write", "whole numbers in another way"),
            Self::InvisibleCharacter => ("prints", "print", "an invisible character"),
            Self::NoOutput => ("prints", "print", "nothing"),
            Self::WrongPlace => ("reads or writes", "read or write", "in the wrong place"),
            Self::Overflow => ("overflows", "overflow", "an integer"),
            Self::FailureAfterOutput => ("fails", "fail", "after the right output"),
            Self::EndOfInput => ("reads", "read", "past the end of the input"),
            Self::Exception => ("ends", "end", "with an uncaught exception"),
            Self::Signal => ("crashes", "crash", "for an unknown reason"),
            Self::MemoryError => ("misuses", "misuse", "memory"),
            Self::UndefinedBehaviour => ("does", "do", "what the language leaves undefined"),
            Self::TimeLimit => ("runs", "run", "out of time"),
            Self::Waiting => ("waits", "wait", "until the time is up"),
            Self::MemoryLimit => ("runs", "run", "out of memory"),
            Self::OutputLimit => ("writes", "write", "too much"),
            Self::RefusedBySandbox => ("tries", "try", "what the sandbox refuses"),
            Self::WrongResult => ("returns", "return", "the wrong kind of result"),
            Self::AbsentFunction => ("lacks", "lack", "a function that the tests call"),
            Self::TopLevelCode => ("fails", "fail", "before any function is called"),
            Self::TypedInputInAnswer => ("fails", "fail", "only because the answers hold the typed input"),
            Self::UnevenAnswerFile => ("lacks", "lack", "only the CRs or the byte order mark of an answer file"),
            Self::NoFinalNewline => ("needs", "need", "the tests to end in a newline"),
            Self::Other => ("has", "have", "another hint"),
        }
    }

    /// As in `11 submissions print a prompt`.
    pub fn counted(self, submissions: usize) -> String {
        let (singular, plural, rest) = self.phrase();
        let verb = if submissions == 1 { singular } else { plural };
        format!("{} {verb} {rest}", super::text::count(submissions, "submission"))
    }

    /// What the teacher can do, where no setting is known to change a score.
    pub fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Prompt => "`extract` can pick the answer out of an output",
            Self::ExtraText => "a higher `max_extra_words`, or `extract`, would forgive that",
            Self::Rounding => "`float_tolerance` would forgive that",
            Self::RefusedBySandbox => "if they are to start other processes, set `processes = true`",
            Self::TypedInputInAnswer => {
                "the answers were copied from a terminal, which shows what is typed; take that out of them, or have \
                 `juror regen` write them from a reference"
            }
            Self::UnevenAnswerFile => "that file is not plainly text, so it is used as it is stored",
            _ => return None,
        })
    }

    /// Whether the cause lies in the tests, so that contestants can do nothing about it.
    pub fn is_flaw_of_tests(self) -> bool {
        matches!(self, Self::TypedInputInAnswer | Self::UnevenAnswerFile)
    }

    /// Whether its hint says that the output is all but right.
    pub fn is_near_miss(self) -> bool {
        use HintKind::*;
        matches!(
            self,
            Prompt | ExtraText | Spacing | LetterCase | DecimalComma | Rounding | NumberFormat | FailureAfterOutput
        )
    }

    /// Whether the program found the right answer, or never got to look for it.
    pub fn explains_wrong_answer(self) -> bool {
        use HintKind::*;
        self.is_flaw_of_tests()
            || matches!(self, Prompt | ExtraText | Spacing | LetterCase | DecimalComma | NumberFormat | WrongPlace)
    }
}
