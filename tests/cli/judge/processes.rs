//! Programs that misbehave.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use super::{judge, verdict};
use crate::run::command;

/// Tries a shell script on N = 1, which has one solution.
#[track_caller]
fn script(script: &str, time_limit: &str, wanted: &str) -> Value {
    let options = ["9663", "--input", "1", "--json", "--time-limit", time_limit];
    verdict(judge(&[&options[..], &["--", "sh", "-c", script]].concat(), ""), wanted)
}

fn assert_all_ended(pids: &Path) {
    for pid in std::fs::read_to_string(pids).unwrap().split_whitespace() {
        assert!(!Path::new("/proc").join(pid).exists(), "{pid} is still there");
    }
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    script("while :; do :; done", "0.1", "time-limit");
    script("sleep 60", "0.1", "time-limit");
    script("yes", "60", "output-limit");
    script("yes >&2", "60", "output-limit");
    script("printf '\\377\\0'", "60", "wrong-answer");
    script("printf '1 \\r\\n\\n'", "60", "accepted");
    let crash = script("echo 1; echo oops >&2; kill -SEGV $$", "60", "runtime-error");
    assert!(crash["reason"].as_str().unwrap().contains("SIGSEGV"));
    assert_eq!(crash["stderr"], "oops\n");
    assert_eq!(script("echo 1; exit 3", "60", "runtime-error")["reason"], "ended with exit code 3");
}

#[test]
fn a_program_need_not_read_its_input() {
    let input = format!("1000 1000\n{}", format!("{}\n", "0".repeat(1000)).repeat(1000));
    verdict(judge(&["1915", "--input", "-", "--json", "--", "echo", "0"], &input), "accepted");
}

#[test]
fn children_are_killed_even_if_they_leave_the_group() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let file = pids.path().display();
    let escape = format!("setsid sh -c 'sleep 60 & echo $$ $! >>{file}; touch left; wait' &");
    let leave =
        format!("sleep 60 & echo $! >>{file}; {escape} until [ -e left ]; do sleep 0.01; done");
    script(&format!("{leave}; echo 1"), "60", "accepted");
    assert_all_ended(pids.path());
}

#[test]
fn ctrl_c_leaves_no_process_and_no_file() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let temporary = tempfile::tempdir().unwrap();
    let hang = format!("sleep 60 & echo $$ $! >>{}; wait", pids.path().display());
    let mut judge =
        command(&["judge", "test", "mooyo", "--time-limit", "60", "--", "sh", "-c", &hang]);
    let mut judge = judge.env("TMPDIR", temporary.path()).spawn().unwrap();
    while pids.path().metadata().unwrap().len() == 0 {
        assert!(judge.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", judge.id())]).status().unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_all_ended(pids.path());
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
}

#[test]
fn output_cannot_steer_the_terminal() {
    let ran = judge(&["9663", "--", "printf", "\\033[2J"], "").exits(1);
    assert!(!ran.stdout.contains('\x1b'), "{ran:?}");
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    for args in [&["test", "9663", "--", "echo", "7"][..], &["check", "9663", "1", "7"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = command(&[&["judge"], args].concat()).stdout(writer).output().unwrap();
        assert_eq!(ran.status.code(), Some(1), "{args:?}");
    }
}
