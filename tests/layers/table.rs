//! Reads the table of layers.

/// A row of the table.
pub struct Layer {
    pub folder: String,
    /// The folders that the last column names.
    pub imports: Vec<String>,
    /// Whether the last column says `any`.
    pub imports_any: bool,
}

/// The rows, from the top, of the page's table whose last column is "Imports".
pub fn read(page: &str) -> Vec<Layer> {
    let mut lines = page.lines();
    lines.find(|line| cells(line).last() == Some(&"Imports")).expect("a table whose last column is \"Imports\"");
    let _underline = lines.next();
    lines.take_while(|line| line.starts_with('|')).map(layer).collect()
}

fn layer(row: &str) -> Layer {
    let [folder, _job, imports] = cells(row)[..] else { panic!("a layer has three cells: {row}") };
    let imports_any = imports.trim_matches('`') == "any";
    let imports = if imports_any { Vec::new() } else { quoted_names(imports) };
    Layer { folder: folder.trim_matches('`').to_owned(), imports, imports_any }
}

fn cells(line: &str) -> Vec<&str> {
    let Some(row) = line.trim_end().strip_prefix('|') else { return Vec::new() };
    row.split_terminator('|').map(str::trim).collect()
}

fn quoted_names(cell: &str) -> Vec<String> {
    cell.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}
