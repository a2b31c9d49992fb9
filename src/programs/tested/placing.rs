//! Gives a student's files the names and folders that the tests expect. Downloads rename files, and repositories and
//! archives put them in folders.

use crate::files::{self, encoding};
use crate::model::{ExpectedFile, Fault, NamedFile, Result, TestSuite, code, text};
use regex_lite::Regex;

/// Removes the folders that hold everything, up to one that the tests name.
pub fn remove_wrappers(files: &mut [NamedFile], suite: &TestSuite) {
    while let Some((outermost, _)) = files.first().and_then(|file| file.name.split_once('/')) {
        let wrapper = format!("{outermost}/");
        let is_expected = suite.expected_files.iter().any(|expected| expected.name.starts_with(&wrapper))
            || suite.expected_files.iter().any(|expected| is_package_for(expected, &wrapper, files));
        if is_expected || !files.iter().all(|file| file.name.starts_with(&wrapper)) {
            return;
        }
        move_folder(files, &wrapper, "");
    }
}

/// Fails if a person has to say which file is meant.
pub fn put_where_expected(files: &mut [NamedFile], suite: &TestSuite) -> Result<()> {
    for expected in &suite.expected_files {
        if !is_present(expected, files)
            && let Some(folder) = folder_that_has(expected, files)?
        {
            move_folder(files, &folder, code::folder_of(&expected.name));
        }
    }
    for expected in &suite.expected_files {
        check_has_no_rival(expected, files, suite)?;
        if !is_present(expected, files)
            && let Some(at) = misnamed_file(expected, files, suite)?
        {
            files[at].name = expected.name.clone();
        }
    }
    if suite.expected_files.is_empty() || suite.expected_files.iter().any(|expected| is_present(expected, files)) {
        return Ok(());
    }
    let sources: Vec<&String> = files.iter().filter(|file| suite.is_source(file)).map(|file| &file.name).collect();
    if sources.is_empty() {
        return Ok(());
    }
    let wanted = text::list(suite.expected_files.iter().map(|expected| &expected.name), 5);
    Err(Fault::new(format!("the tests look for {wanted}, and the upload has {}", text::list(sources, 5)))
        .help("rename the file that is meant and grade again, or enter an override"))
}

/// Fails if the work may be in a second download of the expected file, or in a namesake beside an untouched stub.
fn check_has_no_rival(expected: &ExpectedFile, files: &[NamedFile], suite: &TestSuite) -> Result<()> {
    let Some(chosen) = files.iter().find(|file| file.name == expected.name) else { return Ok(()) };
    let is_stub = |file: &NamedFile| suite.template_files().any(|stub| files::have_same_text(&stub.path, &file.path));
    let rival = files.iter().find(|other| {
        other.extension() == chosen.extension()
            && resembles(other, chosen)
            && suite.expected_files.iter().all(|wanted| wanted.name != other.name)
            && !files::have_same_text(&other.path, &chosen.path)
            && !is_stub(other)
            && (code::folder_of(&other.name) == code::folder_of(&chosen.name) || is_stub(chosen))
    });
    let Some(rival) = rival else { return Ok(()) };
    Err(Fault::new(format!(
        "more than one file could be the one to test: {}",
        text::list([&chosen.name, &rival.name], 2)
    ))
    .help("remove the other, and grade again"))
}

fn is_present(expected: &ExpectedFile, files: &[NamedFile]) -> bool {
    files.iter().any(|file| file.name == expected.name) || is_package_for(expected, &package_folder(expected), files)
}

/// In Python, a folder can be a module.
fn package_folder(expected: &ExpectedFile) -> String {
    format!("{}/", expected.name.strip_suffix(".py").unwrap_or(&expected.name))
}

/// Whether `folder` is the expected module. One that only holds a file of its own name is a wrapper instead.
fn is_package_for(expected: &ExpectedFile, folder: &str, files: &[NamedFile]) -> bool {
    let package = package_folder(expected);
    let own_name = package.split_terminator('/').next_back();
    if folder.split_terminator('/').next_back() != own_name {
        return false;
    }
    let sources: Vec<&NamedFile> =
        files.iter().filter(|file| file.name.starts_with(folder) && file.extension() == "py").collect();
    let is_marked = sources.iter().any(|file| file.name == format!("{folder}__init__.py"));
    let has_namesake = sources.iter().any(|file| Some(file.stem()) == own_name);
    match own_name {
        Some("src" | "lib" | "app") => !sources.is_empty(),
        _ if has_namesake => is_marked && !is_empty_file(files, &format!("{folder}__init__.py")),
        _ => is_marked || (expected.is_certain && sources.len() > 1),
    }
}

