//! Processes that serve many tests.

use std::fs;

use serde_json::Value;

use super::{can_run, folder_of, judge_in, verdict};
use crate::run::run_in;

const TESTS: usize = 27;

/// Tests a source that should echo its line. It appends its process's id, or its parent's if it is
/// a fork, to the file that `LOG` stands for. Gives the report and the number of different ids.
fn echoes(name: &str, source: &str, wanted: &str) -> Option<(Value, usize)> {
    let dir = tempfile::tempdir().unwrap();
    let log = dir.path().join("log");
    fs::write(dir.path().join(name), source.replace("LOG", &format!("{log:?}"))).unwrap();
    fs::write(dir.path().join("right.py"), "print(input())").unwrap();
    let args = ["judge", "test", "list 3 [abc]", name, "--against", "right.py", "--json"];
    can_run(name).then(|| {
        let report = verdict(run_in(&dir, &[&args[..], &["--threads", "1"]].concat(), ""), wanted);
        let mut ids: Vec<_> = fs::read_to_string(log).unwrap().lines().map(str::to_owned).collect();
        ids.dedup();
        (report, ids.len())
    })
}

#[track_caller]
fn stays_warm(name: &str, source: &str) {
    if let Some((report, processes)) = echoes(name, source, "accepted") {
        // The last test has a fresh process.
        assert_eq!((&report["tests"], processes), (&TESTS.into(), 2));
    }
}

#[test]
fn python_may_exit_and_start_threads() {
    let source = "import os, sys, threading\nprint(os.getppid(), file=open(LOG, 'a'))\n\
                  threading.Thread(target=lambda: print(open(0).read())).start()\nexit()";
    stays_warm("a.py", source);
}

#[test]
fn java_may_exit_close_its_streams_and_keep_static_state() {
    let source = r#"import java.io.*;
        public class Echo { static StringBuilder all = new StringBuilder();
          public static void main(String[] a) throws Exception {
            try (Writer log = new FileWriter(LOG, true)) { log.write(ProcessHandle.current().pid() + "\n"); }
            try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) { all.append(in.readLine()); }
            new Thread(() -> { System.out.println(all); System.exit(0); System.out.println(1L << 40); }).start(); } }"#;
    stays_warm("a.java", source);
}

#[test]
fn node_may_exit_and_wait_for_lines() {
    let source = "require('fs').appendFileSync(LOG, process.pid + '\\n');\n\
                  all = (globalThis.all ?? '');\n\
                  require('readline').createInterface({ input: process.stdin, output: process.stdout })\n\
                  .on('line', (line) => { all += line; })\n\
                  .on('close', () => { console.log(all); console.error(all); process.exit(); });";
    stays_warm("a.js", source);
}

#[test]
fn state_that_is_left_over_accuses_nobody() {
    let source = "const fs = require('fs'); fs.appendFileSync(LOG, process.pid + '\\n');\n\
                  Math.all = (Math.all ?? '') + fs.readFileSync(0); console.log(Math.all);";
    echoes("a.js", source, "accepted");
}

#[test]
fn state_that_is_left_over_does_not_mislead_the_shrinker() {
    // A new process fails only on "cc", and one that has seen that fails on every line.
    let source = "const line = require('fs').readFileSync(0, 'utf8');\n\
                  Math.isSpoilt ||= line.includes('cc'); console.log(Math.isSpoilt ? 'no' : line);";
    if can_run("a.js") && can_run("right.py") {
        let dir = folder_of(&[("a.js", source), ("right.py", "print(input())")]);
        let args = ["list 3 [abc]", "a.js", "--against", "right.py", "--threads", "1"];
        assert_eq!(verdict(judge_in(&dir, &args), "wrong-answer")["input"], "acc\n");
    }
}

#[test]
fn a_validator_stays_up_while_it_refuses() {
    if can_run("right.py") {
        let dir = folder_of(&[("right.py", "print(input())")]);
        let log = dir.path().join("log");
        let validator = format!(
            "import os\nprint(os.getppid(), file=open({log:?}, 'a'))\nexit('a' in input())"
        );
        fs::write(dir.path().join("no_a.py"), validator).unwrap();
        let args = ["list 3 [abc]", "right.py", "--against", "right.py", "--validator", "no_a.py"];
        assert_eq!(verdict(judge_in(&dir, &args), "accepted")["skipped"], 19);
        // Only the first refusal is asked for again, for its reason.
        assert_eq!(fs::read_to_string(log).unwrap().lines().count(), TESTS + 2);
    }
}

#[test]
fn a_bad_exit_code_is_not_lost() {
    let source = "open(LOG, 'a')\nline = input()\nprint(line)\nexit(line == 'abc')";
    if let Some((report, _)) = echoes("a.py", source, "runtime-error") {
        assert_eq!(report["input"], "abc\n");
    }
}
