//! Processes that serve many tests.

use std::fs;

use serde_json::Value;

use super::{can_run, verdict};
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
fn a_bad_exit_code_is_not_lost() {
    let source = "open(LOG, 'a')\nline = input()\nprint(line)\nexit(line == 'abc')";
    if let Some((report, _)) = echoes("a.py", source, "runtime-error") {
        assert_eq!(report["input"], "abc\n");
    }
}
