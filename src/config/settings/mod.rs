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
    /// One layer of settings. A key that is `None` is left to the layers below.
    pub struct Settings {
        names: Words,
        task: TaskSetting,
        time_limit: Time,
        wall_limit: Time,
        memory_limit: Size,
        output_limit: Size,
        compile_time_limit: Time,
        compile_memory_limit: Size,
        languages: Words,
        flags: FlagsSetting,
        build: BuildSetting,
        provided: bool,
        provided_main: Words,
        processes: bool,
        max_timeouts: usize,
        skip_scored_cases: bool,
        reference: JuryProgramSetting,
        reference_passes: bool,
        generator: JuryProgramSetting,
        generate: Vec<GenerateSetting>,
        io: IoSetting,
        prelude: Paths,
        case_files: CaseFiles,
        command_files: bool,
        program: ProgramName,
        unit_tests: UnitTestsSetting,
        clean_text: bool,
        compare: CompareSetting,
        float_tolerance: Margin,
        ignore_case: bool,
        decimal_comma: bool,
        extract: ExtractSetting,
        max_extra_words: usize,
        ignore_exit_code: bool,
        checker: ToolSetting,
        validator: ToolList,
        interactor: ToolSetting,
        manager: ManagerSetting,
        passes: NonZeroUsize,
        tool_time_limit: Time,
        tool_memory_limit: Size,
        scoring: ScoringSetting,
        points_per_case: Worth,
        points: Worth,
        group: Vec<GroupSetting>,
        group_by_name: GroupByName,
        solution: BTreeMap<SolutionName, SolutionSetting>,
        rubric: Rubric,
        reveal: Reveal,
        reveal_secret_cases: bool,
        attempts: AttemptRule,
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
