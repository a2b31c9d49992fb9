//! Examples of each method, and random texts that are judged by a naive oracle too.

use super::{accepts, check, check_answer};
use crate::model::{Comparison, MatchMethod, Matching, Spacing, Tolerance};
use fastrand::Rng;

const MARGIN: f64 = 0.01;
const TOLERANCE: Tolerance = Tolerance { absolute: Some(MARGIN), relative: None, covers_integers: false };

fn by(method: MatchMethod) -> Matching {
    let plain = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };
    Matching { method, ..Matching::containing(plain) }
}

fn extracting(pattern: &str) -> Matching {
    Matching { extract: Some(pattern.to_owned()), ..by(MatchMethod::Whole(Spacing::Tokens)) }
}

#[track_caller]
fn judge(rule: &Matching, answer: &str, right: &[&str], wrong: &[&str]) {
    check_answer(rule, answer.as_bytes()).unwrap();
    for (outputs, is_right) in [(right, true), (wrong, false)] {
        for output in outputs {
            assert_eq!(accepts(rule, answer.as_bytes(), output.as_bytes()), is_right, "{output:?} for {answer:?}");
        }
    }
}

#[track_caller]
fn message(rule: &Matching, answer: &str, output: &str) -> String {
    let (answer, output) = (answer.as_bytes(), output.as_bytes());
    check(rule, answer, output).unwrap().expect("it is rejected").mismatch(answer, output).message
}

fn counting_to(last: usize) -> String {
    (1..=last).map(|number| format!("{number} ")).collect()
}

#[test]
fn an_answer_may_touch_a_prompt_but_not_be_part_of_a_number_or_word() {
    let rule = by(MatchMethod::Contains);
    let right = ["42", "Enter n:42", "Sum=42.", "(42), so", "n42", "42cm", "wait...42", "+42", "和：42", "-> 42"];
    let wrong = ["", "142", "420", "-42", "n:-42", "--42", "\u{2212}42", "42.5", "0.42", ".42", "42,5", "42e3", "4 2"];
    judge(&rule, "42\n", &right, &wrong);
    judge(&rule, "-42", &["n:-42", "n-42"], &["42", "- 42", "-425"]);
    judge(&rule, "prime", &["7?prime!", "«prime»"], &["primes", "non-prime", "Prime", "primeő"]);
    judge(&rule, "a, b", &["x:a,\n  b."], &["a,b", "a , b", "b, a", "a, x b"]);
    judge(&rule, "**", &["n: **"], &["***", "* *"]);
}

#[test]
fn numbers_are_compared_by_value_and_all_of_them_count() {
    let rule = by(MatchMethod::Numbers);
    let right = ["3 -4.5", "x=3, y=-4.50.", "03,-45e-1", "Enter num1: 3.0 and -4.5", "is3 is-4.5"];
    judge(&rule, "a 3 b -4.5", &right, &["3", "-4.5 3", "3 4.5", "3 -4.5 0", "Enter 2 numbers: 3 -4.5"]);
    judge(&rule, "9007199254740993", &["9007199254740993.0"], &["9007199254740992"]);
    judge(&Matching { decimal_comma: true, ..rule }, "1.5 2", &["1,5, 2"], &["1 5 2"]);
}

#[test]
fn a_pattern_matches_anywhere_unless_it_is_anchored() {
    let rule = by(MatchMethod::Regex);
    judge(&rule, "Sum: +42\\b \r\n", &["n? Sum:  42\nBye"], &["Sum: 421", "sum: 42", "Sum: +42\\b \r\n"]);
    judge(&rule, "^a\nb$\n", &["a\nb", "a\r\nb \r\n\r\n"], &["x\na\nb", "a\nb\nc"]);
    judge(&rule, "a: \nb\\ \n", &["a:\nb c", "a:  \nb c"], &["a:\nbc"]);
    judge(&rule, "^$", &["", "\n"], &["x\n"]);
    judge(&Matching { ignore_case: true, ..rule.clone() }, "yes", &["YES"], &["no"]);
    let with_comma = Matching { decimal_comma: true, ..rule };
    judge(&with_comma, r"a, 1\.5", &["a, 1,5", "a, 1.5"], &["a, 1;5"]);
    judge(&with_comma, "1,5", &["1.5"], &["15"]);
}

#[test]
fn extra_words_are_bounded_and_a_wildcard_does_not_hide_them() {
    for (method, answer) in [(MatchMethod::Contains, "7"), (MatchMethod::Regex, r"\b7\b")] {
        judge(&by(method), answer, &[&counting_to(51)], &[&counting_to(52), &counting_to(60).replace(' ', ";")]);
    }
    for pattern in [r".* 7 .*", r"[\s\S]*7[\s\S]*", r"(.|\n)+7(.|\n)+"] {
        judge(&by(MatchMethod::Regex), pattern, &[&counting_to(20)], &[&counting_to(100)]);
    }
    judge(&by(MatchMethod::Regex), r"(\d+ ){100}", &[&counting_to(100)], &[&counting_to(99)]);
}

