//! Compiles a program in the sandbox, and keeps what the compiler made.

use super::launch::{self, Executable};
use super::{Sources, Toolchain, Workshop, header, java};
use crate::cache::Key;
use crate::files::buffer;
use crate::model::units::{Size, Time};
use crate::model::{Context, End, Facts, Fault, Limits, Resource, Result, Tier, text};
use crate::sandbox::{Permit, Placed, Run};
use std::fs::{self, File, Permissions};
use std::os::{fd::AsFd, unix::fs::PermissionsExt};
use std::{io, path::Path};
use tempfile::TempDir;

const LONGEST_LOG: usize = 8 << 10;

pub enum Build {
    Ready(Executable),
    /// With the compiler's messages.
    Failed(String),
}

/// The files of a build, or the compiler's messages.
type Made = Result<Vec<Placed>, String>;

pub fn key(workshop: &Workshop, sources: &Sources, limits: Limits) -> Result<Key> {
    Ok(Key::of((
        "build",
        workshop.toolchain(&sources.language)?.key(),
        sources.digest(),
        limits,
        workshop.sandbox.tier(),
    )))
}

/// `vouch` is asked before a failure is taken for the program's own.
pub fn build(
    workshop: &Workshop,
    sources: &Sources,
    limits: Limits,
    vouch: impl FnOnce() -> Result<()>,
) -> Result<Build> {
    let toolchain = workshop.toolchain(&sources.language)?;
    if toolchain.language.compile.is_empty() {
        return afresh(workshop, sources, limits);
    }
    let made = remembered(workshop, key(workshop, sources, limits)?, || {
        let made = compile_any(workshop, &toolchain, sources, limits)?;
        if made.is_err() { vouch().map(|()| made) } else { Ok(made) }
    })?;
    finish(workshop, sources, limits, made)
}

/// Without the cache, to learn whether the toolchain works now.
pub fn afresh(workshop: &Workshop, sources: &Sources, limits: Limits) -> Result<Build> {
    let toolchain = workshop.toolchain(&sources.language)?;
    let made = match toolchain.language.compile.is_empty() {
        true => Ok(as_files(sources)?),
        false => compile_any(workshop, &toolchain, sources, limits)?,
    };
    finish(workshop, sources, limits, made)
}

fn finish(workshop: &Workshop, sources: &Sources, limits: Limits, made: Made) -> Result<Build> {
    let (toolchain, key) = (workshop.toolchain(&sources.language)?, key(workshop, sources, limits)?);
    let files = match made {
        Ok(files) => files,
        Err(log) => return Ok(Build::Failed(log)),
    };
    let mut class = String::new();
    if java::needs_main_class(&toolchain.language) {
        let classes = files.iter().filter(|file| file.name.ends_with(".class"));
        let classes = classes.map(|file| buffer::head(&file.content, usize::MAX)).collect::<Result<Vec<_>>>()?;
        match java::main_class(&classes, &sources.entry) {
            Some(name) => class = name,
            None => return Ok(Build::Failed("no class has a `main` method".to_owned())),
        }
    }
    let is_script = sources.files.iter().any(|file| file.name == sources.entry && file.content.starts_with(b"#!"));
    let processes = toolchain.language.processes || (is_script && toolchain.programs.is_empty());
    let folder = install(&files, workshop.work()).cannot("save a build in", workshop.work())?;
    Ok(Build::Ready(Executable { key, toolchain, folder, entry: sources.entry.clone(), class, processes }))
}

/// A compiler that a clock stopped might finish another time, so that failure is not kept.
fn remembered(workshop: &Workshop, key: Key, make: impl FnOnce() -> Result<Made>) -> Result<Made> {
    match workshop.cache.get::<Option<String>>(key) {
        Some((Some(log), _)) => return Ok(Err(log)),
        Some((None, files)) => {
            return Ok(Ok(files.into_iter().map(|(name, content)| Placed { name, content }).collect()));
        }
        None => {}
    }
    let made = make()?;
    let is_stopped = |log: &String| {
        [Resource::Cpu, Resource::Wall]
            .iter()
            .any(|&clock| log.starts_with(&format!("the compiler {}", End::Stopped(clock))))
    };
    if !made.as_ref().is_err_and(is_stopped) {
        workshop.cache.put(
            key,
            &made.as_ref().err(),
            made.iter().flatten().map(|file| (file.name.as_str(), &file.content)),
        );
    }
    Ok(made)
}

