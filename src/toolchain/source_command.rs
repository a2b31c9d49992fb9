//! Runs a teacher's command, such as a style checker, on an author's sources in the sandbox.

use super::compile::Compiler;
use super::{BuildPlan, Builder, Supplier, Toolchain, build_command};
use crate::files::buffer;
use crate::model::{Fault, Limits, NamedFile, Result, text};
use crate::sandbox::PlacedFile;
use std::collections::BTreeMap;
use std::sync::Arc;

const FILES: &str = "{files}";
const TRACEBACKS: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread "];

impl Builder {
    /// The programs that a command calls, beside the language's own.
    pub fn toolchain_of_command(&self, language: &str, line: &str) -> Result<Arc<Toolchain>> {
        let base = self.toolchain(language)?;
        self.toolchains.get(&format!("{language}\0{line}"), || build_command::toolchain(&base, line).map(Arc::new))
    }

    /// What the command printed, if it rejects the sources. `given` are the problem's files that it needs.
    /// The error is that it is absent, crashed or broke a limit.
    pub fn objection_of(
        &self,
        line: &str,
        given: &[NamedFile],
        plan: &BuildPlan,
        limits: Limits,
    ) -> Result<Option<String>> {
        let toolchain = &self.toolchain_of_command(&plan.language, line)?;
        let script =
            if line.contains(FILES) { line.replace(FILES, "\"$@\"") } else { format!("{} \"$@\"", line.trim_end()) };
        let mut command = ["/bin/sh", "-c", &script, "sh"].map(String::from).to_vec();
        let mut files = Vec::new();
        // An author's own settings for the tool stay out, since they are no code.
        for file in plan.authors_code().filter(|file| given.iter().all(|other| other.name != file.own_name)) {
            command.push(format!("./{}", file.own_name));
            files.push(PlacedFile { name: file.own_name.clone(), content: buffer::sealed(&file.content[..])? });
        }
        if files.is_empty() {
            return Err(Fault::new("the program has no sources for the command to read"));
        }
        for file in given {
            files
                .push(PlacedFile { name: file.name.clone(), content: buffer::sealed(&self.snapshot.read(file)?[..])? });
        }
        // The sources may include these. Unit tests stay out, since the tool's words reach the author.
        for file in plan.code_files().filter(|file| file.supplier == Supplier::Jury && plan.suite.is_none()) {
            if files.iter().all(|placed| placed.name != file.own_name) {
                files.push(PlacedFile { name: file.own_name.clone(), content: buffer::sealed(&file.content[..])? });
            }
        }
        // Under `python -m`, a source of the author's could stand in for the tool.
        let env = &BTreeMap::from([("PYTHONSAFEPATH".to_owned(), "1".to_owned())]);
        let compiler = Compiler { builder: self, toolchain, limits, env, prebuilt: None };
        let (log, is_rejected) = match compiler.run(&command, files) {
            Ok(Ok(products)) => (products.log, false),
            Ok(Err(rejection)) if rejection.is_timeout => return Err(did_not_work(line, "it took too long")),
            Ok(Err(rejection)) => (rejection.log, true),
            Err(fault) => return Err(did_not_work(line, fault.what.lines().skip(1).last().unwrap_or(&fault.what))),
        };
        // In a pipeline, or after `!`, a tool that failed leaves the exit status 0.
        if let Some(name) = build_command::absent_program(&log) {
            return Err(did_not_work(line, &format!("{name}: not found")));
        }
        if log.lines().any(|line| TRACEBACKS.iter().any(|start| line.starts_with(start))) {
            return Err(did_not_work(line, log.lines().last().unwrap_or_default()));
        }
        Ok(is_rejected.then_some(log))
    }
}

fn did_not_work(line: &str, said: &str) -> Fault {
    let advice = if said.ends_with("not found") { "; the sandbox has only the tools that are on the PATH" } else { "" };
    let (line, said) = (text::visible(line), text::shortened(said, 200));
    Fault::new(format!("`{line}` is absent or did not work: {said}{advice}"))
}
