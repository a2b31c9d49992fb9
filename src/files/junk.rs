//! Knows the files and folders that nobody means to be read, by their names.

const NAMES: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];
const ENDINGS: [&str; 6] = ["~", ".bak", ".swp", ".orig", ".tmp", ":Zone.Identifier"];

/// Whether the name is junk among a problem's files, as any that starts with `#` is.
pub fn is_junk_in_problem(name: &str) -> bool {
    is_junk(name) || name.starts_with('#')
}

/// Whether the name is junk in an upload, where build tools leave folders too.
pub fn is_junk_in_upload(name: &str) -> bool {
    is_junk(name) || ["venv", "CMakeFiles"].contains(&name) || name.starts_with("cmake-build-")
}

/// Whether the name is junk among a test's data, where only what tools leave by themselves is.
pub fn is_junk_in_data(name: &str) -> bool {
    let is_of_tool = [".DS_Store", ".git", ".gitkeep", ".keep"].contains(&name) || name.starts_with("._");
    is_of_tool || NAMES.contains(&name) || ["~", ".swp", ":Zone.Identifier"].iter().any(|ending| name.ends_with(ending))
}

/// Whether it is hidden, or what editors and operating systems leave behind.
fn is_junk(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "..";
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    is_hidden || is_autosave || NAMES.contains(&name) || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
