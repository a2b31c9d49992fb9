//! Jury solutions, and the verdicts that they are meant to get.

use super::{Verdict, Work};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct JurySolution {
    /// Its path below `submissions/`.
    pub name: String,
    pub path: PathBuf,
    pub work: Work,
    pub expectation: Expectation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The final verdict is one of these.
    pub verdicts: Vec<Verdict>,
}

impl Expectation {
    /// What a folder below `submissions/` promises.
    pub fn of_folder(folder: &str) -> Option<Self> {
        use Verdict::*;
        let verdicts = match folder {
            "accepted" => vec![Accepted],
            "wrong_answer" => vec![WrongAnswer],
            "time_limit_exceeded" => vec![TimeLimit],
            // Judges that cap address space see a lack of memory as a crash.
            "run_time_error" => vec![RunTimeError, MemoryLimit],
            "memory_limit_exceeded" => vec![MemoryLimit],
            "output_limit_exceeded" => vec![OutputLimit],
            _ => return None,
        };
        Some(Self { verdicts })
    }

    pub fn must_pass(&self) -> bool {
        self.verdicts == [Verdict::Accepted]
    }
}
