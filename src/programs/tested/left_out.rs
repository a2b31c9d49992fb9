//! The files of a student's that could change how the teacher's tests run.

use crate::config::Languages;
use crate::files;
use crate::model::{Fault, Framework, NamedFile, Result, TestSuite, code, frameworks, text};
use crate::programs::set_aside;
use crate::programs::source::Source;

/// Compiled code, which could be loaded in place of a source.
const BINARY_EXTENSIONS: [&str; 6] = ["pyc", "pth", "so", "class", "jar", "o"];

/// Whether it is a test of the student's own, a framework's setting or a look-alike of a framework.
pub fn is_for_testing(file: &NamedFile, suite: &TestSuite, languages: &Languages) -> bool {
    if suite.expected_files.iter().any(|expected| expected.name.rsplit('/').next() == Some(file.base_name())) {
        return false;
    }
    let mut parts = code::folder_of(&file.name).split('/').chain([file.stem()]);
    if frameworks::is_settings_file(file.base_name())
        || BINARY_EXTENSIONS.contains(&file.extension())
        || parts.any(frameworks::is_module)
    {
        return true;
    }
    if !suite.is_source(file) {
        return false;
    }
    let language = languages.by_extension(file.extension());
    let source = language.and_then(|language| Source::read(file, language).ok());
    let uses_framework = source.as_ref().is_some_and(set_aside::uses_framework);
    let is_placed_as_test =
        code::is_named_as_test(file.stem()) || code::folder_of(&file.name).split('/').any(code::is_test_folder);
    match suite.framework {
        // Only the teacher's files are run, so the student's tests do no harm, and may hold the work too.
        Framework::Python => code::is_named_as_test(file.stem()) && uses_framework,
        Framework::JUnit => {
            (is_placed_as_test && uses_framework) || source.as_ref().is_some_and(is_in_framework_package)
        }
        // A command may run whatever looks like a test.
        Framework::Command(_) => is_placed_as_test || uses_framework,
    }
}

fn is_in_framework_package(source: &Source) -> bool {
    let package = code::java_package(source.code());
    package.is_some_and(|package| frameworks::is_in_java_package(&format!("{}/", package.name.replace('.', "/"))))
}

/// Whether it would be found in place of a file of the teacher's, or of a library that the tests import.
pub fn would_replace_teachers(file: &NamedFile, suite: &TestSuite) -> bool {
    if suite.has_file(&file.name) {
        return true;
    }
    match suite.framework {
        Framework::Python => {
            let module = file.name.split(['/', '.']).next().unwrap_or_default();
            let is_expected = suite.expected_files.iter().any(|one| one.name.split(['/', '.']).next() == Some(module));
            let is_found_by_name = |own: &&NamedFile| !own.name.contains('/') || suite.test_files.contains(&own.name);
            let is_teachers =
                suite.files.iter().filter(is_found_by_name).any(|own| suite.is_source(own) && own.stem() == module);
            let is_among_tests = suite.test_files.iter().any(|test| test.starts_with(&format!("{module}/")));
            !is_expected && (is_teachers || is_among_tests || suite.reserved_modules.iter().any(|name| name == module))
        }
        Framework::JUnit | Framework::Command(_) => {
            let has_own_name = suite.expected_files.iter().any(|expected| expected.name == file.name);
            let is_code = suite.is_source(file) || file.extension().starts_with('h');
            is_code && !has_own_name && suite.files.iter().any(|own| own.base_name() == file.base_name())
        }
    }
}

/// Fails if the program imports a module of its own, and would get a helper of the tests that has the same name.
pub fn check_keeps_own_modules(files: &[NamedFile], suite: &TestSuite, languages: &Languages) -> Result<()> {
    if suite.framework != Framework::Python {
        return Ok(());
    }
    let Some(language) = languages.named(&suite.language) else { return Ok(()) };
    let (lost, kept): (Vec<&NamedFile>, Vec<&NamedFile>) =
        files.iter().filter(|file| suite.is_source(file)).partition(|file| would_replace_teachers(file, suite));
    for own in lost.into_iter().filter(|own| !suite.has_file(&own.name)) {
        let Some(helper) = suite.files.iter().find(|file| file.base_name() == own.name) else { continue };
        let imports_it =
            |file: &&NamedFile| Source::read(file, language).is_ok_and(|one| one.outline.imports(own.stem()));
        if !files::have_same_text(&helper.path, &own.path) && kept.iter().any(imports_it) {
            let what = format!(
                "the program imports its own {}, and the tests import {}",
                text::visible(&own.name),
                helper.name
            );
            return Err(Fault::new(what).help("give your file a rarer name, and grade again"));
        }
    }
    Ok(())
}
