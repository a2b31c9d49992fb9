//! Runs one compiler command in the sandbox, and decides whose fault a failure is.

use super::recipe::{Attempt, Recipe};
use super::{Builder, Toolchain, command_line};
use crate::files::buffer;
use crate::model::units::{Size, Time};
use crate::model::{End, Facts, Fault, Limits, Resource, Result, Tier, text};
use crate::sandbox::{Permissions, PlacedFile, Run, inherited};
use memchr::memmem;
use std::collections::BTreeMap;
use std::{fs::File, io, os::fd::AsFd, path::Path};

const LONGEST_LOG: usize = 8 << 10;
/// Warnings about the jury's files may come before those about the author's.
const LONGEST_WARNINGS: usize = 256 << 10;

/// What compilers say when they, or the machine, fail.
const BREAKDOWNS: [&str; 19] = [
    "signal terminated program",
    "terminated with signal",
    "internal compiler error",
    "INTERNAL COMPILER ERROR",
    "Please submit a full bug report",
    "PLEASE submit a bug report",
    "An exception has occurred in the compiler",
    "exception: java.lang.",
    "exception: org.jetbrains.",
    "panic! (the 'impossible' happened)",
    "Fatal: Internal error",
    "Compilation raised exception internally",
    "virtual memory exhausted",
    "out of memory allocating",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Input/output error",
    "Error occurred during initialization of VM",
    "fatal error: cannot execute",
];

/// Marks of lines that are the program's own messages.
const CAUSED_BY_PROGRAM: [&str; 5] =
    ["#error", "#warning", "#pragma message", "static assertion failed", "static_assert failed"];

/// A file has outgrown its cap, which GCC goes on to report as a bug of its own.
const FILE_TOO_LARGE: &str = "File size limit exceeded";

/// What the compiler left, or why it did not take the program.
pub type Compiled = Result<Products, Rejection>;

pub struct Products {
    pub files: Vec<PlacedFile>,
    /// The start of what the compiler said.
    pub log: String,
}

impl Products {
    /// The files of a program that no compiler has seen.
    pub fn of(recipe: &Recipe) -> Result<Self> {
        Ok(Self { files: recipe.placed_files()?, log: String::new() })
    }

    /// What a compiler that succeeded left in its working folder, and said.
    pub fn collected(files: Vec<(String, File)>, log: &File) -> Result<Self> {
        let files = files.into_iter().map(|(name, content)| PlacedFile { name, content }).collect();
        Ok(Self { files, log: text::printable(&buffer::head(log, LONGEST_WARNINGS)?) })
    }
}

pub struct Rejection {
    pub log: String,
    /// Whether a clock stopped the compiler, which might finish another time.
    pub is_timeout: bool,
}

pub struct Compiler<'a> {
    pub builder: &'a Builder,
    pub toolchain: &'a Toolchain,
    pub limits: Limits,
    /// Laid over the language's variables.
    pub env: &'a BTreeMap<String, String>,
    /// A folder of prebuilt files that the compiler may read.
    pub prebuilt: Option<&'a Path>,
}

