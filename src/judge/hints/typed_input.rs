//! Notices an answer that was copied from a terminal, where the typed input stands between what the program printed.

use super::Hint;
use crate::model::HintKind;

/// The hint that the output is the answer, but for each line of the input that follows a prompt there.
pub fn for_typed_input(input: &str, answer: &str, output: &str) -> Option<Hint> {
    let mut typed = input.lines().map(without_spaces).filter(|line| !line.is_empty()).peekable();
    typed.peek()?;
    let answer_lines: Vec<String> = answer.lines().map(without_spaces).filter(|line| !line.is_empty()).collect();
    // The last line is a result. A program that prints only its start has left something out.
    let (result, conversation) = answer_lines.split_last()?;
    let printed = without_spaces(output);
    let mut rest = printed.strip_suffix(result)?;
    let mut has_prompt = false;
    for line in conversation {
        let prompt = typed.peek().and_then(|next| line.strip_suffix(next)).filter(|prompt| rest.starts_with(prompt));
        if prompt.is_some() {
            typed.next();
        }
        let expected = prompt.unwrap_or(line);
        has_prompt |= expected.contains(char::is_alphabetic);
        rest = rest.strip_prefix(expected)?;
    }
    let is_explained = has_prompt && rest.is_empty() && typed.peek().is_none();
    is_explained.then(|| {
        Hint::new(HintKind::TypedInputInAnswer, "the output is right, but the answer holds the typed input too")
    })
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
