//! The stylesheet and the script, with the hashes by which the content security policy admits them.

use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

/// A text to embed in a page, with its hash.
pub struct Asset {
    pub text: String,
    pub hash: String,
}

pub static STYLE: LazyLock<Asset> = LazyLock::new(|| Asset::new(include_str!("style.css").lines()));

/// The rules of index.html start with those that it shares with feedback.
const INDEX_SHEETS: &[&str] =
    &[include_str!("style.css"), include_str!("documents.css"), include_str!("similarity.css")];

/// The modules of the report's views, each after those that it imports.
const VIEW_MODULES: &[&str] = &[
    include_str!("script/data.js"),
    include_str!("script/dom.js"),
    include_str!("script/parts.js"),
    include_str!("script/findings.js"),
    include_str!("script/table.js"),
    include_str!("script/similarity.js"),
    include_str!("script/pending.js"),
    include_str!("script/overview.js"),
    include_str!("script/problem.js"),
    include_str!("script/subtasks.js"),
    include_str!("script/jury.js"),
    include_str!("script/evidence.js"),
    include_str!("script/documents.js"),
    include_str!("script/listing.js"),
    include_str!("script/cases.js"),
    include_str!("script/submission.js"),
    include_str!("script/student.js"),
    include_str!("script/standings.js"),
    include_str!("script/views.js"),
    include_str!("script/router.js"),
];

const MARKING_MODULES: &[&str] = &[
    include_str!("script/marking/server.js"),
    include_str!("script/marking/names.js"),
    include_str!("script/marking/order.js"),
    include_str!("script/marking/saving.js"),
    include_str!("script/marking/fields.js"),
    include_str!("script/marking/wording.js"),
    include_str!("script/marking/comments.js"),
    include_str!("script/marking/source.js"),
    include_str!("script/marking/notices.js"),
    include_str!("script/marking/panel.js"),
    include_str!("script/marking/screen.js"),
    include_str!("script/marking/keys.js"),
    include_str!("script/marking/main.js"),
];

pub static INDEX_STYLE: LazyLock<Asset> = LazyLock::new(|| Asset::joined(INDEX_SHEETS, &[]));
pub static SCRIPT: LazyLock<Asset> = LazyLock::new(|| Asset::joined(VIEW_MODULES, &[include_str!("script/main.js")]));

pub static MARKING_STYLE: LazyLock<Asset> =
    LazyLock::new(|| Asset::joined(INDEX_SHEETS, &[include_str!("marking.css")]));
pub static MARKING_SCRIPT: LazyLock<Asset> = LazyLock::new(|| Asset::joined(VIEW_MODULES, MARKING_MODULES));

impl Asset {
    /// Joined modules share one scope, and so need no imports.
    fn joined(first: &[&str], second: &[&str]) -> Self {
        Self::new(first.iter().chain(second).flat_map(|file| file.lines()).filter(|line| !line.starts_with("import ")))
    }

    /// Joins the lines with plain line feeds, as browsers hash them whatever the checkout has.
    fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let text = lines.collect::<Vec<_>>().join("\n");
        Self { hash: format!("sha256-{}", STANDARD.encode(Sha256::digest(&text))), text }
    }
}
