//! The system calls that programs may make. Any other fails with ENOSYS, as on an older kernel.
//!
//! Left out on purpose: `clone3` (its flags cannot be inspected), `unshare`, `setns`, io_uring, keyrings, bpf,
//! userfaultfd, perf, ptrace, `process_vm_*`, `pidfd_getfd`, System V IPC, message queues, memfd,
//! inotify, `sync`, and the calls that set a nice value.

use libc::*;

#[rustfmt::skip]
pub const KNOWN: &[c_long] = &[
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_get_mempolicy,
    // Descriptors
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_fcntl, SYS_ioctl, SYS_pipe2,
    SYS_copy_file_range, SYS_splice, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_epoll_pwait2, SYS_eventfd2, SYS_signalfd4, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_socket, SYS_socketpair, SYS_sendto, SYS_sendmsg, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
    // Files
    SYS_openat, SYS_openat2, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_getdents64, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat,
    SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_truncate, SYS_umask, SYS_fchmod,
    SYS_fchmodat, SYS_utimensat, SYS_flock, SYS_fsync, SYS_fdatasync,
    // Processes and signals
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_prlimit64, SYS_getrusage, SYS_sched_yield, SYS_setsid,
    SYS_setpgid, SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigsuspend, SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Questions
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getpriority, SYS_getcpu, SYS_getrandom, SYS_uname,
    SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min,
    // Clocks
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun,
    SYS_timer_delete,
    // `make` and `posix_spawn` reset their ids; without capabilities these change nothing.
    SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
    // The filter answers these itself.
    SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setaffinity,
    // For the supervisor. Programs have no capability to mount, and can only confine themselves further.
    SYS_mount, SYS_umount2, SYS_landlock_restrict_self, SYS_seccomp,
];

/// These fail as on a file system without them, which is the only failure that their callers expect. Reserving space
/// would outrun the disk check, and extended attributes are a way to leave notes.
#[rustfmt::skip]
pub const UNSUPPORTED: &[c_long] = &[
    SYS_fallocate, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr, SYS_llistxattr, SYS_flistxattr,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub mod native {
    use libc::*;

    pub const KNOWN: &[c_long] = &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_getdents, SYS_readlink, SYS_mkdir, SYS_mknod,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_chmod, SYS_utime, SYS_utimes,
        SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_sendfile,
        SYS_fadvise64, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit, SYS_getpgrp, SYS_alarm,
        SYS_pause, SYS_time,
    ];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const METADATA: &[c_long] = &[SYS_chmod, SYS_utime, SYS_utimes];
    /// With the position of their flags.
    pub const OPENS: &[(c_long, u8)] = &[(SYS_open, 1), (SYS_openat, 2)];
    /// With the position of their mode.
    pub const MKDIRS: &[(c_long, u8)] = &[(SYS_mkdir, 1), (SYS_mkdirat, 2)];
}

#[cfg(target_arch = "aarch64")]
pub mod native {
    use libc::c_long;

    /// The numbers are `renameat`, `getrlimit` and `setrlimit`, which the `libc` crate does not name here.
    pub const KNOWN: &[c_long] = &[libc::SYS_sendfile, libc::SYS_fadvise64, 38, 163, 164];
    pub const FORKS: &[c_long] = &[];
    pub const METADATA: &[c_long] = &[];
    pub const OPENS: &[(c_long, u8)] = &[(libc::SYS_openat, 2)];
    pub const MKDIRS: &[(c_long, u8)] = &[(libc::SYS_mkdirat, 2)];
}
