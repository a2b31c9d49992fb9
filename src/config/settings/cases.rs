//! How the files of cases are named.

use serde::Deserialize;

/// How inputs and answers are named. Each `*` of `answer` stands for what the same `*` of `input` matched.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "CaseFilesTable"))]
#[serde(try_from = "CaseFilesTable")]
pub struct CaseFiles {
    pub input: String,
    pub answer: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct CaseFilesTable {
    input: String,
    answer: String,
}

impl TryFrom<CaseFilesTable> for CaseFiles {
    type Error = &'static str;

    fn try_from(CaseFilesTable { input, answer }: CaseFilesTable) -> Result<Self, Self::Error> {
        if !input.contains('*') || input.matches('*').count() != answer.matches('*').count() {
            Err("`input` and `answer` need the same number of `*`, and at least one")
        } else if input.eq_ignore_ascii_case(&answer) {
            Err("`input` and `answer` have to differ")
        } else if leaves_the_folder(&input) || leaves_the_folder(&answer) {
            Err("`input` and `answer` are paths within the problem's folder, without `.` or `..`")
        } else {
            Ok(Self { input, answer })
        }
    }
}

fn leaves_the_folder(pattern: &str) -> bool {
    pattern.split('/').any(|part| ["", ".", ".."].contains(&part))
}
