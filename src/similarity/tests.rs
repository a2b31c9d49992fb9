//! Properties of the measure, on invented C programs.

use super::{Language, Request, compare};
use crate::model::{Points, Verdict};
use crate::record::{Record, Similarity, SourceRecord, SubmissionRecord};
use crate::syntax::grammar_named;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, BTreeSet};

fn config() -> ProptestConfig {
    ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn statement() -> impl Strategy<Value = String> {
    prop_oneof![
        "my_x [-+*]= my_y [-+*/] [1-9];\n",
        "if \\(my_x [<>] [1-9]\\) my_y = my_x;\n",
        "my_f\\(my_y, [1-9]\\);\n"
    ]
}

/// The functions of a program that is long enough to be compared.
fn functions() -> impl Strategy<Value = Vec<String>> {
    vec(
        vec(statement(), 3..8).prop_map(|body| format!("void my_f(int my_x, int my_y) {{\n{}}}\n", body.concat())),
        2..5,
    )
}

fn compared(sources: &[String], threads: usize) -> Option<Similarity> {
    let problem = serde_json::json!({"name": "p", "names": [], "max_score": 1, "test_points": 1, "rubric": [],
        "time_limit_us": 1, "memory_limit_bytes": 1, "cases": []});
    let empty = serde_json::json!({"schema": 1, "command": "grade", "sandbox": "none", "problems": [problem],
        "submissions": [], "findings": []});
    let mut record: Record = serde_json::from_str(&empty.to_string()).unwrap();
    for (at, text) in sources.iter().enumerate() {
        record.submissions.push(SubmissionRecord {
            language: Some("c".to_owned()),
            sources: vec![SourceRecord { name: "a.c".to_owned(), text: text.clone() }],
            ..SubmissionRecord::new(&at.to_string(), "p", Verdict::CompileError, None, Points::ZERO)
        });
    }
    let languages = [("c".to_owned(), Language { grammar: grammar_named("c"), extensions: Vec::new() })].into();
    compare(&mut record, &Request { languages: &languages, teams: &Default::default(), past: &[], threads });
    record.similarity.pop()
}

/// The similarity of each pair, by its two sources.
fn by_sources(sources: &[String], threads: usize) -> BTreeMap<BTreeSet<String>, f64> {
    let similarity = compared(sources, threads).unwrap();
    let source = |name: &str| sources[name.parse::<usize>().unwrap()].clone();
    similarity.named_pairs().map(|(pair, a, b)| ([source(&a.name), source(&b.name)].into(), pair.similarity)).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_disguised_copy_is_a_full_match_in_any_class(original in functions(), others in vec(functions(), 0..6)) {
        let reordered: Vec<&str> = original.iter().rev().map(String::as_str).collect();
        let copy = reordered.join("/* next */").replace("my_", "own").replace('\n', " ");
        let mut class = vec![original.concat(), copy];
        class.extend(others.iter().map(|other| other.concat()));
        let first = &compared(&class, 2).unwrap().pairs[0];
        prop_assert_eq!((first.first, first.second, first.similarity), (0, 1, 1.0));
    }

    #[test]
    fn neither_the_order_of_the_class_nor_the_threads_matter(class in vec(functions(), 2..24)) {
        let mut class: Vec<String> = class.iter().map(|program| program.concat()).collect();
        let forwards = by_sources(&class, 1);
        class.reverse();
        prop_assert!(forwards.values().all(|similarity| (0.0..=1.0).contains(similarity)));
        prop_assert_eq!(by_sources(&class, 3), forwards);
    }

    #[test]
    fn the_passages_of_a_copy_are_its_functions(original in vec(functions(), 2..4)) {
        let source = original.concat().concat();
        let similarity = compared(&[source.clone(), format!("// mine\n{source}")], 1).unwrap();
        let passages = &similarity.pairs[0].evidence.as_ref().unwrap().passages;
        let lines: Vec<&str> = source.lines().collect();
        prop_assert_eq!(passages.len(), original.concat().len());
        for passage in passages {
            prop_assert!(lines[passage.first.1 as usize - 1].starts_with("void"));
            prop_assert_eq!(lines[passage.first.2 as usize], "}");
            prop_assert_eq!((passage.second.1, passage.second.2), (passage.first.1 + 1, passage.first.2 + 1));
        }
    }

    #[test]
    fn any_text_matches_itself_or_is_not_compared(text in "([a-cé0-9(){};\"'#=+*/<\\\\ \n]|int |#define |if ){0,200}") {
        if let Some(similarity) = compared(&[text.clone(), text], 1) {
            prop_assert_eq!(similarity.pairs[0].similarity, 1.0);
        }
    }
}
