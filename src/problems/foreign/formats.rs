//! The table of formats that are recognised but not read.

use super::content::Content;
use super::{bapctools, testdata_tools};
use crate::model::Result;
use std::path::Path;

pub struct Format {
    pub name: &'static str,
    /// The paths of its settings files below a task's folder. A leading `*` stands for any stem.
    pub files: &'static [&'static str],
    /// The folders of a task that hold its tests. `*` stands for any.
    pub test_folders: &'static [&'static str],
    /// Whether its files count in an ICPC package too, which otherwise says itself how it is graded.
    pub extends_packages: bool,
    /// Decides by a file's content, and returns what grading the folder as it is would ignore.
    pub ignored: fn(&Content) -> Result<Option<String>>,
    /// A way out other than writing a problem.toml.
    pub cure: Option<&'static str>,
}

const TASK: Format =
    Format { name: "", files: &[], test_folders: &[], extends_packages: false, ignored: |_| Ok(None), cure: None };

pub const FORMATS: &[Format] = &[
    Format {
        name: "CMS",
        files: &["task.yaml", "task.yml"],
        test_folders: &["input", "output"],
        ignored: |file| ignoring(is_cms_task(file), "its limits, file names, subtasks, checker and graders"),
        ..TASK
    },
    Format {
        name: "CMS",
        files: &["gen/GEN"],
        test_folders: &["input", "output"],
        ignored: |file| ignoring(has_cms_subtasks(file), "its subtasks, checker and graders"),
        ..TASK
    },
    Format {
        name: "TPS",
        files: &["problem.json", "subtasks.json"],
        test_folders: &["tests", "public"],
        ignored: |file| ignoring(is_tps(file), "its limits, subtasks, checker and graders"),
        ..TASK
    },
    Format {
        name: "Library Checker",
        files: &["info.toml"],
        test_folders: &["in", "out", "gen"],
        ignored: |file| ignoring(is_library_checker(file), "its time limit, generated tests and checker"),
        ..TASK
    },
    Format {
        name: "sinol",
        files: &["config.yml"],
        test_folders: &["in", "out"],
        ignored: |file| ignoring(is_sinol(file), "its limits, group scores, checker and libraries"),
        ..TASK
    },
    Format {
        name: "Hydro",
        files: &["testdata/config.yaml", "testdata/config.yml"],
        extends_packages: true,
        ignored: hydro_settings,
        ..TASK
    },
    Format { name: "Hydro", files: &["config.yaml", "config.yml"], ignored: hydro_settings, ..TASK },
    Format {
        name: "DMOJ",
        files: &["init.yml"],
        test_folders: &["*"],
        ignored: |file| ignoring(is_dmoj(file), "its list of cases, points, batches and checker"),
        ..TASK
    },
    Format {
        name: "LemonLime",
        files: &["*.cdf"],
        test_folders: &["data"],
        ignored: |file| ignoring(is_lemon(file), "its tasks with their limits, points, file names and checkers"),
        cure: Some("grade the folders in data/ as problems"),
        ..TASK
    },
    Format {
        name: "UOJ",
        files: &["problem.conf"],
        ignored: |file| ignoring(is_uoj(file), "its limits, subtasks and checker"),
        ..TASK
    },
    Format {
        name: "SYZOJ",
        files: &["data.yml"],
        ignored: |file| ignoring(is_syzoj(file), "its subtasks and checker"),
        ..TASK
    },
    Format {
        name: "Luogu",
        files: &["config.yml"],
        ignored: |file| ignoring(is_luogu(file), "the limits, points and subtasks of its cases"),
        ..TASK
    },
    Format {
        name: "BAPCtools",
        files: &["generators/generators.yaml"],
        test_folders: &["data"],
        extends_packages: true,
        ignored: bapctools::absent_tests,
        cure: Some("run `bt generate` in the package"),
    },
    Format {
        name: "testdata_tools",
        files: &["data/*.sh", "generator.sh"],
        test_folders: &["data"],
        extends_packages: true,
        ignored: testdata_tools::absent_tests,
        cure: Some("run that script in its folder"),
    },
    Format {
        name: "command test",
        files: &["*.run", "*.cmd", "*.args"],
        ignored: |file| ignoring(is_command_of_a_test(file), "the command line that each test runs"),
        ..TASK
    },
    Format {
        name: "command test",
        files: &["*.rc"],
        ignored: |file| ignoring(is_status_of_a_test(file), "the exit status that each test expects"),
        ..TASK
    },
];

fn ignoring(is_recognised: bool, parts: &str) -> Result<Option<String>> {
    Ok(is_recognised.then(|| parts.to_owned()))
}

fn is_cms_task(file: &Content) -> bool {
    const OWN_KEYS: [&str; 7] =
        ["n_input", "nome_breve", "memlimit", "public_testcases", "token_mode", "score_type", "output_only"];
    let is_named = file.has_any(&["name", "title", "nome"]);
    let has_limits = file.has_any(&["time_limit", "memory_limit"]);
    let has_file_names = file.has("infile") && file.has("outfile");
    let is_laid_out = file.has_folder_beside("input");
    file.has_any(&OWN_KEYS) || ((has_limits || has_file_names) && (is_named || is_laid_out))
}

fn has_cms_subtasks(file: &Content) -> bool {
    file.text.lines().any(|line| line.trim_start_matches(['#', ' ']).starts_with("ST:"))
}

