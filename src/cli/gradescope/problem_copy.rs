//! A copy of a problem that stands alone, with its settings and the files that it uses from elsewhere.

use crate::cli::footprint::{self, Footprint};
use crate::cli::options::RunOptions;
use crate::cli::workspace::{Workspace, only_problem};
use crate::config::{self, Config};
use crate::files::{self, archive::OwnZip};
use crate::model::{Context, Fault, Problem, Result, text};
use crate::problems;
use crate::report::saved;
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
        let Footprint { folder, used, .. } = Footprint::of(problem, workspace);
        let folder =
            folder.ok_or_else(|| Fault::new("the problem is an archive").help("unpack it, and name its folder"))?;
        let config_file = match &config.path {
            Some(path) => footprint::real(files::folder_of(path)).join(config::FILE_NAME),
            None => folder.with_file_name(config::FILE_NAME),
        };
        // A contest's own file stays out, since it may hold its users' passwords.
        let mut originals = vec![folder.clone()];
        originals.extend(used);
        originals.extend(problems::cms_task_file(&problem.folder).map(|file| footprint::real(&file)));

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

        let linked = linked_tests(problem, &folder);
        let mut paths = files_in(&originals)?;
        paths.retain(|path| !linked.contains(path));
        let mut of_class = class_paths(config, &paths);
        of_class.retain(|path| !folder.starts_with(path));
        for path in paths {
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

    /// The names in the problem's folder.
    pub fn entries(&self) -> BTreeSet<&str> {
        let inner = self.files.iter().filter_map(|name| name.strip_prefix(&self.folder)?.strip_prefix('/'));
        inner.filter_map(|name| name.split('/').next()).collect()
    }

    /// Loads the copy, and fails unless it is like the problem and needs no file from outside.
    pub fn check_complete(&self, problem: &Problem, workspace: &Workspace, options: &RunOptions) -> Result<()> {
        let apart = Workspace::another(Config::load(Some(&self.root.join(&self.config)))?, &workspace.cancel)?;
        let fail = |what: &str| Fault::at(&problem.folder, format!("a copy of it does not stand alone: {what}"));
        let loaded =
            apart.problems(options, &[self.root.join(&self.folder)], &[]).map_err(|fault| fail(&fault.what))?;
        let copy = only_problem(&loaded, "an autograder")?;
        if let Some((what, help)) = difference(problem, copy) {
            return Err(fail(what).help(help));
        }
        let root = footprint::real(&self.root);
        match Footprint::of(copy, &apart).used.iter().find(|path| !path.starts_with(&root)) {
            Some(outside) => {
                Err(fail(&format!("it uses {}", text::path(outside))).help("name that by a relative path"))
            }
            None => Ok(()),
        }
    }
}

/// What the copy has otherwise, and the cure.
fn difference(problem: &Problem, copy: &Problem) -> Option<(&'static str, &'static str)> {
    let case_names = |problem: &Problem| problem.tests.cases.iter().map(|case| case.name.clone()).collect::<Vec<_>>();
    if copy.name != problem.name {
        Some(("it has another name", "name the problem's own folder, and no link to it"))
    } else if case_names(copy) != case_names(problem) {
        Some(("it has other cases", "keep the class's files out of the problem's folder"))
    } else if copy.admission.languages != problem.admission.languages {
        Some(("it takes other languages", "state the contest's `languages` under [problem.NAME] in config.toml"))
    } else if copy.limits.run != problem.limits.run || copy.scoring.max_score != problem.scoring.max_score {
        Some(("it has other limits or points", "state them under [problem.NAME] in config.toml"))
    } else {
        None
    }
}

/// The submissions and sheets that config.toml names, that file, which may name people, and reports among `paths`.
fn class_paths(config: &Config, paths: &[PathBuf]) -> Vec<PathBuf> {
    let named = [&config.out, &config.roster, &config.marks, &config.gradebook, &config.path];
    let mut places: Vec<_> =
        config.submissions.iter().chain(named.into_iter().flatten()).map(|path| footprint::real(path)).collect();
    let results =
        paths.iter().filter(|path| path.ends_with(saved::FILE_NAME) && path.with_file_name("summary.md").exists());
    places.extend(results.map(|path| files::folder_of(path).to_owned()));
    places
}

/// Where links lead the tests out of the problem's `folder`. Each is copied in its link's place, and only there.
fn linked_tests(problem: &Problem, folder: &Path) -> BTreeSet<PathBuf> {
    let mut linked = BTreeSet::new();
    for path in problem.tests.cases.iter().flat_map(|case| [&case.input, &case.answer]) {
        let is_inside = path.strip_prefix(&problem.folder).is_ok_and(|inner| inner.iter().all(|part| part != ".."));
        let target = footprint::real(path);
        if is_inside && !target.starts_with(folder) {
            linked.insert(target);
        }
    }
    linked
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
