//! Lays the settings `languages`, `flags` and `build` over what a package admits.

use super::{graders, includes};
use crate::config::{Language, Settings};
use crate::files::encoding;
use crate::model::{Admission, BuildCommand, BuildRules, Fault, Framework, Include, Result, code, spelling, text};
use crate::problems::source::ProblemSource;
use crate::programs;
use std::collections::BTreeMap;

/// Only so much of a provided build file is read.
const SEARCHED: u64 = 1 << 16;

/// `names` are those of the problem.
pub fn resolve(
    source: &ProblemSource,
    settings: &Settings,
    names: &[&str],
    mut admission: Admission,
) -> Result<Admission> {
    if let Some(suite) = &admission.unit_tests {
        // The suite has the provided files and the build command.
        if suite.framework == Framework::JUnit {
            admission.rules.flags = flags(source, settings)?;
        }
        return Ok(admission);
    }
    if let Some(allowed) = &settings.languages {
        admission.languages = Some(allowed_languages(source, &allowed.0)?);
    }
    admission.rules.flags = flags(source, settings)?;
    if admission.graders.is_some() {
        graders::adopt_from_package(source, settings, &mut admission)?;
        return Ok(admission);
    }
    let rules = &mut admission.rules;
    rules.command = command(settings, names);
    if rules.command.is_some() && !rules.flags.is_empty() {
        return Err(Fault::at(source.folder, "`flags` would have no effect, since `build` runs the compiler")
            .help("move them into the command or the Makefile, as in build = \"make CFLAGS=-Wall\""));
    }
    let stated_mains = settings.provided_main.as_ref().map(|names| names.0.as_slice());
    check_stated_mains(source, rules, stated_mains.unwrap_or_default())?;
    if rules.provided.is_empty() {
        return Ok(admission);
    }
    rules.links_main = links_main(rules)?;
    let stubs = graders::stubs(source, settings, rules);
    let stated_mains = stated_mains.or(stubs.as_deref());
    if rules.command.is_some() {
        admission.includes.insert(String::new(), Include { files: rules.provided.clone(), ..Include::default() });
    } else {
        (admission.includes, rules.provided_languages) = includes::by_language(source, rules, stated_mains, names)?;
        admission.graders = graders::of_provided(source, &admission);
    }
    Ok(admission)
}

fn check_stated_mains(source: &ProblemSource, rules: &BuildRules, stated: &[String]) -> Result<()> {
    if rules.command.is_some() && !stated.is_empty() {
        return Err(Fault::at(source.folder, "`provided_main` would have no effect, since `build` makes the program")
            .help("remove one of them"));
    }
    let sources = rules.provided.iter().filter(|file| source.languages().by_extension(file.extension()).is_some());
    match stated.iter().find(|&name| sources.clone().all(|file| file.name != *name)) {
        Some(name) => {
            let what = format!("`provided_main` names {}, and provided/ has no such source", text::visible(name));
            Err(Fault::at(source.folder, what).help("write its path from that folder on, as in \"main.c\""))
        }
        None => Ok(()),
    }
}

fn allowed_languages(source: &ProblemSource, written: &[String]) -> Result<Vec<String>> {
    if written.is_empty() {
        return Err(Fault::at(source.folder, "`languages` is empty, so no program would be taken")
            .help("name a language, as in languages = [\"c\"], or remove the key"));
    }
    written.iter().map(|name| Ok(language_named(source, "languages", name)?.name.clone())).collect()
}

fn flags(source: &ProblemSource, settings: &Settings) -> Result<BTreeMap<String, Vec<String>>> {
    let mut flags = BTreeMap::new();
    for (name, words) in settings.flags.iter().flat_map(|setting| &setting.0) {
        if name.is_empty() {
            flags.insert(String::new(), words.clone());
            continue;
        }
        let language = language_named(source, "flags", name)?;
        if !language.is_compiled() {
            return Err(Fault::at(source.folder, format!("`flags` names {name}, which has no compiler to take them"))
                .help(format!("change `run` under [language.{}] in config.toml instead", language.name)));
        }
        flags.insert(language.name.clone(), words.clone());
    }
    Ok(flags)
}

/// The language of this name in any letter case, or with this extension, as `c++` and `py` are.
fn language_named<'a>(source: &ProblemSource<'a>, key: &str, name: &str) -> Result<&'a Language> {
    let (languages, lower) = (source.languages(), name.to_lowercase());
    let with_name = |name: &str| languages.iter().find(|language| language.name == name);
    let named = with_name(name).or_else(|| with_name(&lower));
    if let Some(language) = named.or_else(|| languages.by_extension(&lower)) {
        return Ok(language);
    }
    let help = spelling::suggestion(name, languages.iter().map(|language| language.name.as_str()), "languages");
    Err(Fault::at(source.folder, format!("`{key}` names the unknown language `{}`", text::visible(name))).help(help))
}

fn command(settings: &Settings, names: &[&str]) -> Option<BuildCommand> {
    let line = settings.build.as_ref().map(|setting| setting.0.clone()).filter(|line| !line.is_empty())?;
    let mut executable_names = Vec::from_iter(settings.program.iter().map(|name| name.0.clone()));
    executable_names.extend(names.iter().map(|&name| name.to_owned()));
    Some(BuildCommand { line, executable_names })
}

/// Whether the flags, the command or a provided build file name a library that has a `main`.
fn links_main(rules: &BuildRules) -> Result<bool> {
    let mut texts: Vec<String> = rules.flags.values().flatten().cloned().collect();
    if let Some(command) = &rules.command {
        texts.push(command.line.clone());
        for file in rules.provided.iter().filter(|file| code::is_build_file(file.base_name())) {
            texts.push(code::build_settings(&encoding::decode(&programs::start_of(&file.path, SEARCHED)?)));
        }
    }
    Ok(texts.iter().any(|text| code::names_main_library(text)))
}
