//! The settings of a problem: one set of keys for `[defaults]`, problem.toml, `[problem.NAME]` and flags.

mod building;
mod cases;
mod generated;
mod glob;
mod groups;
mod program_name;
mod rubric;
mod solutions;
mod tools;
mod unit_tests;
mod values;

pub use cases::CaseFiles;
pub use glob::Glob;
pub use groups::{GroupByName, GroupSetting};
pub use solutions::{SolutionName, SolutionSetting};
pub use tools::{ManagerSetting, ToolList, ToolSetting};
pub use unit_tests::UnitTestsSetting;
pub use values::{
    CompareSetting, IoSetting, JuryProgramSetting, Margin, ScoringSetting, TaskSetting, Worth, solver_named,
};

use super::deadline::DeadlineSettings;
use super::parse::{Words, layered};
use crate::model::units::{Size, Time};
use crate::model::{AttemptRule, Fault, Result, Reveal};
use building::{BuildSetting, FlagsSetting};
use generated::GenerateSetting;
use program_name::ProgramName;
use rubric::Rubric;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use values::{ExtractSetting, Paths};

layered! {
    /// One layer of a problem's settings. An absent key is left to the layers below.
    pub struct Settings {
        /// Other file and folder names that mean this problem.
        names: Words,
        /// What contestants hand in.
        task: TaskSetting,
        /// CPU time for one case.
        time_limit: Time,
        /// Elapsed time for one case.
        wall_limit: Time,
        /// Memory for one case.
        memory_limit: Size,
        /// Output for one case.
        output_limit: Size,
        /// The compiler's CPU time.
        compile_time_limit: Time,
        /// The compiler's memory.
        compile_memory_limit: Size,
        /// The languages that are taken.
        languages: Words,
        /// What is added to the compiler's arguments.
        flags: FlagsSetting,
        /// A command that builds the whole upload, such as "make".
        build: BuildSetting,
        /// Whether the files of `provided/` join builds.
        provided: bool,
        /// The provided file in which programs start, or one for each language.
        provided_main: Words,
        /// Whether programs may start other processes.
        processes: bool,
        /// After this many TLEs, cases that cannot change the score are skipped.
        max_timeouts: usize,
        /// Whether the cases that could still score are skipped then too.
        skip_scored_cases: bool,
        /// What computes the answers: "builtin:NAME", or a program.
        reference: JuryProgramSetting,
        /// Whether a right program is known to pass, although none is at hand.
        reference_passes: bool,
        /// What makes inputs: "builtin:NAME", or a program.
        generator: JuryProgramSetting,
        /// The cases that are generated.
        generate: Vec<GenerateSetting>,
        /// Where programs read and write.
        io: IoSetting,
        /// Files that run before each program whose functions are called.
        prelude: Paths,
        /// A pattern for the names of inputs and answers.
        case_files: CaseFiles,
        /// Whether `.args`, `.run`, `.rc`, `.err` and `.outfiles/` count.
        command_files: bool,
        /// The name by which `.run` files call the program.
        program: ProgramName,
        /// How unit tests are run.
        unit_tests: UnitTestsSetting,
        /// Whether byte order marks and CRLF in test files are evened out.
        clean_text: bool,
        /// How an output is compared with the answer.
        compare: CompareSetting,
        /// The absolute or relative error that a number may have.
        float_tolerance: Margin,
        /// Whether the case of ASCII letters is ignored.
        ignore_case: bool,
        /// Whether a comma and a point compare equal.
        decimal_comma: bool,
        /// A regular expression that picks what is compared.
        extract: ExtractSetting,
        /// How much text may surround the answer under "contains" and "regex".
        max_extra_words: usize,
        /// Whether the output is judged whatever code the program exits with.
        ignore_exit_code: bool,
        /// A program that decides whether an output is right.
        checker: ToolSetting,
        /// Programs that decide whether an input is legal.
        validator: ToolList,
        /// A program that talks with the contestant's.
        interactor: ToolSetting,
        /// A program that talks with several of the contestant's processes.
        manager: ManagerSetting,
        /// The most runs that a tool may ask for on one case.
        passes: NonZeroUsize,
        /// CPU time for one run of a tool or a reference.
        tool_time_limit: Time,
        /// Memory for one run of a tool or a reference.
        tool_memory_limit: Size,
        /// How the cases' results make the score.
        scoring: ScoringSetting,
        /// The worth of each scored case.
        points_per_case: Worth,
        /// A total to spread evenly over the scored cases.
        points: Worth,
        /// Weighted groups of cases.
        group: Vec<GroupSetting>,
        /// Whether cases such as `2a` and `2b` make one group.
        group_by_name: GroupByName,
        /// What a jury solution must get, by its name.
        solution: BTreeMap<SolutionName, SolutionSetting>,
        /// Points beside those of the tests.
        rubric: Rubric,
        /// The cases that feedback shows.
        reveal: Reveal,
        /// The same as `reveal = "all"`.
        reveal_secret_cases: bool,
        /// Grade every attempt, and count this one.
        attempts: AttemptRule,
        /// This problem's own deadline.
        deadline: DeadlineSettings,
    }
}

