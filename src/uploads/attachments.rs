//! Describes the files of an upload that are in no program, so that the reports can show them.

use super::{content, digest, item::Item, matcher::ProblemMatcher};
use crate::files::encoding;
use crate::model::units::MIB;
use crate::model::{Attachment, AttachmentKind, CopyName, NamedFile};
use crate::programs;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What one upload can add to the output folder is capped.
const MOST_COPIES: usize = 50;
const MOST_LISTED: usize = 200;
const LARGEST_COPY: u64 = 32 * MIB;
const MOST_BYTES: u64 = 128 * MIB;

/// So much of a file shows whether it is text.
const SAMPLE: usize = 4096;

/// Where the content of each copy lies.
pub type CopySources = BTreeMap<CopyName, PathBuf>;

/// Describes the `unused` items, the documents first. Of earlier attempts, only the documents are taken.
pub fn describe(
    unused: &[&Item],
    latest_attempt: &str,
    matcher: &ProblemMatcher,
    sources: &mut CopySources,
) -> Vec<Attachment> {
    let mut files: Vec<(&Item, NamedFile)> = Vec::new();
    for item in unused.iter().filter(|item| !item.is_junk()) {
        if let Some(file) = item.file()
            && (item.attempt == latest_attempt || content::is_document(&file))
        {
            files.push((item, file));
        }
    }
    files.sort_by_key(|(item, file)| (!content::is_document(file), Reverse(&item.attempt)));

    let mut attachments: Vec<Attachment> = Vec::new();
    let mut room = MOST_BYTES;
    for (item, file) in files.into_iter().take(MOST_LISTED) {
        let bytes = file.path.metadata().map_or(0, |metadata| metadata.len());
        let fits = attachments.len() < MOST_COPIES && bytes <= room.min(LARGEST_COPY);
        let content = if fits { programs::start_of(&file.path, LARGEST_COPY).ok() } else { None };
        let extension = file.extension().to_lowercase();
        let kind = AttachmentKind::of(&extension, content.as_deref().is_some_and(is_text));
        let copy = content.map(|content| CopyName::new(&content, kind, &extension));
        if attachments.iter().any(|later| later.name == item.name && later.copy == copy) {
            continue;
        }
        if let Some(copy) = &copy {
            sources.insert(copy.clone(), file.path);
            room -= bytes;
        }
        attachments.push(Attachment {
            name: item.name.clone(),
            bytes,
            kind,
            problem: digest::sole_problem(item, matcher).map(|problem| matcher.problems[problem].name.clone()),
            earlier_attempt: if item.attempt == latest_attempt { None } else { Some(item.attempt.clone()) },
            copy,
        });
    }
    attachments
}

fn is_text(content: &[u8]) -> bool {
    !encoding::decode(&content[..content.len().min(SAMPLE)]).contains('\0')
}
