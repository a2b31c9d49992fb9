//! Makes a build plan from a program and the files that its problem adds.

use super::file::{extension_among, read_files};
use super::{BuildPlan, CallPlan, PlanRules, PlannedFile, Role, Supplier, driver, merge};
use crate::config::Language;
use crate::files::encoding;
use crate::files::snapshot::Snapshot;
use crate::model::{
    Admission, BuildCommand, CallLanguage, CallSetup, Framework, Profile, Program, Result, TestCommand, TestSuite, code,
};
use crate::toolchain::layout;
use std::sync::Arc;

impl BuildPlan {
    /// Reads the files of a program and of its problem. The jury's win where names clash.
    pub fn new(program: &Program, admission: &Admission, language: &Language, snapshot: &Snapshot) -> Result<Self> {
        if let Some(suite) = &admission.unit_tests {
            return Self::with_unit_tests(
                program,
                suite,
                PlanRules::new(admission, &program.language, language),
                language,
                snapshot,
            );
        }
        let mut include = admission.include_for(&program.language).cloned().unwrap_or_default();
        if admission.rules.is_hand_out() {
            include
                .files
                .retain(|file| language.is_header(file) || program.files.iter().all(|own| own.name != file.name));
        }
        let rules = PlanRules::new(admission, &program.language, language);
        let named = merge::files(program, &include, language, &rules);

        let starts_in_header = program.files.iter().any(|file| file.name == program.entry && language.is_header(file));
        let entry = if rules.has_provided && starts_in_header { "" } else { &program.entry };
        let files = read_files(named.iter().map(|(file, supplier)| (file, *supplier)), entry, language, snapshot)?;
        if rules.command.is_some() {
            return Ok(Self::for_command(files, program, language, rules));
        }
        let mut driver = include.entry.clone();
        if driver.is_none() && !admission.rules.states_main {
            driver = driver::find(&files, language);
        }
        let mut plan = Self::arrange(files, &program.entry, language);
        // The problem's standard overrides that of the author's Makefile.
        if !rules.flags.iter().any(|flag| flag.starts_with("-std=") || flag == "-ansi") {
            plan.dialect = program.dialect.clone();
        }
        plan.rules = rules;
        if let Some(setup) = &admission.calls {
            plan.calls = CallPlan::new(setup, language, snapshot)?;
        } else if let Some(driver) = plan.files.iter().find(|file| Some(&file.own_name) == driver.as_ref()) {
            plan.entry = driver.name.clone();
        }
        // A program whose functions are called is only imported, so its `#!` line means nothing.
        if let Some(pypy) = &language.pypy
            && admission.calls.is_none()
            && plan.requested_pypy().is_some()
        {
            plan.language.clone_from(&pypy.name);
        }
        Ok(plan)
    }

    /// A build command finds files by the names that they came with.
    fn for_command(mut files: Vec<PlannedFile>, program: &Program, language: &Language, mut rules: PlanRules) -> Self {
        for file in files.iter_mut().filter(|file| is_script_or_build_file(file)) {
            file.content = encoding::clean(&file.content).into();
        }
        let mut provided = files.iter().filter(|file| (file.supplier, file.role) == (Supplier::Jury, Role::Source));
        rules.has_provided_main = provided.any(|file| language.outline(file.text()).has_main());
        Self {
            language: language.name.clone(),
            files,
            entry: program.entry.clone(),
            author_entry: program.entry.clone(),
            dialect: None,
            profile: Profile::Judge,
            instrumentation: None,
            calls: None,
            suite: None,
            rules,
        }
    }

    /// The tests look for files by their names, so only Java's are changed.
    fn with_unit_tests(
        program: &Program,
        suite: &Arc<TestSuite>,
        mut rules: PlanRules,
        language: &Language,
        snapshot: &Snapshot,
    ) -> Result<Self> {
        let mut own = read_files(program.files.iter().map(|file| (file, Supplier::Author)), "", language, snapshot)?;
        if suite.framework == Framework::JUnit {
            layout::rename(&mut own, &program.entry, language);
        }
        own.retain(|file| !suite.has_file(&file.name));
        let teachers = read_files(suite.files_to_build().map(|file| (file, Supplier::Jury)), "", language, snapshot)?;
        if let Framework::Command(TestCommand { build: Some(line), .. }) = &suite.framework {
            let mut build_files = teachers.iter().filter(|file| code::is_build_file(file.base_name()));
            rules.replaces_main =
                code::names_main_library(line) || build_files.any(|file| code::names_main_library(&file.text()));
            rules.command = Some(BuildCommand { line: line.clone(), executable_names: Vec::new() });
        }
        own.extend(teachers);
        Ok(Self { suite: Some(suite.clone()), ..Self::for_command(own, program, language, rules) })
    }

    /// The plan of the language's trial program.
    pub fn trial(language: &Language) -> Option<Self> {
        let name = format!("trial.{}", language.extensions.first()?);
        let content = language.trial.as_ref()?.as_bytes().into();
        Some(Self::arrange(vec![PlannedFile::new(&name, content, Supplier::Author, true, language)], &name, language))
    }

    /// Gives the files the names that the compiler needs.
    fn arrange(mut files: Vec<PlannedFile>, entry: &str, language: &Language) -> Self {
        let is_alone = files.iter().filter(|file| file.role != Role::Data).count() == 1;
        for file in files.iter_mut().filter(|file| file.role == Role::Source) {
            file.name = compiled_name(&file.name, is_alone, language);
        }
        layout::rename(&mut files, entry, language);
        let entry = files.iter().find(|file| file.own_name == entry).map_or(entry, |file| &file.name).to_owned();
        Self {
            language: language.name.clone(),
            files,
            author_entry: entry.clone(),
            entry,
            dialect: None,
            profile: Profile::Judge,
            instrumentation: None,
            calls: None,
            rules: PlanRules::default(),
            suite: None,
        }
    }
}

impl CallPlan {
    /// `None` for a language that has no driver, whose programs the problem refuses.
    fn new(setup: &CallSetup, language: &Language, snapshot: &Snapshot) -> Result<Option<Self>> {
        let Some(own) = CallLanguage::of_extensions(&language.extensions) else { return Ok(None) };
        let mut preludes = Vec::new();
        for file in setup.preludes.iter().filter(|file| CallLanguage::of_extension(file.extension()) == Some(own)) {
            preludes.push(PlannedFile::new(&file.name, snapshot.read(file)?, Supplier::Jury, true, language));
        }
        Ok(Some(Self { language: own, preludes }))
    }
}

/// make and the shell do not read these with a byte order mark or CRLF.
fn is_script_or_build_file(file: &PlannedFile) -> bool {
    code::is_build_file(file.base_name())
        || [".mk", ".sh"].iter().any(|ending| file.name.ends_with(ending))
        || encoding::without_bom(&file.content).starts_with(b"#!")
}

/// A source's name with its extension spelled as the compiler expects it.
fn compiled_name(name: &str, is_alone: bool, language: &Language) -> String {
    let extension = extension_among(name, &language.extensions);
    // A neutral name makes equal programs equal, and no name can pass for a flag or hide a library.
    if is_alone && !name.contains('/') {
        let extension = extension.or(language.extensions.first());
        return extension.map_or("solution".to_owned(), |extension| format!("solution.{extension}"));
    }
    match (name.rsplit_once('.'), extension) {
        (Some((stem, _)), Some(extension)) => format!("{stem}.{extension}"),
        _ => name.to_owned(),
    }
}
