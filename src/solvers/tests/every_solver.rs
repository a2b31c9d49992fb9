//! What holds for every solver.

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

#[test]
fn generated_inputs_are_valid_and_sure_at_every_size() {
    let mut rng = fastrand::Rng::with_seed(SEED);
    for solver in all() {
        for size in (0..600).map(|step| step / 20).chain([101, 1000, 10_000, 20_000]) {
            let seed = rng.u64(..);
            let input = solver.generate(seed, size);
            assert_eq!(solver.solve(&input).map(|solution| solution.warning), Ok(None), "seed {seed}, size {size}");
            assert_eq!(input, solver.generate(seed, size));
            assert!(solver.shrink(&input).take(50).all(|smaller| smaller.ends_with(b"\n")));
        }
    }
}

/// Problems name their inputs by seed and size.
#[test]
fn generators_never_change() {
    let digest = |name| {
        let inputs = (0..40).flat_map(|seed| find(name).unwrap().generate(seed, 1 << (seed % 15)));
        blake3::hash(&inputs.collect::<Vec<u8>>()).to_hex()[..16].to_owned()
    };
    assert_eq!([digest("beer-can-game"), digest("jenga")], ["dd7669e0b13f5c2a", "da614ba9fd771efa"]);
}
