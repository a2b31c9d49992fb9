//! Java ties file names to class names. Uploads get renamed, so both are worked out from the content.

use super::sources::Source;
use crate::config::Language;
use cafebabe::attributes::AttributeData;
use regex_lite::Regex;

pub fn needs_main_class(language: &Language) -> bool {
    language.run.iter().any(|word| word.contains("{class}"))
}

/// Names each file after its public type, as javac demands.
pub fn name_after_classes(files: &mut [Source]) {
    for at in 0..files.len() {
        let Some(class) = files[at].name.ends_with(".java").then(|| public_type(&files[at].content)).flatten() else {
            continue;
        };
        let folder = files[at].name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let name = format!("{folder}{class}.java");
        if files.iter().all(|file| file.name != name) {
            files[at].name = name;
        }
    }
}

fn public_type(source: &[u8]) -> Option<String> {
    let noise = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])+'"#;
    let source = String::from_utf8_lossy(source);
    let code = Regex::new(noise).expect("a valid pattern").replace_all(&source, " ");
    let mut depth = 0;
    let is_outermost = |&c: &char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0 || (depth == 1 && c == '{')
    };
    let outermost: String = code.chars().filter(is_outermost).collect();
    let declaration = r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([^\s{<(/]+)";
    Some(Regex::new(declaration).expect("a valid pattern").captures(&outermost)?[1].to_owned())
}

/// Of the classes with a `main` method, the one from the entry file, named like it or `Main` if there is a choice.
pub fn main_class(classes: &[Vec<u8>], entry: &str) -> Option<String> {
    let file = entry.rsplit('/').next().unwrap_or(entry);
    let mut options = cafebabe::ParseOptions::default();
    options.parse_bytecode(false);
    let parsed = classes.iter().filter_map(|bytes| cafebabe::parse_class_with_options(bytes, &options).ok());
    let ranked = parsed.filter(|class| class.methods.iter().any(|method| method.name == "main")).map(|class| {
        let name = class.this_class.to_string().replace('/', ".");
        let simple = name.rsplit('.').next().unwrap_or_default();
        let is_source = |data: &AttributeData| matches!(data, AttributeData::SourceFile(source) if source == file);
        let is_from_entry = class.attributes.iter().any(|attribute| is_source(&attribute.data));
        (!is_from_entry, Some(simple) != file.strip_suffix(".java"), simple != "Main", name.contains('$'), name)
    });
    ranked.min().map(|(.., name)| name)
}

#[cfg(test)]
mod tests {
    use super::public_type;

    #[test]
    fn only_a_real_top_level_public_type_names_the_file() {
        let source =
            "// public class Old\nclass A { char c = '{'; public static class B {} }\npublic final class Sum{}";
        assert_eq!(public_type(source.as_bytes()).as_deref(), Some("Sum"));
        assert_eq!(public_type(b"class A { public class B {} }"), None);
    }
}
