//! Python's tests need no compiler. They run in the working folder, started by a driver that lies apart from it.

use super::layout::{LIBRARY_FOLDER, TestLayout, placed};
use crate::model::{Result, TestSuite};
use crate::toolchain::{BuildPlan, Supplier, Toolchain};

macro_rules! driver_files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../drivers/python/", $name)))),*]
    };
}

/// The first is where it starts.
const DRIVER: [(&str, &str); 11] = driver_files![
    "run_unit_tests.py",
    "juror_unit_tests/__init__.py",
    "juror_unit_tests/found.py",
    "juror_unit_tests/gradescope.py",
    "juror_unit_tests/listing.py",
    "juror_unit_tests/project.py",
    "juror_unit_tests/report.py",
    "juror_unit_tests/sources.py",
    "juror_unit_tests/stand_ins.py",
    "juror_unit_tests/with_pytest.py",
    "juror_unit_tests/with_unittest.py",
];

pub fn lay_out(plan: &BuildPlan, suite: &TestSuite, toolchain: &Toolchain) -> Result<TestLayout> {
    let mut layout =
        TestLayout { command: toolchain.language.run.clone(), entry: DRIVER[0].0.to_owned(), ..TestLayout::default() };
    for (name, source) in DRIVER {
        layout.add_file(name, source.as_bytes())?;
    }
    let settings = serde_json::json!({
        "test_files": suite.test_files,
        "teacher_files": Vec::from_iter(suite.files.iter().map(|file| &file.name)),
        "student_modules": Vec::from_iter(suite.expected_files.iter().filter_map(|file| file.python_module())),
        "runs_disabled": suite.runs_disabled,
    });
    layout.add_file("suite.json", settings.to_string().as_bytes())?;
    for file in &plan.files {
        layout.add_working_file(placed(&file.name, &file.content)?);
    }
    for folder in &suite.expected_folders {
        for file in plan.files.iter().filter(|file| file.supplier == Supplier::Author) {
            let name = format!("{folder}{}", file.name);
            if !file.name.starts_with(folder) && plan.file(&name).is_none() {
                layout.add_working_file(placed(&name, &file.content)?);
            }
        }
    }
    if !suite.libraries.is_empty() {
        layout.env.insert("PYTHONPATH".to_owned(), search_path(suite, toolchain));
    }
    Ok(layout)
}

/// The problem's `lib/` and the wheels in it, and then what the language's settings name.
fn search_path(suite: &TestSuite, toolchain: &Toolchain) -> String {
    let mut places = vec![format!("{{program}}/{LIBRARY_FOLDER}")];
    for wheel in suite.libraries.iter().filter(|file| file.extension() == "whl") {
        places.push(format!("{{program}}/{LIBRARY_FOLDER}/{}", wheel.name));
    }
    places.extend(toolchain.language.env.get("PYTHONPATH").cloned());
    places.join(":")
}
