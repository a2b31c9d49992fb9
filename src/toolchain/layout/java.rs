//! Java: file names that follow class names, the class to start, and the folders of Maven and Gradle.

use super::{Failure, asks_for_newer, captured, manifest, needs_libraries, too_old, uses_later_feature};
use crate::config::Language;
use crate::model::{Fault, Result, text};
use crate::toolchain::Toolchain;
use crate::toolchain::plan::{BuildPlan, PlannedFile, Role};
use crate::toolchain::recipe::Recipe;
use cafebabe::attributes::AttributeData;
use regex_lite::Regex;

/// Build tools copy the data files below these to the class path.
const RESOURCE_FOLDERS: [&str; 4] = ["src/main/resources/", "src/main/java/", "resources/", "src/"];

/// What an older JDK says of later additions.
const LATER_FEATURES: [(&str, &str); 4] = [
    ("16", r"symbol: +method toList\(\)"),
    ("21", r"symbol: +method ((get|remove)(First|Last)\(\)|reversed\(\)|clamp\(|ofVirtual\(|repeat\(.*,)"),
    ("25", r"(?s)class, interface, enum,? (or record )?expected.*\bvoid\s+main|symbol: +variable IO\b"),
    ("25", r"Main method not found in class|Main method is not static"),
];

pub fn needs_main_class(language: &Language) -> bool {
    language.run.iter().any(|word| word.contains("{class}"))
}

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan) {
    for file in plan.files.iter().filter(|file| file.role == Role::Data) {
        if let Some(name) = RESOURCE_FOLDERS.iter().find_map(|folder| Some(file.name.split_once(folder)?.1)) {
            recipe.files.entry(name.to_owned()).or_insert_with(|| file.content.clone());
        }
    }
}

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if let Some(fault) = uses_later_feature(&LATER_FEATURES, toolchain, failure) {
        return Some(fault);
    }
    if !failure.is_compile_error() {
        return None;
    }
    if failure.says(&["(use --enable-preview to enable", "class file has wrong version"]) {
        return Some(too_old("the program uses a feature of a later Java", toolchain));
    }
    let maven = manifest(plan, "pom.xml").unwrap_or_default();
    let gradle = manifest(plan, "build.gradle").or_else(|| manifest(plan, "build.gradle.kts")).unwrap_or_default();
    let mut wanted = captured(r"<(?:[\w.]*\.)?(?:release|source|java\.version)>\s*(\d+)\s*<", &maven);
    wanted.extend(captured(r"(?:JavaLanguageVersion\.of\(|VERSION_|sourceCompatibility\s*=\s*.?)(\d\d)", &gradle));
    let mut libraries = captured(r#"\b(?:implementation|api|compileOnly)\W+([\w.-]+:[\w.-]+)"#, &gradle);
    for dependency in captured(r"(?s)<dependency>(.*?)</dependency>", &maven) {
        if !dependency.contains("<scope>test") && !dependency.contains("junit") {
            libraries.extend(captured(r"<artifactId>\s*([^<\s]+)", &dependency));
        }
    }
    if failure.says(&["package org.junit"]) {
        libraries.push("JUnit".to_owned());
    }
    let newer = wanted.iter().find_map(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&libraries, &["does not exist"], failure))
}

/// Names each file after its public type, as javac demands. Uploads get renamed, so the name that came cannot be trusted.
pub fn name_after_classes(files: &mut [PlannedFile]) {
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
pub fn main_class(classes: &[(&str, Vec<u8>)], entry: &str) -> Result<Option<String>> {
    let file = entry.rsplit('/').next().unwrap_or(entry);
    let mut options = cafebabe::ParseOptions::default();
    options.parse_bytecode(false);
    let (mut ranked, mut unreadable) = (Vec::new(), None);
    for (class_file, bytes) in classes {
        let class = match cafebabe::parse_class_with_options(bytes, &options) {
            Ok(class) => class,
            Err(error) => {
                unreadable = Some(format!("juror cannot read {}: {error}", text::visible(class_file)));
                continue;
            }
        };
        if class.methods.iter().any(|method| method.name == "main") {
            let name = class.this_class.to_string().replace('/', ".");
            let simple = name.rsplit('.').next().unwrap_or_default();
            let is_source = |data: &AttributeData| matches!(data, AttributeData::SourceFile(source) if source == file);
            let is_from_entry = class.attributes.iter().any(|attribute| is_source(&attribute.data));
            let is_namesake = Some(simple) == file.strip_suffix(".java");
            ranked.push((!is_from_entry, !is_namesake, simple != "Main", name.contains('$'), name));
        }
    }
    match (ranked.into_iter().min(), unreadable) {
        // The class that cannot be read may be the one to start.
        (None | Some((true, ..)), Some(why)) => {
            Err(Fault::new(why).help("name the class in `run` under [language.java], or use another JDK"))
        }
        (best, _) => Ok(best.map(|(.., name)| name)),
    }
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
