//! The seccomp filter of both isolating tiers. The supervisor installs it once, and every program inherits it.

use super::syscalls::{self, native};
use crate::model::{Context, Fault, Result, Tier};
use crate::sandbox::linux::protocol::{Role, Setup};
use libc::c_long;
use seccompiler::SeccompAction::{Allow, Errno, Log};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::os::fd::{FromRawFd, OwnedFd};
use std::{cell::RefCell, collections::BTreeMap, io};

/// A random fifth argument that lets the supervisor's own calls through its filter. Exec wipes it from a program's sight.
#[derive(Clone, Copy)]
pub struct BypassKey(u64);

impl BypassKey {
    pub const NONE: Self = Self(0);

    pub fn new() -> Result<Self> {
        let mut bytes = [0; 8];
        rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty()).unable_to("get random bytes")?;
        Ok(Self(u64::from_ne_bytes(bytes)))
    }

    pub fn value(self) -> u64 {
        self.0
    }

    /// Makes a system call with the key as its fifth argument.
    ///
    /// # Safety
    ///
    /// The call must write to no memory, and leave alone the mappings and descriptors that other code owns.
    pub unsafe fn call(self, number: c_long, [a, b, c, d]: [usize; 4]) -> io::Result<usize> {
        // SAFETY: the kernel checks the addresses that it reads, and the caller vouches for the rest.
        let result = unsafe { libc::syscall(number, a, b, c, d, self.0) };
        usize::try_from(result).map_err(|_| io::Error::last_os_error())
    }
}

/// A condition on the low 32 bits of an argument.
type Condition = (u8, SeccompCmpOp, u64);

/// Calls that get special treatment when all the conditions of one of their rules hold.
#[derive(Default)]
struct Rules(Vec<(c_long, Vec<Condition>)>);

/// Returns the listener that is asked about forks, if the session is for a forking server.
pub fn install(setup: &Setup, key: BypassKey) -> Result<Option<OwnedFd>> {
    let known = syscalls::KNOWN
        .iter()
        .chain(native::KNOWN)
        .chain(syscalls::UNSUPPORTED)
        .map(|&call| (call, Vec::new()))
        .collect();
    let mut unsupported = Rules::default();
    unsupported.always(syscalls::UNSUPPORTED);
    let filters = [
        unsupported.compile(key, Errno(libc::EOPNOTSUPP as u32)),
        faked_calls(setup).compile(key, Errno(0)),
        refused_calls(setup).compile(key, Errno(libc::EPERM as u32)),
        compile(known, Errno(libc::ENOSYS as u32), Allow),
    ];
    for filter in filters {
        seccompiler::apply_filter(&filter.map_err(cannot_install)?).map_err(cannot_install)?;
    }
    if setup.role == Role::ForkingServer { ask_about_forks(key).map(Some) } else { Ok(None) }
}

