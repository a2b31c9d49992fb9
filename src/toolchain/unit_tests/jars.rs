//! Finds the jars that JUnit tests need: in the problem's `lib/`, and otherwise on the machine.

use crate::files::archive;
use crate::model::{Fault, NamedFile, Result, TestSuite};
use crate::toolchain::BuildPlan;
use crate::toolchain::plan::Supplier;
use regex_lite::Regex;
use std::path::Path;

/// Where Debian and Ubuntu keep jars.
const SYSTEM_JARS: &str = "/usr/share/java";

pub struct Library {
    name: &'static str,
    /// Matches the sources that use it.
    sign: &'static str,
    debian_package: &'static str,
    /// Each jar's name in Debian, and a folder that only it has.
    jars: &'static [(&'static str, &'static str)],
}

pub const JUNIT_5: Library = Library {
    name: "JUnit 5",
    sign: r"org\.junit\.jupiter",
    debian_package: "junit5",
    jars: &[
        ("junit-jupiter-api", "org/junit/jupiter/api/"),
        ("junit-jupiter-engine", "org/junit/jupiter/engine/"),
        ("junit-platform-commons", "org/junit/platform/commons/"),
        ("junit-platform-engine", "org/junit/platform/engine/"),
        ("junit-platform-launcher", "org/junit/platform/launcher/"),
        ("opentest4j", "org/opentest4j/"),
        ("apiguardian-api", "org/apiguardian/"),
    ],
};

pub const JUNIT_4: Library = Library {
    name: "JUnit 4",
    sign: r"org\.junit\.([A-Z*]|runner|rules|experimental)|junit\.framework",
    debian_package: "junit4",
    jars: &[("junit4", "org/junit/runner/"), ("hamcrest", "org/hamcrest/")],
};

const LIBRARIES: [Library; 6] = [
    JUNIT_5,
    JUNIT_4,
    Library {
        name: "JUnit 5's parameterized tests",
        sign: r"org\.junit\.jupiter\.params",
        debian_package: "junit5",
        jars: &[("junit-jupiter-params", "org/junit/jupiter/params/")],
    },
    Library {
        name: "AssertJ",
        sign: r"org\.assertj",
        debian_package: "libassertj-core-java",
        jars: &[("assertj-core", "org/assertj/core/")],
    },
    Library {
        name: "Hamcrest",
        sign: r"org\.hamcrest",
        debian_package: "libhamcrest-java",
        jars: &[("hamcrest", "org/hamcrest/")],
    },
    Library {
        name: "Mockito",
        sign: r"org\.mockito",
        debian_package: "libmockito-java",
        jars: &[("mockito-core", "org/mockito/"), ("byte-buddy", "net/bytebuddy/"), ("objenesis", "org/objenesis/")],
    },
];

impl Library {
    pub fn is_used_by(&self, plan: &BuildPlan) -> bool {
        let sign = Regex::new(self.sign).expect("a valid pattern");
        plan.sources().any(|file| file.supplier == Supplier::Jury && sign.is_match(&file.text()))
    }

    /// Editors leave such imports in classes that are no tests.
    fn is_imported_by_student(&self, plan: &BuildPlan) -> bool {
        let import = Regex::new(&format!(r"import\s+(static\s+)?({})", self.sign)).expect("a valid pattern");
        plan.sources().any(|file| file.supplier == Supplier::Author && import.is_match(&file.text()))
    }
}

/// The jars by their names in one folder. The error may be that one is nowhere.
pub fn for_tests(plan: &BuildPlan, suite: &TestSuite) -> Result<Vec<NamedFile>> {
    let mut jars = Vec::new();
    for jar in suite.libraries.iter().filter(|file| file.extension() == "jar") {
        jars.push(NamedFile { name: jar.name.replace('/', "-"), path: jar.path.clone() });
    }
    let entries = entries_in(&jars)?;
    for library in LIBRARIES.iter().filter(|library| library.is_used_by(plan) || library.is_imported_by_student(plan)) {
        for (name, folder) in library.jars {
            let path = Path::new(SYSTEM_JARS).join(format!("{name}.jar"));
            if entries.iter().any(|entry| entry.starts_with(folder)) || jars.iter().any(|jar| jar.path == path) {
                continue;
            }
            if path.is_file() {
                jars.push(NamedFile { name: format!("system-{name}.jar"), path });
            } else if library.is_used_by(plan) {
                return Err(absent(library, name));
            }
        }
    }
    Ok(jars)
}

/// The names of the files in the jars.
pub fn entries_in(jars: &[NamedFile]) -> Result<Vec<String>> {
    let mut entries = Vec::new();
    for jar in jars {
        entries.extend(archive::zip_entry_names(&jar.path)?);
    }
    Ok(entries)
}

fn absent(library: &Library, jar: &str) -> Fault {
    Fault::new(format!(
        "the tests use {}, and {jar} is neither in the problem's lib/ nor in {SYSTEM_JARS}",
        library.name
    ))
    .help(format!("put its jar in lib/, or install it (on Debian or Ubuntu: apt install {})", library.debian_package))
}
