//! What `/proc` says about the supervisor and its descendants.

use libc::pid_t;
use std::os::unix::fs::MetadataExt;
use std::{fs, io::Read, path::Path, time::Duration};

pub struct Sample {
    pub pid: pid_t,
    parent: pid_t,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    pub threads: u64,
    pub resident: u64,
}

pub fn sample(pid: pid_t) -> Option<Sample> {
    let mut sample = read_stat(pid, &format!("/proc/{pid}/stat"))?;
    if sample.resident == 0 {
        // After the first thread exits, only the others show the memory.
        let of_thread = |thread| Some(read_stat(pid, &format!("/proc/{pid}/task/{thread}/stat"))?.resident);
        sample.resident = threads(pid).filter_map(of_thread).max().unwrap_or(0);
    }
    Some(sample)
}

pub fn supervisor() -> pid_t {
    rustix::process::getpid().as_raw_nonzero().get()
}

pub fn descendants() -> Vec<pid_t> {
    // Not every kernel lists children; then all processes are read, once.
    let everyone = if Path::new("/proc/thread-self/children").exists() { None } else { Some(all_processes()) };
    let mut found = vec![supervisor()];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        match &everyone {
            Some(everyone) => found.extend(everyone.iter().filter(|one| one.parent == parent).map(|one| one.pid)),
            None => {
                for list in threads(parent).filter_map(|id| read(&format!("/proc/{parent}/task/{id}/children"))) {
                    found.extend(list.split_whitespace().filter_map(|pid| pid.parse::<pid_t>().ok()));
                }
            }
        }
        next += 1;
    }
    found.split_off(1)
}

fn all_processes() -> Vec<Sample> {
    numbered("/proc".to_owned()).filter_map(|pid| read_stat(pid, &format!("/proc/{pid}/stat"))).collect()
}

/// Resident bytes with shared pages split among their users. Slow, but forked processes do not count twice.
pub fn proportional_memory(pid: pid_t) -> Option<u64> {
    read_size(&format!("/proc/{pid}/smaps_rollup"), "Pss:")
}

/// The resident bytes that are mapped from files in memory.
pub fn mapped_shared_memory(pid: pid_t) -> Option<u64> {
    read_size(&format!("/proc/{pid}/status"), "RssShmem:")
}

/// The most resident bytes that it has had. `None` once it has ended.
pub fn peak_memory(pid: pid_t) -> Option<u64> {
    read_size(&format!("/proc/{pid}/status"), "VmHWM:")
}

/// The CPU time of all its threads, which a sample has only in ticks of 10 ms. Zero if it is gone.
pub fn exact_cpu(pid: pid_t) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both pointers are to our own locals.
    unsafe {
        if libc::clock_getcpuclockid(pid, &raw mut clock) == 0 {
            libc::clock_gettime(clock, &raw mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The longest that one of its threads has waited for a core.
pub fn starvation(pid: pid_t) -> Duration {
    let of_thread = |id| read(&format!("/proc/{pid}/task/{id}/schedstat"))?.split(' ').nth(1)?.parse().ok();
    Duration::from_nanos(threads(pid).filter_map(of_thread).max().unwrap_or(0))
}

/// Bytes in files on `device` that it holds open but that have no name.
pub fn nameless_bytes(pid: pid_t, device: u64) -> u64 {
    let open = numbered(format!("/proc/{pid}/fd")).filter_map(|fd| fs::metadata(format!("/proc/{pid}/fd/{fd}")).ok());
    open.filter(|file| file.nlink() == 0 && file.dev() == device).map(|file| file.blocks() * 512).sum()
}

fn threads(pid: pid_t) -> impl Iterator<Item = pid_t> {
    numbered(format!("/proc/{pid}/task"))
}

fn numbered(folder: String) -> impl Iterator<Item = pid_t> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn read_stat(pid: pid_t, path: &str) -> Option<Sample> {
    let stat = read(path)?;
    // The program chooses its own name, brackets included, so fields count from the last one.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let time = |ticks: u64| Duration::from_micros(ticks * 1_000_000 / rustix::param::clock_ticks_per_second());
    Some(Sample {
        pid,
        parent: field(4)? as pid_t,
        cpu: time(field(14)? + field(15)?),
        children_cpu: time(field(16)? + field(17)?),
        threads: field(20)?,
        resident: field(24)? * rustix::param::page_size() as u64,
    })
}

/// In bytes.
fn read_size(path: &str, label: &str) -> Option<u64> {
    let text = read(path)?;
    let kilobytes = text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? << 10)
}

fn read(path: &str) -> Option<String> {
    let mut bytes = [0; 4096];
    let length = fs::File::open(path).ok()?.read(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes[..length]).into_owned())
}
