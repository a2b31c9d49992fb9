//! What is written for contestants: the statement with its pictures, and the folders that they start from.

use super::listing::Contents;
use crate::files::{self, encoding};
use crate::model::{Finding, NamedFile, Result, code};
use crate::problems::unit_tests::test_files::STARTER_FOLDER;
use regex_lite::Regex;
use std::path::Path;
use std::sync::LazyLock;

/// All that these hold is for contestants. ICPC packages and CMS tasks have the last two.
const PUBLIC_FOLDERS: [&str; 3] = [STARTER_FOLDER, "attachments", "att"];
const STATEMENT_FOLDERS: [&str; 4] = ["statement", "statements", "problem_statement", "testo"];
const PICTURE_FOLDERS: [&str; 4] = ["images", "img", "figures", "pictures"];
const PICTURE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "eps", "pdf"];

/// Names such as `statement.md` and `problem.en.tex`. A write-up often lies beside them.
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(?i)^(statement\.txt|(statement|problem|task|testo)([._-][a-z]{2})?\.(md|rst|tex|html|pdf|docx|odt))$";
    Regex::new(pattern).expect("a valid pattern")
});

/// Comments of TeX and of HTML, where a picture is not shown.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*%.*$|<!--(?s:.*?)-->").expect("a valid pattern"));

pub fn add(contents: &mut Contents, folder: &Path) -> Result<()> {
    for name in PUBLIC_FOLDERS.iter().filter(|name| folder.join(name).is_dir()) {
        contents.copy_into(name, &files::walk(&folder.join(name), true, |_| true)?)?;
    }
    let candidates =
        files::walk(folder, true, |name| is_below(name, &STATEMENT_FOLDERS) || is_below(name, &PICTURE_FOLDERS))?;
    let statements: Vec<&NamedFile> = candidates.iter().filter(|file| STATEMENT.is_match(file.base_name())).collect();
    if statements.is_empty() {
        let note = Finding::note("no statement was found").file(folder);
        contents.findings.push(note.help("name it statement.md or statement.pdf, or put it into attachments/"));
    }
    for statement in statements {
        contents.copy(&statement.name, &statement.path)?;
        if ["pdf", "docx", "odt"].contains(&statement.extension().to_lowercase().as_str()) {
            continue;
        }
        let text = encoding::read_text(&statement.path)?;
        let text = COMMENT.replace_all(&text, "");
        for picture in candidates.iter().filter(|file| is_shown_in(&text, statement, file)) {
            contents.copy(&picture.name, &picture.path)?;
        }
    }
    Ok(())
}

fn is_below(name: &str, folders: &[&str]) -> bool {
    folders.contains(&name.split('/').next().unwrap_or_default())
}

/// Whether `file` is a picture that the statement names by its path from there. TeX may leave out the extension.
fn is_shown_in(text: &str, statement: &NamedFile, file: &NamedFile) -> bool {
    let Some(path) = file.name.strip_prefix(code::folder_of(&statement.name)) else { return false };
    let Some((stem, extension)) = path.rsplit_once('.') else { return false };
    let is_in_tex =
        || text.lines().any(|line| line.contains("\\includegraphics") && line.contains(&format!("{{{stem}}}")));
    PICTURE_EXTENSIONS.contains(&extension.to_lowercase().as_str()) && (code::has_word(text, path) || is_in_tex())
}
