//! Which machine this is, and who runs juror on it.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;

/// The processor and the kernel, on which timings depend. Alike nodes of a cluster get the same text.
pub fn machine() -> &'static str {
    static MACHINE: LazyLock<String> = LazyLock::new(describe_machine);
    &MACHINE
}

pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// Whether a file belongs to the user who runs juror.
pub fn is_own(file: &Metadata) -> bool {
    file.uid() == rustix::process::geteuid().as_raw()
}

fn describe_machine() -> String {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = field(&processors, "model name").unwrap_or(std::env::consts::ARCH);
    // Virtual machines give many processors one name, so their numbers come along.
    let keys = ["cpu family", "model", "CPU implementer", "CPU part"];
    let numbers: Vec<&str> = keys.iter().filter_map(|key| field(&processors, key)).collect();
    format!("{name} ({}), Linux {}", numbers.join("/"), rustix::system::uname().release().to_string_lossy())
}

/// The first value of `name` in lines of the form `name : value`.
fn field<'a>(lines: &'a str, name: &str) -> Option<&'a str> {
    let (_, value) = lines.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name)?;
    Some(value.trim())
}