impl Compiler<'_> {
    /// The limits of a quick way to compile. What it does within them, the plain way would do within the whole.
    pub fn quick_limits(&self) -> Limits {
        Limits { memory: self.limits.memory / 2, ..self.limits.stretched(0.25) }
    }

    /// Runs the commands on the recipe's files, until one of them fails.
    pub fn run_attempt(&self, attempt: &Attempt, recipe: &Recipe) -> Result<Compiled> {
        let mut products = Products::of(recipe)?;
        for command in attempt {
            products = match self.run(command, products.files)? {
                Ok(Products { files, log }) => Products { files, log: products.log + &log },
                rejected => return Ok(rejected),
            };
        }
        Ok(Ok(products))
    }

    pub fn run(&self, command: &[String], files: Vec<PlacedFile>) -> Result<Compiled> {
        let command = command.iter().map(|word| command_line::fill(word, &[], self.limits)).collect();
        let prepared = command_line::prepare(self.toolchain, command, self.env.clone(), self.limits);
        let run = Run { files, collect: vec![".".to_owned()], ..prepared };
        let (nothing, log) = (buffer::sealed(io::empty())?, buffer::empty()?);
        let permissions = Permissions {
            fifos: None,
            readable: self.toolchain.readable.clone(),
            program: self.prebuilt.map(Path::to_owned),
            processes: true,
        };
        let mut session = self.builder.sandbox.open(&permissions, &self.builder.cancel)?;
        session.start(&run, [nothing.as_fd(), log.as_fd(), log.as_fd()])?;
        let finished = session.finish()?;
        if finished.facts.end == End::Exited(0) {
            return Products::collected(finished.files, &log).map(Ok);
        }
        let log_start = text::excerpt(buffer::head(&log, LONGEST_LOG + 1)?.trim_ascii_end(), LONGEST_LOG);
        let log_end = text::printable(&buffer::tail(&log, LONGEST_LOG)?);
        inherited::rule_out_low_limit(self.limits, finished.facts.end, &log_end)?;
        self.rule_out_breakdown(&finished.facts, &log_start, &log_end, &run.files)?;
        Ok(Err(self.rejection(finished.facts.end, log_start)))
    }

    fn rule_out_breakdown(&self, facts: &Facts, log_start: &str, log_end: &str, files: &[PlacedFile]) -> Result<()> {
        // A compiler removes its files when it fails, so only the end of its log shows that the disk was full. In
        // namespaces it writes to a file system of its own, which only the program can have filled.
        let is_full =
            ["no space left on device", "quota exceeded"].iter().any(|sign| log_end.to_lowercase().contains(sign));
        if is_full && self.builder.sandbox.tier() != Tier::Namespaces {
            return Err(Fault::new("the compiler ran out of disk space").help("free some space, or set TMPDIR"));
        }
        let has_broken_down = match facts.end {
            End::Stopped(Resource::Wall) if facts.starved > facts.wall / 4 => {
                return Err(
                    Fault::new("the machine was too busy to compile in time").help("try again, with fewer --jobs")
                );
            }
            End::Stopped(resource @ (Resource::Cpu | Resource::Wall | Resource::Memory))
                if self.toolchain.has_heavy_compiler() =>
            {
                let setting = if resource == Resource::Memory { "compile_memory_limit" } else { "compile_time_limit" };
                let stop = self.rejection(facts.end, String::new()).log;
                return Err(
                    Fault::new(format!("{stop}, and it needs much for any program")).help(format!("raise `{setting}`"))
                );
            }
            // A shell exits so when it cannot start a command, or when a signal ends one.
            End::Signalled(_) | End::Exited(126 | 127 | 132 | 134..=137 | 139 | 143) => true,
            End::Exited(_) => tells_of_breakdown(&format!("{log_start}\n{log_end}"), files)?,
            End::Stopped(_) | End::Cancelled => false,
        };
        if !has_broken_down {
            return Ok(());
        }
        let said = text::excerpt(log_start.as_bytes(), 1000);
        let what = format!("the compiler broke down, or was killed from outside: it {}\n{said}", facts.end);
        Err(Fault::new(what.trim_end()).help("run `juror doctor`, and grade again"))
    }

    fn rejection(&self, end: End, log: String) -> Rejection {
        let is_timeout = matches!(end, End::Stopped(Resource::Cpu | Resource::Wall));
        let limit = match end {
            End::Exited(_) if !log.is_empty() => return Rejection { log, is_timeout },
            End::Stopped(Resource::Cpu) => format!(" (the limit is {})", Time(self.limits.cpu)),
            End::Stopped(Resource::Memory) => format!(" (the limit is {})", Size(self.limits.memory)),
            _ => String::new(),
        };
        Rejection { log: format!("the compiler {end}{limit}\n{log}").trim_end().to_owned(), is_timeout }
    }
}

/// Quoted source is indented, and words that stand in the program's files may be quoted anywhere.
fn tells_of_breakdown(log: &str, files: &[PlacedFile]) -> Result<bool> {
    let mut lines: Vec<&str> = log.lines().collect();
    lines.retain(|line| !line.starts_with([' ', '\t']) && !CAUSED_BY_PROGRAM.iter().any(|own| line.contains(own)));
    if lines.iter().any(|line| line.contains(FILE_TOO_LARGE)) {
        return Ok(false);
    }
    for sign in BREAKDOWNS {
        if lines.iter().any(|line| line.contains(sign)) && !occurs_in(files, sign)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn occurs_in(files: &[PlacedFile], words: &str) -> Result<bool> {
    for file in files {
        if file.name.contains(words)
            || memmem::find(&buffer::head(&file.content, usize::MAX)?, words.as_bytes()).is_some()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
