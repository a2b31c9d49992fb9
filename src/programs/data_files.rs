//! Chooses the data files that stay with a program. Keeping all would make identical programs differ.

use crate::model::{NamedFile, code, units::MIB};

/// The limits on files that a program may open, though it does not name them.
const LARGEST_UNNAMED_FILE: u64 = 4 * MIB;
const MOST_UNNAMED_FILES: usize = 32;

/// A program that asks where it lies may build the names of its files.
const SELF_REFERENCES: [&str; 5] = ["__file__", "__dirname", "sys.path[0]", "dirname", "getResource"];

/// The files that the sources, given as `texts`, may open. `home` is the folder of the entry file.
pub fn wanted(files: Vec<&NamedFile>, home: &str, texts: &[&str]) -> Vec<NamedFile> {
    if files.is_empty() {
        return Vec::new();
    }
    let code = texts.join("\n");
    let lower_code = code.to_ascii_lowercase();
    let looks_around = SELF_REFERENCES.iter().any(|word| code.contains(word));
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for file in files {
        let Some(size) = file.path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len()) else {
            continue;
        };
        let (folder, name) = (code::folder_of(&file.name), file.base_name());
        // Outside the program's own folder, only a whole string counts as the name.
        let is_near = file.name.starts_with(home) && code.contains(name);
        let is_required = file.extension() == "json" && quoted_at(&code, file.stem()).is_some();
        if is_near || is_required || quoted_at(&code, name).is_some() {
            named.push(file.clone());
        } else if let Some(at) = quoted_at(&lower_code, &name.to_ascii_lowercase()) {
            // On Windows and macOS, the letter case in the source need not be the file's.
            named.push(NamedFile { name: format!("{folder}{}", &code[at..at + name.len()]), path: file.path.clone() });
        } else if size <= LARGEST_UNNAMED_FILE
            && ((file.name.starts_with(home) && (looks_around || builds_name(&code, file.extension())))
                || names_folder(&code, folder)
                || folder.contains("src/main/resources/"))
        {
            unnamed.push(file.clone());
        }
    }
    named.extend(unnamed.into_iter().take(MOST_UNNAMED_FILES));
    named
}

/// Where `name` ends a string, and starts it or follows a slash.
fn quoted_at(code: &str, name: &str) -> Option<usize> {
    let mut places = code.match_indices(name).map(|(at, _)| at);
    places.find(|&at| code[..at].ends_with(['"', '\'', '/']) && code[at + name.len()..].starts_with(['"', '\'']))
}

/// Whether a string holds only the end of a name, as in `f"level{n}.txt"` and `name + ".txt"`.
fn builds_name(code: &str, extension: &str) -> bool {
    let ending = format!(".{extension}");
    let mut places = code.match_indices(&ending).map(|(at, _)| (&code[..at], &code[at + ending.len()..]));
    places.any(|(before, after)| {
        after.starts_with(['"', '\'', '`']) && ["}", "\"", "'", "*", "%d", "%s"].iter().any(|end| before.ends_with(end))
    })
}

/// Whether a string is or starts with the innermost name of `folder`, as in `"levels/" + name`.
fn names_folder(code: &str, folder: &str) -> bool {
    let Some(name) = folder.split_terminator('/').next_back() else { return false };
    quoted_at(code, name).is_some() || ["\"", "'", "./"].iter().any(|before| code.contains(&format!("{before}{name}/")))
}
