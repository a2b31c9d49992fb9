//! Measures the release binary from outside. `cargo bench` runs everything, and `cargo bench -- NAME` one part.

mod contest;
mod counterexamples;
mod generating;
mod sandbox;
mod similarity;
mod solvers;
mod support;
mod workloads;

const BENCHMARKS: &[(&str, fn())] = &[
    ("solvers", solvers::largest_inputs),
    ("spawn", sandbox::cost_of_a_run),
    ("leaks", sandbox::leaks),
    ("fairness", sandbox::verdicts_under_load),
    ("comparing", workloads::comparing),
    ("many", workloads::many),
    ("class", workloads::class),
    ("large", workloads::large),
    ("course", workloads::course),
    ("python", workloads::python),
    ("java", workloads::java),
    ("failing", workloads::failing),
    ("contest", contest::beside_problemtools),
    ("generating", generating::from_nothing),
    ("counterexamples", counterexamples::for_a_lab),
    ("similarity", similarity::of_a_large_class),
    ("scale", workloads::scale),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in BENCHMARKS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name)) {
        println!("\n== {name}");
        run();
    }
}
