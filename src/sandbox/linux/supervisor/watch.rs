//! Watches one run until it ends or passes a limit, and leaves nothing of it alive.

use super::{MOST_TASKS, Supervisor, processes, spawn::Child};
use crate::model::{End, Facts, Fault, Resource, Result, units::MIB};
use crate::sandbox::linux::protocol::Start;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::time::{ClockId, clock_gettime};
use std::{collections::HashMap, os::fd::BorrowedFd, time::Duration};

/// A program can outgrow its memory limit by about 11 MiB in this time.
pub const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };
const TICKS_PER_FULL_CHECK: u64 = 4;

/// The kernel counts pages on each core apart, so two readings of one size may differ by about this much.
const COUNTER_ERROR: u64 = MIB;

struct Meter<'a> {
    supervisor: &'a Supervisor,
    child: &'a Child,
    start: &'a Start,
    ticks: u64,
    /// The last CPU time seen of every process. Those whose parent ignores SIGCHLD leave no other trace.
    seen: HashMap<libc::pid_t, Duration>,
    reaped_cpu: Duration,
    cpu: Duration,
    memory: u64,
    last_shared_memory: u64,
    /// The last waiting time seen of every process.
    starved: HashMap<libc::pid_t, Duration>,
    status: Option<i32>,
}

pub fn watch(
    supervisor: &Supervisor,
    child: &Child,
    start: &Start,
    output: Option<BorrowedFd>,
    harness: BorrowedFd,
) -> Result<Facts> {
    let mut meter = Meter::new(supervisor, child, start);
    let mut watched = [PollFd::new(&child.exit, PollFlags::IN), PollFd::from_borrowed_fd(harness, PollFlags::IN)];
    let mut stopped = None;
    while stopped.is_none() && !poll(&mut watched, Some(&TICK)).is_ok_and(|ready| ready > 0) {
        stopped = meter.exceeded(output);
    }
    let wall = child.started.elapsed();
    let ended_at = now();
    if meter.ticks > 0 {
        meter.note_starvation(&[child.pid]);
    }
    meter.kill_and_reap();
    // During a run the harness only ever says to end it, or hangs up.
    let is_cancelled = watched[0].revents().is_empty() && !watched[1].revents().is_empty();
    let status = meter.status.ok_or_else(|| Fault::new("the sandbox lost track of a program"))?;
    if stopped.is_none() && supervisor.scratch.is_overfull(start.disk, &[]) {
        stopped = Some(Resource::Disk);
    }
    let end = match stopped {
        Some(resource) => End::Stopped(resource),
        None if is_cancelled => End::Cancelled,
        None => end_of(status),
    };
    Ok(Facts {
        end,
        cpu: meter.cpu.max(meter.reaped_cpu),
        wall,
        memory: meter.memory.max(meter.unmapped_shared_memory(&[])),
        starved: meter.starved.values().sum(),
        ended_at,
    })
}

/// The time on a clock that all supervisors share.
pub fn now() -> Duration {
    clock_gettime(ClockId::Monotonic).try_into().unwrap_or_default()
}

/// What a status of `wait` says.
pub fn end_of(status: i32) -> End {
    if libc::WIFEXITED(status) {
        End::Exited(libc::WEXITSTATUS(status))
    } else if libc::WTERMSIG(status) == libc::SIGXFSZ {
        End::Stopped(Resource::Output)
    } else {
        End::Signalled(libc::WTERMSIG(status))
    }
}

/// Kills a program that nobody watches, and all that it started.
pub fn end_at_once(supervisor: &Supervisor, child: &Child, start: &Start) {
    Meter::new(supervisor, child, start).kill_and_reap();
}

impl<'a> Meter<'a> {
    fn new(supervisor: &'a Supervisor, child: &'a Child, start: &'a Start) -> Self {
        Self {
            supervisor,
            child,
            start,
            ticks: 0,
            seen: HashMap::new(),
            reaped_cpu: Duration::ZERO,
            cpu: Duration::ZERO,
            memory: 0,
            last_shared_memory: 0,
            starved: HashMap::new(),
            status: None,
        }
    }

