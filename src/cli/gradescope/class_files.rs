//! The files about people that lie in a problem's folder, or that its links lead to.

use crate::cli::current_folder::CONTEST_DEPTH;
use crate::cli::footprint::real;
use crate::config::{self, Config};
use crate::files;
use crate::model::{Fault, Result};
use crate::report::{saved, term};
use std::path::{Path, PathBuf};

pub struct ClassFiles {
    /// Files and folders, with no links in their paths.
    places: Vec<PathBuf>,
}

impl ClassFiles {
    /// What `config` names, what a config.toml in or above the problem's `folder` does, and the reports among `paths`.
    pub fn find(config: &Config, folder: &Path, paths: &[PathBuf]) -> Result<Self> {
        let mut places = named_by(config);
        let own_file = folder.join(config::FILE_NAME);
        if own_file.exists() {
            places.extend(named_by(&Config::load(Some(&own_file))?));
        }
        for above in folder.ancestors().skip(1).take(CONTEST_DEPTH) {
            // Up there, a file of this name may be another program's.
            if let Ok(outer) = Config::load(Some(&above.join(config::FILE_NAME))) {
                places.extend(named_by(&outer));
            }
        }
        for path in paths {
            if is_results(path) {
                places.push(real(files::folder_of(path)));
            } else if is_term_sheet(path) {
                places.push(real(path));
            }
        }
        if places.iter().any(|place| place == folder) {
            let what = "submissions or reports lie among the problem's own files, and would go into the zip";
            return Err(
                Fault::at(folder, what).help("move them to a folder of their own, and name that in config.toml")
            );
        }
        places.retain(|place| !folder.starts_with(place));
        Ok(Self { places })
    }

    pub fn contains(&self, path: &Path) -> bool {
        // A class's folder may consist of links to elsewhere.
        let spellings = [path.to_owned(), real(files::folder_of(path)).join(files::name_of(path)), real(path)];
        self.places.iter().any(|place| spellings.iter().any(|spelling| spelling.starts_with(place)))
    }
}

/// The submissions, the sheets and the reports, and the file itself, which may name people.
fn named_by(config: &Config) -> Vec<PathBuf> {
    let named = [&config.out, &config.roster, &config.marks, &config.gradebook, &config.path];
    config.submissions.iter().chain(named.into_iter().flatten()).map(|path| real(path)).collect()
}

fn is_results(path: &Path) -> bool {
    path.ends_with(saved::FILE_NAME) && (path.with_file_name("summary.md").exists() || saved::read_part(path).is_ok())
}

fn is_term_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) && term::is_term_sheet(path)
}
