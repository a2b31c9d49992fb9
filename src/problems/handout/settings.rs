//! The keys of a handout's problem.toml. They are taken from the loaded problem, wherever it had them from.

use super::icpc;
use super::listing::Material;
use crate::model::units::MIB;
use crate::model::{Checker, Comparison, Io, MatchMethod, Problem, Spacing, Task};
use crate::problems::cases::is_sample_name;
use std::time::Duration;
use toml::{Table, Value};

pub fn of(material: &Material) -> Table {
    let problem = material.public;
    let mut keys = Keys::default();
    // A zip's name is its problem's, and a download may change it.
    keys.set("names", problem.names());
    if material.reference_passes {
        keys.set("reference_passes", true);
    }
    keys.add_limits(problem);
    keys.add_building(problem);
    if let Some(suite) = problem.task.as_unit_tests() {
        keys.set("unit_tests", table([("run_disabled", suite.runs_disabled.into())]));
    } else {
        keys.add_cases(problem);
        keys.add_io(&problem.task);
        keys.add_comparison(problem.task.checker());
    }
    let is_secret = |name: &str| problem.task.as_unit_tests().is_none() && !is_sample_name(name);
    if problem.tests.cases.iter().any(|case| is_secret(&case.name)) {
        keys.set("reveal", "all");
    }
    keys.0
}

#[derive(Default)]
struct Keys(Table);

impl Keys {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    fn add_limits(&mut self, problem: &Problem) {
        let limits = problem.limits;
        self.set("time_limit", time(limits.run.cpu));
        self.set("wall_limit", time(limits.run.wall));
        self.set("memory_limit", size(limits.run.memory));
        self.set("output_limit", size(limits.run.output));
        self.set("compile_time_limit", time(limits.compile.cpu));
        self.set("compile_memory_limit", size(limits.compile.memory));
        self.set("processes", limits.processes);
        self.set("ignore_exit_code", limits.ignores_exit_code);
        if !problem.task.tools().is_empty() {
            self.set("tool_time_limit", time(limits.tools.cpu));
            self.set("tool_memory_limit", size(limits.tools.memory));
        }
    }

    fn add_building(&mut self, problem: &Problem) {
        let rules = &problem.admission.rules;
        if let Some(languages) = problem.admission.languages.clone().filter(|_| !icpc::fits(problem)) {
            self.set("languages", languages);
        }
        let line = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        match Vec::from_iter(&rules.flags)[..] {
            [] => {}
            [(language, words)] if language.is_empty() => self.set("flags", line(words)),
            _ => self.set("flags", table(rules.flags.iter().map(|(name, words)| (name.as_str(), line(words).into())))),
        }
        if let Some(command) = &rules.command {
            self.set("build", command.line.as_str());
            self.set("program", command.executable_names[0].as_str());
        }
    }

    fn add_cases(&mut self, problem: &Problem) {
        let cases = &problem.tests.cases;
        self.set("clean_text", problem.tests.clean_text);
        if let Some(command) = cases.iter().find_map(|case| case.extras.command.as_ref()) {
            self.set("program", command.invocation.program_path.trim_start_matches("./"));
        }
        if cases.iter().any(|case| case.extras.command.is_some() || case.extras.description.is_some()) {
            self.set("command_files", true);
        }
        // A checker's points are held against a case's worth.
        if !problem.task.tools().is_empty() && !icpc::fits(problem) {
            self.set("points_per_case", cases[0].worth.to_f64());
        }
    }

    fn add_io(&mut self, task: &Task) {
        if let Task::OutputOnly(_) = task {
            self.set("task", "output-only");
        }
        match task.io() {
            Io::Stdio => {}
            Io::Args => self.set("io", "args"),
            Io::Call => self.set("io", "call"),
            Io::Files { input, output } => {
                let names = [("input", input), ("output", output)];
                self.set("io", table(names.iter().filter_map(|(key, name)| Some((*key, name.as_deref()?.into())))));
            }
        }
    }

    fn add_comparison(&mut self, checker: &Checker) {
        match checker {
            Checker::Compare { rule, decimal_comma } => {
                self.set("compare", method_name(MatchMethod::Whole(rule.spacing)));
                self.set("decimal_comma", *decimal_comma);
                self.add_forgiven(*rule);
            }
            Checker::Match(matching) => {
                self.set("compare", method_name(matching.method));
                self.set("decimal_comma", matching.decimal_comma);
                self.set("max_extra_words", matching.max_extra_words as i64);
                if let Some(pattern) = &matching.extract {
                    self.set("extract", pattern.as_str());
                }
                self.add_forgiven(matching.whole_comparison());
            }
            Checker::Value(rule) => self.add_forgiven(Comparison {
                spacing: Spacing::Tokens,
                ignore_case: rule.ignore_case,
                tolerance: rule.tolerance,
            }),
            Checker::Builtin(name) => self.set("compare", format!("builtin:{name}")),
            Checker::IcpcDefault | Checker::Programs(_) => {}
        }
    }

    fn add_forgiven(&mut self, rule: Comparison) {
        self.set("ignore_case", rule.ignore_case);
        if let Some(margin) = rule.tolerance.and_then(|tolerance| tolerance.absolute) {
            self.set("float_tolerance", margin);
        }
    }
}

fn method_name(method: MatchMethod) -> &'static str {
    match method {
        MatchMethod::Whole(Spacing::Tokens) => "tokens",
        MatchMethod::Whole(Spacing::Lines) => "lines",
        MatchMethod::Whole(Spacing::Exact) => "exact",
        MatchMethod::Contains => "contains",
        MatchMethod::Numbers => "numbers",
        MatchMethod::Regex => "regex",
    }
}

fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Table {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// Exact, where times and sizes that are shown are rounded.
fn time(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}

fn size(bytes: u64) -> String {
    if bytes.is_multiple_of(MIB) { format!("{}MiB", bytes / MIB) } else { format!("{bytes}B") }
}
