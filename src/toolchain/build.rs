//! Compiles a program in the sandbox, and keeps what the compiler made.

use super::launch::{self, Executable};
use super::{Sources, Toolchain, Workshop, java};
use crate::files::buffer;
use crate::model::units::{Size, Time};
use crate::model::{Context, End, Facts, Fault, Limits, Resource, Result, Tier, text};
use crate::sandbox::{Permit, Placed, Run};
use std::fs::{self, File, Permissions};
use std::os::{fd::AsFd, unix::fs::PermissionsExt};
use std::{io, path::Path};

const LONGEST_LOG: usize = 8 << 10;

pub enum Build {
    Ready(Executable),
    /// With the compiler's messages.
    Failed(String),
}

/// If no choice of files builds, the messages are those about the whole program.
pub fn build(workshop: &Workshop, sources: &Sources, limits: Limits) -> Result<Build> {
    let mut first_log = None;
    for units in sources.unit_choices(workshop.language(&sources.language)?) {
        match build_units(workshop, sources, &units, limits)? {
            Build::Failed(log) => first_log = first_log.or(Some(log)),
            ready => return Ok(ready),
        }
    }
    Ok(Build::Failed(first_log.unwrap_or_default()))
}

fn build_units(workshop: &Workshop, sources: &Sources, units: &[&str], limits: Limits) -> Result<Build> {
    let toolchain = workshop.toolchain(&sources.language)?;
    let mut files = Vec::new();
    for source in &sources.files {
        files.push(Placed { name: source.name.clone(), content: buffer::sealed(&source.content[..])? });
    }
    if !toolchain.language.compile.is_empty() {
        files = match compile(workshop, &toolchain, sources, units, files, limits)? {
            Ok(made) => made,
            Err(log) => return Ok(Build::Failed(log)),
        };
    }
    let mut class = String::new();
    if java::needs_main_class(&toolchain.language) {
        let classes = files.iter().filter(|file| file.name.ends_with(".class"));
        let classes = classes.map(|file| buffer::head(&file.content, usize::MAX)).collect::<Result<Vec<_>>>()?;
        match java::main_class(&classes, &sources.entry) {
            Some(name) => class = name,
            None => return Ok(Build::Failed("no class has a `main` method".to_owned())),
        }
    }
    let folder =
        tempfile::Builder::new().prefix("build-").tempdir_in(workshop.work()).cannot("write to", workshop.work())?;
    install(&files, folder.path()).cannot("save a build in", workshop.work())?;
    let is_script = sources.files.iter().any(|file| file.name == sources.entry && file.content.starts_with(b"#!"));
    let processes = toolchain.language.processes || (is_script && toolchain.programs.is_empty());
    Ok(Build::Ready(Executable { toolchain, folder, entry: sources.entry.clone(), class, processes }))
}

/// The files in the working folder afterwards, or the compiler's messages.
fn compile(
    workshop: &Workshop,
    toolchain: &Toolchain,
    sources: &Sources,
    units: &[&str],
    files: Vec<Placed>,
    limits: Limits,
) -> Result<Result<Vec<Placed>, String>> {
    let as_argument =
        |name: &str| if name.starts_with(['-', '@', '+']) { format!("./{name}") } else { name.to_owned() };
    let entry = as_argument(&sources.entry);
    let mut command = Vec::new();
    for word in &toolchain.language.compile {
        match word.as_str() {
            "{sources}" => command.extend(units.iter().copied().map(as_argument)),
            _ => command.push(launch::fill(word, &[("{program}", "."), ("{entry}", &entry)], limits)),
        }
    }
    let run = Run { files, collect: vec![".".to_owned()], ..launch::prepare(toolchain, command, limits) };
    let (nothing, log) = (buffer::sealed(io::empty())?, buffer::empty()?);
    let mut cell =
        workshop.sandbox.open(&Permit { readable: toolchain.readable.clone(), program: None, processes: true })?;
    cell.start(&run, [nothing.as_fd(), log.as_fd(), log.as_fd()])?;
    let finished = cell.finish()?;
    if finished.facts.end == End::Exited(0) {
        return Ok(Ok(finished.files.into_iter().map(|(name, content)| Placed { name, content }).collect()));
    }
    // In namespaces the compiler writes to a file system of its own, which only the program can have filled.
    if workshop.sandbox.tier() != Tier::Namespaces && tells_of_full_disk(&log)? {
        return Err(Fault::new("the compiler ran out of disk space").help("free some space, or set TMPDIR"));
    }
    let log = text::excerpt(buffer::head(&log, LONGEST_LOG + 1)?.trim_ascii_end(), LONGEST_LOG);
    explain(&finished.facts, limits, log).map(Err)
}

/// A compiler removes its files when it fails, so by now only its last words show that the disk was full.
fn tells_of_full_disk(log: &File) -> Result<bool> {
    let last_words = String::from_utf8_lossy(&buffer::tail(log, LONGEST_LOG)?).to_lowercase();
    Ok(["no space left on device", "quota exceeded"].iter().any(|sign| last_words.contains(sign)))
}

fn explain(facts: &Facts, limits: Limits, log: String) -> Result<String> {
    let limit = match facts.end {
        End::Stopped(Resource::Wall) if facts.starved > facts.wall / 4 => {
            return Err(Fault::new("the machine was too busy to compile in time").help("try again, with fewer --jobs"));
        }
        // Only the machine's lack of memory, or a person, sends this.
        End::Signalled(libc::SIGKILL) => return Err(Fault::new("the compiler was killed from outside")),
        End::Exited(_) if log.contains("Killed signal terminated program") => {
            return Err(Fault::new(format!("the compiler was killed from outside\n{log}")));
        }
        End::Exited(_) if !log.is_empty() => return Ok(log),
        End::Stopped(Resource::Cpu) => format!(" (the limit is {})", Time(limits.cpu)),
        End::Stopped(Resource::Memory) => format!(" (the limit is {})", Size(limits.memory)),
        _ => String::new(),
    };
    Ok(format!("the compiler {}{limit}\n{log}", facts.end).trim_end().to_owned())
}

/// Everything is open to all, since root's programs run as `nobody`. The folder above keeps other users out.
fn install(files: &[Placed], folder: &Path) -> io::Result<()> {
    for file in files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        crate::sandbox::without_forks(|| io::copy(&mut &file.content, &mut File::create(&path)?))?;
        for made in path.ancestors().take_while(|made| made.starts_with(folder)) {
            fs::set_permissions(made, Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}
