//! Compares the groups that a generator script of testdata_tools declares with those in `data/secret/`.

use super::content::Content;
use crate::files;
use crate::model::{Result, text};
use std::path::Path;

/// The functions of testdata_tools' gen.sh with which a script's lines start.
const COMMANDS: [&str; 5] = ["use_solution", "samplegroup", "include_group", "tc", "tc_manual"];

/// Describes the declared tests that have not been generated, if there are any.
pub fn absent_tests(file: &Content) -> Result<Option<String>> {
    let is_in_data = file.path.parent().is_some_and(|folder| folder.ends_with("data"));
    let data = if is_in_data { file.path.with_file_name("") } else { file.path.with_file_name("data") };
    let is_package_generator = file.path.ends_with("generator.sh") && data.with_file_name("problem.yaml").exists();
    if !is_package_generator && !uses_the_tools(&file.text) {
        return Ok(None);
    }
    // Where `data/` was renamed, the script lies beside `secret/` all the same.
    let secret =
        if file.has_folder_beside("secret") { file.path.with_file_name("secret") } else { data.join("secret") };
    if !has_inputs(&secret)? {
        return Ok(Some("the tests that it generates, of which data/secret/ has none".to_owned()));
    }
    let declared = declared_groups(&file.text);
    let mut generated = Vec::new();
    for entry in files::entries(&secret)? {
        if has_inputs(&entry.path)? {
            generated.push(entry.name);
        }
    }
    // Groups are sometimes renamed after they were generated, so only their number is compared.
    if generated.len() >= declared.len() {
        return Ok(None);
    }
    let absent = declared.iter().filter(|group| !generated.iter().any(|name| name == *group));
    Ok(Some(format!("the groups that it declares but data/secret/ lacks: {}", text::list(absent, 5))))
}

fn uses_the_tools(script: &str) -> bool {
    for line in script.lines() {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        let is_import = [".", "source"].contains(&first_word) && line.contains("gen.sh");
        if is_import || COMMANDS.contains(&first_word) {
            return true;
        }
    }
    false
}

/// The groups that the script declares. An indented line may be in a branch that is not taken, so it declares none.
fn declared_groups(script: &str) -> Vec<&str> {
    script.lines().filter_map(|line| line.strip_prefix("group ")?.split_whitespace().next()).collect()
}

fn has_inputs(folder: &Path) -> Result<bool> {
    if !folder.is_dir() {
        return Ok(false);
    }
    Ok(files::walk(folder, true, |_| true)?.iter().any(|file| file.extension() == "in"))
}
