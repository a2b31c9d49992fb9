//! A file that was handed in beside the programs, for a person to read.

use serde::{Deserialize, Serialize};

/// The extensions that a copy keeps. A browser runs nothing that is in such a file.
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "bmp"];
const OFFICE_FILES: [&str; 12] =
    ["doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "odp", "xls", "xlsx", "ods", "heic"];

const DIGEST_LENGTH: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Attachment {
    /// Its path in the upload.
    pub name: String,
    pub bytes: u64,
    pub kind: AttachmentKind,
    /// The problem that it is for. `None` if it may be for any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// The time of its attempt, unless that is the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_attempt: Option<String>,
    /// `None` if it is too large to keep, or could not be read.
    pub copy: Option<CopyName>,
}

/// How an attachment can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum AttachmentKind {
    Text,
    Markdown,
    /// A web page, as course systems make of typed text.
    Page,
    Pdf,
    Picture,
    Other,
}

impl AttachmentKind {
    /// `extension` is in lower case.
    pub fn of(extension: &str, is_text: bool) -> Self {
        match extension {
            "pdf" => Self::Pdf,
            _ if PICTURES.contains(&extension) => Self::Picture,
            _ if !is_text || OFFICE_FILES.contains(&extension) => Self::Other,
            "md" | "markdown" => Self::Markdown,
            "htm" | "html" => Self::Page,
            _ => Self::Text,
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Markdown | Self::Page)
    }
}

/// The name of an attachment's copy: a digest and a harmless extension. Nothing in it is the contestant's choice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct CopyName(String);

impl CopyName {
    pub fn new(content: &[u8], kind: AttachmentKind, extension: &str) -> Self {
        let extension = match extension {
            _ if kind.is_text() => "txt",
            _ if is_harmless(extension) => extension,
            _ => "bin",
        };
        Self(format!("{}.{extension}", digest(content)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn extension(&self) -> &str {
        &self.0[DIGEST_LENGTH + 1..]
    }

    pub fn is_picture(&self) -> bool {
        PICTURES.contains(&self.extension())
    }

    pub fn is_of(&self, content: &[u8]) -> bool {
        self.0.starts_with(&digest(content))
    }
}

impl TryFrom<String> for CopyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_valid = name.split_once('.').is_some_and(|(digest, extension)| {
            digest.len() == DIGEST_LENGTH
                && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
                && is_harmless(extension)
        });
        if is_valid { Ok(Self(name)) } else { Err(format!("{name:?} is not the name of a document's copy")) }
    }
}

fn digest(content: &[u8]) -> String {
    blake3::hash(content).to_hex()[..DIGEST_LENGTH].to_owned()
}

fn is_harmless(extension: &str) -> bool {
    ["txt", "pdf", "bin"].contains(&extension) || PICTURES.contains(&extension) || OFFICE_FILES.contains(&extension)
}