fn is_empty_file(files: &[NamedFile], name: &str) -> bool {
    files.iter().any(|file| file.name == name && file.path.metadata().is_ok_and(|found| found.len() == 0))
}

/// The outermost folder that holds a file or a package of the expected name.
fn folder_that_has(expected: &ExpectedFile, files: &[NamedFile]) -> Result<Option<String>> {
    let base_name = &expected.name[code::folder_of(&expected.name).len()..];
    let mut holders = Vec::new();
    for file in files {
        let folder = code::folder_of(&file.name);
        if file.base_name() == base_name {
            holders.push(folder);
        } else if file.base_name() == "__init__.py" && is_package_for(expected, folder, files) {
            holders.push(code::folder_of(folder.trim_end_matches('/')));
        }
    }
    let least_depth = holders.iter().map(|folder| folder.matches('/').count()).min();
    holders.retain(|folder| Some(folder.matches('/').count()) == least_depth);
    holders.sort();
    holders.dedup();
    if holders.len() > 1 {
        let what = format!("the tests look for {base_name}, which is in each of {}", text::list(holders, 5));
        return Err(Fault::new(what).help("remove the others, and grade again"));
    }
    Ok(holders.first().map(|folder| (*folder).to_owned()))
}

/// Moves all that is in `from`, but for the files whose new names are taken.
fn move_folder(files: &mut [NamedFile], from: &str, to: &str) {
    let staying: Vec<String> =
        files.iter().map(|file| file.name.clone()).filter(|name| !name.starts_with(from)).collect();
    for file in files {
        if let Some(inner) = file.name.strip_prefix(from) {
            let name = format!("{to}{inner}");
            if !staying.contains(&name) {
                file.name = name;
            }
        }
    }
}

/// The one file that is named much like the expected one, or the only source where only one is expected.
fn misnamed_file(expected: &ExpectedFile, files: &[NamedFile], suite: &TestSuite) -> Result<Option<usize>> {
    let wanted = NamedFile { name: expected.name.clone(), path: Default::default() };
    let mut candidates: Vec<usize> = (0..files.len()).collect();
    candidates.retain(|&at| {
        files[at].extension().eq_ignore_ascii_case(wanted.extension())
            && !suite.has_file(&files[at].name)
            && suite.expected_files.iter().all(|other| other.name != files[at].name)
    });
    let is_only_choice =
        suite.expected_files.iter().filter(|other| other.name.ends_with(wanted.extension())).count() == 1;
    if let ([only], true) = (&candidates[..], is_only_choice) {
        let is_meant = resembles(&files[*only], &wanted) || !is_named_by_tests(&files[*only], suite)?;
        return Ok(is_meant.then_some(*only));
    }
    candidates.retain(|&at| resembles(&files[at], &wanted));
    Ok(if let [only] = candidates[..] { Some(only) } else { None })
}

/// Whether the names differ only in letter case, punctuation, and the number that a second copy gets.
fn resembles(file: &NamedFile, wanted: &NamedFile) -> bool {
    let without_number = Regex::new(r"(-\d+| ?\(\d+\))$").expect("a valid pattern").replace(file.stem(), "");
    text::simplified(&without_number) == text::simplified(wanted.stem())
}

/// Whether the tests import or quote the file's own name, so that it may be wanted as it is.
fn is_named_by_tests(file: &NamedFile, suite: &TestSuite) -> Result<bool> {
    let [stem, base_name] = [file.stem(), file.base_name()].map(regex_lite::escape);
    let pattern = format!(r#"(?m)^\s*from\s+(src|lib|app)\s+import\b.*\b{stem}\b|["' /]{base_name}["' ]"#);
    let mention = Regex::new(&pattern).expect("the names are escaped");
    for test in suite.files.iter().filter(|own| suite.test_files.contains(&own.name)) {
        if mention.is_match(&encoding::read_text(&test.path)?) {
            return Ok(true);
        }
    }
    Ok(false)
}
