//! Markdown and web pages as pieces that the script builds elements from. No piece can load or run anything.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;
use serde::Serialize;
use std::sync::LazyLock;

static UNSEEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?is)<script\b.*?</script>|<style\b.*?</style>|<!--.*?-->"));
static LINE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)<br\b[^>]*>|</(p|div|li|tr|h\d|pre|title)>"));
static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?is)<a\s[^>]*?href="([^"]*)"[^>]*>(.*?)</a>"#));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<[a-zA-Z/!?][^>]*>"));
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r"&#?\w+;"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// The pieces are a list and not a tree, so that no depth of nesting can overflow a stack.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Piece {
    Text(String),
    Start { element: &'static str },
    End,
}

/// Links and pictures become their text and address. HTML stays as it was typed.
pub fn of_markdown(source: &str) -> Vec<Piece> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let (mut pieces, mut addresses) = (Vec::new(), Vec::new());
    for event in Parser::new_ext(source, options) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => addresses.push(dest_url),
            Event::End(TagEnd::Link | TagEnd::Image) => {
                pieces.extend(addresses.pop().map(|address| Piece::Text(format!(" ({address})"))));
            }
            Event::Start(tag) => pieces.push(Piece::Start { element: element_of(&tag) }),
            Event::End(_) => pieces.push(Piece::End),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                pieces.push(Piece::Text(text.to_string()))
            }
            Event::Code(code) => {
                pieces.extend([Piece::Start { element: "code" }, Piece::Text(code.to_string()), Piece::End])
            }
            Event::SoftBreak => pieces.push(Piece::Text("\n".to_owned())),
            Event::HardBreak => pieces.extend([Piece::Start { element: "br" }, Piece::End]),
            Event::Rule => pieces.extend([Piece::Start { element: "hr" }, Piece::End]),
            // These need options that are off.
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }
    pieces
}

/// Headings rank below those of the page.
fn element_of(tag: &Tag) -> &'static str {
    match tag {
        Tag::Paragraph => "p",
        Tag::Heading { level: HeadingLevel::H1, .. } => "h4",
        Tag::Heading { level: HeadingLevel::H2, .. } => "h5",
        Tag::Heading { .. } => "h6",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) | Tag::HtmlBlock => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "del",
        _ => "span",
    }
}

/// The text of a page, with the addresses of its links.
pub fn of_page(source: &str) -> Vec<Piece> {
    let seen = UNSEEN.replace_all(source, "");
    let lines = LINE_END.replace_all(&seen, "\n");
    let with_addresses = LINK.replace_all(&lines, "$2 ($1)");
    let plain = TAG.replace_all(&with_addresses, "");
    let decoded = ENTITY.replace_all(&plain, |entity: &regex_lite::Captures| character_of(&entity[0]));
    vec![Piece::Text(decoded.trim().to_owned())]
}

/// Markdown has the entities of HTML.
fn character_of(entity: &str) -> String {
    let texts = Parser::new(entity).filter_map(|event| if let Event::Text(text) = event { Some(text) } else { None });
    texts.map(|text| text.to_string()).collect()
}
