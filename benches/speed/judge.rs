//! Accepting a right solution of `square`, compiling included, in units of B.

use std::process::Stdio;

use crate::process::{GRIDWRIGHT, output};
use crate::queens::baseline;
use crate::race::best_of;

const SOLUTIONS: [&str; 4] = ["function.cpp", "function.py", "Solution.java", "arrow.js"];

pub fn accept() {
    let [mut cpp, mut python, mut java, mut javascript] = SOLUTIONS.map(|name| {
        let path = format!("{}/tests/corpus/square/accepted/{name}", env!("CARGO_MANIFEST_DIR"));
        let args = ["judge", "test", "square", "--threads", "2"];
        move || _ = output(GRIDWRIGHT, &[&args[..], &[&path]].concat(), Stdio::null())
    });
    let [b, times @ ..] =
        best_of(3, [&mut baseline, &mut cpp, &mut python, &mut java, &mut javascript]);
    println!("  B = {b:.3} s");
    for (name, time) in SOLUTIONS.iter().zip(times) {
        println!("  {name:<40} {time:>9.3} s  {:>8.2} B", time / b);
    }
}
