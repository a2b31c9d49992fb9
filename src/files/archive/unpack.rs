//! Reads the entries of an archive, and saves its files.

use super::names::{self, CodePage, Name};
use super::quota::Quota;
use crate::files::{encoding, paths};
use crate::model::units::Size;
use crate::model::{Context, Fault, Result, text};
use flate2::bufread::MultiGzDecoder;
use std::fs::{File, Permissions};
use std::io::{self, BufReader, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tar::EntryType;
use zip::ZipArchive;

const LONGEST_LINK: u64 = 4096;

/// A file, folder or link in an archive.
pub struct Entry {
    /// Its relative path, with `/` between the parts. Only a refused entry's can hold `..`.
    pub name: String,
    /// Whether the name is not in UTF-8, and no code page was given.
    pub is_name_guessed: bool,
    pub content: Content,
}

/// What an entry turned out to be.
#[derive(Clone, Debug)]
pub enum Content {
    /// A file, with the place of its bytes.
    File(PathBuf),
    Folder,
    /// A link, with its target relative to the link's folder.
    Link(String),
    /// Something that cannot be used, with the reason.
    Refused(String),
}

/// Where archives are unpacked, and how the names in them are read.
#[derive(Clone, Copy)]
pub struct Unpacker<'a> {
    pub work: &'a Path,
    pub code_page: Option<CodePage>,
}

impl Unpacker<'_> {
    /// Saves the files in a new folder in `work`. One bad entry is only marked as refused; a fault is about the whole
    /// archive, and leaves it to the caller to say which.
    pub fn unpack(self, archive: &Path, quota: &mut Quota) -> Result<Vec<Entry>> {
        paths::require_regular(&archive.metadata().unable_to("read it")?)?;
        let mut file = File::open(archive).unable_to("read it")?;
        let format = Format::of(&mut file).unable_to("read it")?;
        let file = BufReader::new(file);
        let mut folder = tempfile::Builder::new().prefix("unpacked-").tempdir_in(self.work).unable_to("unpack it")?;
        let mut extraction =
            Extraction { folder: folder.path(), code_page: self.code_page, quota, entries: Vec::new() };
        match format {
            Format::GzippedTar => extraction.read_tar(MultiGzDecoder::new(file))?,
            Format::Tar => extraction.read_tar(file)?,
            Format::Zip => extraction.read_zip(file)?,
        }
        let entries = extraction.entries;
        folder.disable_cleanup(true);
        Ok(entries)
    }
}

enum Format {
    GzippedTar,
    Tar,
    Zip,
}

impl Format {
    /// Tells the format by the first bytes, and rewinds the file.
    fn of(file: &mut File) -> io::Result<Self> {
        let mut start = Vec::new();
        (&*file).take(262).read_to_end(&mut start)?;
        file.rewind()?;
        if start.starts_with(b"\x1F\x8B") {
            Ok(Self::GzippedTar)
        } else if start.get(257..) == Some(b"ustar") {
            Ok(Self::Tar)
        } else {
            Ok(Self::Zip)
        }
    }
}

/// One archive while it is unpacked.
struct Extraction<'a> {
    folder: &'a Path,
    code_page: Option<CodePage>,
    quota: &'a mut Quota,
    entries: Vec<Entry>,
}

impl Extraction<'_> {
    fn read_zip(&mut self, file: impl Read + Seek) -> Result<()> {
        let mut zip = ZipArchive::new(file).map_err(damaged)?;
        for index in 0..zip.len() {
            let header = zip.by_index_data(index).map_err(damaged)?;
            let name = Name::new(header.name_raw(), &header.name().map_err(damaged)?, self.code_page);
            let content = if name.text.ends_with('/') { Content::Folder } else { self.zip_content(&mut zip, index)? };
            self.add(&name, content)?;
        }
        Ok(())
    }

    fn zip_content(&mut self, zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> Result<Content> {
        let header = zip.by_index_data(index).map_err(damaged)?;
        let (size, packed_size) = (header.size(), header.compressed_size());
        let mode = header.unix_mode().unwrap_or(0);
        let is_link = header.is_symlink();
        if self.quota.is_bomb(size, packed_size) {
            return Ok(refused(format!("{packed_size} bytes would unpack to {}", Size(size))));
        }
        let entry = match zip.by_index(index) {
            Ok(entry) => entry,
            Err(error) => return Ok(refused(format!("it cannot be unpacked ({error})"))),
        };
        if !is_link {
            return self.save(entry, size, mode);
        }
        match io::read_to_string(entry.take(LONGEST_LINK)) {
            Ok(target) => Ok(Content::Link(names::normalized(&target))),
            Err(_) => Ok(refused("it is a damaged link")),
        }
    }

    fn read_tar(&mut self, stream: impl Read) -> Result<()> {
        // Skipping an entry unpacks it too, and long names are read whole, so the stream has a limit of its own.
        let longest = self.quota.longest_tar();
        let mut tar = tar::Archive::new(stream.take(longest));
        for entry in tar.entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let name = self.tar_name(&entry.path_bytes());
            let target = self.tar_name(&entry.link_name_bytes().unwrap_or_default()).text;
            let (size, mode) = (entry.size(), entry.header().mode().unwrap_or(0));
            let content = match entry.header().entry_type() {
                EntryType::XGlobalHeader => continue,
                EntryType::Directory => Content::Folder,
                EntryType::Symlink => Content::Link(target),
                EntryType::Link => {
                    // A hard link's target counts from the archive's root.
                    let depth = parts(&name.text).count().saturating_sub(1);
                    Content::Link("../".repeat(depth) + &target)
                }
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                    if size > longest {
                        return Err(self.quota.too_large());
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
        if rest.limit() == 0 { Err(self.quota.too_large()) } else { Ok(()) }
    }

    fn tar_name(&self, bytes: &[u8]) -> Name {
        Name::new(bytes, &encoding::decode(bytes), self.code_page)
    }

    /// Writes an entry's bytes to a file. `size` is only a claim, so no more than that is read.
    fn save(&mut self, entry: impl Read, size: u64, mode: u32) -> Result<Content> {
        if size > self.quota.largest_file() {
            return Ok(refused(format!("it is larger than {}", Size(self.quota.largest_file()))));
        }
        self.quota.count_bytes(size)?;
        let path = self.folder.join(self.entries.len().to_string());
        let mut file = File::create_new(&path).unable_to("unpack it")?;
        let mut entry = entry.take(size + 1);
        let mut buffer = [0; 1 << 15];
        // A failure to read is the entry's, and a failure to write is ours.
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

    fn add(&mut self, name: &Name, content: Content) -> Result<()> {
        self.quota.count_entry()?;
        let escapes = name.text.starts_with('/') || parts(&name.text).any(|part| part == "..");
        let content = if escapes { refused("its path leads out of the archive") } else { content };
        let inner_parts: Vec<&str> = parts(&name.text).skip_while(|part| *part == "..").collect();
        if !inner_parts.is_empty() {
            self.entries.push(Entry { name: inner_parts.join("/"), is_name_guessed: name.is_guessed, content });
        }
        Ok(())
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
