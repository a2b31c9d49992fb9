//! Finds a language's programs on this machine, and the folders that they need.

use super::{dotnet::Sdk, identity::NamedFiles, prebuilt::Prebuilt};
use crate::config::Language;
use crate::model::{Fault, Result, text};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

pub struct Toolchain {
    /// Its commands start with full paths.
    pub language: Language,
    pub readable: Vec<PathBuf>,
    /// The PATH of its compiler and its programs.
    pub search_path: String,
    /// The compiler or interpreter first, then whatever else it calls.
    pub programs: Vec<PathBuf>,
    pub(super) sdk: Option<Sdk>,
    pub(super) named_files: NamedFiles,
    pub(super) prebuilt: Prebuilt,
    pub(super) key: OnceLock<crate::cache::Key>,
    version: OnceLock<Option<String>>,
    has_succeeded: AtomicBool,
}

impl Toolchain {
    /// `others` are toolchains that its programs may call.
    pub fn locate(language: &Language, others: &[Self]) -> Result<Self> {
        if let Some(preferred) = &language.preferred {
            let found = Self::locate(preferred, others);
            if found.is_ok() || preferred.tool == language.tool {
                return found;
            }
        }
        let mut language = language.clone();
        let uses_tool = |word: &String| word.contains("{tool}") || language.tool.contains(word);
        let tool =
            language.compile.iter().chain(&language.run).any(uses_tool).then(|| find_tool(&language)).transpose()?;
        let needs_sdk = language.compile.iter().any(|word| word.contains("{csc}"));
        let sdk = tool.as_deref().filter(|_| needs_sdk).map(Sdk::beside).transpose()?;
        if let Some(sdk) = &sdk {
            sdk.complete(&mut language);
        }
        let mut programs: Vec<PathBuf> = tool.iter().cloned().collect();
        let original = language.clone();
        // A runtime next to the compiler is of the compiler's version.
        let mut find = |name: &str| {
            let beside = tool.as_ref().map(|tool| tool.with_file_name(name)).filter(|path| is_executable(path));
            let own = tool.clone().filter(|_| original.tool.iter().any(|tool| tool == name));
            let found = own.or(beside).or_else(|| which(name)).ok_or_else(|| not_installed(&original, name))?;
            programs.push(found.clone());
            Ok::<_, Fault>(found.to_string_lossy().into_owned())
        };
        for command in [&mut language.compile, &mut language.run] {
            if let Some(first) = command.first_mut().filter(|first| !first.starts_with('{')) {
                *first = find(first)?;
            }
            for word in command {
                *word = word.replace("{tool}", &tool.clone().unwrap_or_default().to_string_lossy());
            }
        }
        for name in &original.needs {
            find(name)?;
        }
        if language.run.is_empty() {
            return Err(Fault::new(format!("`run` is empty in [language.{}]", language.name)));
        }
        programs.extend(others.iter().flat_map(|other| other.programs.clone()));
        programs.extend(programs.iter().filter_map(|program| interpreter_of(program)).collect::<Vec<_>>());
        // A folder of the system's comes last, or it would hide a toolchain's own programs.
        let is_own = |folder: &&Path| SYSTEM_PATH.iter().all(|system| Path::new(system) != *folder);
        let folders =
            programs.iter().filter_map(|program| program.parent()).filter(is_own).chain(SYSTEM_PATH.map(Path::new));
        let search_path = env::join_paths(folders).unwrap_or_default().to_string_lossy().into_owned();
        let real = programs.iter().filter_map(|program| program.canonicalize().ok());
        let mut readable: Vec<PathBuf> = programs.iter().cloned().chain(real).flat_map(|path| prefix(&path)).collect();
        readable.extend(language.mounts.iter().flat_map(|pattern| expand(pattern)));
        readable.extend(others.iter().flat_map(|other| other.readable.clone()));
        readable.extend(sdk.iter().flat_map(|sdk| sdk.folders.clone()));
        Ok(Self {
            language,
            readable,
            search_path,
            programs,
            sdk,
            named_files: NamedFiles::default(),
            prebuilt: Prebuilt::default(),
            key: OnceLock::new(),
            version: OnceLock::new(),
            has_succeeded: AtomicBool::new(false),
        })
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
        let tool = self.programs.first()?;
        let flags = ["--version", "version", "-iV"];
        self.version.get_or_init(|| flags.into_iter().find_map(|flag| ask(tool, &[flag.to_owned()]).ok())).as_deref()
    }
}

/// Version managers put shims on the PATH that cannot run in the sandbox, so the tool is asked where it really is.
fn find_tool(language: &Language) -> Result<PathBuf> {
    let found = language.tool.iter().find_map(|name| which(name));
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
    let start = crate::files::buffer::head(&fs::File::open(program).ok()?, 256).ok()?;
    let line = str::from_utf8(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?).ok()?;
    Some(PathBuf::from(line.split_whitespace().next()?)).filter(|path| is_executable(path))
}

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
    match &language.install {
        Some(install) => format!("install it (on Debian or Ubuntu: {install}), or {setting}"),
        None => format!("install it, or {setting}"),
    }
}

pub fn which(name: &str) -> Option<PathBuf> {
    let found = match name.contains('/') {
        true => Some(PathBuf::from(name)).filter(|path| is_executable(path)),
        false => {
            env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(|path| is_executable(path))
        }
    }?;
    // Some programs go by the name they are called with, so a link is followed only if it keeps the name.
    let real = found.canonicalize().ok().filter(|real| real.file_name() == found.file_name());
    real.or_else(|| Some(std::path::absolute(&found).ok()?.parent()?.canonicalize().ok()?.join(found.file_name()?)))
}

fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The installation that a program belongs to. A home folder, a project or the root is never one as a whole.
fn prefix(program: &Path) -> Vec<PathBuf> {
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

/// A `*` at the end matches the rest of a name.
pub(super) fn expand(pattern: &str) -> Vec<PathBuf> {
    let Some((folder, start)) = pattern.strip_suffix('*').and_then(|pattern| pattern.rsplit_once('/')) else {
        return std::path::absolute(pattern).into_iter().collect();
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start)).map(|entry| entry.path()).collect()
}
