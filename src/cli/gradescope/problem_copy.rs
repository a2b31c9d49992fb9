//! A copy of a problem that stands alone, with its settings and the files that it uses from elsewhere.

use crate::cli::footprint::{self, Footprint};
use crate::cli::options::{self, RunOptions};
use crate::cli::workspace::Workspace;
use crate::config::{self, Config};
use crate::files::{self, archive::OwnZip};
use crate::model::{Context, Fault, Problem, Result, text};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The copy's folder. In it, all files lie towards each other as their originals do.
const FOLDER: &str = "files";

/// Its paths start in `root`.
pub struct ProblemCopy {
    root: PathBuf,
    pub folder: String,
    pub config: String,
    pub files: BTreeSet<String>,
}

impl ProblemCopy {
    /// Leaves out the class's files and earlier zips of this kind, where they lie in the problem's folder.
    pub fn make(problem: &Problem, workspace: &Workspace, root: &Path, zip: &OwnZip) -> Result<Self> {
        let config = workspace.config_in_force();
        let Footprint { folder, used, settings } = Footprint::of(problem, workspace);
        let folder =
            folder.ok_or_else(|| Fault::new("the problem is an archive").help("unpack it, and name its folder"))?;
        let config_file = match &config.path {
            Some(path) => footprint::real(files::folder_of(path)).join(config::FILE_NAME),
            None => files::folder_of(&folder).join(config::FILE_NAME),
        };
        let own_config = config.path.as_deref().map(footprint::real);
        let is_of_contest =
            |path: &PathBuf| path.is_file() && !path.ends_with(config::FILE_NAME) && Some(path) != own_config.as_ref();
        let mut originals = vec![folder.clone()];
        originals.extend(used.into_iter().chain(settings.into_iter().filter(is_of_contest)));

        // It lies above the problem's folder, whose name is the problem's.
        let holds_all = |above: &&Path| originals.iter().chain([&config_file]).all(|path| path.starts_with(above));
        let top = folder.ancestors().skip(1).find(holds_all).ok_or_else(Fault::bug)?;
        let name_of = |path: &Path| -> Result<String> {
            let name = path.strip_prefix(top).ok().and_then(Path::to_str);
            let name = name.ok_or_else(|| Fault::at(path, "its name is not UTF-8").help("rename it"))?;
            Ok(format!("{FOLDER}/{name}"))
        };
        let (folder_name, config_name) = (name_of(&folder)?, name_of(&config_file)?);
        let mut copy = Self { root: root.to_owned(), folder: folder_name, config: config_name, files: BTreeSet::new() };

        let mut of_class = class_paths(config);
        of_class.retain(|path| !folder.starts_with(path));
        for path in files_in(&originals)? {
            let is_earlier_zip = path.extension().is_some_and(|extension| extension == "zip") && zip.is_kind_of(&path);
            if !is_earlier_zip && !of_class.iter().any(|place| path.starts_with(place)) {
                copy.add(name_of(&path)?, |target| fs::copy(&path, target).map(drop).cannot("read", &path))?;
            }
        }
        let excerpt = config.path.as_deref().map(|file| config::excerpt::for_problem(file, &problem.name));
        let excerpt = excerpt.transpose()?.unwrap_or_default();
        copy.add(copy.config.clone(), |target| files::write_bytes_atomically(target, excerpt.as_bytes()))?;
        Ok(copy)
    }

    fn add(&mut self, name: String, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let target = self.root.join(&name);
        if self.files.insert(name) {
            fs::create_dir_all(files::folder_of(&target)).cannot("write", &target)?;
            write(&target)?;
        }
        Ok(())
    }

    /// Loads the copy, and fails unless it has the problem's cases and needs no file from outside.
    pub fn check_complete(&self, problem: &Problem, workspace: &Workspace, options: &RunOptions) -> Result<()> {
        let apart = Workspace::another(Config::load(Some(&self.root.join(&self.config)))?, &workspace.cancel)?;
        let fail = |what: String| Fault::at(&problem.folder, format!("a copy of it does not stand alone: {what}"));
        let loaded = apart.problems(options, &[self.root.join(&self.folder)], &[]).map_err(|fault| fail(fault.what))?;
        let case_names =
            |problem: &Problem| problem.tests.cases.iter().map(|case| case.name.clone()).collect::<Vec<_>>();
        if loaded.iter().map(case_names).ne([case_names(problem)]) {
            return Err(
                fail("it has other cases".to_owned()).help("keep the class's files out of the problem's folder")
            );
        }
        let root = footprint::real(&self.root);
        match Footprint::of(&loaded[0], &apart).used.iter().find(|path| !path.starts_with(&root)) {
            Some(outside) => Err(fail(format!("it uses {}", text::path(outside))).help("name that by a relative path")),
            None => Ok(()),
        }
    }
}

/// The submissions, reports and sheets, and config.toml, which may name people.
fn class_paths(config: &Config) -> Vec<PathBuf> {
    let out = config.out.clone().or(Some(options::DEFAULT_OUT.into()));
    let named = [&out, &config.roster, &config.marks, &config.gradebook, &config.path];
    config.submissions.iter().chain(named.into_iter().flatten()).map(|path| footprint::real(path)).collect()
}

/// A link stands for what it leads to.
fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(files::walk_data(path)?.into_iter().map(|file| file.path));
        } else {
            found.push(path.clone());
        }
    }
    Ok(found)
}
