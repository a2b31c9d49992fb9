//! Sorts a list of files into inputs, answers and the rest, by their names alone.

use super::schemes::{self, AnswerStyle, NamingScheme};
use crate::model::NamedFile;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// An input and its answer.
pub struct Pair<'a> {
    /// The position of the naming scheme that they follow.
    pub scheme: usize,
    pub input: &'a NamedFile,
    pub answer: Answer<'a>,
}

pub enum Answer<'a> {
    Stored {
        used: &'a NamedFile,
        /// Further answers to the same input.
        ignored: Vec<&'a NamedFile>,
    },
    /// There is no such file, and it should get this name.
    Absent(String),
}

impl Answer<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Stored { used, .. } => &used.name,
            Self::Absent(name) => name,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent(_))
    }
}

/// The pairs, and the files that are in none.
pub fn pair<'a>(files: &'a [NamedFile], schemes: &[NamingScheme]) -> (Vec<Pair<'a>>, Vec<&'a NamedFile>) {
    let mut pairing = Pairing {
        files,
        index: Index::of(files),
        pairs: Vec::new(),
        paired: HashSet::new(),
        first_answers: HashMap::new(),
        absent_names: HashSet::new(),
    };
    for (position, scheme) in schemes.iter().enumerate() {
        pairing.add_answered(position, scheme);
    }
    // A name such as `01` or `x.dat` is an input only among its like, or for want of anything else.
    for (position, scheme) in schemes.iter().enumerate() {
        if scheme.is_unmistakable || pairing.first_answers.contains_key(&position) {
            pairing.add_unanswered(position, scheme);
        }
    }
    if pairing.pairs.is_empty() {
        for (position, scheme) in schemes.iter().enumerate() {
            pairing.add_unanswered(position, scheme);
        }
    }
    let rest = files.iter().filter(|file| !pairing.is_paired(file)).collect();
    (pairing.pairs, rest)
}

/// The pairs that have been made so far.
struct Pairing<'a> {
    files: &'a [NamedFile],
    index: Index<'a>,
    pairs: Vec<Pair<'a>>,
    paired: HashSet<&'a Path>,
    /// By the position of the scheme. Absent answers are named like these.
    first_answers: HashMap<usize, StoredAnswer<'a>>,
    /// The names that have been given to absent answers.
    absent_names: HashSet<String>,
}

#[derive(Clone, Copy)]
struct StoredAnswer<'a> {
    file: &'a NamedFile,
    style: AnswerStyle,
}

impl<'a> Pairing<'a> {
    fn is_paired(&self, file: &NamedFile) -> bool {
        self.paired.contains(file.path.as_path())
    }

    /// Pairs the inputs of `scheme` that have a stored answer.
    fn add_answered(&mut self, position: usize, scheme: &NamingScheme) {
        for input in self.files {
            if self.is_paired(input) {
                continue;
            }
            let answers = self.stored_answers(input, scheme);
            let Some((first, others)) = answers.split_first() else { continue };
            self.first_answers.entry(position).or_insert(*first);
            self.paired.insert(&input.path);
            self.paired.extend(answers.iter().map(|answer| answer.file.path.as_path()));
            let ignored = others.iter().map(|answer| answer.file).collect();
            self.pairs.push(Pair { scheme: position, input, answer: Answer::Stored { used: first.file, ignored } });
        }
    }

