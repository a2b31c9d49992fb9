//! What to tell someone who wrote a name that nothing has.

use super::text;

/// The most names that are listed. All keys of a problem fit.
const MOST_LISTED: usize = 60;

/// A shorter word is one slip away from too many names.
const SHORTEST_WORD: usize = 3;

/// The name that `word` misspells, or else the only one that has it as a whole part.
fn near_miss<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let simple = text::simplified(word);
    let length = simple.chars().count();
    if length < SHORTEST_WORD {
        return names.iter().copied().find(|name| name.eq_ignore_ascii_case(word));
    }
    let distances = names.iter().map(|name| (strsim::damerau_levenshtein(&simple, &text::simplified(name)), *name));
    if let Some((distance, name)) = distances.min_by_key(|(distance, _)| *distance)
        && distance <= (length / 4).max(1)
    {
        return Some(name);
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
    fn any_other_word_gets_the_list() {
        for word in ["colour", "limit", "timeout", "c#", "o", ""] {
            let list = "the keys are time_limit, wall_limit, c, compare and max_timeouts";
            assert_eq!(suggestion(word, KEYS, "keys"), list, "{word}");
        }
    }
}
