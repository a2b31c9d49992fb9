//! Unpacks a problem package into a real folder, whole or not at all.

use super::names::CodePage;
use super::quota::Quota;
use super::unpack::{Content, Entry, Unpacker};
use crate::files::walk::DEEPEST;
use crate::model::{Context, Fault, Result, text};
use std::{fs, os::unix::fs::symlink, path::Path};

/// Unpacks `archive` as `into`, a new folder in a private one. Executable bits and links that stay inside are kept.
pub fn unpack_package(archive: &Path, into: &Path, code_page: Option<CodePage>) -> Result<()> {
    place_entries(archive, into, code_page).map_err(|fault| fault.within(text::path(archive)))
}

fn place_entries(archive: &Path, into: &Path, code_page: Option<CodePage>) -> Result<()> {
    fs::create_dir_all(into).unable_to("unpack it")?;
    let root = into.canonicalize().unable_to("unpack it")?;
    let unpacker = Unpacker { work: root.parent().unwrap_or(&root), code_page };
    let entries = unpacker.unpack(archive, &mut Quota::package())?;
    let mut links = Vec::new();
    for entry in &entries {
        place(entry, &root)?;
        if let Content::Link(target) = &entry.content {
            links.push((&entry.name, target));
        }
    }
    // Links come last, so nothing is written through one, and are checked once all of a chain exists.
    for (name, target) in &links {
        symlink(target, root.join(name)).cannot("unpack", Path::new(name))?;
    }
    for (name, target) in &links {
        let stays_inside = root.join(name).canonicalize().is_ok_and(|end| end.starts_with(&root));
        if !stays_inside {
            let reason = format!("it is a link to {}, which is nothing in the package", text::visible(target));
            return Err(refusal(name, &reason));
        }
    }
    Ok(())
}

/// Puts a file or a folder in its place below `root`. For a link it only makes the folder.
fn place(entry: &Entry, root: &Path) -> Result<()> {
    if entry.name.matches('/').count() > DEEPEST {
        let top = entry.name.split('/').next().unwrap_or_default();
        return Err(refusal(top, &format!("folders are nested more than {DEEPEST} deep in it")));
    }
    let path = root.join(&entry.name);
    let parent = path.parent().unwrap_or(root);
    let placed = match &entry.content {
        Content::Refused(reason) => return Err(refusal(&entry.name, reason)),
        Content::Folder => fs::create_dir_all(&path),
        Content::File(saved) => fs::create_dir_all(parent).and_then(|()| fs::rename(saved, &path)),
        Content::Link(_) => fs::create_dir_all(parent),
    };
    placed.cannot("unpack", Path::new(&entry.name))
}

fn refusal(name: &str, reason: &str) -> Fault {
    Fault::new(format!("{} is refused: {reason}", text::visible(name))).help("pack the problem again without it")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;
    use zip::write::SimpleFileOptions;

    #[test]
    fn modes_and_inner_links_are_kept_and_other_links_refused() {
        for (target, is_inside) in [("../run", true), ("../../p.zip", false)] {
            let work = tempfile::tempdir().unwrap();
            let (archive, into) = (work.path().join("p.zip"), work.path().join("p"));
            let mut zip = zip::ZipWriter::new(fs::File::create(&archive).unwrap());
            zip.start_file("run", SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
            zip.add_symlink("data/link", target, SimpleFileOptions::default()).unwrap();
            zip.finish().unwrap();
            assert_eq!(unpack_package(&archive, &into, None).is_ok(), is_inside);
            assert_eq!(into.join("run").metadata().unwrap().permissions().mode() & 0o777, 0o755);
        }
    }
}
