//! The model-written programs in `tests/corpus/PROBLEM/VERDICT/`.

use std::path::{Path, PathBuf};

use super::{can_run, judge, verdict};

fn gets_its_verdict(file: &str) {
    let [problem, wanted, _] = file.split('/').collect::<Vec<_>>()[..] else { panic!("{file}") };
    if can_run(file) {
        verdict(judge(&[problem, file, "--json"], ""), wanted);
    }
}

#[test]
fn a_program_for_each_kind_of_problem() {
    [
        "mooyo/accepted/usaco_files.cpp",
        "queens/accepted/formula.c",
        "queens/output-limit/counter_stands_still.c",
        "square/wrong-answer/no_diagonal.cpp",
        "boj-1915/runtime-error/expects_spaces.py",
        "cses-1147/accepted/histogram.rs",
        "boj-11559/wrong-answer/falls_one_step.c",
        "boj-9663/runtime-error/SmallDiagonals.java",
        "programmers-64061/accepted/lengths.c",
        "boj-30242/wrong-answer/silent_when_stuck.py",
    ]
    .into_iter()
    .for_each(gets_its_verdict);
}

#[test]
#[ignore = "takes several minutes"]
fn every_program() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus");
    let entries = |dir: PathBuf| dir.read_dir().into_iter().flatten().map(|it| it.unwrap().path());
    let files: Vec<_> = entries(root.clone()).flat_map(entries).flat_map(entries).collect();
    assert!(files.len() >= 60);
    for file in files {
        gets_its_verdict(file.strip_prefix(&root).unwrap().to_str().unwrap());
    }
}
