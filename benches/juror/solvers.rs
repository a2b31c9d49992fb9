use crate::support::{Bench, JUROR, median};
use std::fmt::Write;

/// Each figure is `juror solve` on the largest input less `juror solve` on a tiny one, which removes the start-up.
pub fn largest_inputs() {
    let bench = Bench::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = |length| (0..length).map(|at| if at < 100 { '9' } else { random.lowercase() }).collect::<String>();
    bench.write("beer-can-game.large", format!("{}\n{}\n", row(10_000), row(1000)));
    bench.write("beer-can-game.tiny", "a\nb\n");
    // Taking middle blocks and building full levels never brings the tower down, so every move is played.
    let mut moves = "1000000\n".to_owned();
    (0..1_000_000).for_each(|step| writeln!(moves, "{} 2 {}", step + 1, [2, 1, 3][step % 3]).unwrap());
    bench.write("jenga.large", moves);
    bench.write("jenga.tiny", "3\n");
    for (solver, rounds) in [("beer-can-game", 301), ("jenga", 11)] {
        let time = |size| bench.time(JUROR, &format!("solve {solver} {solver}.{size}"));
        let extra = median((0..rounds).map(|_| time("large") - time("tiny")).collect());
        println!("{solver}: {:.2} ms", extra * 1e3);
    }
}
