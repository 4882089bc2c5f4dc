//! The `potager` program.

fn main() -> std::process::ExitCode {
    potager::run()
}
