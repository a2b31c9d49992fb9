//! Loads a problem's copy, to see that it stands alone and judges as the problem does.

use super::problem_copy::ProblemCopy;
use crate::cli::footprint::{self, Footprint};
use crate::cli::options::RunOptions;
use crate::cli::workspace::{Workspace, only_problem};
use crate::commands::faultless;
use crate::config::{Config, Language};
use crate::model::{Fault, Finding, Problem, Result, text};
use crate::toolchain::named_paths;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::slice;

const KEEP_IN_FOLDER: &str =
    "keep its files and settings in its folder, apart from the class's, and write no `..` after a link";

/// The problem as the autograder is to judge it.
pub struct Original {
    problem: Problem,
    digest: String,
    pub warnings: Vec<Finding>,
}

impl Original {
    /// Fails if the problem cannot be graded as it is.
    pub fn prepare(problem: &Problem, workspace: &Workspace, options: &RunOptions) -> Result<Self> {
        let mut problem = problem.clone();
        // Gradescope chooses among attempts itself.
        problem.hand_in.graded_as = None;
        let (digest, warnings) = digest_and_warnings(&problem, workspace, options)?;
        Ok(Self { problem, digest, warnings })
    }

    /// Returns the paths outside the copy that the `languages` in its settings rely on.
    pub fn check_copy(
        &self,
        copy: &ProblemCopy,
        languages: &BTreeSet<&str>,
        workspace: &Workspace,
        options: &RunOptions,
    ) -> Result<BTreeSet<PathBuf>> {
        let apart = Workspace::another(Config::load(Some(&copy.root.join(&copy.config)))?, &workspace.cancel)?;
        let (what, help) = match self.difference(copy, languages, &apart, options) {
            Ok(None) => return paths_of_this_machine(&apart.config, languages, &copy.root),
            Ok(Some(difference)) => difference,
            Err(fault) => (fault.what, KEEP_IN_FOLDER),
        };
        let what = what.replace(&format!("{}/", text::path(&copy.root)), "");
        Err(Fault::at(&self.problem.folder, format!("a copy of it does not stand alone: {what}")).help(help))
    }

    /// What the copy has otherwise, and the cure. `apart` has the copy's settings.
    fn difference(
        &self,
        copy: &ProblemCopy,
        languages: &BTreeSet<&str>,
        apart: &Workspace,
        options: &RunOptions,
    ) -> Result<Option<(String, &'static str)>> {
        let loaded = apart.problems(options, &[copy.root.join(&copy.folder)], &[])?;
        let loaded = only_problem(&loaded, "an autograder")?;
        let root = footprint::real(&copy.root);
        let outside = Footprint::of(loaded, apart).used.into_iter().find(|path| !path.starts_with(&root));

        let difference = if loaded.name != self.problem.name {
            ("it has another name".to_owned(), "name the problem's own folder, and no link to it")
        } else if let Some(path) = outside {
            (format!("it uses {}", text::path(&path)), "name that by a relative path")
        } else if let Some(tool) =
            needed(&apart.config, languages).find_map(|language| absent_tool(language, &copy.root))
        {
            let help =
                "list the tool's folder in the language's `mounts`, or name an installed tool and its `packages`";
            (format!("it lacks {}", text::path(tool)), help)
        } else if digest_and_warnings(loaded, apart, options)?.0 != self.digest {
            ("it has other tests or rules".to_owned(), KEEP_IN_FOLDER)
        } else {
            return Ok(None);
        };
        Ok(Some(difference))
    }
}

fn digest_and_warnings(
    problem: &Problem,
    workspace: &Workspace,
    options: &RunOptions,
) -> Result<(String, Vec<Finding>)> {
    workspace
        .with_engine(options, slice::from_ref(problem), &[], |engine| faultless::digest_and_warnings(engine, problem))
}

fn needed<'a>(config: &'a Config, names: &BTreeSet<&str>) -> impl Iterator<Item = &'a Language> {
    config.languages.with_variants().filter(|language| names.contains(language.written_in()))
}

fn paths_of_this_machine(config: &Config, languages: &BTreeSet<&str>, root: &Path) -> Result<BTreeSet<PathBuf>> {
    let built_in: BTreeSet<PathBuf> = needed(&Config::built_in()?, languages).flat_map(named_paths).collect();
    let mut paths: BTreeSet<PathBuf> = needed(config, languages).flat_map(named_paths).collect();
    paths.retain(|path| !built_in.contains(path) && !path.starts_with(root) && path.exists());
    Ok(paths)
}

/// A program of the language's that config.toml names by a relative path, and that is not in the copy at `root`.
fn absent_tool<'a>(language: &'a Language, root: &Path) -> Option<&'a Path> {
    language.programs().map(Path::new).find(|path| path.starts_with(root) && !path.exists())
}
