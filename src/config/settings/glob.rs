//! Patterns for the names of cases and solutions.

use globset::GlobBuilder;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// A pattern that matches a name, or a folder that the name lies below.
///
/// globset reads the pattern. Its own matcher is not used, since it takes `?` for one byte and not for one letter,
/// and is slow to build for each of thousands of groups.
#[derive(Clone, Debug)]
pub struct Glob {
    /// The pattern as it was written.
    pub text: String,
    regex: Regex,
}

impl Glob {
    /// Reads a pattern of `[[group]]`, with `*`, `**`, `?`, `[1-5]` and `{a,b}`. `None` if its brackets are not valid.
    pub fn new(text: &str) -> Option<Self> {
        let pattern = with_plain_sets(text.trim_end_matches('/'));
        Self::compile(text, &with_free_double_stars(&pattern))
    }

    /// Reads a pattern of an ICPC package, with only `*` and `{a, b}`. `None` if its braces do not pair up.
    pub fn icpc(text: &str) -> Option<Self> {
        let mut pattern = String::new();
        let mut open_braces = 0;
        for letter in text.trim_end_matches('/').chars() {
            match letter {
                '?' | '[' => pattern.extend(['[', letter, ']']),
                '*' if pattern.ends_with('*') => {}
                ' ' if open_braces > 0 => {}
                _ => pattern.push(letter),
            }
            match letter {
                '{' => open_braces += 1,
                '}' => open_braces -= 1,
                _ => {}
            }
        }
        Self::compile(text, &pattern)
    }

    pub fn matches(&self, name: &str) -> bool {
        self.regex.is_match(name)
    }

    /// `pattern` is `text` in globset's syntax.
    fn compile(text: &str, pattern: &str) -> Option<Self> {
        let mut builder = GlobBuilder::new(pattern);
        let glob = builder.literal_separator(true).empty_alternates(true).backslash_escape(false).build().ok()?;
        let on_bytes = glob.regex().strip_prefix("(?-u)")?.strip_suffix('$')?;
        let regex = Regex::new(&format!("{}(?:/|$)", on_letters(on_bytes))).ok()?;
        Some(Self { text: text.to_owned(), regex })
    }
}

/// Lets sets match `/`, and lets only `!` negate them. In globset no set matches `/`, and `^` negates too.
fn with_plain_sets(pattern: &str) -> String {
    static SET: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[!?\]?(?:\[:\w+:\]|[^\]])*\]").expect("the pattern is valid"));
    let rewritten = SET.replace_all(pattern, |found: &Captures| {
        let written = &found[0];
        let matches_slash = written.starts_with("[!") != written.contains('/');
        let set = written.replacen("[^", "[/^", 1);
        if matches_slash { format!("{{{set},/}}") } else { set }
    });
    rewritten.into_owned()
}

/// Lets `**` cross folders anywhere. globset allows that only at the start of a name or of a choice in braces.
fn with_free_double_stars(pattern: &str) -> String {
    let mut pieces = pattern.split("**");
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        rewritten += "{**/}";
        match piece.strip_prefix('/') {
            Some(rest) => rewritten += rest,
            None => rewritten += &format!("*{piece}"),
        }
    }
    rewritten
}

/// Turns escaped bytes in a regular expression, such as `\xc3\xa9`, back into their letters.
fn on_letters(regex: &str) -> String {
    static ESCAPES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\\|((?:\\x[0-9a-f]{2})+)").expect("the pattern is valid"));
    let replaced = ESCAPES.replace_all(regex, |found: &Captures| match found.get(1) {
        Some(escaped) => {
            let bytes = escaped.as_str().split(r"\x").filter_map(|digits| u8::from_str_radix(digits, 16).ok());
            String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned()
        }
        None => found[0].to_owned(),
    });
    replaced.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_of_groups_match_names_and_their_folders() {
        let table = [
            ("secret/", "secret/a/1", "secrets/1"),
            ("*/big/[1-2]", "a/big/2", "a/b/big/2"),
            ("**/big/*", "big/1", "abig/1"),
            ("a**z", "ab/c/yz", "ab/c/y"),
            ("a**/b", "ab", "ac"),
            ("{a,b,}1", "1", "c1"),
            ("[!a]", "b", "a"),
            ("g1[!0-9]*", "g1/2", "g10/2"),
            ("g1[/_]2", "g1/2", "g1-2"),
            ("[^a]", "a", "b"),
            ("t?", "tő", "tőő"),
            ("[á-é]ő", "äő", "őő"),
            (r"a\xc3", r"a\xc3", "axc3"),
        ];
        for (pattern, matched, unmatched) in table {
            let glob = Glob::new(pattern).unwrap();
            assert!(glob.matches(matched) && !glob.matches(unmatched), "{pattern}");
        }
        assert!(["{a", "a}", "[a", "[9-1]"].iter().all(|pattern| Glob::new(pattern).is_none()));
    }

    #[test]
    fn icpc_patterns_have_only_stars_and_braces() {
        let table = [
            ("accepted", "accepted/a.py", "accepted2/a.py"),
            ("**/a.py", "x/a.py", "x/y/a.py"),
            ("{a, {b, c}, d}.py", "d.py", " d.py"),
            ("a?[1]", "a?[1]", "ab1"),
        ];
        for (pattern, matched, unmatched) in table {
            let glob = Glob::icpc(pattern).unwrap();
            assert!(glob.matches(matched) && !glob.matches(unmatched), "{pattern}");
        }
        assert!(["{a", "a}", "}{"].iter().all(|pattern| Glob::icpc(pattern).is_none()));
    }
}
