//! What the driver of a call wrote into its report.
//!
//! The report has a line for each step: a word, a space and maybe a text. The program shares the driver's process and
//! can write there too. That gains it nothing, since it could as well return any value.

/// How far the run got.
#[derive(Debug, Default, PartialEq)]
pub enum Progress {
    /// The driver did not start.
    #[default]
    None,
    /// The input is not valid in the program's language, for this reason.
    BadInput(String),
    /// The input fails in this way without the program too.
    FailingInput(String),
    InPrelude,
    Loading,
    Calling,
    /// The input uses this name, which nothing defines.
    Absent(String),
    /// The call gave a promise that nothing could settle any more.
    Unsettled,
    /// The call gave something that has no notation, and this says what.
    NotPlain(String),
    /// The call gave this literal.
    Value(String),
}

#[derive(Debug, Default, PartialEq)]
pub struct Report {
    pub progress: Progress,
    /// Whether a statement at the top level of the program failed.
    pub has_load_error: bool,
}

impl Report {
    /// A line without its end was cut off by a limit, and does not count.
    pub fn parse(text: &str) -> Self {
        let mut report = Self::default();
        for line in text.split_inclusive('\n') {
            let Some((word, rest)) = line.strip_suffix('\n').and_then(|line| line.split_once(' ')) else { continue };
            match word {
                "bad-input" => report.progress = Progress::BadInput(rest.to_owned()),
                "failing-input" => report.progress = Progress::FailingInput(rest.to_owned()),
                "prelude" => report.progress = Progress::InPrelude,
                "loading" => report.progress = Progress::Loading,
                "load-error" => report.has_load_error = true,
                "calling" => report.progress = Progress::Calling,
                "absent" => report.progress = Progress::Absent(rest.to_owned()),
                "unsettled" => report.progress = Progress::Unsettled,
                "not-plain" => report.progress = Progress::NotPlain(rest.to_owned()),
                "value" => report.progress = Progress::Value(rest.to_owned()),
                _ => {}
            }
        }
        report
    }
}