    fn exceeded(&mut self, output: Option<BorrowedFd>) -> Option<Resource> {
        let limits = &self.start.limits;
        let pids = self.supervisor.processes_of(self.child);
        let samples: Vec<_> = pids.iter().copied().filter_map(processes::sample).collect();
        self.ticks += 1;
        self.measure(&samples);
        let is_full_check = self.ticks.is_multiple_of(TICKS_PER_FULL_CHECK);
        if is_full_check {
            self.note_starvation(&pids);
        }
        if self.memory > limits.memory {
            Some(Resource::Memory)
        } else if output
            .is_some_and(|output| rustix::fs::fstat(output).is_ok_and(|stat| stat.st_size as u64 > limits.output))
        {
            Some(Resource::Output)
        } else if samples.iter().map(|sample| sample.threads).sum::<u64>() > MOST_TASKS {
            Some(Resource::Tasks)
        } else if is_full_check && self.supervisor.scratch.is_overfull(self.start.disk, &pids) {
            Some(Resource::Disk)
        } else if self.cpu > limits.cpu {
            Some(Resource::Cpu)
        } else if self.child.started.elapsed() > limits.wall {
            self.note_starvation(&pids);
            Some(Resource::Wall)
        } else {
            None
        }
    }

    fn note_starvation(&mut self, pids: &[libc::pid_t]) {
        for &pid in pids {
            let longest = self.starved.entry(pid).or_default();
            *longest = processes::starvation(pid).max(*longest);
        }
    }

    fn measure(&mut self, samples: &[processes::Sample]) {
        self.seen.extend(samples.iter().map(|sample| (sample.pid, sample.cpu)));
        // Each sum misses something, and neither counts anything twice.
        let with_children = samples.iter().map(|sample| sample.cpu + sample.children_cpu).sum();
        self.cpu = self.seen.values().sum::<Duration>().max(with_children);

        let mut memory = samples.iter().map(|sample| sample.resident).sum();
        if samples.len() > 1 && memory > self.start.limits.memory {
            let share =
                |sample: &processes::Sample| processes::proportional_memory(sample.pid).unwrap_or(sample.resident);
            let shared = samples.iter().map(share).sum();
            // Between vfork and exec a child shows all of its parent's memory, so it takes two readings.
            memory = self.last_shared_memory.min(shared);
            self.last_shared_memory = shared;
        } else {
            self.last_shared_memory = 0;
        }
        self.memory = self.memory.max(memory + self.unmapped_shared_memory(samples));
    }

    /// The bytes in `/dev/shm` that the resident sizes of these processes do not hold already.
    fn unmapped_shared_memory(&self, samples: &[processes::Sample]) -> u64 {
        let stored = self.supervisor.shared_memory_in_use();
        if stored == 0 {
            return 0;
        }
        let mapped = samples.iter().filter_map(|sample| processes::mapped_shared_memory(sample.pid)).max();
        // What was unmapped since the samples were taken, as at a process's exit, is still in their resident sizes.
        let freed: u64 = samples.iter().map(freed_since).sum();
        stored.saturating_sub(mapped.unwrap_or(0) + freed)
    }

    /// Only our own descendants are ever signalled. Orphans come to us, so no children means no descendants.
    fn kill_and_reap(&mut self) {
        // The child leads a session, so it cannot have left its group.
        self.kill(-self.child.pid);
        self.reap(self.child.pid, 0);
        while self.reap(-1, libc::WNOHANG) {
            for pid in processes::descendants() {
                self.kill(pid);
            }
        }
    }

    fn kill(&self, pid: libc::pid_t) {
        // SAFETY: this call takes no address.
        let _ = unsafe { self.supervisor.key.call(libc::SYS_kill, [pid as usize, libc::SIGKILL as usize, 0, 0]) };
    }

    /// The kernel starts a program's peak at the supervisor's, so one that is no higher cannot count against it.
    fn note_peak_memory(&mut self, peak: u64) {
        let may_be_ours =
            || processes::peak_memory(processes::supervisor()).is_some_and(|own| peak <= own + COUNTER_ERROR);
        if peak <= self.start.limits.memory || !may_be_ours() {
            self.memory = self.memory.max(peak);
        }
    }

    /// Collects what has ended, and says whether children may remain.
    fn reap(&mut self, which: libc::pid_t, flags: i32) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers are to our own locals.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(which, &mut status, flags | libc::__WALL, &mut usage), usage)
            };
            if pid <= 0 {
                return pid == 0;
            }
            self.reaped_cpu += duration(usage.ru_utime) + duration(usage.ru_stime);
            self.note_peak_memory((usage.ru_maxrss as u64) << 10);
            if pid == self.child.pid {
                self.status = Some(status);
            }
            if which > 0 {
                return true;
            }
        }
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

/// By how many bytes a process has shrunk since this sample.
fn freed_since(sample: &processes::Sample) -> u64 {
    let resident_now = processes::sample(sample.pid).map_or(0, |now| now.resident);
    sample.resident.saturating_sub(resident_now)
}