#[test]
fn extracted_parts_agree_one_by_one_and_a_lone_one_may_be_repeated() {
    let rule = extracting(r"(-?\d+) wins");
    let wrong = ["7", "8 wins", "7 wins 8 wins", "8 wins 7 wins", &"7 wins".repeat(52)];
    judge(&rule, "Of 3: 7 wins", &["7 wins", "Of 4:7 wins!", "7 wins 7 wins"], &wrong);
    judge(&rule, "1 wins 2 wins", &["1 wins, 2 wins"], &["1 wins", "2 wins 1 wins", "1 wins 2 wins 2 wins"]);
    judge(&extracting(r"^(\w+)=(\d+)$"), "a=1\n", &["hi\r\na=1\r\n"], &["a=2", "b=1", "hi a=1"]);
    judge(&extracting(r"\d*"), "a 1", &["b 1"], &["b"]);
    judge(&Matching { method: MatchMethod::Regex, ..rule }, "^[78]$", &["9? 8 wins"], &["9 wins", "7 wins 9 wins"]);
    for pattern in [r"\d+\.\d+", r"\d+,\d+"] {
        let forgiving = Matching { decimal_comma: true, tolerance: Some(TOLERANCE), ..extracting(pattern) };
        judge(&forgiving, "1.5", &["a, 1,501", "1.499"], &["1,6"]);
    }
}

#[test]
fn an_answer_that_tells_nothing_is_a_fault() {
    let [contains, numbers, regex] = [MatchMethod::Contains, MatchMethod::Numbers, MatchMethod::Regex].map(by);
    let patterns: [&[u8]; 6] = [b"\n", b".*", b"YES|", b"f(x", b"(?=a)", b"\xff"];
    let others =
        [(&contains, &b" \n"[..]), (&numbers, b"none"), (&extracting("x"), b"y"), (&extracting(r"=(\d*)"), b"=-1")];
    for (rule, answer) in patterns.map(|pattern| (&regex, pattern)).into_iter().chain(others) {
        assert!(check_answer(rule, answer).unwrap_err().help.is_some());
        assert!(check(rule, answer, answer).is_err());
    }
}

