//! What to tell someone who wrote a name that nothing has.

use super::text;

/// The most names that are listed. All keys of a problem fit.
const MOST_LISTED: usize = 60;

/// Shorter words are one slip away from too many others.
const SHORTEST_WORD: usize = 3;

/// In how many letters `word` differs from `name`, if so few that it may be meant for it.
pub fn slips(word: &str, name: &str) -> Option<usize> {
    let [simple_word, simple_name] = [word, name].map(text::simplified);
    let length = simple_word.chars().count().max(simple_name.chars().count());
    if length < SHORTEST_WORD {
        let [word, name] = [word, name].map(|written| written.to_lowercase().replace(['-', '_', ' '], ""));
        return (word == name).then_some(0);
    }
    let distance = strsim::damerau_levenshtein(&simple_word, &simple_name);
    (distance <= (length / 4).max(1)).then_some(distance)
}

/// The name that `word` misspells, or else the only one that has it as a whole part.
fn near_miss<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let near = names.iter().filter_map(|name| Some((slips(word, name)?, *name)));
    if let Some((_, name)) = near.min_by_key(|(slips, _)| *slips) {
        return Some(name);
    }
    if text::simplified(word).chars().count() < SHORTEST_WORD {
        return None;
    }
    let wholes: Vec<&str> = names.iter().copied().filter(|name| in_parts(name).contains(&in_parts(word))).collect();
    match wholes[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Its runs of letters and digits, each between spaces.
fn in_parts(name: &str) -> String {
    format!(" {} ", name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), " "))
}

/// Asks about a near miss, or else lists the `names`, which are `what`: "keys", for example.
pub fn suggestion<'a>(word: &str, names: impl IntoIterator<Item = &'a str>, what: &str) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match near_miss(word, &names) {
        Some(name) => format!("did you mean `{}`?", text::name(name)),
        None if names.is_empty() => format!("there are no {what}"),
        None => format!("the {what} are {}", text::names(names, MOST_LISTED)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [&str; 5] = ["time_limit", "wall_limit", "c", "compare", "max_timeouts"];

    #[test]
    fn slips_and_parts_are_near_misses() {
        for (word, meant) in [("time_limt", "time_limit"), ("TimeLimit", "time_limit"), ("wall", "wall_limit")] {
            assert_eq!(suggestion(word, KEYS, "keys"), format!("did you mean `{meant}`?"));
        }
    }

    #[test]
    fn short_names_may_differ_only_in_case_and_separators() {
        assert_eq!([slips("P1", "p-1"), slips("p1", "p01")], [Some(0), Some(1)]);
        assert_eq!([slips("p1", "p2"), slips("c++", "c")], [None, None]);
    }

    #[test]
    fn any_other_word_gets_the_list() {
        for word in ["colour", "limit", "timeout", "c#", "o", ""] {
            let list = "the keys are time_limit, wall_limit, c, compare and max_timeouts";
            assert_eq!(suggestion(word, KEYS, "keys"), list, "{word}");
        }
    }
}
