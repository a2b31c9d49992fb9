//! Reads a package's programs, and the files that it adds to submissions.

use super::package::Package;
use crate::config::EXECUTABLE;
use crate::files;
use crate::model::units::KIB;
use crate::model::{Admission, Fault, Include, NamedFile, Program, Result, Work};
use crate::programs;
use std::{collections::BTreeMap, path::Path};

/// Our name for a language code of the format.
pub fn language(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "javaalgs4" => "java",
        "bash" => "shell",
        other => other,
    }
}

/// The entries of a folder that need not exist.
pub fn entries(folder: &Path) -> Result<Vec<NamedFile>> {
    if folder.is_dir() { super::names::entries(folder) } else { Ok(Vec::new()) }
}

/// `code` and `entry` override what would be detected. A stray binary is no program.
pub fn source(package: &Package, path: &Path, code: Option<&str>, entry: Option<&str>) -> Result<Work> {
    let (files, languages) = (super::names::files_at(path)?, &package.site.config.languages);
    let is_binary = |file: &NamedFile| {
        programs::start_of(&file.path, 128).is_ok_and(|start| files::encoding::clean(&start).contains(&0))
    };
    if files.iter().all(is_binary) {
        return Ok(Work::Missing);
    }
    let mut work = programs::choose(&files, &[], languages);
    let is_entry = |file: &&NamedFile| entry.is_some_and(|entry| file.name == entry || file.stem() == entry);
    let start = files.iter().find(is_entry).or(files.first().filter(|_| code.is_some() && files.len() == 1));
    if let Some(start) = start
        && let Some(name) = code.or(languages.by_extension(start.extension()).map(|language| language.name.as_str()))
    {
        let (language, entry) = (name.to_owned(), start.name.clone());
        work = Work::Program(Program { origin: path.to_owned(), language, entry, files, ..Program::default() });
    }
    let Work::Program(mut program) = work else { return Ok(work) };
    let start = program.files.iter().find(|file| file.name == program.entry);
    let head = start.map(|file| programs::start_of(&file.path, 128)).transpose()?.unwrap_or_default();
    if program.language == EXECUTABLE && !head.starts_with(b"#!") {
        return Ok(Work::Missing);
    }
    if program.language == EXECUTABLE
        && code.is_none()
        && let Some(interpreter) = absent_interpreter(&String::from_utf8_lossy(&head))
    {
        let fault = Fault::new(format!("{} needs {interpreter}, which is not installed", program.entry));
        return Ok(Work::Unclear(fault.help("install it, or add the language to config.toml")));
    }
    let is_python2 = |line: &str| line.starts_with("#!") && line.contains("python2");
    if let Some(code) = code {
        program.language = language(code).to_owned();
    } else if String::from_utf8_lossy(&head).lines().next().is_some_and(is_python2) {
        program.language = "python2".to_owned();
    }
    if languages.named(&program.language).is_none() {
        let fault = Fault::new(format!("{} is in {}, which is not set up", program.entry, program.language));
        return Ok(Work::Unclear(fault.help("add the language to config.toml")));
    }
    package.constants.stage(&mut program.files)?;
    Ok(Work::Program(program))
}

/// What a script's `#!` line names, if this machine lacks it.
fn absent_interpreter(script: &str) -> Option<&str> {
    let mut words = script.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let named = words.next()?;
    if !named.ends_with("/env") {
        return (!Path::new(named).exists()).then_some(named);
    }
    let name = words.find(|word| !word.starts_with('-') && !word.contains('='))?;
    which::which(name).is_err().then_some(name)
}

/// Unlike a submission, a tool may come with scripts, or be written in Checktestdata.
pub fn tool(package: &Package, path: &Path) -> Result<Work> {
    let mut files = super::names::files_at(path)?;
    let (language, entry) = match &files[..] {
        [only] if only.extension() == "ctd" => ("checktestdata", only.name.clone()),
        // An entry file would be renamed, and the scripts have to keep their names.
        _ if ["build", "run"].iter().any(|script| path.join(script).is_file()) => ("scripts", String::new()),
        _ => return source(package, path, None, None),
    };
    package.constants.stage(&mut files)?;
    Ok(Work::Program(Program {
        origin: path.to_owned(),
        language: language.to_owned(),
        files,
        entry,
        ..Program::default()
    }))
}

pub fn admission(package: &Package) -> Result<Admission> {
    let mut includes = BTreeMap::new();
    for folder in entries(&package.site.folder.join("include"))?.iter().filter(|entry| entry.path.is_dir()) {
        let name = if folder.name == "default" { "" } else { language(&folder.name) };
        let mut files = super::names::files_at(&folder.path)?;
        package.constants.stage(&mut files)?;
        let is_start = |file: &&NamedFile| {
            ["main", "__main__"].contains(&&*file.stem().to_lowercase())
                && package.site.config.languages.by_extension(file.extension()).is_some_and(|own| own.name == name)
        };
        let entry = files.iter().find(is_start).map(|file| file.name.clone());
        // A variant such as `cppgmp` sorts after its language, and does not displace it.
        includes.entry(name.to_owned()).or_insert(Include { files, entry });
    }
    let codes = package.metadata.languages.as_ref().filter(|codes| !codes.has("all"));
    Ok(Admission {
        includes,
        languages: codes.map(|codes| codes.0.iter().map(|code| language(code).to_owned()).collect()),
        code_limit: package.metadata.limits.as_ref().and_then(|limits| limits.code).map(|size| u64::from(size) * KIB),
    })
}
