//! UTF-16 without a byte order mark, which is refused wherever it turns up.

use crate::support::*;

const REFUSAL: &str = "UTF-16 without a byte order mark";

fn little_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_source_in_utf16_without_a_mark_is_left_to_a_person() {
    let folder = Folder::with_sum();
    folder.write("class/marked.sh", little_endian(&format!("\u{feff}{SUM_SH}")));
    folder.write("class/little.sh", little_endian(SUM_SH));
    folder.write("class/big.sh", SUM_SH.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>());
    folder.write("class/drafter/work.c", little_endian("int main() {}\n"));
    folder.write("class/drafter/draft.c", "int main() {}\n");
    folder.write("class/typist/work.txt", little_endian("int main() {}\n"));
    folder.juror("grade class -p sum").exits(3);
    let results = folder.results();
    results.expect("marked", "AC").unjudged("little", REFUSAL).unjudged("big", REFUSAL).unjudged("drafter", REFUSAL);
    results.unjudged("typist", "looks like source code");
}

#[test]
fn settings_and_sheets_in_utf16_without_a_mark_stop_the_command() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("roster.csv", little_endian("Name,Email\nada,ada@example.org\n"));
    folder.juror("grade ada.sh -p sum --roster roster.csv").exits(2).warns("roster.csv").warns(REFUSAL);
    folder.write("config.toml", little_endian("jobs = 1\n"));
    folder.juror("grade ada.sh -p sum").exits(2).warns("config.toml").warns(REFUSAL);
}
