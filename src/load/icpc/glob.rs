//! The patterns of submissions.yaml: `*` within one name, and `{a,b}`.

use regex_lite::Regex;

pub struct Glob(Regex);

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
        Regex::new(&format!("^{regex}(?:/|$)")).ok().map(Self)
    }

    /// To match a folder is to match all below it.
    pub fn matches(&self, name: &str) -> bool {
        self.0.is_match(name)
    }
}
