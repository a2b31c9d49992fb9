//! The text that replaces `{{name}}`.

use super::{MODERN, package};

#[test]
fn a_constant_keeps_its_value() {
    for (constant, text) in [
        ("100000000000000000000", "100000000000000000000"),
        ("-1000000000000000000000000000000000000001", "-1000000000000000000000000000000000000001"),
        ("1_000", "1000"),
        ("3.14159265358979323846", "3.14159265358979323846"),
        ("10.0", "10.0"),
        ("'1_000'", "1_000"),
        ("{value: 100000000000000000000, tex: '10^{20}'}", "100000000000000000000"),
        ("'{{other}}'", "{{other}}"),
    ] {
        let folder = package(&format!("{MODERN}constants:\n  n: {constant}\n  other: 1\n"));
        // The comment is in Latin-1.
        folder.write("sum/submissions/accepted/sum.sh", b"echo '{{{n}}} {{n.value}} {{unknown}}' # caf\xE9\n");
        folder.write("sum/data/sample/1.ans", ["{", text, "} ", text, " {{unknown}}\n"].concat());
        folder.juror("verify sum").exits(0);
    }
}

#[test]
fn constants_cannot_blow_a_file_up() {
    let folder = package(&format!("{MODERN}constants:\n  n: {}\n", "x".repeat(100_000)));
    folder.write("sum/submissions/accepted/sum.sh", "{{n}}".repeat(100_000));
    folder.juror("verify sum").exits(2).warns("sum.sh: its constants add more than 16 MiB");
}
