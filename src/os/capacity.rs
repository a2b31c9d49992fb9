//! How many programs this machine can time at once.

use crate::model::units::MIB;
use rustix::thread::CpuSet;
use std::collections::HashSet;
use std::fs;
use std::path::Path;

/// What a slot needs beside its program's limits: a runtime's allowance, the working folder, stderr and the input.
pub const OVERHEAD: u64 = 256 * MIB;

/// The physical cores that we may use, but no more than there is memory for.
pub fn default_slots(memory_per_slot: u64) -> usize {
    // The standard library counts the affinity mask and a container's quota, but takes hyperthreads for cores.
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    slots_for(allowed, physical_cores(), available_memory(), memory_per_slot)
}

fn slots_for(allowed: usize, cores: Option<usize>, memory: Option<u64>, memory_per_slot: u64) -> usize {
    let mut slots = allowed.min(cores.unwrap_or(allowed));
    if let Some(memory) = memory {
        slots = slots.min((memory / memory_per_slot.max(1)) as usize);
    }
    slots.max(1)
}

fn physical_cores() -> Option<usize> {
    let mask = rustix::thread::sched_getaffinity(None).ok()?;
    let mut cores = HashSet::new();
    for cpu in (0..CpuSet::MAX_CPU).filter(|&cpu| mask.is_set(cpu)) {
        cores.insert(
            fs::read_to_string(format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")).ok()?,
        );
    }
    Some(cores.len())
}

fn available_memory() -> Option<u64> {
    let meminfo = fs::read_to_string("/proc/meminfo").ok()?;
    let line = meminfo.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    Some(group_limits(&groups, Path::new("/sys/fs/cgroup")).into_iter().fold(kilobytes << 10, u64::min))
}

/// The memory limits of our control groups and of those above them, in both versions of cgroups.
fn group_limits(groups: &str, root: &Path) -> Vec<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (mount, file, own_group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (root.to_owned(), "memory.max", group),
            [_, "memory", group] => (root.join("memory"), "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(own_group.trim_start_matches('/')).ancestors() {
            let text = fs::read_to_string(mount.join(group).join(file)).unwrap_or_default();
            if let Ok(limit) = text.trim().parse() {
                limits.push(limit);
            }
        }
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scarcest_resource_decides() {
        assert_eq!(slots_for(16, Some(8), Some(64_000), 1000), 8);
        assert_eq!(slots_for(2, Some(8), Some(64_000), 1000), 2);
        assert_eq!(slots_for(16, Some(8), Some(3500), 1000), 3);
        assert_eq!(slots_for(16, None, Some(10), 1000), 1);
    }

    #[test]
    fn a_limit_on_an_outer_group_counts() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("job/step")).unwrap();
        fs::write(root.path().join("job/memory.max"), "4096\n").unwrap();
        fs::write(root.path().join("job/step/memory.max"), "max\n").unwrap();
        assert_eq!(group_limits("3:cpu:/x\n0::/job/step\n", root.path()), [4096]);
    }
}
