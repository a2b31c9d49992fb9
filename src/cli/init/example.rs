//! The example of the repository, for an installed binary to grade.

use crate::cli::{Exit, output};
use crate::config;
use crate::model::{Context, Fault, Result};
use include_dir::{Dir, DirEntry, include_dir};
use std::fs;
use std::io;
use std::path::Path;

const CONFIG: &str = include_str!("../../../config.toml");

static FOLDERS: [(&str, Dir); 2] = [
    ("problems", include_dir!("$CARGO_MANIFEST_DIR/testdata/problems")),
    ("submissions", include_dir!("$CARGO_MANIFEST_DIR/testdata/submissions")),
];

/// Writes all of it into the current folder, or nothing.
pub fn write() -> Result<Exit> {
    let names = [FOLDERS[0].0, FOLDERS[1].0, config::FILE_NAME];
    if let Some(taken) = names.iter().map(Path::new).find(|path| path.symlink_metadata().is_ok()) {
        return Err(Fault::at(taken, "it exists already").help("run `juror init --example` in an empty folder"));
    }
    let here = Path::new(".");
    let draft = tempfile::tempdir_in(here).cannot("write to", here)?;
    write_into(draft.path()).cannot("write to", here)?;
    for name in names {
        fs::rename(draft.path().join(name), name).cannot("write", Path::new(name))?;
        output::say(format!("wrote {name}"));
    }
    output::remark("next, run `juror grade`");
    Ok(Exit::Done)
}

fn write_into(place: &Path) -> io::Result<()> {
    for (name, folder) in &FOLDERS {
        write_folder(folder, &place.join(name))?;
    }
    fs::write(place.join(config::FILE_NAME), CONFIG.replace("testdata/", ""))
}

/// The jury's solutions in Rust are left out, so that a C compiler is all that the example needs.
fn write_folder(folder: &Dir, root: &Path) -> io::Result<()> {
    for entry in folder.entries() {
        let path = root.join(entry.path());
        match entry {
            DirEntry::Dir(inner) => write_folder(inner, root)?,
            DirEntry::File(_) if path.extension().is_some_and(|extension| extension == "rs") => {}
            DirEntry::File(file) => {
                fs::create_dir_all(root.join(folder.path()))?;
                fs::write(path, file.contents())?;
            }
        }
    }
    Ok(())
}
