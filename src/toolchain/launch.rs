//! Runs a built program, in a session that is kept from one run to the next.

use super::command_line::{fill, prepare};
use super::executable::Executable;
use super::outcome::Outcome;
use super::symptoms::{self, Crash};
use super::warm::{WarmRunner, WarmStart};
use super::working_files::OwnFiles;
use super::{Builder, Toolchain};
use crate::files::buffer;
use crate::model::{Context, Fault, Limits, Result, text};
use crate::sandbox::{Finished, Permissions, PlacedFile, Run, Session, Stopper};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;

/// What one run of a program gets.
pub struct Call {
    /// The `argv[0]` of a program that is started without an interpreter, which finds its library by its own name.
    pub name: Option<String>,
    pub arguments: Vec<String>,
    /// Variables beside those of the program's language.
    pub environment: Vec<(String, String)>,
    pub stdin: Option<File>,
    pub files: Vec<PlacedFile>,
    pub collect: Vec<String>,
    /// The limits, on top of which comes the language's memory allowance.
    pub limits: Limits,
    /// What it has open beside its standard streams.
    pub descriptors: Vec<OwnedFd>,
    /// Whether a write that nobody reads fails, and does not raise SIGPIPE.
    pub survives_broken_pipe: bool,
}

impl Call {
    pub fn new(limits: Limits) -> Self {
        Self {
            name: None,
            arguments: Vec::new(),
            environment: Vec::new(),
            stdin: None,
            files: Vec::new(),
            collect: Vec::new(),
            limits,
            descriptors: Vec::new(),
            survives_broken_pipe: false,
        }
    }
}

/// Runs one built program, any number of times.
pub struct Launcher<'a> {
    pub(super) builder: &'a Builder,
    pub executable: &'a Executable,
    pub own_files: OwnFiles,
    processes: bool,
    /// The folder of the FIFOs that the program may use.
    fifos: Option<PathBuf>,
    /// The session between runs.
    idle_session: Option<Box<dyn Session>>,
    /// The session from `start` to `finish`. One that an error or a panic left here is not used again, since the next
    /// run would get this one's facts.
    busy_session: Option<Box<dyn Session>>,
    /// Whether the session was opened for a shell, which needs more permissions than the program alone.
    is_session_for_shell: bool,
    warm_runner: Option<WarmRunner>,
    /// While these are set, `run` is warm, and to pass them is an error.
    pub warm_limits: Option<Limits>,
}

impl<'a> Launcher<'a> {
    pub fn new(builder: &'a Builder, executable: &'a Executable, processes: bool) -> Self {
        Self {
            builder,
            executable,
            own_files: OwnFiles::Usual,
            processes: processes || executable.processes,
            fifos: None,
            idle_session: None,
            busy_session: None,
            is_session_for_shell: false,
            warm_runner: None,
            warm_limits: None,
        }
    }

    /// One for a further process of the same program, in a sandbox of its own that may use the FIFOs in a folder.
    pub fn another(&self, fifos: Option<PathBuf>) -> Self {
        Self { own_files: self.own_files, fifos, ..Self::new(self.builder, self.executable, self.processes) }
    }

    pub fn run(&mut self, mut call: Call) -> Result<Outcome> {
        let stdin = call.stdin.take();
        let Some(limits) = self.warm_limits else { return self.run_to_end(&self.run_of(call)?, stdin, None) };
        let (arguments, cold) = (call.arguments.clone(), self.run_of(call)?);
        let runner = self.warm_runner.as_mut().ok_or_else(Fault::bug)?;
        runner.run(self.builder, self.executable, &cold, &arguments, stdin, limits)
    }

    /// Says how warm runs are made, and ends the server of those so far.
    pub fn set_warm_start(&mut self, start: Option<WarmStart>) {
        self.warm_runner = start.map(WarmRunner::new);
    }

    /// Starts a run on these streams. A session that failed is dropped, so the next run gets a new one.
    pub fn start(&mut self, call: Call, streams: [BorrowedFd; 3]) -> Result<()> {
        self.start_run(&self.run_of(call)?, streams, None)
    }

    /// What the sandbox is to do for a call, apart from its streams.
    pub(super) fn run_of(&self, mut call: Call) -> Result<Run> {
        let Executable { toolchain, command, entry, class, env, .. } = self.executable;
        let mut files = self.executable.open_working_files(&call.collect, self.own_files)?;
        // The files of a call come last, so that they win.
        files.append(&mut call.files);
        let program = self.program_folder();
        let values = [("{program}", program.as_str()), ("{class}", class), ("{entry}", entry)];
        let words = command.iter().map(|word| fill(word, &values, call.limits));
        let env = env.iter().map(|(name, value)| (name.clone(), value.replace("{program}", &program)));
        let env = env.chain(call.environment).collect();
        let mut run = prepare(toolchain, words.chain(call.arguments).collect(), env, call.limits);
        run.limits.memory += toolchain.language.memory_allowance;
        if command.len() == 1 {
            run.name = call.name;
        }
        (run.files, run.collect) = (files, call.collect);
        (run.descriptors, run.survives_broken_pipe) = (call.descriptors, call.survives_broken_pipe);
        Ok(run)
    }

