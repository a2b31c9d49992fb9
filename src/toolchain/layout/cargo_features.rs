//! Which packages a Cargo program is built from, and with which features.

use super::cargo::{Dependency, Package};
use crate::toolchain::plan::BuildPlan;
use std::collections::{BTreeMap, BTreeSet};

/// What is switched on in one package: features, and entries such as `dep:util`, `util/fast` and `util?/fast`.
#[derive(Clone, Default)]
pub struct Features(BTreeSet<String>);

/// The features of each package that `program` needs, by its folder. Each gets all that any dependent asks for.
pub fn resolve(program: &Package, plan: &BuildPlan) -> BTreeMap<String, Features> {
    let mut resolved = BTreeMap::<String, Features>::new();
    let mut requests = vec![(program.folder.clone(), vec!["default".to_owned()])];
    while let Some((folder, asked)) = requests.pop() {
        if resolved.get(&folder).is_some_and(|known| asked.iter().all(|name| known.0.contains(name))) {
            continue;
        }
        let Some(package) = Package::at(plan, &folder) else { continue };
        let features = resolved.entry(folder).or_default();
        features.switch_on(asked, &package);
        for dependency in package.dependencies() {
            if let Some(folder) = &dependency.folder
                && features.needs(&dependency)
            {
                requests.push((folder.clone(), features.asked_of(&dependency)));
            }
        }
    }
    resolved
}

impl Features {
    /// The features that the code can test for.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|name| !name.contains([':', '/']))
    }

    /// Whether the package is built with this dependency.
    pub fn needs(&self, dependency: &Dependency) -> bool {
        let key = &dependency.key;
        !dependency.is_optional || self.0.contains(key) || self.0.contains(&format!("dep:{key}"))
    }

    /// Adds the `waiting` entries, and all that they imply.
    fn switch_on(&mut self, mut waiting: Vec<String>, package: &Package) {
        let dependencies = package.dependencies();
        while let Some(entry) = waiting.pop() {
            if !self.0.insert(entry.clone()) {
                continue;
            }
            waiting.extend(package.implied_by(&entry));
            // `util/fast` switches an optional `util` on, and `util?/fast` does not.
            if let Some((key, _)) = entry.split_once('/')
                && dependencies.iter().any(|dependency| dependency.is_optional && dependency.key == key)
            {
                waiting.push(key.to_owned());
            }
        }
    }

    /// The features that the package asks of a dependency: in its entry, and through features of its own.
    fn asked_of(&self, dependency: &Dependency) -> Vec<String> {
        let mut asked = dependency.features.clone();
        for (key, feature) in self.0.iter().filter_map(|entry| entry.split_once('/')) {
            if key.trim_end_matches('?') == dependency.key {
                asked.push(feature.to_owned());
            }
        }
        asked
    }
}
