//! What the Cargo.toml files of a build plan say.

use crate::model::code;
use crate::toolchain::plan::BuildPlan;
use toml::{Table, Value};

/// The top-level keys that are followed, or that have no bearing on whether the program compiles.
const KNOWN_KEYS: [&str; 13] = [
    "badges",
    "bench",
    "bin",
    "dependencies",
    "dev-dependencies",
    "example",
    "features",
    "lib",
    "package",
    "profile",
    "target",
    "test",
    "workspace",
];

/// The usual conditions of `[target]` tables that hold on Linux, without their spaces.
const LINUX_TARGETS: [&str; 6] = [
    "cfg(unix)",
    "cfg(not(windows))",
    r#"cfg(target_os="linux")"#,
    r#"cfg(target_family="unix")"#,
    r#"cfg(not(target_os="windows"))"#,
    r#"cfg(not(target_family="windows"))"#,
];

/// A folder with a Cargo.toml.
pub struct Package {
    /// Its path in the plan: empty, or with a final slash.
    pub folder: String,
    manifest: Table,
    workspace: Option<Workspace>,
}

/// The workspace that a package belongs to.
struct Workspace {
    folder: String,
    /// Its `[workspace]` table.
    table: Table,
}

/// A package's library crate.
pub struct Library {
    pub name: String,
    /// Its main file.
    pub path: String,
}

/// An entry of `[dependencies]`.
pub struct Dependency {
    /// Its key in the manifest, by which features refer to it.
    pub key: String,
    /// The folder of one that is part of the upload.
    pub folder: Option<String>,
    /// The features that the entry asks for, with `default` unless it declines that.
    pub features: Vec<String>,
    pub is_optional: bool,
}

impl Dependency {
    /// What the code calls it.
    pub fn name(&self) -> String {
        self.key.replace('-', "_")
    }

    /// Its package, if the plan has it.
    pub fn package(&self, plan: &BuildPlan) -> Option<Package> {
        Package::at(plan, self.folder.as_ref()?)
    }
}

impl Package {
    /// The innermost package that holds the file `path`.
    pub fn around(plan: &BuildPlan, path: &str) -> Option<Self> {
        code::folders_around(path).find_map(|folder| Self::at(plan, folder))
    }

    pub fn at(plan: &BuildPlan, folder: &str) -> Option<Self> {
        let workspace = code::folders_around(folder).find_map(|root| Workspace::at(plan, root));
        Some(Self { folder: folder.to_owned(), manifest: manifest(plan, folder)?, workspace })
    }

    /// Every package of the plan, and every root of a workspace.
    pub fn all(plan: &BuildPlan) -> Vec<Self> {
        let folders = plan.files.iter().filter_map(|file| file.name.strip_suffix("Cargo.toml"));
        folders.filter_map(|folder| Self::at(plan, folder)).collect()
    }

    /// A key of `[package]`, which may be inherited from the workspace.
    pub fn setting(&self, key: &str) -> Option<&str> {
        match self.value("package", key)? {
            Value::Table(_) => self.workspace.as_ref()?.table.get("package")?.get(key)?.as_str(),
            value => value.as_str(),
        }
    }

    /// The editions to try. There are several where it is that of a workspace that was not handed in.
    pub fn editions(&self) -> Vec<&str> {
        match self.setting("edition") {
            Some(edition) => vec![edition],
            None if self.value("package", "edition").is_some() => vec!["2021", "2024"],
            None => vec!["2015"],
        }
    }

    /// Its library, if the plan has one.
    pub fn library(&self, plan: &BuildPlan) -> Option<Library> {
        let path = self.value("lib", "path").and_then(Value::as_str).unwrap_or("src/lib.rs");
        let file = plan.file(&code::resolve(&self.folder, path)?)?;
        let name = self.value("lib", "name").and_then(Value::as_str).or(self.setting("name"))?;
        Some(Library { name: name.replace('-', "_"), path: file.name.clone() })
    }