fn is_tps(file: &Content) -> bool {
    const TASK_TYPES: [&str; 5] = ["Batch", "Communication", "OutputOnly", "TwoSteps", "BatchAndOutput"];
    let has_subtask_map = file.table.get("subtasks").is_some_and(|subtasks| !subtasks.is_array());
    file.has_any(&["has_grader", "has_checker", "has_manager", "task_type_params", "global_validators"])
        || TASK_TYPES.contains(&file.string("type"))
        || TASK_TYPES.iter().any(|known| known.eq_ignore_ascii_case(file.string("task_type")))
        || (file.has("time_limit") && file.has_any(&["memory_limit", "code"]))
        || (has_subtask_map && file.has_member_with("subtasks", &["score", "validators"]))
}

fn is_library_checker(file: &Content) -> bool {
    file.has_member_with("tests", &["number"]) || (file.has("timelimit") && file.has_any(&["title", "tests"]))
}

fn is_sinol(file: &Content) -> bool {
    const OWN_KEYS: [&str; 5] =
        ["time_limits", "memory_limits", "override_limits", "extra_compilation_files", "subtask_dependencies"];
    if file.has_any(&OWN_KEYS) || file.table.keys().any(|key| key.starts_with("sinol_")) {
        return true;
    }
    let stated = ["time_limit", "memory_limit", "scores"].iter().filter(|key| file.has(key)).count();
    let has_inputs = file.has_folder_beside("in");
    stated > 1 || (has_inputs && stated > 0) || (has_inputs && file.has("title") && file.has_folder_beside("prog"))
}

fn hydro_settings(file: &Content) -> Result<Option<String>> {
    const OWN_KEYS: [&str; 4] = ["checker_type", "user_extra_files", "judge_extra_files", "time_limit_rate"];
    const OTHER_KEYS: [&str; 9] =
        ["type", "time", "memory", "score", "filename", "checker", "interactor", "langs", "detail"];
    const TYPES: [&str; 6] = ["default", "interactive", "communication", "submit_answer", "objective", "remote_judge"];
    let has_time = is_quantity(file.string("time"), &["s", "ms"]);
    let has_memory = is_quantity(file.string("memory"), &["k", "kb", "m", "mb", "g", "gb"]);
    let has_only_its_keys = file.table.keys().all(|key| OTHER_KEYS.contains(&key.as_str()));
    let sets_something =
        has_time || has_memory || TYPES.contains(&file.string("type")) || (file.has("time") && file.has("memory"));
    let is_hydro = file.has_any(&OWN_KEYS)
        || file.has_member_with("subtasks", &["cases", "score"])
        || file.has_member_with("cases", &["input"])
        || (has_time && has_memory)
        || (has_only_its_keys && sets_something);
    ignoring(is_hydro, "its limits, subtasks and checker")
}

fn is_quantity(text: &str, units: &[&str]) -> bool {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    unit.len() < text.len() && units.contains(&unit.to_lowercase().as_str())
}

/// Hydro's exports have a problem.yaml too, which says nothing about judging.
pub fn is_hydro_description(path: &Path) -> bool {
    if !path.with_file_name("testdata").is_dir() {
        return false;
    }
    Content::read(path).is_ok_and(|file| file.has_any(&["pid", "nSubmit"]) || (file.has("owner") && file.has("title")))
}

fn is_dmoj(file: &Content) -> bool {
    file.has_any(&["test_cases", "custom_judge", "signature_grader"]) || file.string("archive").ends_with(".zip")
}

/// Older versions write a binary file, and newer ones JSON.
fn is_lemon(file: &Content) -> bool {
    const MAGIC: [u8; 4] = [0x20, 0x11, 0x11, 0x27];
    file.bytes.starts_with(&MAGIC) || file.text.contains("\"contestTitle\"") || file.text.contains("\"problemTitle\"")
}

fn is_uoj(file: &Content) -> bool {
    let mut keys = file.text.lines().filter_map(|line| line.split_whitespace().next());
    keys.any(|key| key == "use_builtin_judger" || key == "n_tests")
}

fn is_syzoj(file: &Content) -> bool {
    file.has("inputFile") && file.has_any(&["subtasks", "outputFile"])
}

fn is_luogu(file: &Content) -> bool {
    let mut cases = file.table.iter().filter(|(name, _)| name.ends_with(".in"));
    cases.any(|(_, case)| ["timeLimit", "memoryLimit", "score", "subtaskId"].iter().any(|key| case.get(key).is_some()))
}

fn is_command_of_a_test(file: &Content) -> bool {
    !file.bytes.contains(&0) && !file.text.trim().is_empty() && belongs_to_a_test(file.path)
}

fn is_status_of_a_test(file: &Content) -> bool {
    file.text.trim().parse::<i32>().is_ok() && belongs_to_a_test(file.path)
}

/// A command test needs no input. But builds and jobs leave .out and .err files too, so those need a second sign.
fn belongs_to_a_test(path: &Path) -> bool {
    let has = |extension: &str| path.with_extension(extension).is_file();
    let is_text = |extension: &str| {
        has(extension) && !Content::read(&path.with_extension(extension)).is_ok_and(|file| file.bytes.contains(&0))
    };
    ["in", "ans", "expected"].into_iter().any(has)
        || (["out", "err"].into_iter().any(is_text) && stands_like_a_test(path))
}

/// Whether it has a number, is called a test or lies in a folder that is, or has inputs beside it.
fn stands_like_a_test(path: &Path) -> bool {
    let folder = path.parent().unwrap_or(path);
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_called_test = |path: &Path| ["test", "case"].iter().any(|word| name_of(path).contains(word));
    name_of(path).contains(|c: char| c.is_ascii_digit())
        || is_called_test(path)
        || is_called_test(folder)
        || crate::files::entries(folder).unwrap_or_default().iter().any(|entry| name_of(&entry.path).ends_with(".in"))
}
