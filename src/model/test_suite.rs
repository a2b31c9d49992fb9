//! A teacher's unit tests, and what a run of them reports.

use super::{NamedFile, Points, Program, code};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::time::Duration;

/// How the message about a test that was skipped while it ran starts.
pub const SKIPPED_TEST: &str = "the test was skipped, and so did not pass";

/// The message about a test whose file was left out of a build. The compiler's messages go with it.
pub const UNCOMPILED_TEST: &str = "the test does not compile with this program";

/// The test code that joins every program, and how it is run.
#[derive(Clone, Debug)]
pub struct TestSuite {
    pub framework: Framework,
    /// The language whose toolchain runs the tests.
    pub language: String,
    /// The extensions of the sources that students hand in.
    pub extensions: Vec<String>,
    /// The teacher's files, by their names beside the student's.
    pub files: Vec<NamedFile>,
    /// Changed copies of some of them, which are built in their place.
    pub rewritten_files: Vec<NamedFile>,
    /// The names of those that hold tests.
    pub test_files: Vec<String>,
    /// The names of those whose lines students must not see.
    pub secret_files: Vec<String>,
    /// The files of the problem's `lib/`.
    pub libraries: Vec<NamedFile>,
    /// What the tests look for in a student's work.
    pub expected_files: Vec<ExpectedFile>,
    /// The folders in which the tests look for it by a path. Each gets a copy of it.
    pub expected_folders: Vec<String>,
    pub starter_files: Vec<NamedFile>,
    /// The problem's other files that join no build.
    pub files_beside_tests: Vec<NamedFile>,
    /// The installed modules and the helpers that the tests import. No file of a student's may take their place.
    pub reserved_modules: Vec<String>,
    pub runs_disabled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Framework {
    /// pytest or unittest, file by file.
    Python,
    /// JUnit 4 or 5, file by file.
    JUnit,
    Command(TestCommand),
}

/// How to run the tests of any other framework.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCommand {
    /// The shell command that builds the tests with a program.
    pub build: Option<String>,
    /// The shell command that runs them.
    pub run: String,
    /// The file or folder that it writes its report to. `None` is standard output.
    pub report: Option<String>,
    /// Whether the command can run one test alone.
    pub selects: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpectedFile {
    pub name: String,
    /// Whether the reference or the starter has it. If not, it may as well be a library that is not installed.
    pub is_certain: bool,
}

/// What is known of a suite before any student's work is seen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestList {
    pub tests: Vec<ListedTest>,
    /// The files in which tests were found, even if none of those is graded.
    pub files: BTreeSet<String>,
    /// The modules that the tests import from a student's work.
    pub student_modules: Vec<String>,
    /// The other modules that they import.
    pub libraries: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ListedTest {
    /// The file that defines it, if that is known.
    pub file: Option<String>,
    /// The classes or suites around it, and then its own name.
    pub path: Vec<String>,
    /// The arguments that run it alone.
    pub selector: Vec<String>,
    pub weight: Option<Points>,
    pub is_secret: bool,
    /// Whether the teacher marked it as not to be run.
    pub is_disabled: bool,
}

impl TestSuite {
    /// One with no files but for the names of those that hold tests.
    pub fn new(framework: Framework, language: String, extensions: Vec<String>, test_files: Vec<String>) -> Self {
        Self {
            framework,
            language,
            extensions,
            files: Vec::new(),
            rewritten_files: Vec::new(),
            test_files,
            secret_files: Vec::new(),
            libraries: Vec::new(),
            expected_files: Vec::new(),
            expected_folders: Vec::new(),
            starter_files: Vec::new(),
            files_beside_tests: Vec::new(),
            reserved_modules: Vec::new(),
            runs_disabled: false,
        }
    }

    /// All that decides how it runs, apart from its files.
    pub fn settings_text(&self) -> String {
        let framework = match &self.framework {
            Framework::Python => "python".to_owned(),
            Framework::JUnit => "junit".to_owned(),
            Framework::Command(TestCommand { build, run, report, selects }) => {
                format!("command {build:?} {run:?} {report:?} {selects}")
            }
        };
        let expected: Vec<_> = self.expected_files.iter().map(|file| (&file.name, file.is_certain)).collect();
        format!("{framework} {:?} {expected:?} {:?} {}", self.test_files, self.expected_folders, self.runs_disabled)
    }

    /// What students may have started from.
    pub fn template_files(&self) -> impl Iterator<Item = &NamedFile> {
        self.starter_files.iter().chain(&self.files_beside_tests)
    }

    pub fn files_to_build(&self) -> impl Iterator<Item = &NamedFile> {
        self.files.iter().map(|file| self.rewritten_files.iter().find(|copy| copy.name == file.name).unwrap_or(file))
    }

    /// What is built where no student's work is wanted.
    pub fn empty_program(&self) -> Program {
        Program { language: self.language.clone(), ..Program::default() }
    }

    /// How long the framework may take to start, which is not the program's time.
    pub fn start_up_time(&self) -> Duration {
        Duration::from_secs(if self.framework == Framework::JUnit { 2 } else { 1 })
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    pub fn is_source(&self, file: &NamedFile) -> bool {
        self.extensions.iter().any(|extension| file.extension().eq_ignore_ascii_case(extension))
    }
}

impl TestCommand {
    /// Whether the command spells out the path of its report.
    pub fn names_report(&self) -> bool {
        self.report.as_ref().is_some_and(|path| code::has_word(&self.run, path))
    }
}

impl ExpectedFile {
    pub fn of_python_module(module: &str, is_certain: bool) -> Self {
        Self { name: format!("{}.py", module.replace('.', "/")), is_certain }
    }

    pub fn python_module(&self) -> Option<String> {
        Some(self.name.strip_suffix(".py")?.replace('/', "."))
    }
}
