//! The files about people that lie in a problem's folder, or that its links lead to.

use crate::cli::footprint::real;
use crate::config::{self, Config};
use crate::files;
use crate::report::{saved, term};
use std::path::{Path, PathBuf};

pub struct ClassFiles {
    /// Files and folders, with no links in their paths.
    places: Vec<PathBuf>,
}

impl ClassFiles {
    /// What `config` names, what a config.toml in the problem's `folder` does, and the reports among `paths`.
    pub fn find(config: &Config, folder: &Path, paths: &[PathBuf]) -> Self {
        let mut places = named_by(config);
        if let Ok(own_config) = Config::load(Some(&folder.join(config::FILE_NAME))) {
            places.extend(named_by(&own_config));
        }
        for path in paths {
            if path.ends_with(saved::FILE_NAME) && path.with_file_name("summary.md").exists() {
                places.push(real(files::folder_of(path)));
            } else if path.extension().is_some_and(|extension| extension == "csv") && term::is_term_sheet(path) {
                places.push(real(path));
            }
        }
        places.retain(|place| !folder.starts_with(place));
        Self { places }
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
