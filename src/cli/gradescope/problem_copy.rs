//! A copy of a problem that stands alone, with its settings and the files that it uses from elsewhere.

use super::class_files::ClassFiles;
use crate::cli::footprint::{self, Footprint};
use crate::cli::workspace::Workspace;
use crate::config::{self, excerpt};
use crate::files::{self, archive::OwnZip};
use crate::model::{Context, Fault, Problem, Result};
use crate::problems;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The copy's folder. In it, all files lie towards each other as their originals do.
const FOLDER: &str = "files";

/// Its paths start in `root`.
pub struct ProblemCopy {
    pub root: PathBuf,
    pub folder: String,
    pub config: String,
    pub files: BTreeSet<String>,
}

impl ProblemCopy {
    /// Leaves out what is about people, and earlier zips of this kind.
    pub fn make(problem: &Problem, workspace: &Workspace, root: &Path, zip: &OwnZip) -> Result<Self> {
        let config = workspace.config_in_force();
        let Footprint { folder, named, .. } = Footprint::of(problem, workspace);
        let folder =
            folder.ok_or_else(|| Fault::new("the problem is an archive").help("unpack it, and name its folder"))?;
        let config_file = match &config.path {
            Some(path) => footprint::real(files::folder_of(path)).join(config::FILE_NAME),
            None => folder.with_file_name(config::FILE_NAME),
        };
        let mut originals = vec![folder.clone()];
        originals.extend(named);
        for file in [problems::cms_task_file(&problem.folder), problems::contest_list_file(&problem.folder)?] {
            originals.extend(file.map(|file| footprint::real(files::folder_of(&file)).join(files::name_of(&file))));
        }

        // It lies above the problem's folder, whose name is the problem's.
        let holds_all = |above: &&Path| originals.iter().chain([&config_file]).all(|path| path.starts_with(above));
        let top = folder.ancestors().skip(1).find(holds_all).ok_or_else(Fault::bug)?;
        let (folder_name, config_name) = (name_in_copy(&folder, top)?, name_in_copy(&config_file, top)?);
        let mut copy = Self { root: root.to_owned(), folder: folder_name, config: config_name, files: BTreeSet::new() };

        for (path, text) in rewritten_settings(problem, &folder, config.path.as_deref(), config_file)? {
            copy.add(name_in_copy(&path, top)?, |target| files::write_bytes_atomically(target, text.as_bytes()))?;
        }
        let paths = files_in(&originals)?;
        let class_files = ClassFiles::find(config, &folder, &paths)?;
        for path in paths {
            let is_earlier_zip = path.extension().is_some_and(|extension| extension == "zip") && zip.is_kind_of(&path);
            if !is_earlier_zip && !class_files.contains(&path) {
                copy.add(name_in_copy(&path, top)?, |target| fs::copy(&path, target).map(drop).cannot("read", &path))?;
            }
        }
        Ok(copy)
    }

    /// The first file of a name stays.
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

    /// The files outside the problem's folder, apart from config.toml.
    pub fn files_from_elsewhere(&self) -> Vec<&str> {
        let outer =
            self.files.iter().filter(|name| !Path::new(name).starts_with(&self.folder) && **name != self.config);
        outer.map(|name| &name[FOLDER.len() + 1..]).collect()
    }
}

fn name_in_copy(path: &Path, top: &Path) -> Result<String> {
    let name = path.strip_prefix(top).ok().and_then(Path::to_str);
    let name = name.ok_or_else(|| Fault::at(path, "its name is not UTF-8").help("rename it"))?;
    Ok(format!("{FOLDER}/{name}"))
}

/// The settings of which the copy gets only a part, each with the place that it stands for.
fn rewritten_settings(
    problem: &Problem,
    folder: &Path,
    config: Option<&Path>,
    place_of_config: PathBuf,
) -> Result<Vec<(PathBuf, String)>> {
    let of_config = config.map(|file| excerpt::for_problem(file, &problem.name)).transpose()?;
    let mut settings = vec![(place_of_config, of_config.unwrap_or_default())];
    let own_file = folder.join(problems::PROBLEM_TOML);
    if own_file.is_file()
        && let Some(text) = excerpt::without_timed_keys(&own_file)?
    {
        settings.push((own_file, text));
    }
    if let Some((name, text)) = problems::cms_contest_excerpt(&problem.folder, &problem.name)? {
        settings.push((folder.with_file_name(name), text));
    }
    Ok(settings)
}

/// A link stands for what it leads to, and one that leads nowhere for nothing.
fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(files::walk_data(path)?.into_iter().map(|file| file.path));
        } else {
            found.push(path.clone());
        }
    }
    found.retain(|path| path.exists());
    Ok(found)
}
