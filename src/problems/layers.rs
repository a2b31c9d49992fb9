//! A problem's settings, kept apart by where they were stated.

use crate::config::Settings;
use std::collections::BTreeMap;

/// Where settings come from. A later layer overrides an earlier one, key by key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// What the package's format assumes where nothing is stated.
    FormatDefaults,
    /// `[defaults]` in config.toml.
    Defaults,
    /// The contest's list of problems.
    Contest,
    /// The package's own files.
    Package,
    ProblemToml,
    /// `[problem.NAME]` in config.toml.
    ProblemTable,
    Flags,
}

#[derive(Clone, Default)]
pub struct Layers(BTreeMap<Layer, Settings>);

impl Layers {
    pub fn set(&mut self, layer: Layer, settings: Settings) {
        self.0.insert(layer, settings);
    }

    pub fn get(&self, layer: Layer) -> Option<&Settings> {
        self.0.get(&layer)
    }

    /// Each key's value in the highest layer that has it.
    pub fn merged(&self) -> Settings {
        self.0.values().fold(Settings::default(), Settings::under)
    }

    /// As [`Self::merged`], with only the keys that come from a layer above `floor`.
    pub fn above(&self, floor: Layer) -> Settings {
        let higher = self.0.iter().filter(|(layer, _)| **layer > floor);
        higher.map(|(_, settings)| settings).fold(Settings::default(), Settings::under)
    }

    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut Settings> {
        self.0.values_mut()
    }
}
