//! What the Cargo.toml files of a build plan say.

use crate::model::code;
use crate::toolchain::plan::BuildPlan;
use toml::{Table, Value};

pub struct Package {
    /// Empty, or with a final slash.
    pub folder: String,
    manifest: Table,
    /// The folder and the `[workspace]` table of the workspace that it belongs to.
    workspace: Option<(String, Table)>,
}

/// An entry of `[dependencies]`.
pub struct Dependency {
    /// As the code calls it.
    pub name: String,
    /// The folder of one that is part of the upload.
    pub folder: Option<String>,
    pub features: Vec<String>,
}

impl Package {
    /// The innermost package that holds the file `path`.
    pub fn around(plan: &BuildPlan, path: &str) -> Option<Self> {
        code::folders_around(path).find_map(|folder| Self::at(plan, folder))
    }

    pub fn at(plan: &BuildPlan, folder: &str) -> Option<Self> {
        let workspace = code::folders_around(folder)
            .find_map(|root| Some((root.to_owned(), manifest(plan, root)?.remove("workspace")?.as_table()?.clone())));
        Some(Self { folder: folder.to_owned(), manifest: manifest(plan, folder)?, workspace })
    }

    /// A key of `[package]`, which may be inherited from the workspace.
    pub fn setting(&self, key: &str) -> Option<&str> {
        match self.manifest.get("package")?.get(key)? {
            Value::Table(_) => self.workspace.as_ref()?.1.get("package")?.get(key)?.as_str(),
            value => value.as_str(),
        }
    }

    /// There are several to try where the edition is that of a workspace that was not handed in.
    pub fn editions(&self) -> Vec<&str> {
        let is_stated = self.manifest.get("package").is_some_and(|package| package.get("edition").is_some());
        match self.setting("edition") {
            Some(edition) => vec![edition],
            None if is_stated => vec!["2021", "2024"],
            None => vec!["2015"],
        }
    }

    /// The name and the main file of its library, if the plan has one.
    pub fn library(&self, plan: &BuildPlan) -> Option<(String, String)> {
        let setting = |key: &str| self.manifest.get("lib")?.get(key)?.as_str();
        let path = code::resolve(&self.folder, setting("path").unwrap_or("src/lib.rs"))?;
        let name = setting("name").or(self.setting("name"))?.replace('-', "_");
        plan.file(&path).map(|_| (name, path))
    }

    pub fn dependencies(&self) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for (name, own) in self.manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten() {
            let inherited = self.workspace.as_ref().and_then(|(root, workspace)| {
                own.get("workspace")?;
                Some((root, workspace.get("dependencies")?.get(name)?))
            });
            let (base, source) = inherited.unwrap_or((&self.folder, own));
            let folder = source.get("path").and_then(Value::as_str).and_then(|path| code::resolve(base, path));
            dependencies.push(Dependency {
                name: name.replace('-', "_"),
                folder: folder.map(|folder| if folder.is_empty() { folder } else { folder + "/" }),
                features: [own, source].iter().flat_map(|entry| strings(entry.get("features"))).collect(),
            });
        }
        dependencies
    }

    /// The feature `default` and those `asked` for, with all that they switch on.
    pub fn features(&self, asked: &[String]) -> Vec<String> {
        let mut waiting = [&["default".to_owned()], asked].concat();
        let mut features = Vec::new();
        while let Some(name) = waiting.pop() {
            if !features.contains(&name) {
                waiting.extend(strings(self.manifest.get("features").and_then(|table| table.get(&name))));
                features.push(name);
            }
        }
        features
    }
}

fn manifest(plan: &BuildPlan, folder: &str) -> Option<Table> {
    plan.file(&format!("{folder}Cargo.toml"))?.text().parse().ok()
}

fn strings(list: Option<&Value>) -> Vec<String> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).map(String::from).collect()
}
