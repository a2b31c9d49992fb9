//! Sorts a list of files into inputs, answers and the rest, by their names alone.

use super::families::Family;
use super::leftovers::is_beside_the_point;
use crate::model::NamedFile;
use std::collections::{HashMap, HashSet};

pub struct Pair<'a> {
    pub family: usize,
    pub input: &'a NamedFile,
    pub answer: Answer<'a>,
}

pub enum Answer<'a> {
    /// The one that counts, and those that it wins over.
    Stored(&'a NamedFile, Vec<&'a NamedFile>),
    /// The name that it should get.
    Absent(String),
}

/// The pairs, and the files that are in none.
pub fn pair<'a>(files: &'a [NamedFile], families: &[Family]) -> (Vec<Pair<'a>>, Vec<&'a NamedFile>) {
    let index = Index::of(files);
    let (mut pairs, mut used, mut habits) = (Vec::new(), HashSet::new(), HashMap::new());
    for (at, family) in families.iter().enumerate() {
        for input in files {
            if used.contains(&input.path) {
                continue;
            }
            let places = family.places(&input.name);
            let stored =
                places.iter().flat_map(|place| index.named(&place.name, input).map(|file| (place.habit, file)));
            let stored: Vec<_> = stored.filter(|(_, file)| !used.contains(&file.path)).collect();
            let Some((&(habit, answer), rivals)) = stored.split_first() else { continue };
            habits.entry(at).or_insert((habit, answer.extension()));
            used.extend(stored.iter().map(|(_, file)| &file.path).chain([&input.path]));
            let rivals = rivals.iter().map(|&(_, file)| file).collect();
            pairs.push(Pair { family: at, input, answer: Answer::Stored(answer, rivals) });
        }
    }

    // A name such as `01` or `x.dat` is an input only among its like, or for want of anything else.
    let mut promised = HashSet::new();
    for is_last_resort in [false, true] {
        if is_last_resort && !pairs.is_empty() {
            break;
        }
        for (at, family) in families.iter().enumerate() {
            let habit = habits.get(&at);
            if !(family.is_unmistakable || habit.is_some() || is_last_resort) {
                continue;
            }
            for input in files {
                let is_like_the_others = habit.is_some_and(|(_, extension)| *extension == input.extension());
                let is_document = is_beside_the_point(input) && input.extension() != "in" && !is_like_the_others;
                if used.contains(&input.path) || (is_document && !family.is_custom) || is_readme(input) {
                    continue;
                }
                let places = family.places(&input.name);
                let usual = places.iter().find(|place| habit.is_some_and(|(habit, _)| *habit == place.habit));
                let Some(place) = usual.or(places.first()) else { continue };
                let name = with_spelling(&place.name, habit.map_or("", |(_, extension)| extension));
                // `regen` must never write over a file that belongs to another case.
                if index.named(&name, input).next().is_none() && promised.insert(name.clone()) {
                    used.insert(&input.path);
                    pairs.push(Pair { family: at, input, answer: Answer::Absent(name) });
                }
            }
        }
    }
    (pairs, files.iter().filter(|file| !used.contains(&file.path)).collect())
}

fn is_readme(file: &NamedFile) -> bool {
    file.stem().eq_ignore_ascii_case("readme")
}

/// `2.out` becomes `2.OUT` beside `1.OUT`.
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
        files.iter().for_each(|file| index.entry(file.name.to_lowercase()).or_default().push(file));
        Self(index)
    }

    /// Letter case matters only where it tells two inputs apart, such as `A.in` and `a.in`.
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
    fn any_mix_of_families_in_any_order_gives_the_pairs_that_were_made() {
        let families = super::super::families::all(None).unwrap();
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
            let (pairs, rest) = pair(&files, &families);
            let found = pairs.iter().map(|pair| match &pair.answer {
                Answer::Stored(answer, _) => [pair.input.name.clone(), answer.name.clone()],
                Answer::Absent(name) => panic!("{name} was not found"),
            });
            assert_eq!((found.collect::<BTreeSet<_>>(), pairs.len(), rest.len()), (made.clone(), made.len(), 2));
        }
    }
}
