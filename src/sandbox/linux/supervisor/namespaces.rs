//! The `namespaces` tier: the supervisor becomes PID 1 of a world that holds only what programs need.

use crate::model::{Context, Fault, Result};
use crate::sandbox::USER;
use crate::sandbox::linux::{protocol::Setup, view};
use rustix::fs::{Mode, OFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{self, Gid, Pid, Signal, Uid, WaitOptions};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::{fd::AsRawFd, unix::fs::symlink};
use std::path::{Path, PathBuf};

/// Not 0, so that programs lose all capabilities at exec.
const INNER_ID: u32 = 1000;
/// Who root's programs are on the host, since RLIMIT_NPROC ignores uid 0.
const NOBODY: u32 = 65534;

/// Returns in a new process. The calling one stays outside and exits when that one does.
pub fn enter() -> Result<()> {
    let (mut go_ahead, mut starter) = io::pipe().unable_to("make a pipe")?;
    let flags = libc::CLONE_NEWUSER
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUTS;
    // SAFETY: without a stack or CLONE_VM this is a fork, and the supervisor has one thread.
    let pid = unsafe { libc::syscall(libc::SYS_clone, flags | libc::SIGCHLD, 0, 0, 0, 0) };
    if pid < 0 {
        return Err(io::Error::last_os_error()).unable_to("create namespaces");
    }
    if let Some(pid) = Pid::from_raw(pid as i32) {
        map_user(pid).and_then(|()| starter.write_all(&[1])).unable_to("map the sandbox's user")?;
        let _ = process::waitpid(Some(pid), WaitOptions::empty());
        std::process::exit(0);
    }
    drop(starter);
    if go_ahead.read_exact(&mut [0]).is_err() {
        std::process::exit(0);
    }
    Ok(())
}

/// Gives the new namespaces their file system, user and name.
pub fn set_up(setup: &Setup) -> Result<()> {
    build_root(setup)?;
    // A change of user clears this, so it comes last.
    process::set_parent_process_death_signal(Some(Signal::KILL)).unable_to("tie the sandbox to its parent")?;
    rustix::system::sethostname(b"juror").unable_to("name the sandbox")
}

fn map_user(pid: Pid) -> io::Result<()> {
    let write = |file: &str, text: String| fs::write(format!("/proc/{}/{file}", pid.as_raw_nonzero()), text);
    let map = |file, outer: u32| write(file, format!("{INNER_ID} {outer} 1"));
    // Root inside another user namespace may have no `nobody` to hand out.
    if process::geteuid().is_root() && map("uid_map", NOBODY).is_ok() {
        return map("gid_map", NOBODY);
    }
    write("setgroups", "deny".to_owned())?;
    map("uid_map", process::geteuid().as_raw())?;
    map("gid_map", process::getegid().as_raw())
}

struct Layer {
    /// Relative to the new root.
    target: PathBuf,
    source: File,
    readable: bool,
}

fn build_root(setup: &Setup) -> Result<()> {
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)
        .unable_to("unshare mounts")?;
    // Sources are opened before the change of user: toolchains may lie in a home folder that `nobody` cannot enter.
    let paths = setup.view.layers.iter().map(|(path, readable)| (Path::new(path), Path::new(path), *readable));
    let devices = view::DEVICES.iter().map(|device| (Path::new(device), Path::new(device), true));
    let program = setup.program.iter().map(|folder| (Path::new(folder), Path::new(view::PROGRAM), true));
    let mut layers = Vec::new();
    for (source, target, readable) in paths.chain(devices).chain(program) {
        let opened = rustix::fs::open(source, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).cannot("open", source)?;
        layers.push(Layer { target: relative(target).to_owned(), source: opened.into(), readable });
    }
    let home = Path::new(&setup.home);
    let options = std::ffi::CString::new(format!("mode=755,uid={INNER_ID},gid={INNER_ID}")).expect("no NUL");
    mount::mount("tmpfs", home, "tmpfs", MountFlags::NOSUID, options.as_c_str())
        .unable_to("mount the sandbox's root")?;
    std::env::set_current_dir(home).cannot("enter", home)?;
    become_inner_user().unable_to("change to the sandbox's user")?;

    for layer in &layers {
        layer.mount().cannot("mount", &Path::new("/").join(&layer.target))?;
    }
    populate_root(setup).unable_to("furnish the sandbox")?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
    mount::mount("proc", "proc", "proc", flags, None).unable_to("mount /proc")?;
    process::pivot_root(".", ".")
        .and_then(|()| mount::unmount(".", UnmountFlags::DETACH))
        .unable_to("change the root")?;
    make_all_read_only()
}

