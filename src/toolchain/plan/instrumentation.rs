//! The ways to build a program that is inspected rather than judged.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instrumentation {
    /// With the compiler's usual warnings switched on.
    Warnings,
    /// With checks for memory errors and undefined behaviour.
    Sanitizers,
    /// Unoptimised and with line numbers, to run under Valgrind.
    LineNumbers,
}

impl Instrumentation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warnings => "warnings",
            Self::Sanitizers => "sanitizers",
            Self::LineNumbers => "line numbers",
        }
    }
}
