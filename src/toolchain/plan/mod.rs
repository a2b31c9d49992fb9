//! The build plan: a program's files as the compiler gets them, each with who supplied it.
//!
//! It follows from the upload, the problem and the language's settings alone. Its digest is the key for caching, and
//! for sharing one run among identical programs.

mod create;
mod driver;
mod file;
mod instrumentation;
mod merge;
mod pypy;
mod remarks;
mod rules;

pub use file::{PlannedFile, Role, Supplier};
pub use instrumentation::Instrumentation;
pub use rules::PlanRules;

use crate::model::{CallLanguage, Framework, Profile, TestSuite, text};
use std::sync::Arc;

/// What the built-in commands define, except in the local profile.
pub const JUDGE_MACRO: &str = "ONLINE_JUDGE";

pub struct BuildPlan {
    pub language: String,
    pub files: Vec<PlannedFile>,
    /// Where the program starts, which may be a file of the jury's.
    pub entry: String,
    /// The author's main file.
    pub author_entry: String,
    pub dialect: Option<String>,
    pub profile: Profile,
    /// Set if it is built to be inspected, and not to be judged.
    pub instrumentation: Option<Instrumentation>,
    pub rules: PlanRules,
    /// Set if it is not started, but run by unit tests. Their files are among the plan's.
    pub suite: Option<Arc<TestSuite>>,
    /// Set if a driver of ours is to call the entry's functions.
    pub calls: Option<CallPlan>,
}

pub struct CallPlan {
    pub language: CallLanguage,
    /// Those of the problem's preludes that are in this language.
    pub preludes: Vec<PlannedFile>,
}

impl BuildPlan {
    /// A hash that is equal for programs that build and run alike.
    pub fn digest(&self) -> blake3::Hash {
        let mut parts = vec![self.language.as_bytes(), self.entry.as_bytes(), self.author_entry.as_bytes()];
        parts.push(self.dialect.as_deref().unwrap_or_default().as_bytes());
        if self.profile == Profile::Local {
            parts.push(b"local");
        }
        if let Some(instrumentation) = self.instrumentation {
            parts.push(instrumentation.name().as_bytes());
        }
        parts.extend(self.rules.digest_parts());
        for file in &self.files {
            let supplier: &[u8] = if file.supplier == Supplier::Jury { b"jury" } else { b"author" };
            parts.extend([file.name.as_bytes(), supplier, &file.content]);
        }
        if let Some(calls) = &self.calls {
            parts.push(b"call");
            for prelude in &calls.preludes {
                parts.extend([prelude.name.as_bytes(), &prelude.content]);
            }
        }
        let suite = self.suite.as_ref().map(|suite| suite.settings_text());
        parts.extend(suite.as_ref().map(String::as_bytes));
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        hasher.finalize()
    }

    pub fn file(&self, name: &str) -> Option<&PlannedFile> {
        self.files.iter().find(|file| file.name == name)
    }

    pub fn is_authors(&self, name: &str) -> bool {
        self.file(name).is_some_and(|file| file.supplier == Supplier::Author)
    }

    pub fn sources(&self) -> impl Iterator<Item = &PlannedFile> {
        self.files.iter().filter(|file| file.role == Role::Source)
    }

    /// Its sources and headers.
    pub fn code_files(&self) -> impl Iterator<Item = &PlannedFile> {
        self.files.iter().filter(|file| file.role != Role::Data)
    }

    /// Whether the author's code can tell the profiles apart. Pascal ignores the letter case of a macro.
    pub fn depends_on_profile(&self) -> bool {
        self.authors_code().any(|file| file.text().to_ascii_uppercase().contains(JUDGE_MACRO))
    }

    /// The problem's own commands that build it and run its tests, a line for each.
    pub fn shell_commands(&self) -> Option<String> {
        let mut lines = Vec::from_iter(self.rules.command.iter().map(|command| command.line.as_str()));
        if let Some(Framework::Command(command)) = self.suite.as_ref().map(|suite| &suite.framework) {
            lines.push(&command.run);
        }
        if lines.is_empty() { None } else { Some(lines.join("\n")) }
    }

    /// Whether `provided/` adds anything that a compiler reads.
    pub fn has_provided_code(&self) -> bool {
        let mut provided = self.files.iter().filter(|file| file.supplier == Supplier::Jury);
        self.rules.has_provided && provided.any(|file| file.role != Role::Data || file.is_object())
    }

    /// Whether a message of a compiler or a runtime points at a line in the code of this supplier.
    pub fn is_located(&self, message: &str, supplier: Supplier) -> bool {
        let mut lines = message.lines().filter(|line| !line.contains("included from"));
        lines.any(|line| self.code_files().any(|file| file.supplier == supplier && file.location_in(line).is_some()))
    }

    pub fn size_without_jury(&self) -> u64 {
        let own = self.files.iter().filter(|file| file.supplier == Supplier::Author);
        own.map(|file| file.content.len() as u64).sum()
    }

    /// Puts the contestant's own file names back into a message of the compiler or the runtime.
    pub fn with_own_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for file in self.files.iter().filter(|file| file.name != file.own_name && file.name.contains('.')) {
            message = message.replace(&file.name, &text::visible(&file.own_name));
        }
        message
    }
}
