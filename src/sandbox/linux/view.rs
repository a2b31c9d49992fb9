//! The part of the file system that isolated programs can read.

use super::protocol::View;
use std::path::{Path, PathBuf};

/// Where the `namespaces` tier shows the built program and the working folder.
pub const PROGRAM: &str = "/program";
pub const SCRATCH: &str = "/scratch";
pub const SHARED_MEMORY: &str = "/dev/shm";

const SYSTEM: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
];

/// Containers keep whole projects here, and no toolchain needs them.
const NEVER_NEEDED: [&str; 2] = ["/usr/src", "/usr/local/src"];

/// No `/dev/zero`: mapping it shared would hide memory from the count.
pub const DEVICES: [&str; 3] = ["/dev/null", "/dev/urandom", "/dev/random"];

/// The view with these paths readable and hidden. `hidden` must be canonical.
/// The deeper of two paths decides, so a toolchain inside a hidden folder stays readable.
pub fn of(toolchain: &[PathBuf], hidden: &[PathBuf]) -> View {
    let mut view = View::default();
    let mut paths: Vec<(PathBuf, bool)> = Vec::new();
    for path in SYSTEM.iter().map(Path::new).chain(toolchain.iter().map(PathBuf::as_path)) {
        let Ok(real) = path.canonicalize() else { continue };
        if real != path {
            view.links.push((path.into(), real.clone().into()));
        }
        paths.push((real, true));
    }
    let never_needed = NEVER_NEEDED.iter().filter_map(|path| Path::new(path).canonicalize().ok());
    paths.extend(hidden.iter().cloned().chain(never_needed).map(|path| (path, false)));
    paths.sort();
    // Of two entries for one path the first stays, and that is the hidden one.
    paths.dedup_by(|later, earlier| later.0 == earlier.0);
    for (path, readable) in paths {
        let above = view.layers.iter().rfind(|(above, _)| path.starts_with(above));
        if readable != above.is_some_and(|&(_, readable)| readable) {
            view.layers.push((path.into(), readable));
        }
    }
    view
}
