//! Runs a shell command that calls a built program as `./NAME`, whatever its language.
//!
//! `./NAME` is a script that starts the program and notes how it ended, since a shell turns a crash into an exit code,
//! and a pipeline drops even that. Only for a tool such as Valgrind is it the executable itself.

use super::launch::{Call, Launcher};
use super::outcome::Outcome;
use super::working_files::OwnFiles;
use crate::files::buffer;
use crate::model::units::MIB;
use crate::model::{End, Fault, Resource, Result, ShellCommand, text};
use crate::sandbox::PlacedFile;

/// The file in the working folder to which the scripts append their notes.
const NOTES: &str = ".juror-notes";
const LONGEST_NOTES: usize = 1 << 20;

const STDERR_SEARCHED: usize = 8192;
const NOT_FOUND: i32 = 127;

/// The memory of the shells and of a few tools, which is not the program's to pay for.
const MEMORY_ALLOWANCE: u64 = 8 * MIB;

/// The signals that a command may send to the program.
const PASSED_SIGNALS: &str = "HUP INT QUIT TERM USR1 USR2 ALRM";

/// The signals that a program gets for its own faults, and from a machine that is short of memory.
const FATAL_SIGNALS: [i32; 9] = [
    libc::SIGILL,
    libc::SIGTRAP,
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGKILL,
    libc::SIGSEGV,
    libc::SIGXFSZ,
    libc::SIGSYS,
];

/// What a shell command left.
pub struct ShellOutcome {
    /// Its `end` is the program's where that crashed or ran out of memory, and otherwise the command's.
    pub outcome: Outcome,
    pub has_started_program: bool,
    /// Whether the program ended, and with status 0 each time.
    pub has_program_succeeded: bool,
}

impl Launcher<'_> {
    /// Runs `command` with Bash. The call's arguments become `$1` and so on, and its limits cover all processes
    /// together. The error may be that the command needs a tool which the sandbox lacks.
    pub fn run_in_shell(&mut self, command: &ShellCommand, mut call: Call) -> Result<ShellOutcome> {
        let shell = self.builder.shell()?;
        let bash = shell.programs[0].to_string_lossy().into_owned();
        let (stdin, arguments) = (call.stdin.take(), std::mem::take(&mut call.arguments));
        let of_case = std::mem::take(&mut call.files);
        let mut run = self.run_of(call)?;
        let takes_name = run.name.take().is_some();
        let starter = match command.inspecting_tool() {
            Some(tool) => self.executable.open_binary()?.ok_or_else(|| cannot_inspect(tool))?,
            None => buffer::sealed(starter_script(&bash, &run.command, takes_name).as_bytes())?,
        };
        run.files.retain(|file| !self.may_stand_in_for_result(&file.name, command));
        run.files.extend(of_case);
        // An author's folder may have the program's name.
        run.files.retain(|file| file.name.split('/').next() != Some(&command.program));
        run.files.push(PlacedFile { name: command.program.clone(), content: starter });
        run.collect.push(NOTES.to_owned());
        run.command = vec![bash, "-c".to_owned(), main_script(&command.script), ShellCommand::SHELL_NAME.to_owned()];
        run.command.extend(arguments);
        let memory_limit = run.limits.memory;
        run.limits.memory += MEMORY_ALLOWANCE;

        let mut outcome = self.run_to_end(&run, stdin, Some(&shell))?;
        if outcome.facts.memory <= run.limits.memory {
            outcome.facts.memory = outcome.facts.memory.min(memory_limit);
        }
        let notes = Notes::take_from(&mut outcome)?;
        let stderr = self.error_text(&outcome.stderr, STDERR_SEARCHED)?;
        if !matches!(outcome.facts.end, End::Stopped(_) | End::Cancelled) {
            check_tools(command, &notes, outcome.facts.end, &stderr)?;
            let lacked_memory = self.executable.language().out_of_memory.iter().any(|sign| stderr.contains(sign));
            let has_died = lacked_memory || self.reports_uncaught_error(&outcome.stderr)?;
            outcome.facts.end = notes.end_of_program(has_died).unwrap_or(outcome.facts.end);
        }
        let has_program_succeeded = notes.statuses.iter().max() == Some(&0);
        let has_started_program = notes.has_started || command.inspecting_tool().is_some();
        Ok(ShellOutcome { outcome, has_started_program, has_program_succeeded })
    }

    /// Whether it is a data file of the author's that the command looks at once the program has run.
    fn may_stand_in_for_result(&self, name: &str, command: &ShellCommand) -> bool {
        let mut files = self.executable.working_files.iter();
        command.names_after_program(name) && files.any(|file| file.name == name && file.among > OwnFiles::None)
    }
}

fn cannot_inspect(tool: &str) -> Fault {
    Fault::new(format!("the command has `{tool}` look at the program, and this one is no machine code"))
        .help("list the compiled languages that the problem takes as `languages`")
}

/// The braces make Bash check all of the syntax first, and the single line keeps the numbers of the script's own.
/// `timeout` would signal its whole process group, and here that is all of the command.
fn main_script(script: &str) -> String {
    format!(
        "juror_notes=$PWD/{NOTES}; timeout() {{ command timeout --foreground \"$@\"; }}; \
         command_not_found_handle() {{ echo \"absent $1\" >>\"$juror_notes\"; return {NOT_FOUND}; }}; {{ {script}\n}}"
    )
}

