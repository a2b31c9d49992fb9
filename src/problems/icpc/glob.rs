//! The patterns of submissions.yaml: `*` within one name, and `{a,b}`.

use regex_lite::Regex;

pub struct Glob {
    regex: Regex,
    /// The start that all matching names share. Testing it first spares most names the slow regular expression.
    prefix: String,
}

impl Glob {
    /// `None` if its braces do not pair up.
    pub fn new(pattern: &str) -> Option<Self> {
        let (mut regex, mut depth) = (String::new(), 0_usize);
        for character in pattern.trim_end_matches('/').chars() {
            match character {
                '*' => regex += "[^/]*",
                '{' => {
                    depth += 1;
                    regex += "(?:";
                }
                '}' => {
                    depth = depth.checked_sub(1)?;
                    regex += ")";
                }
                ',' if depth > 0 => regex += "|",
                ' ' if depth > 0 => {}
                other => regex += &regex_lite::escape(&other.to_string()),
            }
        }
        let prefix = pattern.trim_end_matches('/').split(['*', '{']).next().unwrap_or_default().to_owned();
        Some(Self { regex: Regex::new(&format!("^{regex}(?:/|$)")).ok()?, prefix })
    }

    /// To match a folder is to match all below it.
    pub fn matches(&self, name: &str) -> bool {
        name.starts_with(&self.prefix) && self.regex.is_match(name)
    }
}
