//! The `gridwright` command.

fn main() -> std::process::ExitCode {
    gridwright::cli::run(std::env::args_os()).into()
}
