//! Submissions as they arrive.

mod archives;
mod downloads;
mod encodings;
mod folders;

use crate::support::Results;
use serde_json::Value;
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

const WRONG_SH: &str = "echo 0\n";

/// A content that starts with `-> ` makes a link.
pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        if let Some(target) = content.strip_prefix(b"-> ") {
            zip.add_symlink(name, String::from_utf8_lossy(target), SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(name: &str, content: &[u8]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(content.len() as u64);
    header.set_mode(0o644);
    tar.append_data(&mut header, name, content).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

#[track_caller]
fn contestant<'a>(results: &'a Results, name: &str) -> &'a Value {
    let all = &results.0["contestants"];
    all.as_array().unwrap().iter().find(|one| one["name"] == name).unwrap_or_else(|| panic!("no {name} in {all:#}"))
}
