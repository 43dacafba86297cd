//! `list`, `gen` and `check`.

use std::collections::BTreeMap;
use std::fs;

use super::folder_of;
use crate::run::{Ran, run, run_in};

fn check(problem: &str, files: &[&str]) -> Ran {
    let dir = tempfile::tempdir().unwrap();
    let names = &["input", "output", "answer"][..files.len()];
    names
        .iter()
        .zip(files)
        .for_each(|(name, text)| fs::write(dir.path().join(name), text).unwrap());
    run_in(&dir, &[&["judge", "check", problem], names].concat(), "")
}

#[test]
fn list_gives_every_problem() {
    let problems = run(&["judge", "list", "--json"], "").exits(0).json();
    assert_eq!((problems.len(), &problems[0]["id"]), (34, &"boj-16768".into()));
    assert_eq!(problems[6]["format"], "N=1..14");
    assert!(run(&["judge", "list"], "").exits(0).stdout.contains("1 ≤ K ≤ 10N"));
}

#[test]
fn gen_writes_the_same_tests_for_the_same_seed() {
    let generate = |seed| {
        let dir = tempfile::tempdir().unwrap();
        run_in(
            &dir,
            &["judge", "gen", "queens", "--beyond-limits", "--out", "a/b", "--seed", seed],
            "",
        )
        .exits(0);
        let files = dir.path().join("a/b").read_dir().unwrap().map(Result::unwrap);
        let read = |file: fs::DirEntry| {
            (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
        };
        files.map(read).collect::<BTreeMap<_, _>>()
    };
    let tests = generate("1");
    assert_eq!([&tests["002-size.in"], &tests["002-size.out"]], ["4\n", "2\n4\n1\n3\n"]);
    assert!(tests == generate("1") && tests != generate("2"));
}

#[test]
fn gen_leaves_no_stale_file_of_its_own_and_takes_no_other() {
    let dir = folder_of(&[("001-mine.in", "7"), ("001-mine.out", "40")]);
    run_in(&dir, &["judge", "gen", "2630", "--out", "."], "").exits(0);
    run_in(&dir, &["judge", "gen", "N=1..2", "--out", "."], "").says("other tests too: 1");
    let files = dir.path().read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut files: Vec<_> = files.collect();
    files.sort();
    let left = [".gridwright-tests", "001-mine.in", "001-mine.out", "001-tiny.in", "002-tiny.in"];
    assert_eq!(files, left);

    let generate = || run_in(&dir, &["judge", "gen", "N=1..3", "--out", "."], "");
    let [answer, clash] = ["001-tiny.out", "003-tiny.in"].map(|name| dir.path().join(name));
    for file in [&answer, &clash] {
        std::fs::write(file, "mine").unwrap();
    }
    generate().refuses("003-tiny.in: a new test has this name");
    std::fs::remove_file(clash).unwrap();
    generate().exits(0);
    run_in(&dir, &["judge", "gen", "N=5..7", "--out", "."], "").refuses("001-tiny.out: a new test");
    assert_eq!(std::fs::read(answer).unwrap(), b"mine");
}

#[test]
fn check_accepts_any_right_answer() {
    check("queens", &["4", "3\n1\n4\n2", "2\n4\n1\n3\n"]).prints("accepted\n");
    check("30242", &["5\n1 0 0 0 0", "1 4 2 5 3 \n", "1 3 5 2 4"]).exits(0);
    check("30242", &["4\n0 0 0 1", "-1"]).exits(0);
    check("mooyo", &["2 3\n0000000001\n0000000001", "0000000001 \r\n0000000001\r\n\r\n"]).exits(0);
}

#[test]
fn check_takes_the_layouts_that_solve_takes() {
    check("square", &["0\t1\t1\n1\t1\t1\n", "4"]).exits(0);
    check("11559", &["RR./RRG", "1"]).exits(0);
    check("mooyo", &["2 2\n010\n213", "000\n203"]).exits(0);
    check("30242", &["4 2 0\n0 0", "2 4 1 3"]).exits(0);
}

#[test]
fn check_says_what_is_wrong() {
    for (problem, input, output, words) in [
        ("queens", "4", "1 3 0 2", "row 3: expected a column from 1 to 4"),
        ("queens", "4", "2 4 3 1", "rows 2 and 3 share a diagonal"),
        ("queens", "4", "2 4 1", "expected 4 columns, found 3"),
        ("queens", "4", "2 4 1 3 1", "expected 4 columns, found 5"),
        ("30242", "4\n3 0 0 0", "2 4 1 3", "row 1 has left column 3"),
        ("30242", "4\n3 0 0 0", "-1", "found \"-1\""),
        ("30242", "4\n0 0 0 1", "2 4 3 1", "expected \"-1\""),
        ("square", "[[1]]", "1\n1", "line 2: expected no more"),
        ("square", "[[1]]", "\n\n2", "line 3: expected \"1\""),
        ("square", "[[1]]", "", "has ended"),
        ("square", "[[1]]", "1\0", "binary"),
    ] {
        let ran = check(problem, &[input, output]).exits(1);
        assert!(ran.stdout.contains(words), "{ran:?}");
    }
}

#[test]
fn check_blames_a_bad_input_or_answer_with_exit_3() {
    check("queens", &["four", "1"]).exits(3).says("input: line 1, column 1");
    check("queens", &["3", "1 2 3"]).exits(3).says("no solution");
    check("30242", &["3\n1 1 0", "-1"]).exits(3).says("attack");
    check("square", &["[[1]]", "1", "4"]).exits(3).says("answer: line 1");
    run(&["judge", "check", "square", "gone", "gone"], "").exits(3).says("no such file");
}
