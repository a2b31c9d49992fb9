//! Finds a language's programs on this machine, and the folders that they need.

mod kotlin;

use super::dotnet::Sdk;
use super::named_files::{NamedFiles, mounted_paths};
use crate::cache::Key;
use crate::config::{Language, PYPY};
use crate::files::buffer;
use crate::model::{Fault, Result, text};
use kotlin::Kotlin;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};
use tempfile::TempDir;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// A language as it is installed on this machine.
pub struct Toolchain {
    /// Its commands start with full paths.
    pub language: Language,
    /// What its programs may read in the sandbox.
    pub readable: Vec<PathBuf>,
    /// The PATH of its compiler and its programs.
    pub search_path: String,
    /// The compiler or interpreter first, then whatever else it calls.
    pub programs: Vec<PathBuf>,
    pub(super) sdk: Option<Sdk>,
    kotlin: Option<Kotlin>,
    pub(super) named_files: NamedFiles,
    /// Holds its compiled standard library once that is made, or nothing if that failed.
    pub(super) go_library: OnceLock<Option<TempDir>>,
    pub(super) key: OnceLock<Key>,
    version: OnceLock<Option<String>>,
    has_succeeded: AtomicBool,
}

impl Toolchain {
    /// Finds the language's programs. `others` are toolchains that its programs may call.
    pub fn locate(language: &Language, others: &[&Self]) -> Result<Self> {
        if let Some(preferred) = &language.preferred {
            let found = Self::locate(preferred, others);
            if found.is_ok() || preferred.tool == language.tool {
                return found;
            }
        }
        let tool = if uses_tool(language) { Some(find_tool(language)?) } else { None };
        let needs_sdk = language.compile.iter().any(|word| word.contains("{csc}"));
        let sdk = match &tool {
            Some(tool) if needs_sdk => Some(Sdk::beside(tool)?),
            _ => None,
        };
        let kotlin = match &tool {
            Some(tool) if Kotlin::is_needed_by(language) => Some(Kotlin::beside(tool)?),
            _ => None,
        };
        let mut language = language.clone();
        if let Some(kotlin) = &kotlin {
            kotlin.complete(&mut language);
        }
        if let Some(sdk) = &sdk {
            sdk.complete(&mut language);
        }
        let mut programs = complete_commands(&mut language, tool.as_deref())?;
        if language.run.is_empty() {
            return Err(Fault::new(format!("`run` is empty in [language.{}]", language.name)));
        }
        programs.extend(others.iter().flat_map(|other| other.programs.clone()));
        let interpreters: Vec<PathBuf> = programs.iter().filter_map(|program| interpreter_of(program)).collect();
        programs.extend(interpreters);

        let mut readable = installations_of(&programs);
        readable.extend(language.mounts.iter().flat_map(|mount| mounted_paths(mount)));
        readable.extend(others.iter().flat_map(|other| other.readable.clone()));
        if let Some(sdk) = &sdk {
            readable.extend(sdk.folders.clone());
        }
        Ok(Self {
            language,
            readable,
            search_path: search_path(&programs),
            programs,
            sdk,
            kotlin,
            named_files: NamedFiles::default(),
            go_library: OnceLock::new(),
            key: OnceLock::new(),
            version: OnceLock::new(),
            has_succeeded: AtomicBool::new(false),
        })
    }

    /// Whether its compiler takes a good part of the usual limits for any program at all.
    pub fn has_heavy_compiler(&self) -> bool {
        self.kotlin.is_some()
    }

    /// Whether it is Python's usual interpreter, in the place of a PyPy that is absent.
    pub fn stands_in_for_pypy(&self) -> bool {
        self.language.name == PYPY && self.language.preferred.is_some()
    }

    /// Notes that a program was built with it and ran without crashing.
    pub fn note_success(&self) {
        self.has_succeeded.store(true, Ordering::Relaxed);
    }

    pub fn has_succeeded(&self) -> bool {
        self.has_succeeded.load(Ordering::Relaxed)
    }

    /// The first line that the compiler or interpreter prints about itself.
    pub fn version(&self) -> Option<&str> {
        if let Some(sdk) = &self.sdk {
            return Some(&sdk.version);
        }
        if let Some(kotlin) = &self.kotlin {
            return Some(&kotlin.version);
        }
        let tool = self.programs.first()?;
        let flags = ["--version", "version", "-iV"];
        self.version.get_or_init(|| flags.into_iter().find_map(|flag| ask(tool, &[flag.to_owned()]).ok())).as_deref()
    }
}

fn uses_tool(language: &Language) -> bool {
    let mut words = language.compile.iter().chain(&language.run);
    Kotlin::is_needed_by(language) || words.any(|word| word.contains("{tool}") || language.tool.contains(word))
}