fn ask_about_forks(key: BypassKey) -> Result<OwnedFd> {
    let mut rules = Rules::default();
    rules.add_forks();
    // seccompiler has no action that asks a listener, so another stands in for it.
    let mut filter = rules.compile(key, Log).map_err(cannot_install)?;
    for instruction in &mut filter {
        if u32::from(instruction.code) == libc::BPF_RET && instruction.k == libc::SECCOMP_RET_LOG {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr().cast() };
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER as usize;
    let arguments = [libc::SECCOMP_SET_MODE_FILTER as usize, flags, (&raw const program) as usize, 0];
    // SAFETY: the call only reads the program.
    let listener = unsafe { key.call(libc::SYS_seccomp, arguments) }.map_err(cannot_install)?;
    // SAFETY: the descriptor is new, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
}

/// Compares only these bits of an argument.
fn masked(bits: i32) -> SeccompCmpOp {
    MaskedEq(bits as u32 as u64)
}

fn has_all_bits(argument: u8, bits: i32) -> Condition {
    (argument, masked(bits), bits as u32 as u64)
}

fn refused_calls(setup: &Setup) -> Rules {
    let mut rules = Rules::default();
    rules.always(&[libc::SYS_socket]);
    // A datagram pair could still send to any named socket.
    rules.add(libc::SYS_socketpair, [(1, masked(0b1010), libc::SOCK_DGRAM as u64)]);
    rules.add(libc::SYS_socketpair, [(0, Ne, libc::AF_UNIX as u64)]);
    rules.add(libc::SYS_clone, [has_all_bits(0, libc::CLONE_NEWUSER)]);
    // Shared anonymous pages stay allocated after they leave the resident count.
    rules.add(libc::SYS_mmap, [has_all_bits(3, libc::MAP_SHARED | libc::MAP_ANONYMOUS)]);
    rules.add(libc::SYS_prlimit64, [(0, Ne, 0)]);
    rules.add(libc::SYS_sched_setaffinity, [(0, Ne, 0)]);
    // One process group lets one signal end a whole run, and a program stays visible and tied to its supervisor.
    rules.always(&[libc::SYS_setsid, libc::SYS_setpgid]);
    for option in [libc::PR_SET_PDEATHSIG, libc::PR_SET_DUMPABLE] {
        rules.add(libc::SYS_prctl, [(0, Eq, option as u64)]);
    }
    // Signals by way of a descriptor, leases that stall other readers, and pipes that hoard memory.
    const F_SETOWN_EX: i32 = 15;
    for command in [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE, libc::F_NOTIFY, libc::F_SETPIPE_SZ] {
        rules.add(libc::SYS_fcntl, [(1, Eq, command as u64)]);
    }
    if !setup.processes && setup.role != Role::ForkingServer {
        rules.add_forks();
    }
    if setup.tier == Tier::Landlock {
        // Older Landlock does not see truncation by name, or by opening for reading.
        rules.always(&[libc::SYS_truncate, libc::SYS_openat2]);
        for &(call, flags) in native::OPENS {
            rules.add(call, [(flags, masked(libc::O_ACCMODE | libc::O_TRUNC), libc::O_TRUNC as u64)]);
            rules.add(call, [has_all_bits(flags, libc::O_ACCMODE)]);
        }
        // A folder that its owner cannot read would hide its size from the supervisor.
        for bit in [0o400, 0o100] {
            for &(call, mode) in native::MKDIRS {
                rules.add(call, [(mode, masked(bit), 0)]);
            }
        }
        // File attributes (`f`), XFS and preallocation (`X`), Btrfs, and a socket's owner.
        for family in [b'f', b'X', 0x94, 0x89] {
            rules.add(libc::SYS_ioctl, [(1, masked(0xFF00), u64::from(family) << 8)]);
        }
    }
    rules
}

/// Calls that do nothing and report success, since compilers make them and would give up on an error.
fn faked_calls(setup: &Setup) -> Rules {
    let mut rules = Rules::default();
    rules.always(&[libc::SYS_sched_setscheduler, libc::SYS_sched_setparam]);
    // .NET starts no thread unless this works.
    rules.add(libc::SYS_sched_setaffinity, [(0, Eq, 0)]);
    // Locks on shared files would be a channel between runs, and flushing would slow the disk for everyone.
    rules.always(&[libc::SYS_flock, libc::SYS_fsync, libc::SYS_fdatasync]);
    for command in [libc::F_SETLK, libc::F_SETLKW, libc::F_OFD_SETLK, libc::F_OFD_SETLKW] {
        rules.add(libc::SYS_fcntl, [(1, Eq, command as u64)]);
    }
    if setup.tier == Tier::Landlock {
        // Landlock does not guard modes and times, and a umask could make folders unreadable.
        rules.always(&[libc::SYS_umask, libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_utimensat]);
        rules.always(native::METADATA);
    }
    rules
}

impl Rules {
    fn add(&mut self, call: c_long, conditions: impl Into<Vec<Condition>>) {
        self.0.push((call, conditions.into()));
    }

    fn always(&mut self, calls: &[c_long]) {
        for &call in calls {
            self.add(call, []);
        }
    }

    fn add_forks(&mut self) {
        self.always(native::FORKS);
        self.add(libc::SYS_clone, [(0, masked(libc::CLONE_THREAD), 0)]);
    }

    fn compile(self, key: BypassKey, action: SeccompAction) -> Result<BpfProgram, BackendError> {
        let mut by_call = BTreeMap::<_, Vec<_>>::new();
        for (call, conditions) in self.0 {
            let mut all = Vec::new();
            for (argument, comparison, value) in conditions {
                all.push(SeccompCondition::new(argument, Dword, comparison, value)?);
            }
            all.push(SeccompCondition::new(4, Qword, Ne, key.0)?);
            by_call.entry(call).or_default().push(SeccompRule::new(all)?);
        }
        compile(by_call, Allow, action)
    }
}

/// Calls of another architecture end the process, and x32 calls are not among the known ones.
fn compile(
    rules: BTreeMap<i64, Vec<SeccompRule>>,
    otherwise: SeccompAction,
    action: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(rules, otherwise, action, std::env::consts::ARCH.try_into()?)?.try_into()
}

fn cannot_install(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot install the system-call filter: {error}"))
}

/// A filter that lets a program signal only its own first process, so that `abort()` still works.
pub struct OwnSignalsOnly {
    program: RefCell<BpfProgram>,
    /// The instructions that need the pid.
    pid_places: Vec<usize>,
}

impl OwnSignalsOnly {
    /// Stands for the pid, which is known only in the child.
    const PID: u32 = 0x7E57_AB1E;

    pub fn new(key: BypassKey) -> Result<Self> {
        let mut rules = Rules::default();
        for call in [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill] {
            rules.add(call, [(0, Ne, Self::PID.into())]);
        }
        let program = rules.compile(key, Errno(libc::EPERM as u32)).map_err(cannot_install)?;
        let pid_places = (0..program.len()).filter(|&at| program[at].k == Self::PID).collect();
        Ok(Self { program: program.into(), pid_places })
    }

    /// Installs it in the calling process, without allocating.
    pub fn install(&self) -> io::Result<()> {
        let mut program = self.program.borrow_mut();
        for &at in &self.pid_places {
            program[at].k = rustix::process::getpid().as_raw_nonzero().get() as u32;
        }
        seccompiler::apply_filter(&program).map_err(|_| io::Error::last_os_error())
    }
}
