//! Follows each section of the docs that is headed `Recipe`.

use crate::support::*;
use std::fs;

/// Writes the files of each recipe on a page, runs its commands, and looks for the lines that it shows.
fn follow(page: &str) {
    let text = fs::read_to_string(repository("docs").join(page)).unwrap();
    let recipes: Vec<&str> = text.split("\n## ").filter(|section| section.starts_with("Recipe")).collect();
    assert!(!recipes.is_empty(), "{page} has no recipe");
    for recipe in recipes {
        let folder = Folder::new();
        let parts: Vec<&str> = recipe.split("```").collect();
        let mut commands = 0;
        for pair in parts.chunks_exact(2) {
            let (kind, content) = pair[1].split_once('\n').unwrap();
            if kind == "console" {
                commands += run_session(&folder, content);
            } else {
                let caption = pair[0].trim_end().lines().last().unwrap();
                let name = caption.strip_prefix('`').and_then(|rest| rest.strip_suffix("`:"));
                folder.write(name.unwrap_or_else(|| panic!("{page}: {caption:?} names no file")), content);
            }
        }
        assert!(commands > 0, "{page} has a recipe without a command");
    }
}

fn run_session(folder: &Folder, session: &str) -> usize {
    let steps: Vec<&str> = session.split("$ juror ").skip(1).collect();
    for step in &steps {
        let (command, shown) = step.split_once('\n').unwrap();
        let ran = folder.juror(command).exits(0);
        let printed = evenly_spaced(&format!("{}\n{}", ran.stdout, ran.stderr));
        for line in shown.lines() {
            assert!(printed.contains(&evenly_spaced(line)), "{line:?} is not in\n{}\n{}", ran.stdout, ran.stderr);
        }
    }
    steps.len()
}

fn evenly_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_page_with_a_recipe_is_followed_here() {
    let own_source = include_str!("recipes.rs");
    for entry in fs::read_dir(repository("docs")).unwrap() {
        let path = entry.unwrap().path();
        if fs::read_to_string(&path).is_ok_and(|text| text.contains("\n## Recipe")) {
            let name = path.file_name().unwrap().to_str().unwrap();
            assert!(own_source.contains(&format!("follow({name:?})")), "no test follows {name}");
        }
    }
}

#[test]
fn unit_tests() {
    if has(&["python3", "javac", "g++", "node"]) && super::unit_tests::has_frameworks() {
        follow("unit-tests.md");
    }
}

#[test]
fn functions() {
    if has(&["python3", "node"]) {
        follow("functions.md");
    }
}

#[test]
fn command_tests() {
    if has(&["gcc", "python3"]) {
        follow("command-tests.md");
    }
}

#[test]
fn matching() {
    if has(&["gcc", "python3"]) {
        follow("matching.md");
    }
}

#[test]
fn cms() {
    if has(&["python3"]) {
        follow("cms.md");
    }
}

#[test]
fn assignments() {
    if has(&["gcc", "make"]) {
        follow("assignments.md");
    }
}

#[test]
fn olympiad_tasks() {
    if has(&["gcc", "g++", "python3"]) {
        follow("olympiad.md");
    }
}

#[test]
fn attempts() {
    follow("marks.md");
}

#[test]
fn term() {
    follow("term.md");
}

#[test]
fn contests() {
    follow("contests.md");
}