#[test]
fn messages_name_the_place_that_comes_nearest() {
    let nearest = "the output does not contain the answer; nearest is line";
    let contains = by(MatchMethod::Contains);
    assert_eq!(message(&contains, "42", "Enter 2:\n41."), format!(r#"{nearest} 2: expected "42", found "41""#));
    assert_eq!(message(&contains, "6 wins", "8 wins\n3"), format!(r#"{nearest} 1: expected "6", found "8""#));
    assert_eq!(message(&contains, "a, b", "a,b"), format!(r#"{nearest} 1: expected "b", found "a,b""#));
    assert_eq!(
        message(&by(MatchMethod::Numbers), "1 2", "x 1\n"),
        r#"line 1, number 2 of the output: expected "2", found no more"#
    );
    assert_eq!(
        message(&by(MatchMethod::Regex), "a+\nb+\nc", "aa\nx\nc"),
        r#"line 2: the output stops matching the pattern at "b+""#
    );
    assert_eq!(message(&extracting(r"= (\d+)"), "= 1", "= 1\n= 2"), r#"line 2, result 2: expected "1", found "2""#);
}

/// Quadratic work would not end.
#[test]
fn a_long_answer_that_nearly_matches_everywhere_is_searched_once() {
    let rule = Matching { max_extra_words: usize::MAX, ..by(MatchMethod::Contains) };
    let zeros = "0 ".repeat(100_000);
    judge(&rule, &format!("{zeros}1"), &[&format!("{zeros}{zeros}1")], &[&zeros.repeat(2)]);
}

const WORDS: [&str; 10] = ["a", "A", "ab", "1", "11", "-1", "1.5", "1,5", "1.504", "1.6"];
/// What parts two words, and how many words it counts as.
const GAPS: [(&str, usize); 6] = [(" ", 0), (" ", 0), ("\r\n", 0), (":", 0), (". ", 0), (" = ", 1)];

/// Words, each with the gap before it. The oracles read these, and never the text.
type Words = Vec<((&'static str, usize), &'static str)>;

fn random_words(rng: &mut Rng, most: usize) -> Words {
    // Few words and gaps make near misses and overlaps likely.
    let (gaps, first_word) = (rng.usize(1..=GAPS.len()), rng.usize(..WORDS.len() - 1));
    let words = &WORDS[first_word..rng.usize(first_word + 1..=WORDS.len())];
    (0..rng.usize(1..=most)).map(|_| (GAPS[rng.usize(..gaps)], words[rng.usize(..words.len())])).collect()
}

fn written(words: &Words) -> String {
    words.iter().enumerate().flat_map(|(index, (gap, word))| [if index == 0 { "" } else { gap.0 }, word]).collect()
}

fn naive_count(words: &Words) -> usize {
    words.len() + words[1..].iter().map(|(gap, _)| gap.1).sum::<usize>()
}

fn naive_agree(rule: &Matching, expected: &str, found: &str) -> bool {
    let [expected, found] = [expected, found].map(|word| {
        let word = if rule.ignore_case { word.to_lowercase() } else { word.to_owned() };
        if rule.decimal_comma { word.replace(',', ".") } else { word }
    });
    match (expected.parse::<f64>(), found.parse::<f64>()) {
        (Ok(one), Ok(other)) if rule.tolerance.is_some() && expected.contains('.') => (one - other).abs() < MARGIN,
        _ => expected == found,
    }
}

fn naive_contains(rule: &Matching, answer: &Words, output: &Words) -> bool {
    let fits = |window: &[_]| {
        answer.iter().zip(window).enumerate().all(|(index, (&(gap, expected), &((found_gap, _), found)))| {
            (index == 0 || gap.0.trim() == str::trim(found_gap)) && naive_agree(rule, expected, found)
        })
    };
    output.windows(answer.len()).any(fits) && naive_count(output) <= naive_count(answer) + rule.max_extra_words
}

fn naive_numbers(rule: &Matching, words: &Words) -> Vec<&'static str> {
    let numbers = words.iter().map(|(_, word)| *word).filter(|word| !word.starts_with(['a', 'A']));
    numbers.flat_map(|number| number.split(|c| c == ',' && !rule.decimal_comma)).collect()
}

fn naive_all_agree(rule: &Matching, expected: &[&str], found: &[&str]) -> bool {
    expected.len() == found.len() && expected.iter().zip(found).all(|(one, other)| naive_agree(rule, one, other))
}

fn naive_extract(rule: &Matching, answer: &Words, output: &Words) -> bool {
    let after_colons = |words: &Words| -> Vec<&str> {
        words[1..].iter().filter(|(gap, _)| gap.0 == ":").map(|(_, word)| *word).collect()
    };
    let (mut expected, found) = (after_colons(answer), after_colons(output));
    if let [only] = expected[..] {
        expected.resize(found.len().clamp(1, rule.max_extra_words + 1), only);
    }
    !expected.is_empty() && naive_all_agree(rule, &expected, &found)
}

fn forgiving_at_random(rng: &mut Rng, rule: &Matching) -> Matching {
    let (ignore_case, decimal_comma, tolerance) = (rng.bool(), rng.bool(), rng.bool().then_some(TOLERANCE));
    Matching { ignore_case, decimal_comma, tolerance, max_extra_words: rng.usize(..12), ..rule.clone() }
}

#[track_caller]
fn hold_against_oracle(rule: &Matching, oracle: impl Fn(&Matching, &Words, &Words) -> bool) {
    let mut accepted = 0;
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let rule = forgiving_at_random(&mut rng, rule);
        let (answer, mut output) = (random_words(&mut rng, 4), random_words(&mut rng, 8));
        if rng.bool() {
            let place = rng.usize(..=output.len());
            output.splice(place..place, answer.iter().copied());
            output.remove(rng.usize(..output.len()));
        }
        let (expected, found) = (written(&answer), written(&output));
        let is_accepted = accepts(&rule, expected.as_bytes(), found.as_bytes());
        assert_eq!(is_accepted, oracle(&rule, &answer, &output), "{found:?} for {expected:?} by {rule:?}");
        accepted += usize::from(is_accepted);
    }
    assert!(accepted > 50, "only {accepted} outputs were right");
}

#[test]
fn contains_agrees_with_trying_every_place() {
    hold_against_oracle(&by(MatchMethod::Contains), naive_contains);
}

#[test]
fn numbers_agree_with_two_lists() {
    hold_against_oracle(&by(MatchMethod::Numbers), |rule, answer, output| {
        let expected = naive_numbers(rule, answer);
        !expected.is_empty() && naive_all_agree(rule, &expected, &naive_numbers(rule, output))
    });
}

#[test]
fn extract_agrees_with_two_lists() {
    hold_against_oracle(&extracting(r"(?-u):([-\w.,]*\w)"), naive_extract);
}

#[test]
fn any_bytes_get_a_verdict_whose_places_lie_within_the_files() {
    let methods = [MatchMethod::Contains, MatchMethod::Numbers, MatchMethod::Regex, MatchMethod::Whole(Spacing::Lines)];
    let alphabet = b"01e-+., \n\ra'(\\\xe2\x88\x92\xff\0";
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let mut rule = forgiving_at_random(&mut rng, &by(methods[seed as usize % methods.len()]));
        rule.extract = (seed % 5 == 0).then(|| "(?-u)(.)[01](.*)".to_owned());
        let [answer, output]: [Vec<u8>; 2] =
            [8, 20].map(|most| (0..rng.usize(..most)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect());
        let Ok(rejection) = check(&rule, &answer, &output) else { continue };
        if let Some(mismatch) = rejection.map(|rejection| rejection.mismatch(&answer, &output)) {
            assert!(mismatch.answer.offset <= answer.len() as u64 && mismatch.output.offset <= output.len() as u64);
            assert!(!mismatch.message.contains(char::is_control), "{}", mismatch.message);
        }
        assert!(rule.method == MatchMethod::Regex || accepts(&rule, &answer, &answer), "{answer:?} by {rule:?}");
    }
}