    /// `shell` is the toolchain of the shell that `run` starts, if it starts one.
    pub(super) fn run_to_end(&mut self, run: &Run, stdin: Option<File>, shell: Option<&Toolchain>) -> Result<Outcome> {
        let stdin = match stdin {
            Some(stdin) => stdin,
            None => buffer::sealed(io::empty())?,
        };
        let (stdout, stderr) = (buffer::empty()?, buffer::empty()?);
        self.start_run(run, [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()], shell)?;
        let Finished { facts, files } = self.finish()?;
        let stdout = if self.executable.language().prints_bom { without_bom(stdout)? } else { stdout };
        Ok(Outcome { facts, stdout, stderr, files })
    }

    fn start_run(&mut self, run: &Run, streams: [BorrowedFd; 3], shell: Option<&Toolchain>) -> Result<()> {
        self.busy_session = None;
        let mut session = match self.idle_session.take() {
            Some(session) if self.is_session_for_shell == shell.is_some() => session,
            _ => self.open_session(shell)?,
        };
        self.is_session_for_shell = shell.is_some();
        session.start(run, streams)?;
        self.busy_session = Some(session);
        Ok(())
    }

    fn open_session(&self, shell: Option<&Toolchain>) -> Result<Box<dyn Session>> {
        let mut permissions = Permissions {
            readable: self.executable.toolchain.readable.clone(),
            program: Some(self.executable.folder.path().to_owned()),
            processes: self.processes,
            fifos: self.fifos.clone(),
        };
        if let Some(shell) = shell {
            permissions.readable.extend(shell.readable.iter().cloned());
            permissions.processes = true;
        }
        self.builder.sandbox.open(&permissions, &self.builder.cancel)
    }

    /// Lets another thread end the run that was started.
    pub fn stopper(&self) -> Result<Stopper> {
        self.busy_session.as_ref().expect("a run was started").stopper()
    }

    pub fn finish(&mut self) -> Result<Finished> {
        let mut session = self.busy_session.take().expect("a run was started");
        let finished = session.finish()?;
        self.idle_session = Some(session);
        Ok(finished)
    }

    /// The end of what a run wrote to standard error, without the folder that we keep the program in.
    pub fn error_text(&self, stderr: &File, limit: usize) -> Result<String> {
        let mut said = buffer::head(stderr, limit)?;
        if buffer::size(stderr)? > limit as u64 {
            // Java names the exception first, Python last.
            said = [&said[..limit / 2], "\n…\n".as_bytes(), &buffer::tail(stderr, limit / 2)?].concat();
        }
        Ok(text::printable(said.trim_ascii()).replace(&(self.program_folder() + "/"), ""))
    }

    /// `said`, with `name` in place of the path of the script that runs, which is what a script takes for its name.
    pub fn with_script_named(&self, said: &File, name: &str) -> Result<File> {
        let Executable { command, entry, .. } = self.executable;
        if command.last().is_none_or(|word| word != "{program}/{entry}") {
            return buffer::duplicate(said);
        }
        let path = format!("{}/{entry}", self.program_folder());
        let bytes = buffer::bytes(said)?;
        let (mut renamed, mut from) = (Vec::new(), 0);
        for at in memchr::memmem::find_iter(&bytes, &path) {
            renamed.extend_from_slice(&bytes[from..at]);
            renamed.extend_from_slice(name.as_bytes());
            from = at + path.len();
        }
        if from == 0 { buffer::duplicate(said) } else { buffer::sealed(renamed.as_slice().chain(&bytes[from..])) }
    }

    /// Whether standard error has a runtime's report of an error that the program did not catch.
    pub fn reports_uncaught_error(&self, stderr: &File) -> Result<bool> {
        Ok(symptoms::has_uncaught_error(&both_ends(stderr)?, &(self.program_folder() + "/")))
    }

    pub fn has_working_file(&self, name: &str) -> bool {
        self.executable.working_files.iter().any(|file| file.name == name && file.among <= self.own_files)
    }

    /// Whether standard error says that the program could not write into the folder that it was built in.
    pub fn was_refused_own_folder(&self, stderr: &File) -> Result<bool> {
        let folder = self.program_folder() + "/";
        let is_refusal = |line: &str| line.contains("Read-only file system") || line.contains("Permission denied");
        Ok(both_ends(stderr)?.lines().any(|line| is_refusal(line) && line.contains(&folder)))
    }

    /// The strongest sign in standard error that the program crashed.
    pub fn crash(&self, stderr: &File) -> Result<Option<Crash>> {
        Ok(symptoms::crash_in(&both_ends(stderr)?, &(self.program_folder() + "/")))
    }

    /// The lines of what it printed that may tell of a failure.
    pub fn complaints(&self, said: &File) -> Result<Vec<String>> {
        Ok(symptoms::complaints_in(&both_ends(said)?, &(self.program_folder() + "/")))
    }

    fn program_folder(&self) -> String {
        self.builder.sandbox.program_folder(self.executable.folder.path()).to_string_lossy().into_owned()
    }
}

fn both_ends(said: &File) -> Result<String> {
    const LENGTH: usize = 4096;
    let mut bytes = buffer::head(said, LENGTH)?;
    if bytes.len() == LENGTH {
        bytes.push(b'\n');
        bytes.extend(buffer::tail(said, LENGTH)?);
    }
    Ok(text::printable(&bytes))
}

/// Mono marks its output as UTF-8 when a program sets that encoding, which no console would show.
fn without_bom(mut output: File) -> Result<File> {
    const BOM: &[u8] = b"\xEF\xBB\xBF";
    if buffer::head(&output, BOM.len())? != BOM {
        return Ok(output);
    }
    output.seek(SeekFrom::Start(BOM.len() as u64)).unable_to("read a program's output")?;
    buffer::sealed(output)
}
