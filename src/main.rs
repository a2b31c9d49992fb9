fn main() -> std::process::ExitCode {
    juror::main()
}
