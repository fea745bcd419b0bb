//! The `queensbot` command.

fn main() -> std::process::ExitCode {
    queensbot::unstable::cli::main()
}
