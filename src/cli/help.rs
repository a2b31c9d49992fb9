//! What `--help` says beyond the options: the commands by who needs them, examples, and the exit codes.

use crate::model::spelling;
use crate::report::terminal;
use clap::Command;
use clap::error::{ContextKind, Error};
use console::Term;
use std::fmt::Write;

/// A command's name, and lines that show its use.
type Examples = (&'static str, &'static [&'static str]);

#[rustfmt::skip]
const GROUPS: [(&str, &[Examples]); 4] = [
    ("Grading", &[
        ("grade", &[
            "juror grade class.zip --problem tests",
            "juror grade class.zip --problem tests --gradebook export.csv",
            "juror grade --only ada --case secret/03",
        ]),
        ("mark", &["juror mark --gradebook export.csv"]),
        ("report", &["juror report --roster roster.csv", "juror report --since old.json"]),
        ("merge", &["juror merge shards/1 shards/2 --out reports"]),
        ("total", &["juror total hw1/reports hw2/reports exam/reports --weights 20,20,60"]),
        ("gradescope", &["juror gradescope tests --out autograder.zip"]),
    ]),
    ("For students", &[
        ("handout", &["juror handout tests --out lab1.zip"]),
        ("check", &["juror check main.c --problem lab1.zip"]),
    ]),
    ("Setting problems", &[
        ("new", &["juror new problems/sum"]),
        ("verify", &["juror verify problems --strict", "juror verify --only slow.py --watch"]),
        ("regen", &["juror regen problems/sum", "juror regen problems --check"]),
        ("limits", &["juror limits problems/sum"]),
        ("stress", &["juror stress ada.cpp --problem problems/sum"]),
        ("compare", &["juror compare 1.ans 1.out float_tolerance 1e-6"]),
        ("solve", &["juror solve jenga 1.in 1.ans"]),
    ]),
    ("Setting up", &[
        ("init", &["juror init", "juror init --example"]),
        ("doctor", &["juror doctor", "juror doctor --sandbox landlock"]),
        ("cache", &["juror cache", "juror cache clear"]),
        ("schema", &["juror schema config > config.schema.json"]),
        ("completions", &["juror completions fish > ~/.config/fish/completions/juror.fish"]),
        ("man", &["juror man ~/.local/share/man/man1"]),
    ]),
];

const COMMAND_HELP: &str = "{about-with-newline}\n{usage-heading} {usage}\n\n{all-args}\n\n";

const CLOSING: &str = "\
Example:
  juror init --example
  juror grade

Exit codes:
  0    the job is done
  1    a check failed
  2    could not start: bad usage, settings or input
  3    incomplete: something could not be judged
  130  interrupted";

pub fn add_to(mut juror: Command) -> Command {
    let heading = *juror.get_styles().get_header();
    let mut list = String::new();
    for (title, commands) in GROUPS {
        let _ = writeln!(list, "{heading}{title}:{heading:#}");
        for (name, examples) in commands {
            juror = juror.mut_subcommand(name, |command| {
                let (start, about) = (format!("  {name:12} "), command.get_about().cloned().unwrap_or_default());
                let _ =
                    writeln!(list, "{}", terminal::wrapped(&start, &about.to_string(), start.len(), &Term::stdout()));
                let title = if examples.len() == 1 { "Example" } else { "Examples" };
                let examples = format!("{heading}{title}:{heading:#}\n  {}", examples.join("\n  "));
                // The template's own text is not wrapped, so they can be copied. Man pages take `after_help`.
                command.help_template(format!("{COMMAND_HELP}{examples}")).after_help(examples)
            });
        }
        list.push('\n');
    }
    let options = format!("{heading}Options:{heading:#}\n{{options}}");
    juror
        .help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{options}{{after-help}}"))
        .after_help(CLOSING)
}

/// clap suggests an option that merely starts alike, such as `--cold` for `--colour`.
pub fn without_far_suggestion(mut error: Error) -> Error {
    let [written, suggested] =
        [ContextKind::InvalidArg, ContextKind::SuggestedArg].map(|kind| error.get(kind).map(ToString::to_string));
    if let (Some(written), Some(suggested)) = (written, suggested)
        && !suggested.starts_with(&written)
        && !written.starts_with(&suggested)
        && spelling::slips(&written, &suggested).is_none()
    {
        error.remove(ContextKind::SuggestedArg);
        // It shows the suggested option too.
        error.remove(ContextKind::Usage);
    }
    error
}
