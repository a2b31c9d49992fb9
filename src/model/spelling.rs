//! What to tell someone who wrote a name that nothing has.

use super::text;

/// The most names that are listed. All keys of a problem fit.
const MOST_LISTED: usize = 60;

/// A shorter word is one slip away from too many names.
const SHORTEST_WORD: usize = 3;

/// The name that `word` misspells, or else that has it as a whole part, unless several fit equally well.
fn near_miss<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    if text::simplified(word).chars().count() < SHORTEST_WORD {
        return names.iter().copied().find(|name| name.eq_ignore_ascii_case(word));
    }
    let fewest_slips = names.iter().filter_map(|name| slips(word, name)).min();
    let mut nearest = names.to_vec();
    match fewest_slips {
        Some(_) => nearest.retain(|name| slips(word, name) == fewest_slips),
        None => nearest.retain(|name| in_parts(name).contains(&in_parts(word))),
    }
    nearest.dedup();
    match nearest[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// In how many letters `word` differs from `name`, if in few. The folders at the start of a name may be left out.
pub fn slips(word: &str, name: &str) -> Option<usize> {
    let word = text::simplified(word);
    let endings = [name].into_iter().chain(name.match_indices('/').map(|(at, _)| &name[at + 1..]));
    let fewest = endings.map(|ending| strsim::damerau_levenshtein(&word, &text::simplified(ending))).min()?;
    (fewest <= (word.chars().count() / 4).max(1)).then_some(fewest)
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
    fn a_name_may_be_misspelt_without_its_folders() {
        for word in ["secrt/2", "secret/02", "sum/secert/2"] {
            assert_eq!(suggestion(word, ["sum/sample/1", "sum/secret/2"], "cases"), "did you mean `sum/secret/2`?");
        }
    }

    #[test]
    fn names_that_are_equally_near_are_listed() {
        assert_eq!(suggestion("secret/4", ["secret/2", "secret/3"], "cases"), "the cases are secret/2 and secret/3");
    }

    #[test]
    fn any_other_word_gets_the_list() {
        for word in ["colour", "limit", "timeout", "c#", "o", ""] {
            let list = "the keys are time_limit, wall_limit, c, compare and max_timeouts";
            assert_eq!(suggestion(word, KEYS, "keys"), list, "{word}");
        }
    }
}