    /// The files that could answer `input` and are in no pair yet, the best first.
    fn stored_answers(&self, input: &'a NamedFile, scheme: &NamingScheme) -> Vec<StoredAnswer<'a>> {
        let mut answers = Vec::new();
        for candidate in scheme.answer_names(&input.name) {
            for file in self.index.named(&candidate.name, input) {
                if !self.is_paired(file) {
                    answers.push(StoredAnswer { file, style: candidate.style });
                }
            }
        }
        answers
    }

    /// Gives the remaining inputs of `scheme` the names that their answers should get.
    fn add_unanswered(&mut self, position: usize, scheme: &NamingScheme) {
        let example = self.first_answers.get(&position).copied();
        let usual_style = example.map(|answer| answer.style);
        let usual_extension = example.map(|answer| answer.file.extension());
        for input in self.files {
            if self.is_paired(input) || !may_be_input(input, scheme, usual_extension) {
                continue;
            }
            let candidates = scheme.answer_names(&input.name);
            let usual = candidates.iter().find(|candidate| Some(candidate.style) == usual_style);
            let Some(candidate) = usual.or(candidates.first()) else { continue };
            let name = with_spelling(&candidate.name, usual_extension.unwrap_or_default());
            // `regen` must never write over a file that belongs to another case.
            if self.index.named(&name, input).next().is_none() && self.absent_names.insert(name.clone()) {
                self.paired.insert(&input.path);
                self.pairs.push(Pair { scheme: position, input, answer: Answer::Absent(name) });
            }
        }
    }
}

/// Whether a file without an answer can be an input. `usual_extension` is that of the scheme's stored answers.
fn may_be_input(file: &NamedFile, scheme: &NamingScheme, usual_extension: Option<&str>) -> bool {
    if is_readme(file) {
        return false;
    }
    scheme.is_custom
        || file.extension() == "in"
        || Some(file.extension()) == usual_extension
        || !schemes::is_document_or_program(file)
}

fn is_readme(file: &NamedFile) -> bool {
    file.stem().eq_ignore_ascii_case("readme")
}

/// Spells the extension of `name` as `extension` is: `2.out` becomes `2.OUT` beside `1.OUT`.
fn with_spelling(name: &str, extension: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, own)) if own.eq_ignore_ascii_case(extension) => format!("{stem}.{extension}"),
        _ => name.to_owned(),
    }
}

/// Files by their names in lower case.
struct Index<'a>(HashMap<String, Vec<&'a NamedFile>>);

impl<'a> Index<'a> {
    fn of(files: &'a [NamedFile]) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for file in files {
            index.entry(file.name.to_lowercase()).or_default().push(file);
        }
        Self(index)
    }

    /// The files called `name`. Letter case matters only where it tells two inputs apart, as in `A.in` and `a.in`.
    fn named(&self, name: &str, input: &'a NamedFile) -> impl Iterator<Item = &'a NamedFile> {
        let has_twin = self.0[&input.name.to_lowercase()].len() > 1;
        let alike = self.0.get(&name.to_lowercase()).into_iter().flatten().copied();
        alike.filter(move |file| {
            file.path != input.path && (!has_twin || file.name == with_spelling(name, file.extension()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    const NAMES: [(&str, &str); 12] = [
        ("x#.in", "x#.ans"),
        ("y#.in", "y#.OUT"),
        ("input/input#.txt", "output/output#.txt"),
        ("in/x#.txt", "out/x#.txt"),
        ("case#/input.txt", "case#/expected.txt"),
        ("0#", "0#.a"),
        ("task.in.#a", "task.out.#a"),
        ("task.in#", "task.ou#"),
        ("in.#", "out.#"),
        ("be#.txt", "ki#.txt"),
        ("#.dat", "#.ans"),
        ("in#", "out#"),
    ];

    #[test]
    fn any_mix_of_schemes_in_any_order_gives_the_pairs_that_were_made() {
        let schemes = schemes::all(None).unwrap();
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let mut made = BTreeSet::new();
            for _ in 0..random.usize(1..20) {
                let (input, answer) = random.choice(NAMES).unwrap();
                let (folder, number) = (random.choice(["", "a/", "a/b c/"]).unwrap(), random.u8(1..13).to_string());
                made.insert([input, answer].map(|name| format!("{folder}{}", name.replace('#', &number))));
            }
            let names = made.iter().flatten().map(String::as_str).chain(["notes.txt", "a/statement.pdf"]);
            let mut files: Vec<_> = names.map(|name| NamedFile { name: name.into(), path: name.into() }).collect();
            random.shuffle(&mut files);
            let (pairs, rest) = pair(&files, &schemes);
            let found = pairs.iter().map(|pair| match &pair.answer {
                Answer::Stored { used, .. } => [pair.input.name.clone(), used.name.clone()],
                Answer::Absent(name) => panic!("{name} was not found"),
            });
            assert_eq!((found.collect::<BTreeSet<_>>(), pairs.len(), rest.len()), (made.clone(), made.len(), 2));
        }
    }
}
