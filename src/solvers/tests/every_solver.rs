use super::SEED;
use crate::solvers::{all, find};

#[test]
fn solvers_are_found_by_their_exact_names() {
    for name in ["beer-can-game", "jenga"] {
        assert_eq!(find(name).unwrap().name(), name);
    }
    assert!(find("Jenga").is_none());
}

#[test]
fn arbitrary_bytes_never_panic_or_reach_the_terminal() {
    let mut rng = fastrand::Rng::with_seed(SEED);
    let seeds = ["beer5ing\n4drinking\n", "1\n1 1 1\n1 3 2\n", "3\n1 2 1\n2 2 1\n", "2 az eltávolítás miatt\n", ""];
    for _ in 0..5_000 {
        let mut bytes = rng.choice(seeds).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..6) {
            let byte = if rng.bool() { rng.u8(..) } else { *rng.choice(b"01239 \na.").unwrap() };
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + rng.usize(..3));
            bytes.splice(start..end, vec![byte; rng.choice([0, 1, 1, 1, 300]).unwrap()]);
        }
        for solver in all() {
            let refusal = solver.solve(&bytes).err().map(|error| error.to_string());
            for message in [refusal, solver.compare(b"0", &bytes), solver.compare(&bytes, b"0")].iter().flatten() {
                assert!(message.len() < 300 && !message.contains(char::is_control), "{message:?}");
            }
        }
    }
}

#[test]
fn the_default_comparison_is_by_tokens() {
    let compare = |output: &str| find("beer-can-game").unwrap().compare(b"12\n", output.as_bytes());
    assert_eq!(compare("\x0B 12\t\r\n\n"), None);
    assert_eq!(compare("012").unwrap(), r#"expected "12", found "012""#);
    assert_eq!(compare("\n").unwrap(), r#"expected "12", but the output ends"#);
    assert_eq!(compare("12 \x1B").unwrap(), r#"expected the output to end, found "\x1B""#);
    let long = format!("a{}", "ő".repeat(99));
    assert_eq!(compare(&long).unwrap(), format!(r#"expected "12", found "a{}…""#, "ő".repeat(19)));
}
