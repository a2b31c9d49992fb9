//! How many programs this machine can time at once.

use std::{collections::HashSet, fs, path::Path};

/// What a job needs beside its limits: a runtime's allowance, the working folder, standard error and the input.
pub const OVERHEAD: u64 = 256 * crate::model::units::MIB;

/// The physical cores that we may use, but no more than there is memory for.
pub fn default_jobs(memory_per_job: u64) -> usize {
    // The standard library counts the affinity mask and a container's quota, but takes hyperthreads for cores.
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    jobs_for(allowed, physical_cores(), available_memory(), memory_per_job)
}

fn jobs_for(allowed: usize, cores: Option<usize>, memory: Option<u64>, memory_per_job: u64) -> usize {
    let fitting = memory.map(|memory| (memory / memory_per_job.max(1)) as usize);
    [cores, fitting].into_iter().flatten().fold(allowed, usize::min).max(1)
}

fn physical_cores() -> Option<usize> {
    let mask = rustix::thread::sched_getaffinity(None).ok()?;
    let siblings =
        |cpu| fs::read_to_string(format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")).ok();
    let allowed = (0..rustix::thread::CpuSet::MAX_CPU).filter(|&cpu| mask.is_set(cpu));
    allowed.map(siblings).collect::<Option<HashSet<_>>>().map(|cores| cores.len())
}

fn available_memory() -> Option<u64> {
    let meminfo = fs::read_to_string("/proc/meminfo").ok()?;
    let free = meminfo.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?.split_whitespace().next()?;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    Some(group_limits(&groups, Path::new("/sys/fs/cgroup")).into_iter().fold(free.parse::<u64>().ok()? << 10, u64::min))
}

/// The memory limits of our control groups and of those above them, in both versions of cgroups.
fn group_limits(groups: &str, root: &Path) -> Vec<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (root.to_owned(), "memory.max", group),
            [_, "memory", group] => (root.join("memory"), "memory.limit_in_bytes", group),
            _ => continue,
        };
        let read = |group: &Path| fs::read_to_string(mount.join(group).join(file)).ok()?.trim().parse::<u64>().ok();
        limits.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(read));
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scarcest_resource_decides() {
        assert_eq!(jobs_for(16, Some(8), Some(64_000), 1000), 8);
        assert_eq!(jobs_for(2, Some(8), Some(64_000), 1000), 2);
        assert_eq!(jobs_for(16, Some(8), Some(3500), 1000), 3);
        assert_eq!(jobs_for(16, None, Some(10), 1000), 1);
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
