//! The names of archives, and of the entries in them.

use encoding_rs::Encoding;
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// The name without its ending, if it is an archive's.
pub fn stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let lower_stem = ENDINGS.iter().find_map(|ending| lower.strip_suffix(ending))?;
    Some(&name[..lower_stem.len()])
}

/// The encoding of entries' names that are not in UTF-8. Windows writes its own, and does not say which that is.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub enum CodePage {
    Dos(&'static TableType),
    Other(&'static Encoding),
}

impl CodePage {
    fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let number = name.strip_prefix("cp").and_then(|digits| digits.parse::<u16>().ok());
        if let Some(table) = number.and_then(|number| DECODING_TABLE_CP_MAP.get(&number)) {
            return Some(Self::Dos(table));
        }
        let encoding = number.and_then(codepage::to_encoding).or(Encoding::for_label(name.as_bytes()))?;
        // In the others, such as UTF-16, `/` is not itself.
        encoding.is_ascii_compatible().then_some(Self::Other(encoding))
    }

    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Dos(table) => table.decode_string_lossy(bytes),
            Self::Other(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
        }
    }
}

impl TryFrom<String> for CodePage {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| {
            format!("there is no code page {name:?}; name one such as \"cp850\", \"cp852\", \"cp866\", \"gbk\" or \"shift_jis\"")
        })
    }
}

/// An entry's name, or a link's target, with `/` between its parts and its accents composed.
pub(super) struct Name {
    pub text: String,
    /// Whether it is not in UTF-8, and no code page was given.
    pub is_guessed: bool,
}

impl Name {
    /// `usual` is how the archive's format reads `bytes`. A code page replaces that unless they are UTF-8, since
    /// the archives of one class come from all kinds of systems.
    pub fn new(bytes: &[u8], usual: &str, code_page: Option<CodePage>) -> Self {
        let is_utf8 = str::from_utf8(bytes).is_ok();
        match code_page {
            Some(code_page) if !is_utf8 => Self { text: normalized(&code_page.decode(bytes)), is_guessed: false },
            _ => Self { text: normalized(usual), is_guessed: !is_utf8 },
        }
    }
}

/// The path with `/` for Windows's `\`, and with the accents that macOS stores apart joined to their letters.
pub(super) fn normalized(path: &str) -> String {
    path.replace('\\', "/").nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_pages_are_known_by_number_or_label() {
        for (name, bytes, text) in [
            ("CP852", &b"K\x8Bv\xA0ri"[..], "Kővári"),
            ("cp850", b"S\x9Bren", "Søren"),
            ("cp866", b"\x88\xA2\xA0\xAD", "Иван"),
            ("windows-1250", b"K\xF5v\xE1ri", "Kővári"),
            ("cp936", b"\xC4\xE3\xBA\xC3", "你好"),
            ("shift_jis", b"\x95\x5C", "表"),
        ] {
            assert_eq!(Name::new(bytes, "", CodePage::named(name)).text, text);
        }
        for name in ["", "cp", "cp9", "hungarian", "utf-16", "cp1200", "iso-2022-kr"] {
            assert!(CodePage::named(name).is_none(), "{name}");
        }
    }
}
