//! What `--counterexamples` adds to grading a lab that has only its tests.

use crate::support::{Bench, JUROR};

const LARGEST: &str = "#include <stdio.h>\nvolatile int id = ID;\n\
    int main(void) { int n, x, most = START; if (scanf(\"%d\", &n) != 1) return id;\n\
    for (int i = 0; i < n && scanf(\"%d\", &x) == 1; i++) if (CONDITION) most = x;\nprintf(\"%d\\n\", most); }\n";

/// Half of the class is right. The others start from 0, forget the first number, or forget the last.
const VARIANTS: [(&str, &str); 6] = [
    ("-1000", "x > most"),
    ("0", "x > most"),
    ("-1000", "x >= most"),
    ("-1000", "i > 0 && x > most"),
    ("0", "i == 0 || x > most"),
    ("-1000", "i < n - 1 && x > most"),
];
const TESTS: [&[i32]; 4] = [&[17, 40], &[93, 30, 12, 12, 66], &[-55, -8, -21], &[31, 74, 9, 50]];

pub fn for_a_lab() {
    let bench = Bench::new();
    for (case, numbers) in TESTS.iter().enumerate() {
        let list: Vec<String> = numbers.iter().map(i32::to_string).collect();
        bench.write(&format!("p/{case}.in"), format!("{}\n{}\n", list.len(), list.join(" ")));
        bench.write(&format!("p/{case}.ans"), format!("{}\n", numbers.iter().max().unwrap()));
    }
    for (id, (start, condition)) in VARIANTS.iter().cycle().take(60).enumerate() {
        let source = LARGEST.replace("ID", &id.to_string()).replace("START", start).replace("CONDITION", condition);
        bench.write(&format!("class/s{id:02}.c"), source);
    }
    let plain = bench.time(JUROR, "grade class -p p -j2");
    bench.time(JUROR, "cache clear");
    let searching = bench.time(JUROR, "grade class -p p -j2 --counterexamples");
    let results = bench.results();
    let wrong: Vec<_> =
        results["submissions"].as_array().unwrap().iter().filter(|one| one["verdict"] != "AC").collect();
    let found = wrong.iter().filter(|one| one["counterexample"].is_object()).count();
    println!("plain {plain:.2} s, with counterexamples {searching:.2} s: {:.2} times as long", searching / plain);
    println!("{found} of {} wrong programs got one", wrong.len());
}
