//! The kernel starts a program's peak memory at that of its parent, so the supervisor makes its own as small as it can.

use std::fs::{self, File};
use std::io::Write;

pub struct Footprint(Option<File>);

impl Footprint {
    /// Opens the file that resets the peak. That has to come before a change of user or a read-only `/proc`.
    pub fn open() -> Self {
        Self(File::options().write(true).open("/proc/self/clear_refs").ok())
    }

    /// Lets go of the code and constants that only starting up needed, and forgets the peak so far.
    pub fn shrink(self) {
        let Some(mut peak) = self.0 else { return };
        let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
        let mut read_only = None;
        for line in maps.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                [range, mode, _, _, _, ..] if range.contains('-') => {
                    let is_file = words.get(5).is_some_and(|name| name.starts_with('/'));
                    let address = |hex| usize::from_str_radix(hex, 16).ok();
                    let range = range.split_once('-').and_then(|(start, end)| address(start).zip(address(end)));
                    read_only = if is_file && !mode.contains('w') { range } else { None };
                }
                ["Anonymous:", "0", _] => {
                    let Some((start, end)) = read_only.take() else { continue };
                    // Huge pages would bring megabytes back at the first touch.
                    for advice in [libc::MADV_NOHUGEPAGE, libc::MADV_RANDOM, libc::MADV_DONTNEED] {
                        // SAFETY: these pages were never written to, so they come back from their file unchanged.
                        unsafe { libc::madvise(start as *mut _, end - start, advice) };
                    }
                }
                _ => {}
            }
        }
        const RESET_PEAK: &[u8] = b"5";
        let _ = peak.write_all(RESET_PEAK);
    }
}
