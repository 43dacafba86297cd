//! Whole processes. The baselines are this program, started again with a special argument.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::race::{RUNS, compare};
use crate::{mask, plain};

pub const GRIDWRIGHT: &str = env!("CARGO_BIN_EXE_gridwright");

/// Acts as the baseline that `args` names, if it names one.
pub fn run_as_baseline(args: &[String]) -> bool {
    match args {
        [name, n] if name == "plain-queens" => {
            let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
            for column in gridwright::queens::place(n.parse().unwrap()).unwrap().unwrap() {
                writeln!(out, "{}", column + 1).unwrap();
            }
        }
        [name, file] if name == "plain-square" => {
            let rows: Vec<Vec<u8>> = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
            println!("{}", plain::mask::square_side(rows[0].len(), &rows.concat()).pow(2));
        }
        _ => return false,
    }
    true
}

pub fn output(program: impl AsRef<Path>, args: &[&str], stdout: Stdio) -> Vec<u8> {
    let output = Command::new(program.as_ref()).args(args).stdout(stdout).output().unwrap();
    assert!(output.status.success(), "{args:?}: {output:?}");
    output.stdout
}

pub fn solve() {
    let this = std::env::current_exe().unwrap();
    compare(
        "queens, N = 100,000,000",
        RUNS,
        || output(GRIDWRIGHT, &["solve", "queens", "100000000"], Stdio::null()),
        || output(&this, &["plain-queens", "100000000"], Stdio::null()),
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let cells = mask::noise(1000, 0.05);
    let json = serde_json::to_string(&cells.chunks(1000).collect::<Vec<_>>()).unwrap();
    for (name, json) in [("compact", json.clone()), ("with spaces", json.replace(',', ", "))] {
        std::fs::write(path, json).unwrap();
        compare(
            &format!("square, 1000 × 1000 JSON, {name}"),
            RUNS,
            || output(GRIDWRIGHT, &["solve", "square", path], Stdio::piped()),
            || output(&this, &["plain-square", path], Stdio::piped()),
        );
    }
}