    /// The path of the script that Cargo would run before it builds the package.
    pub fn build_script(&self, plan: &BuildPlan) -> Option<String> {
        match self.value("package", "build") {
            Some(Value::Boolean(false)) => None,
            Some(Value::String(path)) => Some(format!("{}{path}", self.folder)),
            _ => plan.file(&format!("{}build.rs", self.folder)).map(|file| file.name.clone()),
        }
    }

    /// What it depends on under Linux.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let mut tables = vec![self.manifest.get("dependencies")];
        for (condition, table) in self.targets() {
            if holds_on_linux(condition) {
                tables.push(table.get("dependencies"));
            }
        }
        let entries = tables.into_iter().flatten().filter_map(Value::as_table).flatten();
        entries.map(|(key, entry)| self.dependency(key, entry)).collect()
    }

    /// What `[features]` lists for one feature.
    pub fn implied_by(&self, feature: &str) -> Vec<String> {
        strings(self.value("features", feature))
    }

    /// The keys of its manifest that Cargo follows and juror does not.
    pub fn ignored_keys(&self) -> Vec<String> {
        let mut keys: Vec<String> =
            self.manifest.keys().filter(|key| !KNOWN_KEYS.contains(&key.as_str())).cloned().collect();
        for (condition, _) in self.targets() {
            if !holds_on_linux(condition) {
                keys.push(format!("target.'{condition}'"));
            }
        }
        if self.value("lib", "proc-macro").is_some() {
            keys.push("lib.proc-macro".to_owned());
        }
        keys
    }

    fn value(&self, table: &str, key: &str) -> Option<&Value> {
        self.manifest.get(table)?.get(key)
    }

    fn targets(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.manifest.get("target").and_then(Value::as_table).into_iter().flatten()
    }

    fn dependency(&self, key: &str, entry: &Value) -> Dependency {
        let mut features = strings(entry.get("features"));
        let mut folder = local_folder(entry, &self.folder);
        let mut has_default = default_features(entry).unwrap_or(true);
        if entry.get("workspace").is_some()
            && let Some(workspace) = &self.workspace
            && let Some(shared) = workspace.table.get("dependencies").and_then(|table| table.get(key))
        {
            features.extend(strings(shared.get("features")));
            folder = local_folder(shared, &workspace.folder);
            // A member can switch the default features on, but not off.
            has_default = default_features(shared).unwrap_or(true) || default_features(entry) == Some(true);
        }
        if has_default {
            features.push("default".to_owned());
        }
        let is_optional = entry.get("optional").and_then(Value::as_bool).unwrap_or(false);
        Dependency { key: key.to_owned(), folder, features, is_optional }
    }
}

impl Workspace {
    fn at(plan: &BuildPlan, folder: &str) -> Option<Self> {
        let table = manifest(plan, folder)?.get("workspace")?.as_table()?.clone();
        Some(Self { folder: folder.to_owned(), table })
    }
}

fn manifest(plan: &BuildPlan, folder: &str) -> Option<Table> {
    plan.file(&format!("{folder}Cargo.toml"))?.text().parse().ok()
}

fn holds_on_linux(condition: &str) -> bool {
    LINUX_TARGETS.contains(&condition.replace(' ', "").as_str()) || condition.ends_with("-unknown-linux-gnu")
}

/// Where the `path` of a dependency leads from the folder of its manifest.
fn local_folder(entry: &Value, base: &str) -> Option<String> {
    let folder = code::resolve(base, entry.get("path")?.as_str()?)?;
    Some(if folder.is_empty() { folder } else { folder + "/" })
}

fn default_features(entry: &Value) -> Option<bool> {
    entry.get("default-features").or(entry.get("default_features"))?.as_bool()
}

fn strings(list: Option<&Value>) -> Vec<String> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).map(String::from).collect()
}