/// Puts full paths into the language's commands, and returns the tool and all other programs that it needs.
fn complete_commands(language: &mut Language, tool: Option<&Path>) -> Result<Vec<PathBuf>> {
    let settings = language.clone();
    let tool_path = tool.map(Path::to_string_lossy).unwrap_or_default();
    let mut programs = Vec::from_iter(tool.map(Path::to_owned));
    for command in [&mut language.compile, &mut language.run] {
        if let Some(first) = command.first_mut().filter(|first| !first.starts_with('{')) {
            let program = find_program(first, tool, &settings)?;
            *first = program.to_string_lossy().into_owned();
            programs.push(program);
        }
        for word in command {
            *word = word.replace("{tool}", &tool_path);
        }
    }
    for name in &settings.needs {
        programs.push(find_program(name, tool, &settings)?);
    }
    Ok(programs)
}

/// Looks beside the tool before the PATH, since a runtime next to the compiler is of the compiler's version.
fn find_program(name: &str, tool: Option<&Path>, language: &Language) -> Result<PathBuf> {
    if let Some(tool) = tool {
        if language.tool.iter().any(|own| own == name) {
            return Ok(tool.to_owned());
        }
        let beside = tool.with_file_name(name);
        if is_executable(&beside) {
            return Ok(beside);
        }
    }
    find_on_path(name).ok_or_else(|| not_installed(language, name))
}

/// The PATH for these programs. The system's folders come last, or they would hide a toolchain's own programs.
fn search_path(programs: &[PathBuf]) -> String {
    let system = SYSTEM_PATH.map(Path::new);
    let own = programs.iter().filter_map(|program| program.parent()).filter(|folder| !system.contains(folder));
    env::join_paths(own.chain(system)).unwrap_or_default().to_string_lossy().into_owned()
}

/// The installations of these programs, and of the programs that they are links to.
fn installations_of(programs: &[PathBuf]) -> Vec<PathBuf> {
    let real = programs.iter().filter_map(|program| program.canonicalize().ok());
    programs.iter().cloned().chain(real).flat_map(|program| installation_of(&program)).collect()
}

/// The compiler or interpreter. It is asked where it really is, since a version manager's shim cannot run in the sandbox.
fn find_tool(language: &Language) -> Result<PathBuf> {
    let found = language.tool.iter().find_map(|name| find_on_path(name));
    let found = found.ok_or_else(|| not_installed(language, language.tool.first().map_or("{tool}", String::as_str)))?;
    if language.locate.is_empty() {
        return Ok(found);
    }
    let answer = ask(&found, &language.locate).map_err(|why| {
        Fault::at(&found, format!("the {} toolchain does not work: {why}", language.name)).help(cure(language))
    })?;
    let places = [PathBuf::from(&answer), Path::new(&answer).join("bin").join(found.file_name().unwrap_or_default())];
    Ok(places.into_iter().find(|path| path.is_absolute() && is_executable(path)).unwrap_or(found))
}

/// What a script names in its first line.
fn interpreter_of(program: &Path) -> Option<PathBuf> {
    let start = buffer::head(&fs::File::open(program).ok()?, 256).ok()?;
    let line = str::from_utf8(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?).ok()?;
    Some(PathBuf::from(line.split_whitespace().next()?)).filter(|path| is_executable(path))
}

/// The first line that a tool prints, or why it failed.
fn ask(tool: &Path, arguments: &[String]) -> Result<String, String> {
    let output = Command::new(tool).args(arguments).stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    match String::from_utf8_lossy(&output.stdout).lines().next() {
        Some(line) if output.status.success() => Ok(line.trim().to_owned()),
        _ => Err(format!("{}: {}", output.status, text::excerpt(output.stderr.trim_ascii(), 300))),
    }
}

fn not_installed(language: &Language, name: &str) -> Fault {
    Fault::new(format!("`{name}`, which {} programs need, is not installed", language.name)).help(cure(language))
}

fn cure(language: &Language) -> String {
    let setting = format!("set its path under [language.{}] in config.toml", language.name);
    match language.install_advice() {
        Some(advice) => format!("install it (on Debian or Ubuntu: {advice}), or {setting}"),
        None => format!("install it, or {setting}"),
    }
}

/// The full path of a program. Some go by the name they are called with, so a link is followed only if it keeps that.
fn find_on_path(name: &str) -> Option<PathBuf> {
    let found = which::which(name).ok()?;
    let real = found.canonicalize().ok()?;
    if real.file_name() == found.file_name() {
        return Some(real);
    }
    Some(std::path::absolute(&found).ok()?.parent()?.canonicalize().ok()?.join(found.file_name()?))
}

fn is_executable(path: &Path) -> bool {
    // With a `/` in it, a name is not searched for.
    which::which(Path::new(".").join(path)).is_ok()
}

/// The installation that a program belongs to. A home folder, a project or the root is never one as a whole.
fn installation_of(program: &Path) -> Vec<PathBuf> {
    let Some(prefix) = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent) else {
        return vec![program.to_owned()];
    };
    let is_personal = env::home_dir().is_some_and(|home| {
        home.starts_with(prefix) || [".local", ".cargo"].iter().any(|folder| prefix == home.join(folder))
    });
    let is_project = prefix.join(".git").exists() || env::current_dir().is_ok_and(|here| here.starts_with(prefix));
    if is_personal || is_project || prefix.parent().is_none() || prefix == env::temp_dir() {
        return ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"].map(|folder| prefix.join(folder)).into();
    }
    vec![prefix.to_owned()]
}
