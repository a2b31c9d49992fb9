//! Builds a program for inspection: with warnings, with sanitizers, or to run under Valgrind.

use super::plan::{BuildPlan, Instrumentation};
use super::recipe::Recipe;
use super::{Build, Builder, Executable, Toolchain};
use crate::config::Language;
use crate::model::{Fault, Framework, Limits, Remark, Result};
use std::sync::Arc;

/// The languages whose compilers have no warnings, or that have no compiler.
const WITHOUT_WARNINGS: [&str; 2] = ["go", "javascript"];
/// What switches warnings off in the built-in commands.
const SILENCERS: [&str; 4] = ["-nowarn", "-w", "-W0", "-warn:0"];

/// A program that has been warned of still has to build, whatever the problem's flags say.
const DEBUGGING: [&str; 3] = ["-O0", "-gdwarf-4", "-Wno-error"];
const SANITIZERS: [&str; 4] =
    ["-fsanitize=address,undefined", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS", "-Wall"];
/// The leak check needs ptrace, which no sandbox allows. A failed assertion is to give a trace.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:detect_stack_use_after_return=1:alloc_dealloc_mismatch=1";
/// What a program exits with when AddressSanitizer ends it. It shows even if the report went elsewhere.
pub const SANITIZER_STATUS: i32 = 86;

/// Programs may fill their memory with local arrays, while Valgrind expects frames of 2 MB in a stack of 16 MB.
const VALGRIND_OPTIONS: [&str; 6] = [
    "--max-stackframe=1073741824",
    "--main-stacksize=1073741824",
    "--vgdb=no",
    "--leak-check=full",
    "--show-leak-kinds=definite,indirect",
    "--errors-for-leak-kinds=definite,indirect",
];

pub fn apply(recipe: &mut Recipe, plan: &BuildPlan, instrumentation: Instrumentation, language: &Language) {
    recipe.attempts = recipe.changed_attempts(|command| match instrumentation {
        Instrumentation::Warnings => switch_on_warnings(command, plan, language),
        Instrumentation::Sanitizers => {
            command.retain(|word| !word.starts_with("-static") && word != "-s");
            command.extend(DEBUGGING.into_iter().chain(SANITIZERS).map(String::from));
        }
        Instrumentation::LineNumbers => {
            command.retain(|word| !word.starts_with("-static") && word != "-s" && !word.starts_with("-fsanitize"));
            command.extend(DEBUGGING.map(String::from));
        }
    });
    if instrumentation == Instrumentation::Sanitizers {
        recipe.run_env.insert("ASAN_OPTIONS".to_owned(), format!("{ASAN_OPTIONS}:exitcode={SANITIZER_STATUS}"));
        recipe.run_env.insert("UBSAN_OPTIONS".to_owned(), "print_stacktrace=1".to_owned());
    }
}

/// A teacher's own command, and the warnings and optimisation that a problem asks for, stay as they are.
pub fn switch_on_warnings(command: &mut Vec<String>, plan: &BuildPlan, language: &Language) {
    if !language.has_built_in_compile {
        return;
    }
    command.retain(|word| !SILENCERS.contains(&word.as_str()));
    if let Some(verbosity) = command.iter_mut().find(|word| *word == "-v0e") {
        verbosity.push('w');
    }
    let flags = &plan.rules.flags;
    if plan.is_in_c() && !flags.iter().any(|flag| asks_for_warning(flag)) {
        // Before the problem's own flags, which may switch some off again.
        let place = command.iter().position(|word| word.starts_with("-W")).unwrap_or(command.len());
        command.insert(place, "-Wall".to_owned());
        command.push("-Wno-error".to_owned());
    }
    // javac would only note these, without their lines.
    if plan.language == "java" && !flags.iter().any(|flag| flag.starts_with("-Xlint")) {
        command.push("-Xlint:unchecked,deprecation".to_owned());
    }
    // Only the entry is compiled otherwise.
    if language.written_in() == "python" {
        let modules = plan.authors_code().map(|file| &file.name).filter(|name| **name != plan.entry);
        command.extend(modules.map(|name| format!("./{name}")));
    }
    // Our optimisation brings out warnings that a student's own build does not give.
    if plan.is_in_c() && !flags.iter().any(|flag| flag.starts_with("-O")) {
        command.push("-O0".to_owned());
    }
}

fn asks_for_warning(flag: &str) -> bool {
    flag.starts_with("-W") && !["-Wl,", "-Wno-", "-Werror"].iter().any(|start| flag.starts_with(start))
}

impl BuildPlan {
    /// Whether it is in C or C++.
    pub fn is_in_c(&self) -> bool {
        ["c", "cpp"].contains(&self.language.as_str())
    }

    /// Whether its compiler's command is known, so that sanitizers can be added to it.
    pub fn takes_sanitizers(&self) -> bool {
        self.is_in_c() && self.rules.command.is_none() && self.suite.is_none()
    }
}

impl Builder {
    /// The warnings about the author's files. The error is that none could have been given, or that one has no line.
    pub fn all_warnings(&self, mut plan: BuildPlan, limits: Limits) -> Result<Vec<Remark>> {
        let language = self.language(&plan.language)?;
        let has_unbuilt_suite = plan.suite.as_ref().is_some_and(|suite| suite.framework != Framework::JUnit);
        let is_unchecked = (has_unbuilt_suite && plan.rules.command.is_none())
            || (plan.language == "ruby" && plan.authors_code().count() > 1);
        if language.compile.is_empty() || WITHOUT_WARNINGS.contains(&language.written_in()) || is_unchecked {
            return Err(Fault::new(format!("no compiler gives warnings for these {} programs", language.name)));
        }
        let executable = self.instrumented(&mut plan, Instrumentation::Warnings, limits)?;
        let warnings = plan.warnings_in(&executable.compiler_log);
        if !warnings.is_empty() {
            return Ok(warnings);
        }
        if executable.tested.uncompiled.is_some() {
            return Err(Fault::new("some of the program or its tests does not compile"));
        }
        match plan.unplaced_warning_in(&executable.compiler_log) {
            Some(said) => Err(Fault::new(format!("a warning names no line of the program: {said}"))),
            None => Ok(Vec::new()),
        }
    }

    /// Builds a program that is known to compile. A problem's own build command is run as it is.
    pub fn instrumented(&self, plan: &mut BuildPlan, with: Instrumentation, limits: Limits) -> Result<Executable> {
        if plan.rules.command.is_none() && (plan.suite.is_none() || with == Instrumentation::Warnings) {
            plan.instrumentation = Some(with);
        }
        match self.build(plan, limits)? {
            Build::Ready(executable) => Ok(*executable),
            Build::Failed(log) => {
                let first_error = log.lines().find(|line| line.contains("error")).unwrap_or_default();
                Err(Fault::new(format!("the program does not build with {}: {first_error}", with.name())))
            }
        }
    }

    /// Valgrind, beside a language's toolchain.
    pub fn valgrind(&self, language: &str) -> Result<Arc<Toolchain>> {
        let base = self.toolchain(language)?;
        self.toolchains.get(&format!("Valgrind for {language}"), || {
            let (tool, run) = (vec!["valgrind".to_owned()], vec!["{tool}".to_owned()]);
            let language = Language { tool, run, compile: Vec::new(), needs: Vec::new(), ..base.language.clone() };
            Toolchain::locate(&language, &[&base]).map(Arc::new).map_err(|_| Fault::new("Valgrind is not installed"))
        })
    }

    /// The program, built so that Valgrind starts it.
    pub fn under_valgrind(&self, plan: &mut BuildPlan, limits: Limits) -> Result<Executable> {
        let valgrind = self.valgrind(&plan.language)?;
        let mut executable = self.instrumented(plan, Instrumentation::LineNumbers, limits)?;
        if executable.open_binary()?.is_none() {
            return Err(Fault::new("the program is started by a script, which Valgrind cannot check"));
        }
        let start = valgrind.language.run.iter().cloned().chain(VALGRIND_OPTIONS.map(String::from));
        executable.command.splice(..0, start);
        // Debian starts Valgrind through a script.
        executable.processes = true;
        executable.toolchain = valgrind;
        Ok(executable)
    }
}
