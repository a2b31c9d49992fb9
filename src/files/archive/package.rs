//! Unpacks a problem package into a real folder, whole or not at all.

use super::{Content, Quota, unpack};
use crate::files::walk::DEEPEST;
use crate::model::units::GIB;
use crate::model::{Context, Fault, Result, text};
use std::{fs, os::unix::fs::symlink, path::Path};

/// `into` is a new folder in a private one. Executable bits and links that stay inside are kept.
pub fn unpack_package(archive: &Path, into: &Path) -> Result<()> {
    place_entries(archive, into).map_err(|fault| fault.within(text::path(archive)))
}

fn place_entries(archive: &Path, into: &Path) -> Result<()> {
    fs::create_dir_all(into).unable_to("unpack it")?;
    let root = into.canonicalize().unable_to("unpack it")?;
    let entries = unpack(archive, root.parent().unwrap_or(&root), &mut Quota::new(8 * GIB, 32 * GIB, 1_000_000))?;
    let refuse = |name: &str, why: &str| {
        Fault::new(format!("{} is refused: {why}", text::visible(name))).help("pack the problem again without it")
    };
    let mut links = Vec::new();
    for entry in &entries {
        if entry.name.matches('/').count() > DEEPEST {
            let top = entry.name.split('/').next().unwrap_or_default();
            return Err(refuse(top, &format!("folders are nested more than {DEEPEST} deep in it")));
        }
        let path = root.join(&entry.name);
        let make_parent = || fs::create_dir_all(path.parent().unwrap_or(&root));
        match &entry.content {
            Content::Refused(why) => return Err(refuse(&entry.name, why)),
            Content::Folder => fs::create_dir_all(&path),
            Content::File(saved) => make_parent().and_then(|()| fs::rename(saved, &path)),
            Content::Link(target) => {
                links.push((&entry.name, target));
                make_parent()
            }
        }
        .cannot("unpack", Path::new(&entry.name))?;
    }
    // Links come last, so nothing is written through one, and are checked once all of a chain exists.
    for (name, target) in &links {
        symlink(target, root.join(name)).cannot("unpack", Path::new(name))?;
    }
    match links.iter().find(|(name, _)| !root.join(name).canonicalize().is_ok_and(|end| end.starts_with(&root))) {
        Some((name, target)) => {
            Err(refuse(name, &format!("it is a link to {}, which is nothing in the package", text::visible(target))))
        }
        None => Ok(()),
    }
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
            assert_eq!(unpack_package(&archive, &into).is_ok(), is_inside);
            assert_eq!(into.join("run").metadata().unwrap().permissions().mode() & 0o777, 0o755);
        }
    }
}