/// The script that stands in for the program. It passes signals on, so that a command can send them. After `&`, which
/// shows in SIGINT being ignored, it could not pass that one on, and becomes the program instead.
fn starter_script(bash: &str, program: &[String], takes_name: bool) -> String {
    let words: Vec<String> = program.iter().map(|word| format!("'{}'", word.replace('\'', r"'\''"))).collect();
    let own_name = if takes_name { r#"-a "$0""# } else { "" };
    let start = format!(r#"exec {own_name} {} "$@" 2>&9 9>&-"#, words.join(" "));
    format!(
        r#"#!{bash}
exec 9>&2 2>>"${{0%/*}}/{NOTES}"
echo started >&2
[[ $(trap -p INT) ]] && {start}
(trap - INT QUIT; {start}) <&0 &
for signal in {PASSED_SIGNALS}; do trap "was_woken=1; kill -$signal $! 2>/dev/null" $signal; done
while was_woken=; wait $!; status=$?; [[ $was_woken ]]; do :; done
echo "ended $status" >&2
exit $status
"#
    )
}

/// What the two scripts noted during one command.
#[derive(Default)]
struct Notes {
    has_started: bool,
    /// The status of each run of the program, which is 128 plus the signal if one ended it.
    statuses: Vec<i32>,
    /// Whether Bash reported a death by signal. A program may also exit with such a status.
    has_signal_report: bool,
    absent_tool: Option<String>,
}

impl Notes {
    fn take_from(outcome: &mut Outcome) -> Result<Self> {
        let mut notes = Self::default();
        let Some(at) = outcome.files.iter().position(|(name, _)| name == NOTES) else { return Ok(notes) };
        let (_, file) = outcome.files.remove(at);
        for line in text::printable(&buffer::head(&file, LONGEST_NOTES)?).lines() {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("started", _) => notes.has_started = true,
                ("ended", status) => notes.statuses.extend(status.parse::<i32>()),
                ("absent", tool) => notes.absent_tool = Some(tool.to_owned()),
                _ => notes.has_signal_report = true,
            }
        }
        Ok(notes)
    }

    /// How the program ended, if that counts whatever the command made of it. `has_died` is whether a runtime said so.
    fn end_of_program(&self, has_died: bool) -> Option<End> {
        let signal = FATAL_SIGNALS.into_iter().find(|signal| self.statuses.contains(&(128 + signal)));
        match signal {
            Some(libc::SIGXFSZ) if self.has_signal_report => Some(End::Stopped(Resource::Output)),
            Some(signal) if self.has_signal_report => Some(End::Signalled(signal)),
            // A higher status may come of a signal that the command sent.
            _ if has_died => self.statuses.iter().find(|status| (1..128).contains(*status)).copied().map(End::Exited),
            _ => None,
        }
    }
}

/// Fails if the shell could not find or start something, which the program is not to blame for.
fn check_tools(command: &ShellCommand, notes: &Notes, end: End, stderr: &str) -> Result<()> {
    let absent_path = absent_path(&command.script, stderr);
    // The program may have failed to make what the command calls after it.
    let teachers_path = absent_path.filter(|path| !command.names_after_program(path));
    if let Some(tool) = notes.absent_tool.as_deref().or(teachers_path) {
        let help = format!(
            "the program is ./{}, unless the setting `program` gives it another name; install a tool in /usr, or put \
             it in files/ and call it by its path",
            command.program
        );
        return Err(Fault::new(format!("the command calls `{tool}`, which is not in the sandbox")).help(help));
    }
    if end == End::Exited(NOT_FOUND) && !notes.statuses.contains(&NOT_FOUND) && absent_path.is_none() {
        let what = format!("the command calls something that is not in the sandbox\n{stderr}");
        return Err(Fault::new(what.trim_end()).help("install it in /usr, or put it in files/"));
    }
    let was_refused = notes.statuses.iter().any(|status| [126, NOT_FOUND].contains(status));
    if was_refused && (stderr.contains(": cannot execute") || stderr.contains(": bad interpreter")) {
        return Err(Fault::new(format!("this executable cannot run here: {stderr}")).help("ask for its source"));
    }
    Ok(())
}

/// A tool that `script` calls by a path, and that the shell says is absent. It says the same of a file after `<` or
/// `>`, which the program may have failed to make.
fn absent_path<'a>(script: &str, stderr: &'a str) -> Option<&'a str> {
    for line in stderr.lines() {
        let complaint = line.strip_prefix(ShellCommand::SHELL_NAME).and_then(|rest| rest.strip_prefix(": line "));
        let Some((_, complaint)) = complaint.and_then(|rest| rest.split_once(": ")) else { continue };
        let Some(path) = complaint.strip_suffix(": No such file or directory") else { continue };
        let Some((before, _)) = script.split_once(path) else { continue };
        if !before.trim_end_matches([' ', '"', '\'']).ends_with(['<', '>']) {
            return Some(path);
        }
    }
    None
}
