//! A problem that is a folder. Here it asks for the greatest of N numbers.

use std::fs;

use tempfile::TempDir;

use super::{can_run, folder_of, judge_in, verdict};
use crate::run::{Ran, command, finish, run_in};

const RIGHT: &str = "input()\nprint(max(map(int, input().split())))";
/// Compares the numbers as text.
const WRONG: &str = "input()\nprint(max(input().split()))";
const VALIDATOR: &str = "n, values = int(input()), [int(it) for it in input().split(' ')]
assert len(values) == n > 0 and min(values) > 0";
const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include "sizes.h"
int main(int count, char **words) {
    srand(atoi(words[1]) % 3);
    printf("%d\n", N);
    for (int i = 0; i < N; i++) printf("%d%c", rand() % 199 + 1, i + 1 < N ? ' ' : '\n');
}"#;

/// Two fixed inputs and a reference, and these files besides or in their place.
fn problem(files: &[(&str, &str)]) -> TempDir {
    let usual = [
        ("1.in", "2\n3 4\n"),
        ("2.in", "4\n120 7 95 31\n"),
        ("correct.py", RIGHT),
        ("right.py", RIGHT),
        ("wrong.py", WRONG),
    ];
    folder_of(&[&usual, files].concat())
}

fn judge(file: &str, files: &[(&str, &str)]) -> Ran {
    judge_in(&problem(files), &[".", file])
}

#[test]
fn bare_samples_are_run_as_users_save_them() {
    if can_run("a.py") {
        let dir = folder_of(&[
            ("1.in", "\u{feff}2 \r\n3 4 \r\n\r\n"),
            ("1.out", "\u{feff}3\r\n4.0000001 \r\n"),
            ("b.in.txt", "1\n5"),
            ("b.ans.txt", "5"),
            ("lonely.in", "1\n9\n"),
            ("echo.py", "input()\nprint(*map(int, input().split(' ')))"),
            ("wrong.py", WRONG),
        ]);
        let report = verdict(judge_in(&dir, &[".", "echo.py"]).says("skipped lonely"), "accepted");
        assert_eq!([&report["tests"], &report["skipped"]], [2, 1]);
        assert!(report["caveats"].to_string().contains("fixed inputs are all"), "{report}");
        let report = verdict(judge_in(&dir, &[".", "wrong.py"]), "wrong-answer");
        assert!(report["rerun"].as_str().unwrap().contains("--only 1 "), "{report}");
        // With metadata, the lack of a checker says that the answer is exact.
        fs::write(dir.path().join("metadata.yaml"), "").unwrap();
        verdict(judge_in(&dir, &[".", "echo.py"]), "wrong-answer");
    }
}

#[test]
#[cfg(unix)]
fn other_users_cannot_read_the_copy_of_a_solution() {
    let modes = "from pathlib import Path
folders = [it for it in Path.cwd().parents if it.name.startswith('gridwright-')]
print(folders[0].stat().st_mode & 0o77)";
    if can_run("a.py") {
        let dir = folder_of(&[("1.in", "1"), ("1.out", "0"), ("a.py", modes)]);
        verdict(judge_in(&dir, &[".", "a.py"]), "accepted");
    }
}

#[test]
fn only_a_validator_lets_a_failure_shrink() {
    if can_run("a.py") {
        assert_eq!(verdict(judge("wrong.py", &[]), "wrong-answer")["input"], "4\n120 7 95 31\n");
        let report = verdict(judge("wrong.py", &[("validator.py", VALIDATOR)]), "wrong-answer");
        assert_eq!(report["input"], "2\n10 2\n");
    }
}

#[test]
fn a_solution_is_blamed_only_where_the_references_agree() {
    if can_run("a.py") {
        let ran = judge("wrong.py", &[("correct_2.py", WRONG)]).says("disagree on this input");
        assert_eq!(verdict(ran, "accepted")["skipped"], 1);
        verdict(judge("wrong.py", &[("2.out", "95")]).says("the answer file and"), "accepted");
        let brute = [("correct.py", WRONG), ("2.out", "120"), ("3.in", "2\n10 9\n")];
        judge("right.py", &brute).refuses("the reference disagrees with an answer file");
        let crashes = format!("{RIGHT}\nassert '120' not in open('.stdin').read()");
        verdict(judge("wrong.py", &[("correct_2.py", &crashes)]).says("2.py crashed"), "accepted");
        let odd = "n = int(input())\nprint(max(map(int, input().split())) * (n != 2))";
        let files = [("correct_2.py", odd), ("validator.py", VALIDATOR)];
        let input = verdict(judge("wrong.py", &files), "wrong-answer")["input"].to_string();
        assert!(input.starts_with("\"3"), "{input}");
    }
}

