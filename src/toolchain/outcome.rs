//! What a run leaves, whether it was warm or cold.

use crate::model::Facts;
use std::fs::File;

pub struct Outcome {
    pub facts: Facts,
    pub stdout: File,
    pub stderr: File,
    pub files: Vec<(String, File)>,
}
