//! Verdicts, findings and diffs in colour.

use super::width::{self, HANGING_INDENT};
use crate::model::{Diff, Finding, FindingCode, Severity, Verdict, text};
use crate::report::side_by_side::split_at_mark;
use console::{Style, StyledObject, Term, style};
use std::collections::BTreeMap;
use std::fmt::Display;

pub fn verdict(verdict: Verdict) -> StyledObject<Verdict> {
    match verdict {
        Verdict::Accepted => style(verdict).green(),
        Verdict::JudgeError => style(verdict).magenta().bold(),
        Verdict::Missing | Verdict::Skipped => style(verdict).dim(),
        Verdict::CompileError => style(verdict).yellow(),
        _ => style(verdict).red(),
    }
}

/// As in `2 AC, 1 WA`.
pub fn counts(counts: &BTreeMap<Verdict, usize>) -> String {
    counts.iter().map(|(each, count)| format!("{count} {}", verdict(*each))).collect::<Vec<_>>().join(", ")
}

pub fn hint(hint: impl Display) -> String {
    width::sentences(&format!("  {}: {hint}", style("hint").cyan()))
}

/// A finding, led by its severity. `to_stderr` decides which stream's width and support for colour count.
pub fn finding(finding: &Finding, to_stderr: bool) -> String {
    let label = match finding.severity {
        Severity::Note => style("note").cyan(),
        Severity::Warning => style("warning").yellow(),
        Severity::Error => style("error").red(),
    };
    let label = if to_stderr { label.bold().for_stderr() } else { label.bold() };
    let terminal = if to_stderr { Term::stderr() } else { Term::stdout() };
    let mut lines = Vec::new();
    for line in text::prose(&finding.located()).split('\n') {
        if lines.is_empty() {
            lines.push(width::wrapped(&format!("{label}: "), line, HANGING_INDENT, &terminal));
        } else if line.starts_with("help: ") || finding.code == Some(FindingCode::RejectingCases) {
            lines.push(width::wrapped("  ", line, HANGING_INDENT, &terminal));
        } else {
            // A quote from a file or a compiler.
            lines.push(format!("  {line}"));
        }
    }
    if let Some(help) = &finding.help {
        for line in text::prose(&format!("help: {help}")).split('\n') {
            let is_command = line.starts_with(' ');
            lines.push(if is_command {
                format!("  {line}")
            } else {
                width::wrapped("  ", line, HANGING_INDENT, &terminal)
            });
        }
    }
    width::without_commands(&lines.join("\n"))
}

/// A diff whose two sides are called `old` and `new`.
pub fn diff(diff: &Diff, old: &str, new: &str) -> String {
    let mut lines = vec![format!("{}  {}", style(format!("- {old}")).red(), style(format!("+ {new}")).green())];
    for line in &diff.lines {
        let (sign, colour) = match (line.answer_line, line.output_line) {
            (Some(_), None) => ('-', Style::new().red()),
            (None, Some(_)) => ('+', Style::new().green()),
            _ => (' ', Style::new()),
        };
        let number = line.answer_line.or(line.output_line).unwrap_or_default();
        let [before, marked, after] = split_at_mark(line);
        let before = colour.apply_to(format!("{sign} {number:>3} | {before}"));
        lines.push(format!("{before}{}{}", colour.apply_to(marked).reverse(), colour.apply_to(after)));
    }
    lines.join("\n")
}