#[test]
fn a_folders_broken_program_is_named_and_never_the_learners_fault() {
    if can_run("a.py") {
        for (file, source, words) in [
            ("generator.py", "print(", "generator.py does not build"),
            ("validator.py", "exit(3)", "validator.py refused it"),
            ("validator.rb", "", "in no language that we run"),
            ("correct.py", "1 / 0", "correct.py crashed"),
            ("correct.py", "pass", "gives no answers"),
            ("checker.py", "exit(3)", "checker.py is broken"),
            ("checker.py", "exit(1)", "refuses the expected output"),
            ("metadata.yaml", "timeLimitMs: soon", "timeLimitMs must be"),
            ("metadata.yaml", "title: [", "metadata.yaml: "),
        ] {
            judge("right.py", &[(file, source)]).refuses(words);
        }
        judge("wrong.py", &[("metadata.yaml", "isSpecialJudge: true")]).refuses("no checker");
        for (source, words) in [
            ("exit(1)", "singlegen.py failed"),
            ("while True: print('1' * 99999)", "wrote far more"),
            ("print()", "it is blank"),
        ] {
            verdict(judge("right.py", &[("singlegen.py", source)]).says(words), "accepted");
        }
    }
    if can_run("a.cpp") && can_run("a.py") {
        judge("right.py", &[("validator.cpp", "#include \"testlib.h\"")]).refuses("testlib.h");
    }
}

#[test]
fn metadata_sets_the_limits_and_may_do_without_input() {
    let metadata = "outputOnly: true\ncodes:\n  correct.txt: python3";
    let dir = folder_of(&[("metadata.yaml", metadata), ("correct.txt", "print('hello')")]);
    if can_run("a.py") {
        verdict(judge_in(&dir, &[".", "--", "echo", "hello"]), "accepted");
        fs::write(dir.path().join("metadata.yaml"), format!("{metadata}\nmemoryLimitMb: 1"))
            .unwrap();
        fs::write(dir.path().join("a.py"), "all = [0] * 2**25").unwrap();
        let report = verdict(judge_in(&dir, &[".", "a.py"]), "memory-limit");
        assert_eq!(report["reason"], "needed more than 34 MB");
    }
}

#[test]
fn builds_are_cached_and_a_changed_header_or_a_damaged_cache_is_rebuilt() {
    if !can_run("a.c") || !can_run("a.py") {
        return;
    }
    let dir = problem(&[("generator.c", GENERATOR), ("sizes.h", "#define N 30")]);
    let start = || {
        let mut judge = command(&["judge", "test", ".", "right.py", "--json"]);
        judge.current_dir(&dir).env("XDG_CACHE_HOME", dir.path().join("cache"));
        move || verdict(finish(&mut judge, ""), "accepted")["largest"].as_u64().unwrap()
    };
    let entries = || {
        let entries = dir.path().join("cache/gridwright").read_dir().unwrap().map(Result::unwrap);
        Vec::from_iter(entries.map(|it| (it.path(), it.metadata().unwrap().modified().unwrap())))
    };
    let both = std::thread::scope(|it| [it.spawn(start()), it.spawn(start())].map(|it| it.join()));
    let [largest, other] = both.map(Result::unwrap);
    let built = entries();
    assert_eq!((other, start()(), entries()), (largest, largest, built.clone()));
    for (path, _) in built {
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(start()(), largest);
    fs::write(dir.path().join("sizes.h"), "#define N 300").unwrap();
    assert!(start()() > 5 * largest);
}

#[test]
fn gen_and_check_take_a_folder() {
    if can_run("a.py") {
        let dir = problem(&[("validator.py", VALIDATOR), ("bad", "2\n1\n")]);
        let judge = |args: &[&str]| run_in(&dir, &[&["judge"], args].concat(), "");
        judge(&["gen", ".", "--out", "."]).refuses("another folder");
        judge(&["gen", ".", "--out", "all"]).prints("wrote 2 tests to all\n");
        assert_eq!(fs::read_to_string(dir.path().join("all/002-2.out")).unwrap(), "120\n");
        judge(&["check", ".", "2.in", "120"]).exits(0);
        judge(&["check", ".", "2.in", "95"]).exits(1);
        judge(&["check", ".", "bad", "1"]).exits(3).says("not legal");
    }
}
