//! What to tell someone who wrote a name that nothing has.

use super::text;

/// The most names that are listed. All keys of a problem fit.
const MOST_LISTED: usize = 60;

/// A shorter word is a part of too many names.
const SHORTEST_PART: usize = 3;

/// The name that `word` misspells, or is a part of while no other name has that part.
pub fn near_miss<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = text::simplified(word);
    let length = word.chars().count();
    let names: Vec<_> = names.into_iter().map(|name| (name, text::simplified(name))).collect();
    let distances = names.iter().map(|(name, simple)| (strsim::damerau_levenshtein(&word, simple), *name));
    if let Some((distance, name)) = distances.min_by_key(|(distance, _)| *distance)
        && distance < length
        && distance <= (length / 4).max(1)
    {
        return Some(name);
    }
    let mut wholes = names.iter().filter(|(_, simple)| length >= SHORTEST_PART && simple.contains(&word));
    match (wholes.next(), wholes.next()) {
        (Some((name, _)), None) => Some(name),
        _ => None,
    }
}

/// Asks about a near miss, or else lists the `names`, which are `what`: "keys", for example.
pub fn suggestion<'a>(word: &str, names: impl IntoIterator<Item = &'a str>, what: &str) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match near_miss(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{}`?", text::name(name)),
        None if names.is_empty() => format!("there are no {what}"),
        None => format!("the {what} are {}", text::names(names, MOST_LISTED)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [&str; 5] = ["time_limit", "wall_limit", "io", "compare", "reveal"];

    #[test]
    fn slips_and_parts_are_near_misses() {
        for (word, meant) in [("time_limt", "time_limit"), ("TimeLimit", "time_limit"), ("wall", "wall_limit")] {
            assert_eq!(suggestion(word, KEYS, "keys"), format!("did you mean `{meant}`?"));
        }
    }

    #[test]
    fn any_other_word_gets_the_list() {
        for word in ["colour", "limit", "timeout", "x", "o", ""] {
            let list = "the keys are time_limit, wall_limit, io, compare and reveal";
            assert_eq!(suggestion(word, KEYS, "keys"), list, "{word}");
        }
    }
}