/// If no choice of files builds, the messages are those about the whole program.
fn compile_any(workshop: &Workshop, toolchain: &Toolchain, sources: &Sources, limits: Limits) -> Result<Made> {
    let as_argument =
        |name: &str| if name.starts_with(['-', '@', '+']) { format!("./{name}") } else { name.to_owned() };
    let mut first_log = None;
    for units in sources.unit_choices(&toolchain.language) {
        let mut command = Vec::new();
        for word in &toolchain.language.compile {
            match word.as_str() {
                "{sources}" => command.extend(units.iter().copied().map(as_argument)),
                _ => command.push(launch::fill(
                    word,
                    &[("{program}", "."), ("{entry}", &as_argument(&sources.entry))],
                    limits,
                )),
            }
        }
        // Only a success counts with the precompiled header, so that it can never be what a failure is about.
        if let Some(header) = precompiled(workshop, toolchain, sources, limits) {
            let search = format!("-I{}", workshop.sandbox.program_folder(header).display());
            let command = command.iter().cloned().chain([search]).collect();
            if let made @ Ok(_) = compile(workshop, toolchain, command, as_files(sources)?, Some(header), limits)? {
                return Ok(made);
            }
        }
        match compile(workshop, toolchain, command, as_files(sources)?, None, limits)? {
            Err(log) => first_log = first_log.or(Some(log)),
            made => return Ok(made),
        }
    }
    Ok(Err(first_log.unwrap_or_default()))
}

/// The folder of the precompiled header, if this program can use it and it is there or worth making.
fn precompiled<'a>(
    workshop: &Workshop,
    toolchain: &'a Toolchain,
    sources: &Sources,
    limits: Limits,
) -> Option<&'a Path> {
    let name =
        toolchain.language.precompile.as_ref().filter(|_| header::starts_with_it(sources, &toolchain.language))?;
    let key = Key::of(("header", toolchain.key(), limits, workshop.sandbox.tier()));
    let make = || {
        let source = Placed {
            name: "header.h".to_owned(),
            content: buffer::sealed(format!("#include <{name}>\n").as_bytes()).ok()?,
        };
        let made = remembered(workshop, key, || {
            compile(workshop, toolchain, header::command(toolchain), vec![source], None, limits)
        });
        let made = made.ok()?.ok()?.into_iter().find(|file| file.name == "header.gch")?;
        install(&[Placed { name: format!("{name}.gch"), ..made }], workshop.work()).ok()
    };
    toolchain.header.get(workshop.cache.contains(key), make).map(TempDir::path)
}

fn as_files(sources: &Sources) -> Result<Vec<Placed>> {
    sources
        .files
        .iter()
        .map(|source| Ok(Placed { name: source.name.clone(), content: buffer::sealed(&source.content[..])? }))
        .collect()
}

fn compile(
    workshop: &Workshop,
    toolchain: &Toolchain,
    command: Vec<String>,
    files: Vec<Placed>,
    header: Option<&Path>,
    limits: Limits,
) -> Result<Made> {
    let run = Run { files, collect: vec![".".to_owned()], ..launch::prepare(toolchain, command, limits) };
    let (nothing, log) = (buffer::sealed(io::empty())?, buffer::empty()?);
    let mut cell = workshop.sandbox.open(&Permit {
        readable: toolchain.readable.clone(),
        program: header.map(Path::to_owned),
        processes: true,
    })?;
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
fn install(files: &[Placed], work: &Path) -> io::Result<TempDir> {
    let home = tempfile::Builder::new().prefix("build-").tempdir_in(work)?;
    let folder = home.path();
    for file in files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        crate::sandbox::without_forks(|| io::copy(&mut &file.content, &mut File::create(&path)?))?;
        for made in path.ancestors().take_while(|made| made.starts_with(folder)) {
            fs::set_permissions(made, Permissions::from_mode(0o755))?;
        }
    }
    Ok(home)
}