fn become_inner_user() -> rustix::io::Result<()> {
    // Only root may, and only root needs to, shed its groups.
    let _ = rustix::thread::set_thread_groups(&[]);
    let (user, group) = (Uid::from_raw(INNER_ID), Gid::from_raw(INNER_ID));
    rustix::thread::set_thread_res_gid(group, group, group)?;
    rustix::thread::set_thread_res_uid(user, user, user)
}

impl Layer {
    fn mount(&self) -> io::Result<()> {
        let is_folder = self.source.metadata()?.is_dir();
        if !self.readable {
            return self.cover(is_folder);
        }
        if is_folder {
            fs::create_dir_all(&self.target)?;
        } else {
            fs::create_dir_all(self.target.parent().unwrap_or(Path::new(".")))?;
            File::create(&self.target)?;
        }
        Ok(mount::mount_bind_recursive(format!("/proc/self/fd/{}", self.source.as_raw_fd()), &self.target)?)
    }

    fn cover(&self, is_folder: bool) -> io::Result<()> {
        let covered = if is_folder {
            mount::mount("tmpfs", &self.target, "tmpfs", MountFlags::NOSUID, c"mode=755")
        } else {
            mount::mount_bind("/dev/null", &self.target)
        };
        match covered {
            // What the sandbox's user cannot reach needs no cover.
            Ok(()) | Err(rustix::io::Errno::ACCESS) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

fn populate_root(setup: &Setup) -> io::Result<()> {
    fs::create_dir("proc")?;
    fs::create_dir(relative(Path::new(view::SCRATCH)))?;
    fs::create_dir_all(relative(Path::new(view::SHARED_MEMORY)))?;
    add_user_entry()?;
    let usual = [
        ("/dev/fd", "/proc/self/fd"),
        ("/dev/stdin", "/proc/self/fd/0"),
        ("/dev/stdout", "/proc/self/fd/1"),
        ("/dev/stderr", "/proc/self/fd/2"),
        ("/tmp", view::SCRATCH),
    ];
    let links = setup.view.links.iter().map(|(name, target)| (Path::new(name), Path::new(target)));
    for (name, target) in links.chain(usual.iter().map(|(name, target)| (Path::new(name), Path::new(target)))) {
        let name = relative(name);
        // A name inside a mounted folder is there already.
        if name.ancestors().all(|above| !above.is_symlink()) && !name.exists() {
            fs::create_dir_all(name.parent().unwrap_or(Path::new(".")))?;
            symlink(target, name)?;
        }
    }
    Ok(())
}

/// Runtimes look their user up. A language that mounts the machine's own lists keeps those.
fn add_user_entry() -> io::Result<()> {
    let (user, home) = (USER, view::SCRATCH);
    fs::create_dir_all("etc")?;
    let lists = [
        ("etc/passwd", format!("{user}:x:{INNER_ID}:{INNER_ID}:{user}:{home}:/bin/sh\n")),
        ("etc/group", format!("{user}:x:{INNER_ID}:\n")),
    ];
    for (path, entry) in lists {
        if !Path::new(path).exists() {
            fs::write(path, entry)?;
        }
    }
    Ok(())
}

fn make_all_read_only() -> Result<()> {
    let attributes = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    // SAFETY: the path and the attributes are valid for the call, and the size is theirs.
    let result = unsafe {
        let size = size_of_val(&attributes);
        libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, c"/".as_ptr(), libc::AT_RECURSIVE, &attributes, size)
    };
    if result < 0 { Err(Fault::io("cannot make the sandbox read-only", &io::Error::last_os_error())) } else { Ok(()) }
}

fn relative(path: &Path) -> &Path {
    path.strip_prefix("/").unwrap_or(path)
}
