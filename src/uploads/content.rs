//! Tells documents from code among the files that are in no language.

use crate::files::encoding;
use crate::model::NamedFile;
use crate::programs;
use regex_lite::Regex;
use std::sync::LazyLock;

const DOCUMENT_EXTENSIONS: &str = "pdf txt md doc docx odt rtf tex html htm pages ppt pptx png jpg jpeg";

/// Only so much of a file is searched for code or links.
const SEARCHED: u64 = 1 << 15;

static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").expect("a valid pattern"));
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        r#"#include\s*[<"]|\b(int|void|fn|func)\s+[mM]ain\s*\(|\bpublic\s+class\s"#,
        r"\b(print|printf|println!?|input|scanf|[wW]rite[lL]n|[rR]ead[lL]n|WriteLine|console\.log)\(",
        r"^\s*(def \w+\(|import [\w.]+;?\s*$|from [\w.]+ import )|\bcout\s*<<|\becho .*\$",
    ];
    Regex::new(&format!("(?m){}", signs.join("|"))).expect("a valid pattern")
});

/// Whether its name is that of a text, a slide show or a picture.
pub fn is_document(file: &NamedFile) -> bool {
    DOCUMENT_EXTENSIONS.split(' ').any(|extension| file.extension().eq_ignore_ascii_case(extension))
        || file.base_name().eq_ignore_ascii_case("readme")
}

/// Whether it is a course system's page for an address, or for typed text that holds one.
pub fn is_typed_link(file: &NamedFile) -> bool {
    match file.base_name() {
        "link.html" => true,
        "text.html" | "onlinetext.html" => {
            let start = programs::start_of(&file.path, SEARCHED).unwrap_or_default();
            let page = encoding::decode(&start);
            page.contains("<a ") || TAG.replace_all(&page, " ").contains("://")
        }
        _ => false,
    }
}

/// Whether it holds code in some common language, whatever its name says.
pub fn looks_like_source(file: &NamedFile) -> bool {
    let Ok(start) = programs::start_of(&file.path, SEARCHED) else { return false };
    let mut text = encoding::decode(&start);
    if encoding::starts_with_wide_character(&start) {
        // It cannot be graded, but code in it must not pass for nothing handed in.
        text = text.replace('\0', "").into();
    }
    if text.contains('\0') || text.starts_with("%PDF") {
        return false;
    }
    if file.extension().to_lowercase().starts_with("htm") {
        return CODE.is_match(&TAG.replace_all(&text, "\n").replace("&lt;", "<").replace("&nbsp;", " "));
    }
    CODE.is_match(&text)
}