impl Settings {
    /// These settings with `upper` laid over them, so that its keys win.
    pub fn under(mut self, upper: &Self) -> Self {
        if upper.points.is_some() || upper.points_per_case.is_some() {
            self.points = None;
            self.points_per_case = None;
        }
        if upper.reveal.is_some() || upper.reveal_secret_cases.is_some() {
            self.reveal = None;
            self.reveal_secret_cases = None;
        }
        self.overlay(upper.clone())
    }

    pub fn revealed(&self) -> Reveal {
        self.reveal.unwrap_or(if self.reveal_secret_cases == Some(true) { Reveal::All } else { Reveal::Samples })
    }

    /// Whether these settings put cases into groups.
    pub fn has_groups(&self) -> bool {
        self.group.is_some() || self.groups_by_name()
    }

    pub fn groups_by_name(&self) -> bool {
        !matches!(self.group_by_name, None | Some(GroupByName::Off))
    }

    /// The paths of the jury's programs that these settings name.
    pub fn jury_programs(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for setting in self.reference.iter().chain(&self.generator) {
            if let JuryProgramSetting::Path(path) = setting {
                paths.push(path.clone());
            }
        }
        let validators = self.validator.iter().flat_map(|list| &list.0);
        let tools = self.checker.iter().chain(&self.interactor).chain(validators);
        paths.extend(tools.map(|tool| tool.program.clone()));
        paths.extend(self.manager.iter().map(|manager| manager.program.clone()));
        paths
    }

    /// Makes paths relative to the file that named them, and checks keys against each other.
    pub fn anchor(&mut self, file: &Path) -> Result<()> {
        let folder = file.parent().unwrap_or(Path::new(""));
        for setting in self.reference.iter_mut().chain(&mut self.generator) {
            if let JuryProgramSetting::Path(path) = setting {
                *path = folder.join(&path);
            }
        }
        for path in self.prelude.iter_mut().flat_map(|list| &mut list.0) {
            *path = folder.join(&path);
        }
        let validators = self.validator.iter_mut().flat_map(|list| &mut list.0);
        for tool in self.checker.iter_mut().chain(&mut self.interactor).chain(validators) {
            tool.program = folder.join(&tool.program);
        }
        if let Some(manager) = &mut self.manager {
            manager.program = folder.join(&manager.program);
        }
        if self.points.is_some() && self.points_per_case.is_some() {
            return Err(Fault::at(file, "one table sets both `points` and `points_per_case`").help("keep one of them"));
        }
        if self.reveal.is_some() && self.reveal_secret_cases.is_some() {
            return Err(
                Fault::at(file, "one table sets both `reveal` and `reveal_secret_cases`").help("keep one of them")
            );
        }
        Ok(())
    }
}
