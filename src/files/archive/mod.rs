//! Unpacks zip and tar archives that nobody vouches for.
//!
//! Entries are saved under numbers and links are only recorded, so no name in an archive decides where bytes go.

mod names;
mod package;

pub use package::unpack_package;

use crate::model::units::{GIB, MIB, Size};
use crate::model::{Context, Fault, Result, text};
use std::fs::{File, Permissions};
use std::io::{self, BufReader, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const LONGEST_LINK: u64 = 4096;

pub struct Entry {
    /// Relative, with `/` between its parts. Only a refused entry's can hold `..`.
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    File(PathBuf),
    Folder,
    /// With its target, relative to the link's folder.
    Link(String),
    Refused(String),
}

/// What may be unpacked, over all the archives that share it.
pub struct Quota {
    largest_file: u64,
    most_bytes: u64,
    most_entries: usize,
    bytes: u64,
    entries: usize,
}

impl Quota {
    pub fn download() -> Self {
        Self::new(128 * MIB, 16 * GIB, 1_000_000)
    }

    pub fn contestant() -> Self {
        Self::new(128 * MIB, 256 * MIB, 20_000)
    }

    fn new(largest_file: u64, most_bytes: u64, most_entries: usize) -> Self {
        Self { largest_file, most_bytes, most_entries, bytes: 0, entries: 0 }
    }
}

/// The name without its ending, if it is an archive's.
pub fn stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    ENDINGS.iter().find_map(|ending| lower.strip_suffix(ending)).map(|stem| &name[..stem.len()])
}

/// Saves the files in a new folder in `work`. One bad entry is only marked as refused; a fault is about the whole
/// archive, and leaves it to the caller to say which.
pub fn unpack(archive: &Path, work: &Path, quota: &mut Quota) -> Result<Vec<Entry>> {
    if !archive.metadata().unable_to("read it")?.is_file() {
        return Err(Fault::new("this is not a regular file"));
    }
    let mut file = File::open(archive).unable_to("read it")?;
    let mut magic = Vec::new();
    (&file).take(262).read_to_end(&mut magic).and_then(|_| file.rewind()).unable_to("read it")?;
    let folder = tempfile::Builder::new().prefix("unpacked-").tempdir_in(work).unable_to("unpack it")?;
    let mut unpacker = Unpacker { folder: folder.path(), quota, entries: Vec::new() };
    let file = BufReader::new(file);
    match magic.as_slice() {
        [0x1F, 0x8B, ..] => unpacker.tar(flate2::bufread::MultiGzDecoder::new(file))?,
        _ if magic.get(257..) == Some(b"ustar") => unpacker.tar(file)?,
        _ => unpacker.zip(file)?,
    }
    let entries = unpacker.entries;
    let _ = folder.keep();
    Ok(entries)
}

struct Unpacker<'a> {
    folder: &'a Path,
    quota: &'a mut Quota,
    entries: Vec<Entry>,
}

