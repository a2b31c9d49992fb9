//! similarity.csv: the pairs of programs that are alike.

use super::input::ReportInput;
use crate::files::write_atomically;
use crate::model::{Finding, Result, text};
use crate::record::Record;
use crate::sheet::as_text;
use std::io::{self, Write};

pub fn write(&ReportInput { record, out, .. }: &ReportInput) -> Result<()> {
    write_atomically(&out.join("similarity.csv"), |file| write_csv(record, file))
}

fn write_csv(record: &Record, file: impl Write) -> io::Result<()> {
    let mut rows = Vec::new();
    for problem in &record.similarity {
        for (pair, first, second) in problem.named_pairs() {
            rows.push(([&problem.problem, &first.name, &second.name], pair.similarity));
        }
    }
    rows.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut csv = csv::Writer::from_writer(file);
    csv.write_record(["problem", "first", "second", "similarity"])?;
    for (names, similarity) in rows {
        csv.write_record(names.into_iter().map(|name| as_text(name)).chain([format!("{similarity:.3}")]))?;
    }
    csv.flush()
}

/// Notes on where programs are alike. They name nobody, since terminals and CI logs have many readers.
pub fn notes(record: &Record) -> Vec<Finding> {
    let mut notes: Vec<Finding> = note_on_pairs(record).into_iter().collect();
    for problem in &record.similarity {
        let Some(count) = problem.equal_majority else { continue };
        let note = Finding::note(format!("most of the class has the same program: {count} authors"));
        let help = "if you handed it out, put it in starter/; otherwise see Similarity in index.html";
        notes.push(note.problem(&problem.problem).help(help));
    }
    notes
}

/// One note for all problems.
fn note_on_pairs(record: &Record) -> Option<Finding> {
    let problems: Vec<_> = record.similarity.iter().filter(|problem| problem.standing_out() > 0).collect();
    let pairs = text::count(problems.iter().map(|problem| problem.standing_out()).sum(), "pair");
    let message = format!("similarity stands out for {pairs} of programs");
    let note = match problems[..] {
        [] => return None,
        [only] => Finding::note(message).problem(&only.problem),
        _ => Finding::note(format!("{message}, in {}", text::names(problems.iter().map(|one| &one.problem), 10))),
    };
    Some(note.help("read them side by side under Similarity in index.html; no score has changed"))
}
