//! Turns a line of bytes into a short, visible text.

use std::ops::Range;

use super::window::Line;
use crate::compare::bytes::is_token;
use crate::model::text::visible;

/// The most characters shown of a line, without the ellipses.
const WIDTH: usize = 68;
const WIDTH_BEFORE_MISMATCH: usize = 40;
/// More bytes than can fit, so a character cut at this distance from the mismatch is never shown.
const REACH: usize = 4 * (WIDTH + 2);
const NO_NEWLINE: &str = " (no newline at the end)";

/// A character or an invalid byte as it is shown. A line is cut only between these.
struct Glyph {
    source: Range<usize>,
    text: String,
}

/// The text, and the bytes of it to mark.
pub fn render(line: &Line) -> (String, Option<(usize, usize)>) {
    let (at, marked) = line.focus.as_ref().map_or((0, 0..0), |focus| (focus.at, focus.mark.clone()));
    let lacks_final_newline = line.focus.as_ref().is_some_and(|focus| focus.lacks_final_newline);
    let glyphs = glyphs(line.bytes, at, &marked);
    let room = if lacks_final_newline { WIDTH - NO_NEWLINE.len() } else { WIDTH };
    let shown = choose(&glyphs, at, room);

    let mut text = String::from(if shown.start > 0 { "…" } else { "" });
    let mut mark = None;
    for glyph in &glyphs[shown.clone()] {
        let start = text.len();
        text += &glyph.text;
        if marked.contains(&glyph.source.start) {
            let mark_start = mark.map_or(start, |(mark_start, _)| mark_start);
            mark = Some((mark_start, text.len()));
        }
    }
    if shown.end < glyphs.len() {
        text.push('…');
    }
    if lacks_final_newline {
        mark = Some((text.len() + 1, text.len() + NO_NEWLINE.len()));
        text += NO_NEWLINE;
    }
    (text, mark)
}

/// The glyphs within reach of the byte `at`. Marked and trailing spaces are made visible.
fn glyphs(line: &[u8], at: usize, marked: &Range<usize>) -> Vec<Glyph> {
    let trailing_space = line.iter().rposition(|&byte| is_token(byte)).map_or(0, |last| last + 1);
    let mut start = at.saturating_sub(REACH);
    let mut glyphs = Vec::new();
    for chunk in line[start..line.len().min(at + REACH)].utf8_chunks() {
        for length in chunk.valid().chars().map(char::len_utf8).chain(chunk.invalid().iter().map(|_| 1)) {
            let source = start..start + length;
            match &line[source.clone()] {
                b"\n" if !marked.contains(&start) => {}
                b" " if start >= trailing_space || marked.contains(&start) => {
                    glyphs.push(Glyph { source, text: "·".into() });
                }
                bytes => glyphs.push(Glyph { source, text: visible(bytes) }),
            }
            start += length;
        }
    }
    glyphs
}

/// The glyphs around the byte `at` that fit in `room` characters.
fn choose(glyphs: &[Glyph], at: usize, room: usize) -> Range<usize> {
    if count_fitting(glyphs.iter(), room) == glyphs.len() {
        return 0..glyphs.len();
    }
    let middle = glyphs.partition_point(|glyph| glyph.source.end <= at);
    let start = middle - count_fitting(glyphs[..middle].iter().rev(), WIDTH_BEFORE_MISMATCH);
    start..start + count_fitting(glyphs[start..].iter(), room)
}

/// How many of the first glyphs fit in `room` characters.
fn count_fitting<'a>(glyphs: impl Iterator<Item = &'a Glyph>, room: usize) -> usize {
    let (mut count, mut width) = (0, 0);
    for glyph in glyphs {
        width += glyph.text.chars().count();
        if width > room {
            break;
        }
        count += 1;
    }
    count
}
