//! The JSON in index.html that script/similarity.js shows.

use crate::record::{ComparedProgram, Evidence, Record, Similarity, SourceRecord, SubmissionRecord};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

#[derive(Serialize)]
pub struct Comparison<'a> {
    problem: &'a str,
    compared: usize,
    too_short: usize,
    unread: usize,
    histogram: Vec<u64>,
    equal_majority: Option<usize>,
    standing_out: usize,
    /// By the numbers that the pairs use.
    programs: BTreeMap<usize, Program<'a>>,
    /// Those that have evidence.
    pairs: Vec<Pair<'a>>,
    clusters: Vec<Cluster<'a>>,
}

#[derive(Serialize)]
struct Program<'a> {
    name: &'a str,
    attempt: Option<usize>,
    is_past: bool,
    /// The contestants who are graded on the upload.
    authors: Vec<&'a str>,
    /// `None` where the page has them already, with the first author's submission.
    sources: Option<&'a [SourceRecord]>,
}

#[derive(Serialize)]
struct Pair<'a> {
    first: usize,
    second: usize,
    similarity: f64,
    /// One more than the number of pairs that are more alike.
    rank: usize,
    stands_out: bool,
    #[serde(flatten)]
    evidence: &'a Evidence,
}

/// Three or more authors who are linked by pairs that stand out.
#[derive(Serialize)]
struct Cluster<'a> {
    names: BTreeSet<&'a str>,
    pairs: usize,
    lowest: f64,
    highest: f64,
}

pub fn data(record: &Record) -> Vec<Comparison<'_>> {
    record.similarity.iter().map(|similarity| comparison(record, similarity)).collect()
}

fn comparison<'a>(record: &'a Record, similarity: &'a Similarity) -> Comparison<'a> {
    let mut grades_by_upload: HashMap<&str, Vec<&SubmissionRecord>> = HashMap::new();
    for grade in record.submissions.iter().filter(|grade| grade.problem == similarity.problem) {
        grades_by_upload.entry(grade.marking.upload_of.as_ref().unwrap_or(&grade.contestant)).or_default().push(grade);
    }
    let (mut programs, mut pairs) = (BTreeMap::new(), Vec::new());
    for (pair, first, second) in similarity.named_pairs() {
        let Some(evidence) = &pair.evidence else { continue };
        for (at, compared) in [(pair.first, first), (pair.second, second)] {
            let grades = grades_by_upload.get(compared.name.as_str()).map(Vec::as_slice).unwrap_or_default();
            programs.entry(at).or_insert_with(|| program(compared, grades));
        }
        pairs.push(Pair {
            first: pair.first,
            second: pair.second,
            similarity: pair.similarity,
            rank: similarity.pairs.partition_point(|other| other.similarity > pair.similarity) + 1,
            stands_out: pair.stands_out,
            evidence,
        });
    }
    Comparison {
        problem: &similarity.problem,
        compared: similarity.compared,
        too_short: similarity.too_short,
        unread: similarity.unread,
        histogram: similarity.histogram_without_teams(),
        equal_majority: similarity.equal_majority,
        standing_out: similarity.standing_out(),
        programs,
        pairs,
        clusters: clusters(similarity),
    }
}

/// `grades` are those that were given for its upload.
fn program<'a>(compared: &'a ComparedProgram, grades: &[&'a SubmissionRecord]) -> Program<'a> {
    let ComparedProgram { name, attempt, is_past, .. } = compared;
    let sources = match grades.first() {
        Some(grade) if !is_past => {
            let mut others = grade.other_attempts.iter();
            let other = others.find(|other| other.attempt.as_ref().map(|label| label.number) == *attempt);
            other.map(|other| other.sources.as_slice())
        }
        _ => Some(compared.sources.as_slice()),
    };
    let authors = grades.iter().map(|grade| grade.contestant.as_str()).collect();
    Program { name, attempt: *attempt, is_past: *is_past, authors, sources }
}

/// The largest first.
fn clusters(similarity: &Similarity) -> Vec<Cluster<'_>> {
    let mut links: BTreeMap<&str, Vec<(&str, f64)>> = BTreeMap::new();
    for (pair, first, second) in similarity.named_pairs().filter(|(pair, ..)| pair.stands_out) {
        links.entry(&first.name).or_default().push((&second.name, pair.similarity));
        links.entry(&second.name).or_default().push((&first.name, pair.similarity));
    }
    let mut clusters = Vec::new();
    while let Some(&start) = links.keys().next() {
        let mut cluster = Cluster { names: BTreeSet::new(), pairs: 0, lowest: 1.0, highest: 0.0 };
        let mut waiting = vec![start];
        while let Some(name) = waiting.pop() {
            cluster.names.insert(name);
            for (other, similarity) in links.remove(name).unwrap_or_default() {
                cluster.pairs += usize::from(name < other);
                cluster.lowest = cluster.lowest.min(similarity);
                cluster.highest = cluster.highest.max(similarity);
                waiting.push(other);
            }
        }
        if cluster.names.len() > 2 {
            clusters.push(cluster);
        }
    }
    clusters.sort_by_key(|cluster| Reverse(cluster.names.len()));
    clusters
}
