//! Compares the programs of a class for `grade` and `merge`.

use super::past::Past;
use super::quoted_files;
use crate::config::Config;
use crate::model::{Fault, Finding, NamedFile, Problem, Result};
use crate::problems::handed_out;
use crate::record::{HandedOut, Record, SourceRecord};
use crate::similarity::{self, Language, Request};
use crate::syntax::token_grammar_named;
use std::collections::HashMap;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

/// The most bytes that are read of a problem's starter code, and of its provided code.
const MOST_HANDED_OUT_BYTES: usize = 2 << 20;

/// Adds the teacher's code to the record, where it stays until the class is compared.
pub fn add_handed_out(record: &mut Record, problems: &[Problem], config: &Config) {
    for problem in problems {
        match read_handed_out(problem, config) {
            Ok(given) if given.starter.is_empty() && given.provided.is_empty() => {}
            Ok(given) => record.handed_out.push(given),
            Err(fault) => {
                let warning =
                    Finding::warning(format!("similarity counts the code that was handed out: {}", fault.what));
                record.findings.push(warning.problem(&problem.name).help("make that file readable, or remove it"));
            }
        }
    }
}

fn read_handed_out(problem: &Problem, config: &Config) -> Result<HandedOut> {
    Ok(HandedOut {
        problem: problem.name.clone(),
        starter: quote_sources_first(handed_out::starter_files(problem)?, config)?,
        provided: quote_sources_first(handed_out::provided_files(problem)?, config)?,
    })
}

/// Data files must not use up the room.
fn quote_sources_first(mut files: Vec<NamedFile>, config: &Config) -> Result<Vec<SourceRecord>> {
    let languages = &config.languages;
    files.sort_by_key(|file| {
        languages.by_extension(file.extension()).is_none() && !languages.iter().any(|language| language.is_header(file))
    });
    quoted_files::read(&files, MOST_HANDED_OUT_BYTES)
}

/// Adds similarity to the complete record of a class. Whatever goes wrong in it, the grades stand.
pub fn compare(
    record: &mut Record,
    teams: &HashMap<String, String>,
    past: Past,
    config: &Config,
    jobs: Option<NonZero<usize>>,
) {
    record.findings.extend(past.findings);
    let threads = jobs.or(config.jobs).or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let request = Request { languages: &languages(config), teams, past: &past.programs, threads };
    if panic::catch_unwind(AssertUnwindSafe(|| similarity::compare(record, &request))).is_err() {
        let Fault { what, help, .. } = Fault::bug();
        record.findings.push(Finding { help, ..Finding::warning(format!("similarity was not measured: {what}")) });
    }
}

fn languages(config: &Config) -> HashMap<String, Language> {
    let mut languages = HashMap::new();
    for language in config.languages.with_variants() {
        let extensions = language.extensions.iter().chain(&language.headers).map(|one| one.to_lowercase()).collect();
        let grammar = token_grammar_named(language.written_in());
        languages.insert(language.name.clone(), Language { grammar, extensions });
    }
    languages
}
