//! Finds the work in the files of one logged attempt.

use super::language;
use crate::config::{Language, Languages};
use crate::contests::LoggedAttempt;
use crate::files::archive::Unpacker;
use crate::model::{Fault, NamedFile, Program, Result, Work, text};
use crate::uploads::item::Item;
use crate::uploads::matcher::{ProblemMatcher, ProblemNames};
use crate::uploads::upload::Attempt;
use crate::uploads::{open, works};

/// Its files, named as they lie in its folder or archive.
pub fn items_of(attempt: &LoggedAttempt, unpacker: Unpacker) -> Vec<Item> {
    let Ok(path) = &attempt.files else { return Vec::new() };
    open::one_place(path, unpacker)
}

/// It is never missing, since the log says that something was handed in.
pub fn work_of(attempt: &LoggedAttempt, items: &[Item], problem: &ProblemNames, languages: &Languages) -> Work {
    if let Some(fault) = attempt.files.as_ref().err().or(attempt.time.as_ref().err()) {
        return Work::Unclear(fault.clone());
    }
    find(attempt, items, problem, languages).unwrap_or_else(|fault| Work::Unclear(attempt.place.fault(fault)))
}

fn find(attempt: &LoggedAttempt, items: &[Item], problem: &ProblemNames, languages: &Languages) -> Result<Work> {
    let stated = attempt.language.as_ref();
    let language = stated.and_then(|stated| language::find(stated, languages));
    let entry = attempt.entry_point.as_ref().and_then(|entry_point| entry_file(entry_point, items));
    // A contest's system goes by the language that was chosen, whatever the file is called.
    let renamed = if problem.admission.outputs.is_some() { None } else { renamed_for(language, items) };
    match choose(renamed.as_ref().map_or(items, std::slice::from_ref), entry.as_ref(), problem, languages) {
        Work::Unclear(fault) => Err(fault),
        Work::Missing => Err(nothing_to_judge(items, problem)),
        Work::Program(mut program) => {
            if let Some(entry) = &entry {
                program = starting_in(program, entry)?;
            }
            if let Some(stated) = stated {
                language::apply(stated, language, &mut program)?;
            }
            Ok(Work::Program(program))
        }
        outputs @ Work::Outputs(_) => Ok(outputs),
    }
}

fn nothing_to_judge(items: &[Item], problem: &ProblemNames) -> Fault {
    let names = text::list(items.iter().map(|item| &item.name), 3);
    if items.is_empty() {
        return Fault::new("it holds no file").help("export it again");
    }
    if problem.admission.outputs.is_some() {
        return Fault::new(format!("it has no output for a case, only {names}")).help("name each after its case");
    }
    Fault::new(format!("it has no program in a language that is set up, only {names}"))
        .help("correct its extension, or add the language to config.toml")
}

fn choose(items: &[Item], entry: Option<&NamedFile>, problem: &ProblemNames, languages: &Languages) -> Work {
    // Of several programs, the one that is named after the problem is chosen.
    let named =
        entry.map(|entry| ProblemNames { name: entry.stem().to_owned(), aliases: Vec::new(), ..problem.clone() });
    let matcher = ProblemMatcher { problems: std::slice::from_ref(named.as_ref().unwrap_or(problem)), languages };
    let attempt = Attempt { time: "", items: items.iter().collect() };
    works::in_attempt(&attempt, &matcher).pop().unwrap_or(Work::Missing)
}

/// An attempt's only file with the extension of its language, if it has another.
fn renamed_for(language: Option<&Language>, items: &[Item]) -> Option<Item> {
    let (Some(language), [only]) = (language, items) else { return None };
    let file = only.file()?;
    if language.extensions.iter().any(|extension| extension == file.extension()) {
        return None;
    }
    // Of `Main.java.txt`, `Main` is left.
    let stem = file.base_name().split('.').find(|part| !part.is_empty())?;
    Some(only.renamed(format!("{stem}.{}", language.extensions.first()?)))
}

/// Among several files, the one that an entry point means: `main.py`, or the class `contest.Main` or `MainKt`.
fn entry_file(entry_point: &str, items: &[Item]) -> Option<NamedFile> {
    let files: Vec<NamedFile> = items.iter().filter(|item| !item.is_junk()).filter_map(Item::file).collect();
    if files.len() < 2 {
        return None;
    }
    if let Some(file) = files.iter().find(|file| file.name == entry_point) {
        return Some(file.clone());
    }
    let class = entry_point.rsplit('.').next()?;
    let is_meant = |file: &&NamedFile| match file.extension() {
        "kt" => class.strip_suffix("Kt").unwrap_or(class).eq_ignore_ascii_case(file.stem()),
        _ => file.base_name() == entry_point || file.stem() == class,
    };
    match files.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [file] => Some(file.clone()),
        _ => None,
    }
}

/// The program that starts in `entry`. Since the contestant named it, no other is tried.
fn starting_in(mut chosen: Program, entry: &NamedFile) -> Result<Program> {
    let mut programs = std::mem::take(&mut chosen.alternatives);
    programs.insert(0, chosen);
    if let Some(at) = programs.iter().position(|program| program.origin == entry.path) {
        return Ok(programs.swap_remove(at));
    }
    for program in programs {
        if let Some(name) = program.files.iter().find(|file| file.path == entry.path).map(|file| file.name.clone()) {
            return Ok(Program { origin: entry.path.clone(), entry: name, ..program });
        }
    }
    Err(Fault::new(format!("its entry point {} is not where a program starts", text::visible(&entry.name)))
        .help("remove the files that do not belong to it, and grade again"))
}
