//! Refuses command tests in a task that would ignore a part of them.

use crate::model::{Case, Fault, Io, Result, Task};

pub fn check_fit(task: &Task, cases: &[Case]) -> Result<()> {
    for case in cases {
        let Some(command) = &case.extras.command else { continue };
        let decides_input = command.invocation.shell.is_some() || !command.invocation.input_names.is_empty();
        let (what, help) = match task.as_batch() {
            Some(batch) if decides_input && batch.io != Io::Stdio => {
                ("this case's command says itself where the input comes from", "remove the setting `io`")
            }
            None if decides_input || !command.expected.is_empty() => (
                "this kind of problem has no .run, .rc, .err or .outfiles, and its .args cannot name the input",
                "remove those files, or set `command_files = false`",
            ),
            _ => continue,
        };
        return Err(Fault::at(&case.input, what).help(help));
    }
    Ok(())
}
