//! A folder in which a run can write, and which is empty again for the next one: its working folder, or `/dev/shm`.

use super::{filter::BypassKey, processes};
use crate::model::{Context, Fault, Result, units::MIB};
use rustix::mount::{MountFlags, UnmountFlags};
use std::ffi::CString;
use std::fs::{self, File};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::{io, time::SystemTime};
use walkdir::WalkDir;

const MOST_FILES: u64 = 10_000;

/// With less free space than this, a failed run might be the disk's fault.
const LEAST_FREE_SPACE: u64 = 16 * MIB;

pub struct Scratch {
    path: PathBuf,
    backing: Backing,
    key: BypassKey,
    /// How the folder looked when it was last empty.
    when_empty: Option<FolderState>,
}

enum Backing {
    /// A tmpfs of this capacity.
    Memory(u64),
    Disk,
}

/// Mode, size and the times of access and change.
type FolderState = (u32, u64, SystemTime, SystemTime);

impl Scratch {
    pub fn in_memory(path: &str, key: BypassKey) -> Self {
        Self { path: path.into(), backing: Backing::Memory(0), key, when_empty: None }
    }

    pub fn on_disk(home: &Path, key: BypassKey) -> Result<Self> {
        Ok(Self { path: home.canonicalize().cannot("enter", home)?, backing: Backing::Disk, key, when_empty: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Empties the folder. Most runs write nothing, and then the folder is kept.
    pub fn prepare(&mut self, capacity: u64) -> Result<()> {
        let fits = !matches!(self.backing, Backing::Memory(current) if current != capacity);
        if fits && self.is_untouched() {
            return Ok(());
        }
        match self.backing {
            Backing::Memory(_) => self.mount(capacity),
            Backing::Disk => wipe(&self.path, self.key),
        }
        .and_then(|()| self.mark_empty())
        .unable_to("empty the working folder")?;
        self.check_free_space()
    }

    /// Empties the folder of a server, which stays in it and would not see a new file system.
    pub fn empty_in_place(&mut self) -> Result<()> {
        if self.is_untouched() {
            return Ok(());
        }
        let mode = self.when_empty.map_or(0o700, |(mode, ..)| mode);
        let wiped = wipe(&self.path, self.key).and_then(|()| set_mode(&self.path, mode, self.key));
        wiped.and_then(|()| self.mark_empty()).unable_to("empty the working folder")
    }

    /// Makes it the folder that programs start in.
    pub fn enter(&self) -> Result<()> {
        std::env::set_current_dir(&self.path).unable_to("enter the working folder")
    }

    fn mount(&mut self, capacity: u64) -> io::Result<()> {
        if self.when_empty.is_some() {
            rustix::mount::unmount(&self.path, UnmountFlags::DETACH)?;
        }
        // A little over the limits, so that reaching them shows.
        let options = format!("size={},nr_inodes={},mode=755", capacity + MIB, MOST_FILES + 16);
        let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOATIME;
        rustix::mount::mount("tmpfs", &self.path, "tmpfs", flags, CString::new(options)?.as_c_str())?;
        self.backing = Backing::Memory(capacity);
        Ok(())
    }

    /// An old date makes any change show, however coarse the clock is.
    fn mark_empty(&mut self) -> io::Result<()> {
        let path = CString::new(self.path.clone().into_os_string().into_vec())?;
        let long_ago = [libc::timespec { tv_sec: 1, tv_nsec: 0 }; 2];
        let arguments = [libc::AT_FDCWD as usize, path.as_ptr() as usize, long_ago.as_ptr() as usize, 0];
        // SAFETY: the call only reads the path and the times.
        unsafe { self.key.call(libc::SYS_utimensat, arguments) }?;
        self.when_empty = self.state();
        Ok(())
    }

    fn state(&self) -> Option<FolderState> {
        let folder = fs::metadata(&self.path).ok()?;
        Some((folder.mode(), folder.size(), folder.accessed().ok()?, folder.modified().ok()?))
    }

    fn is_untouched(&self) -> bool {
        self.when_empty.is_some() && self.when_empty == self.state()
    }

    pub fn check_free_space(&self) -> Result<()> {
        match (&self.backing, rustix::fs::statvfs(&self.path)) {
            (Backing::Disk, Ok(disk)) if disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < LEAST_FREE_SPACE => {
                Err(Fault::new("the disk of the temporary folder is full").help("free some space, or set TMPDIR"))
            }
            _ => Ok(()),
        }
    }

    /// Whether it holds too much. `holders` are the processes that may keep deleted files open.
    pub fn is_overfull(&self, capacity: u64, holders: &[libc::pid_t]) -> bool {
        let (bytes, files) = match self.backing {
            Backing::Memory(_) => self.usage_in_memory(),
            Backing::Disk => self.usage_on_disk(holders),
        };
        bytes > capacity || files > MOST_FILES
    }

    /// Bytes and files, those without a name included.
    pub fn usage_in_memory(&self) -> (u64, u64) {
        let Ok(used) = rustix::fs::statvfs(&self.path) else { return (0, 0) };
        ((used.f_blocks - used.f_bfree) * used.f_frsize, used.f_files - used.f_ffree)
    }

    fn usage_on_disk(&self, holders: &[libc::pid_t]) -> (u64, u64) {
        let device = fs::metadata(&self.path).map_or(0, |folder| folder.dev());
        let (mut bytes, mut files) = (holders.iter().map(|&pid| processes::nameless_bytes(pid, device)).sum(), 0);
        if self.is_untouched() {
            return (bytes, files);
        }
        for entry in WalkDir::new(&self.path).into_iter().take(MOST_FILES as usize + 1) {
            files += 1;
            match entry.and_then(|entry| entry.metadata()) {
                Ok(file) => bytes += walkdir::os::unix::MetadataExt::blocks(&file) * 512,
                // What is too deep to measure could hold anything.
                Err(error)
                    if error.io_error().is_some_and(|error| error.raw_os_error() == Some(libc::ENAMETOOLONG)) =>
                {
                    return (u64::MAX, files);
                }
                Err(_) => {}
            }
        }
        (bytes, files)
    }

    pub fn place(&self, name: &str, content: File) -> Result<()> {
        let path = self.path.join(name);
        if name.ends_with('/') {
            return fs::create_dir_all(&path).cannot("make the folder", Path::new(name));
        }
        copy_to(&path, content).cannot("put into the working folder", Path::new(name))
    }

    /// Hands over the regular files at or below `name`. Links and FIFOs are a program's way to make us read for it.
    pub fn collect(&self, name: &str, mut send: impl FnMut(String, File) -> io::Result<()>) -> Result<()> {
        let Ok(root) = File::open(&self.path) else { return Ok(()) };
        let top = self.path.join(name);
        let mut paths = vec![top.clone()];
        if fs::symlink_metadata(&top).is_ok_and(|top| top.is_dir()) {
            let is_shown =
                |entry: &walkdir::DirEntry| name != "." || !entry.file_name().as_encoded_bytes().starts_with(b".");
            let below = WalkDir::new(&top).min_depth(1).into_iter().filter_entry(is_shown);
            paths = below.flatten().map(|entry| entry.path().to_owned()).collect();
        }
        for path in paths {
            let Some(name) = path.strip_prefix(&self.path).ok().and_then(Path::to_str) else { continue };
            let file = match self.open_beneath(&root, name) {
                Ok(file) => file,
                Err(error) if is_the_programs_doing(&error) => continue,
                Err(error) => return Err(error).cannot("collect", Path::new(name)),
            };
            if file.metadata().is_ok_and(|file| file.is_file()) {
                send(name.to_owned(), file).unable_to("hand back a file")?;
            }
        }
        Ok(())
    }

    fn open_beneath(&self, root: &File, name: &str) -> io::Result<File> {
        let flags = libc::O_RDONLY | libc::O_NONBLOCK | libc::O_CLOEXEC;
        let how = [flags as u64, 0, libc::RESOLVE_BENEATH | libc::RESOLVE_NO_SYMLINKS];
        let name = CString::new(name)?;
        let arguments = [root.as_raw_fd() as usize, name.as_ptr() as usize, how.as_ptr() as usize, size_of_val(&how)];
        // SAFETY: the call only reads the name and `how`.
        let opened = unsafe { self.key.call(libc::SYS_openat2, arguments) }?;
        // SAFETY: the descriptor is new, and nothing else owns it.
        Ok(unsafe { File::from_raw_fd(opened as i32) })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Backing::Disk = self.backing {
            let _ = wipe(&self.path, self.key);
        }
    }
}

fn copy_to(path: &Path, mut content: File) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    io::copy(&mut content, &mut File::options().write(true).create(true).truncate(true).mode(0o755).open(path)?)?;
    Ok(())
}

fn is_the_programs_doing(error: &io::Error) -> bool {
    use libc::{EACCES, ELOOP, ENAMETOOLONG, ENOENT, ENOTDIR, ENXIO};
    matches!(error.raw_os_error(), Some(ENOENT | ELOOP | EACCES | ENOTDIR | ENXIO | ENAMETOOLONG))
}

/// Empties a folder, restoring modes first since a folder with mode 000 survives a plain removal.
fn wipe(folder: &Path, key: BypassKey) -> io::Result<()> {
    set_mode(folder, 0o700, key)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            fs::remove_file(entry.path())?;
        } else if fs::remove_dir_all(entry.path()).is_err() {
            wipe(&entry.path(), key)?;
            fs::remove_dir(entry.path())?;
        }
    }
    Ok(())
}

fn set_mode(folder: &Path, mode: u32, key: BypassKey) -> io::Result<()> {
    let name = CString::new(folder.as_os_str().to_owned().into_vec())?;
    // SAFETY: the call only reads the name.
    unsafe { key.call(libc::SYS_fchmodat, [libc::AT_FDCWD as usize, name.as_ptr() as usize, mode as usize, 0]) }?;
    Ok(())
}