impl Unpacker<'_> {
    fn zip(&mut self, file: impl Read + Seek) -> Result<()> {
        let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
        for index in 0..zip.len() {
            let (name, mode, size, packed, is_link) = {
                let entry = zip.by_index_data(index).map_err(damaged)?;
                let mode = entry.unix_mode().unwrap_or(0);
                (names::decode(entry.name_raw()), mode, entry.size(), entry.compressed_size(), entry.is_symlink())
            };
            let content = match zip.by_index(index) {
                _ if name.ends_with('/') => Content::Folder,
                _ if self.is_bomb(size, packed) => refused(format!("{packed} bytes would unpack to {}", Size(size))),
                Err(error) => refused(format!("it cannot be unpacked ({error})")),
                Ok(entry) if is_link => io::read_to_string(entry.take(LONGEST_LINK)).map_or_else(
                    |_| refused("it is a damaged link"),
                    |target| Content::Link(names::decode(target.as_bytes())),
                ),
                Ok(entry) => self.save(entry, size, mode)?,
            };
            self.add(&name, content)?;
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> Result<()> {
        // Skipping an entry unpacks it too, and long names are read whole, so the stream has a limit of its own.
        let room = self.quota.most_bytes.saturating_sub(self.quota.bytes) + 2048 * self.quota.most_entries as u64;
        let mut tar = tar::Archive::new(stream.take(room));
        for entry in tar.entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let name = names::decode(&entry.path_bytes());
            let target = names::decode(&entry.link_name_bytes().unwrap_or_default());
            let (size, mode) = (entry.size(), entry.header().mode().unwrap_or(0));
            let content = match entry.header().entry_type() {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Directory => Content::Folder,
                tar::EntryType::Symlink => Content::Link(target),
                // A hard link's target counts from the archive's root.
                tar::EntryType::Link => Content::Link("../".repeat(parts(&name).count().saturating_sub(1)) + &target),
                tar::EntryType::Regular | tar::EntryType::Continuous | tar::EntryType::GNUSparse => {
                    if size > room {
                        return Err(self.too_large());
                    }
                    self.save(entry, size, mode)?
                }
                _ => refused("it is not a regular file"),
            };
            self.add(&name, content)?;
        }
        // A stream that was cut short between two entries looks like a whole one until its checksum is due.
        let mut rest = tar.into_inner();
        io::copy(&mut rest, &mut io::sink()).map_err(damaged)?;
        if rest.limit() == 0 { Err(self.too_large()) } else { Ok(()) }
    }

    fn is_bomb(&self, size: u64, packed: u64) -> bool {
        size > self.quota.largest_file / 8 && size / packed.max(1) > 200 && self.quota.largest_file < GIB
    }

    /// `size` is only a claim, so no more than that is read.
    fn save(&mut self, entry: impl Read, size: u64, mode: u32) -> Result<Content> {
        if size > self.quota.largest_file {
            return Ok(refused(format!("it is larger than {}", Size(self.quota.largest_file))));
        }
        self.quota.bytes += size;
        if self.quota.bytes > self.quota.most_bytes {
            return Err(self.too_large());
        }
        let path = self.folder.join(self.entries.len().to_string());
        let mut file = File::create_new(&path).unable_to("unpack it")?;
        let (mut entry, mut buffer) = (entry.take(size + 1), [0; 1 << 15]);
        loop {
            match entry.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => file.write_all(&buffer[..length]).unable_to("unpack it")?,
                Err(error) => return Ok(refused(format!("it is damaged ({error})"))),
            }
        }
        if entry.limit() != 1 {
            return Ok(refused("it does not have the size that the archive states"));
        }
        let mode = if mode & 0o111 == 0 { 0o644 } else { 0o755 };
        file.set_permissions(Permissions::from_mode(mode)).unable_to("unpack it")?;
        Ok(Content::File(path))
    }

    fn add(&mut self, name: &str, content: Content) -> Result<()> {
        self.quota.entries += 1;
        if self.quota.entries > self.quota.most_entries {
            return Err(Fault::new(format!("it has more than {} entries", self.quota.most_entries)));
        }
        let escapes = name.starts_with('/') || parts(name).any(|part| part == "..");
        let content = if escapes { refused("its path leads out of the archive") } else { content };
        let name = parts(name).skip_while(|part| *part == "..").collect::<Vec<_>>().join("/");
        if !name.is_empty() {
            self.entries.push(Entry { name, content });
        }
        Ok(())
    }

    fn too_large(&self) -> Fault {
        Fault::new(format!("it unpacks to more than {}", Size(self.quota.most_bytes)))
    }
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split('/').filter(|part| !["", "."].contains(part))
}

fn refused(reason: impl Into<String>) -> Content {
    Content::Refused(reason.into())
}

fn damaged(error: impl ToString) -> Fault {
    Fault::new(format!("it is damaged, or no zip or tar archive ({})", text::visible(error.to_string())))
}
