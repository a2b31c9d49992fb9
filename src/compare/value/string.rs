//! Reads a quoted string, with the escapes of Python and of JavaScript.

use std::str::Chars;

/// The string that `text` starts with, and the length of its literal. `text` starts with a quote.
pub fn read(text: &str, is_raw: bool) -> Result<(Vec<u16>, usize), &'static str> {
    let quote = ["'''", "\"\"\""].into_iter().find(|quote| text.starts_with(quote)).unwrap_or(&text[..1]);
    let may_span_lines = quote.len() == 3 || quote == "`";
    let mut units = Vec::new();
    let mut rest = text[quote.len()..].chars();
    while !rest.as_str().starts_with(quote) {
        match rest.next() {
            None => return Err("this string does not end"),
            Some('\n') if !may_span_lines => return Err("this string does not end on its line"),
            Some('\\') if is_raw => {
                push(&mut units, '\\');
                rest.next().into_iter().for_each(|next| push(&mut units, next));
            }
            Some('\\') => unescape(&mut rest, &mut units).ok_or("this string has a malformed escape")?,
            Some(other) => push(&mut units, other),
        }
    }
    Ok((units, text.len() - rest.as_str().len() + quote.len()))
}

/// Reads what follows a backslash.
fn unescape(rest: &mut Chars, units: &mut Vec<u16>) -> Option<()> {
    let octal_digits = rest.as_str().bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
    if octal_digits > 0 {
        return push_code(units, number(rest, octal_digits, 8)?);
    }
    let code = match rest.next()? {
        '\n' => return Some(()),
        'a' => 0x07,
        'b' => 0x08,
        't' => 0x09,
        'n' => 0x0A,
        'v' => 0x0B,
        'f' => 0x0C,
        'r' => 0x0D,
        'x' => number(rest, 2, 16)?,
        'u' if rest.as_str().starts_with('{') => {
            rest.next();
            let code = number(rest, rest.as_str().find('}')?, 16)?;
            rest.next();
            code
        }
        'u' => number(rest, 4, 16)?,
        'U' => number(rest, 8, 16)?,
        // Python's names of characters.
        'N' if rest.as_str().starts_with('{') => return None,
        itself @ ('\\' | '\'' | '"' | '`' | '/') => itself.into(),
        other => {
            push(units, '\\');
            other.into()
        }
    };
    push_code(units, code)
}

fn number(rest: &mut Chars, digits: usize, radix: u32) -> Option<u32> {
    let (number, after) = rest.as_str().split_at_checked(digits)?;
    *rest = after.chars();
    u32::from_str_radix(number, radix).ok()
}

fn push_code(units: &mut Vec<u16>, code: u32) -> Option<()> {
    match u16::try_from(code) {
        Ok(unit) => units.push(unit),
        Err(_) => push(units, char::from_u32(code)?),
    }
    Some(())
}

fn push(units: &mut Vec<u16>, character: char) {
    units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
}
