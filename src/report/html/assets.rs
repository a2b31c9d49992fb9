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

/// The rules that only index.html needs come after those that it shares with feedback.
pub static INDEX_STYLE: LazyLock<Asset> = LazyLock::new(|| {
    Asset::new([include_str!("style.css"), include_str!("similarity.css")].iter().flat_map(|sheet| sheet.lines()))
});

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/data.js"),
    include_str!("script/dom.js"),
    include_str!("script/parts.js"),
    include_str!("script/table.js"),
    include_str!("script/similarity.js"),
    include_str!("script/overview.js"),
    include_str!("script/problem.js"),
    include_str!("script/subtasks.js"),
    include_str!("script/jury.js"),
    include_str!("script/evidence.js"),
    include_str!("script/submission.js"),
    include_str!("script/standings.js"),
    include_str!("script/main.js"),
];

/// The modules joined, so that they share one scope and need no imports.
pub static SCRIPT: LazyLock<Asset> = LazyLock::new(|| {
    Asset::new(MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import ")))
});

impl Asset {
    /// Joins the lines with plain line feeds, as browsers hash them whatever the checkout has.
    fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let text = lines.collect::<Vec<_>>().join("\n");
        Self { hash: format!("sha256-{}", STANDARD.encode(Sha256::digest(&text))), text }
    }
}
