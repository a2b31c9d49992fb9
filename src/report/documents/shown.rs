//! A contestant's documents as the pages show them. script/documents.js has the same type.

use super::markup::{self, Piece};
use crate::files::encoding;
use crate::model::units::Size;
use crate::model::{Attachment, AttachmentKind, Contestant, CopyName, text};
use serde::Serialize;
use std::path::PathBuf;
use std::{fs::File, io::Read, path::Path};

#[derive(Serialize)]
pub struct Document<'a> {
    name: String,
    kind: AttachmentKind,
    /// Whether its name is that of a text, a slide show or a picture, unlike a draft or some data.
    is_document: bool,
    size: Option<String>,
    problem: Option<&'a str>,
    earlier_attempt: Option<&'a str>,
    copy: Option<&'a CopyName>,
    /// Why there is no copy.
    absence: Option<&'static str>,
    content: Option<Vec<Piece>>,
    /// Whether the content is only the start.
    is_cut: bool,
}

/// `path_of` tells where a copy lies.
pub fn all(contestant: &Contestant, mut room: usize, path_of: impl Fn(&CopyName) -> PathBuf) -> Vec<Document<'_>> {
    let mut documents = Vec::new();
    for attachment in &contestant.attachments {
        let mut document = Document::of(attachment, contestant.documents.contains(&attachment.name));
        match attachment.copy.as_ref().map(&path_of) {
            None => document.absence = Some("it is too large, or one of too many, so read it in the upload"),
            Some(path) if !path.is_file() => document.absence = Some("its copy is gone; `juror grade` makes it again"),
            Some(path) => {
                document.copy = attachment.copy.as_ref();
                if attachment.kind.is_text() {
                    document.read_text(&path, attachment.bytes, &mut room);
                }
            }
        }
        documents.push(document);
    }
    if documents.is_empty() {
        let absence = Some("an older juror graded this upload; `juror grade` makes a copy");
        documents.extend(contestant.documents.iter().map(|name| Document { absence, ..Document::named(name) }));
    }
    documents
}

impl<'a> Document<'a> {
    fn named(name: &str) -> Self {
        Self {
            name: text::name(name),
            kind: AttachmentKind::Other,
            is_document: true,
            size: None,
            problem: None,
            earlier_attempt: None,
            copy: None,
            absence: None,
            content: None,
            is_cut: false,
        }
    }

    fn of(attachment: &'a Attachment, is_document: bool) -> Self {
        Self {
            kind: attachment.kind,
            is_document: is_document || matches!(attachment.kind, AttachmentKind::Markdown | AttachmentKind::Picture),
            size: Some(Size(attachment.bytes).to_string()),
            problem: attachment.problem.as_deref(),
            earlier_attempt: attachment.earlier_attempt.as_deref(),
            ..Self::named(&attachment.name)
        }
    }

    fn read_text(&mut self, path: &Path, size: u64, room: &mut usize) {
        let mut start = Vec::new();
        if File::open(path).and_then(|file| file.take(*room as u64).read_to_end(&mut start)).is_err() {
            self.absence = Some("its copy cannot be read");
            return;
        }
        self.is_cut = (start.len() as u64) < size;
        *room -= start.len();
        // A cut inside a letter would make UTF-8 look like another encoding.
        if self.is_cut
            && let Err(error) = str::from_utf8(&start)
            && error.error_len().is_none()
        {
            start.truncate(error.valid_up_to());
        }
        let written = text::prose(&encoding::decode(&encoding::clean(&start)));
        self.content = Some(match self.kind {
            AttachmentKind::Markdown => markup::of_markdown(&written),
            AttachmentKind::Page => markup::of_page(&written),
            _ => vec![Piece::Text(written)],
        });
    }
}
