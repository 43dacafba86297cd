//! `gridwright queens`

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use serde_json::json;

use crate::run::{Ran, command, finish, run, run_in};

fn queens(args: &str, stdin: &str) -> Ran {
    run(&format!("queens {args}").split(' ').collect::<Vec<_>>(), stdin)
}

#[test]
fn what_place_prints_is_valid_in_every_form() {
    queens("place 4 --base 0", "").prints("1\n3\n0\n2\n");
    queens("place 4 --json", "").prints("{\"n\":4,\"columns\":[2,4,1,3]}\n");
    for form in ["", " --json", " --draw -"] {
        for n in [1, 5, 12, 100] {
            let placed = queens(&format!("place {n} --seed 3{form}"), "").exits(0).stdout;
            assert_eq!(queens("check --json", &placed).exits(0).json()[0]["n"], n);
        }
    }
    assert_eq!(queens("place 3 --json", "").exits(1).json(), [json!({"n": 3, "columns": null})]);
    queens("place 4000000000", "").refuses("past the limit");
}

#[test]
fn check_names_the_first_attack() {
    for (input, rows, kind) in [
        ("2\n4\n3\n1\n", [2, 3], "diagonal"),
        ("4\n2, 4, 2, 3", [1, 3], "column"),
        ("[2,\n 4, 1, 1]", [3, 4], "column"),
        ("(2, 4, 1, 1,)", [3, 4], "column"),
        (r#"[".Q..","...Q","Q...","Q..."]"#, [3, 4], "column"),
        ("[\n [\n  'Q.',\n  '.Q',\n ]\n]", [1, 2], "diagonal"),
        (".Q.Q\n....\nQ...\n..Q.", [1, 1], "row"),
        (". . .\n. q .\n. . Q", [2, 3], "diagonal"),
    ] {
        let conflict = &queens("check --json", input).exits(1).json()[0]["conflict"];
        assert_eq!((&conflict["rows"], &conflict["kind"]), (&json!(rows), &json!(kind)), "{input}");
    }
    assert_eq!(
        queens("check", ".Q..\n....\nQ...\n..Q.").exits(1).stdout,
        "invalid: row 2 has no queen\n"
    );
}

#[test]
fn bad_placements_and_puzzles_are_refused() {
    for (args, input, words) in [
        ("check", "", "empty"),
        ("check", "1 3 0 2", "--base 0"),
        ("check --base 0", "2 4 1 3", "--base 1"),
        ("check", "2,4,,3", "line 1, column 5"),
        ("check", "[2, 4, 1, 3", "] at the end"),
        ("check", "(2, 4, 1, 3]", ") at the end"),
        ("check", r#"["Q.", "Q"]"#, "line 1, column 9: this row has 1"),
        ("check", r#"[["Q"], ["Q"]]"#, "column 9: expected one list of rows"),
        ("check", "2 4 1 3\n3 1 4 2", "one line"),
        ("check", "5\n2 4 1 3", "4 columns follow"),
        ("check", ".Q..\n...Q\nQ..\n..Q.", "line 3"),
        ("check", ".Q\n.?", "line 2, column 2"),
        ("complete", "2 0 0 5", "line 1, column 7"),
        ("complete", "letting n = 4\nletting init = [[4, 0]]", "line 2, column 18"),
        ("complete", "letting n = 4\nletting blocks = [[0, 1]]", "from 1 to 4"),
        ("complete", "letting n = 4\nletting blocks = [[1, 1]", "ends here"),
        ("complete", "letting n = 4000000000", "past the limit"),
        ("complete", "letting n = 4\nletting diags = [[1, 0]]", "excluded diagonals"),
        ("complete", "n =  4\nnumdiags =  1\ndiags =  [[1, 0]]", "excluded diagonals"),
        ("complete", "letting init = []", "letting n"),
        ("complete --time-limit nan", "0", "seconds"),
        ("count 33", "", "past the limit"),
        ("count 8 --shard 0/2", "", "I/M"),
        ("place 8 --draw board.png", "", ".svg"),
        ("place 101 --draw -", "", "up to 100"),
    ] {
        queens(args, input).refuses(words);
    }
}

#[test]
fn a_board_of_0s_and_1s_is_not_taken_for_columns() {
    let rows = format!("00000001\n{}", "00000000\n".repeat(7));
    for board in [
        &rows,
        &format!("8\n{rows}"),
        &rows.replace('\n', " "),
        &format!("0000000010\n{}", "0000000000\n".repeat(9)),
        "01\n00",
        "0001\n000\n0000\n0000",
        "[\"0001\", \"0000\", \"0000\", \"0000\"]",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        "0,1,0,0,0,0,0,1,1,0,0,0,0,0,1,0",
        "[[0, 1, 0], [0, 0, 0], [1, 0, 0]]",
    ] {
        for command in ["complete", "complete --base 0", "check", "check --base 0"] {
            queens(command, board).refuses("a board of 0s and 1s");
        }
    }
    queens("check", "002\n004\n001\n003").exits(0);
    queens("complete --count", "01\n00\n00\n00\n00").prints("2\n");
    queens("complete --count", "1 0 0 0 0 0 0 0 0").prints("28\n");
}

#[test]
fn list_streams_in_order() {
    queens("list 4", "").prints("2 4 1 3\n3 1 4 2\n");
    queens("list 6 --unique --json", "").prints("{\"n\":6,\"columns\":[2,4,6,1,3,5]}\n");
    let mut child = command(&["queens", "list", "25"]).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("1 3 5 2 4 9 11 13 15 19 21 24 20 25 23 6 8 10 7 14"), "{first}");
    assert!(child.wait().unwrap().success());
}

#[test]
fn complete_reads_every_form() {
    for input in [
        ".Q..\n....\n....\n....",
        "x.#x\n....\n....\n....",
        "..*.\n....\n....\n....",
        r#"["....", "...Q", "....", "...."]"#,
        "(None, 4, None, None)",
        r#"[".", "4", ".", "."]"#,
        "4\n2 0 0 0",
        "0\n4\n0\n0",
        "[null, 4, 0, 0]",
        ". . 1 .",
        "\"2\",0.0,1e+00,0\n,,,",
        "language ESSENCE' 1.0\n$ a note\nLETTING n be 4\nletting init = [[0, 1]]",
        "letting blocks = [[1,3],\n[1,4],]\nletting n=4",
    ] {
        queens("complete", input).prints("2\n4\n1\n3\n");
        queens("complete --count", input).prints("1\n");
    }
    queens("complete --base 0", "-1 . 0 -1").prints("1\n3\n0\n2\n");
    queens("complete", "4\n2\n0\n0\n0").says("if it is N");
    queens("check", "4\n2\n4\n1\n3").exits(1).says("if it is N");
    assert_eq!(queens("check", "4\n2\n5\n3\n1").exits(0).stderr, "");
    queens("complete", "2,0,0,").exits(1).says("so N = 3");
    queens("complete", "1\n0").prints("1\n");
}

#[test]
fn complete_says_why_not() {
    let answer = &queens("complete --json", "1 2 0 0").exits(1).says("diagonal").json()[0];
    assert_eq!(
        (&answer["status"], &answer["conflict"]["rows"]),
        (&json!("impossible"), &json!([1, 2]))
    );
    queens("complete", "1 0 0 0").exits(1).says("ruled out");
    queens("complete", "letting n=1 letting init=[[0,0]] letting blocks=[[1,1]]")
        .exits(1)
        .says("blocked");
    let gave_up = queens("complete --count --time-limit 0.1 --json", "letting n = 40").exits(3);
    assert_eq!(gave_up.json(), [json!({"n": 40, "status": "unknown", "solutions": null})]);
}

#[test]
fn drawings_mark_attacks_and_spare_the_input() {
    let drawn = queens("check --draw -", "1 4 3 1").exits(1).stdout;
    assert!(
        drawn.starts_with("  1 2 3 4\n1 ! . . .\n2 | \\ . !\n3 | . ! .\n4 ! . . .\n"),
        "{drawn}"
    );
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("in.svg"), "2 0 0 0").unwrap();
    run_in(&dir, &["queens", "complete", "in.svg", "--draw", "./in.svg"], "").refuses("an input");
    run_in(&dir, &["queens", "complete", "in.svg", "--draw", "out.svg"], "").prints("2\n4\n1\n3\n");
    assert_eq!(fs::read_to_string(dir.path().join("out.svg")).unwrap().matches("<use").count(), 4);
}

#[test]
fn merge_names_every_record_that_it_cannot_use() {
    let record = |args: &str| queens(&format!("count {args}"), "").exits(0).stdout;
    let [a, b, c] = [1, 2, 3].map(|i| record(&format!("10 --shard {i}/3")));
    queens("merge", &[&*c, &a, &b, &a].concat()).prints("724\n");
    queens("merge --json", &record("10 --unique --shard 1/1"))
        .prints("{\"n\":10,\"solutions\":\"92\"}\n");
    queens("merge", &b).refuses("missing shards of the 3 for N = 10: 1,3");
    queens("merge", "").refuses("empty");
    let with = |extra: &str| queens("merge", &[extra, &a, &b, &c].concat());
    with(&record("10 --shard 1/2")).refuses("line 1: this record is for shard 1/2");
    with(&record("9 --shard 1/3")).refuses("N = 9");
    with(&record("10 --unique --shard 1/3")).refuses("unique");
    with(&a.replace("\"sum\":\"", "\"sum\":\"1")).refuses("checksum");
    with(&a.replace("frames-1", "frames-9")).refuses("frames-9");
    with(&format!("{}\n", &a[..40])).refuses("damaged");

    let mut forged: serde_json::Value = serde_json::from_str(&a).unwrap();
    forged["sum"] = "8".into();
    forged.as_object_mut().unwrap().shift_remove("checksum");
    forged["checksum"] = format!("{:08x}", crc32fast::hash(forged.to_string().as_bytes())).into();
    with(&format!("{forged}\n")).refuses("disagrees with standard input, line 1");
}

/// These files were written by the first release of each scheme, and every later one must read them.
#[test]
fn stored_files_still_open() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for (name, scheme) in
        [("format-1", "frames-1"), ("colours-1", "colours-1"), ("rings-1", "rings-1")]
    {
        run_in(&stored, &["queens", "merge", &format!("{name}-shards.jsonl")], "").prints("1787\n");
        let dir = tempfile::tempdir().unwrap();
        fs::copy(stored.join(format!("{name}-checkpoint.json")), dir.path().join("saved")).unwrap();
        run_in(&dir, &["queens", "merge", "saved"], "").refuses("finished");
        let count = |flags: &[&str]| {
            run_in(&dir, &[&["queens", "count", "13", "--checkpoint", "saved"], flags].concat(), "")
        };
        let other = if scheme == "frames-1" { "rings-1" } else { "frames-1" };
        count(&["--scheme", other]).refuses(&format!("has the scheme {scheme}"));
        count(&[]).prints("73712\n").says("going on");

        // Samples of the deeper units, which no whole count in a test can reach.
        let samples = fs::read_to_string(stored.join(format!("{name}-samples.jsonl"))).unwrap();
        for record in samples.lines() {
            let fields: serde_json::Value = serde_json::from_str(record).unwrap();
            let unique = if fields["unique"] == true { " --unique" } else { "" };
            let shard = format!("{}/{}", fields["shard"][0], fields["shard"][1]);
            let args = format!("count {} --scheme {scheme} --shard {shard}{unique}", fields["n"]);
            queens(&args, "").prints(&format!("{record}\n"));
        }
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_left_alone() {
    let dir = tempfile::tempdir().unwrap();
    let count = |n| run_in(&dir, &["queens", "count", n, "--checkpoint", "saved"], "");
    count("8").prints("92\n");
    let saved = fs::read_to_string(dir.path().join("saved")).unwrap();
    for (content, words) in [
        (&*saved, "for N = 8, not N = 9; name another with --checkpoint"),
        (&saved.replace("92", "93"), "damaged"),
        ("", "damaged"),
    ] {
        fs::write(dir.path().join("saved"), content).unwrap();
        count("9").refuses(words);
        assert_eq!(fs::read_to_string(dir.path().join("saved")).unwrap(), content);
    }
    run_in(&dir, &["queens", "count", "30", "--checkpoint", "no/where"], "")
        .refuses("no such folder");
}

#[test]
fn the_scheme_depends_on_n_alone_and_schemes_do_not_mix() {
    let old = queens("count 9 --shard 1/2", "").stdout;
    let new = queens("count 9 --shard 2/2 --scheme colours-1", "").stdout;
    queens("merge", &(old + &new)).refuses("again with --scheme");
    queens("merge", &new).refuses("with --scheme colours-1: 1");
    for (n, scheme) in [(15, "frames-1"), (16, "colours-1")] {
        let shard = queens(&format!("count {n} --shard 1/90"), "").exits(0);
        assert_eq!((shard.json()[0]["scheme"].as_str(), &*shard.stderr), (Some(scheme), ""));
        queens("merge", &shard.stdout).refuses(&format!("N = {n}: 2-90"));
    }
    let stored = queens("count 16 --shard 1/90 --scheme frames-1", "").stdout;
    queens("merge", &stored).refuses("with --scheme frames-1: 2-90");
    queens("count 9 --scheme colors", "").refuses("colours-1");
    queens("count 29 --scheme rings-1", "").refuses("rings-1 is for N from 4 to 28, not 29");
}

#[test]
fn completions_are_listed_and_placements_audited() {
    queens("complete --list", "0 0 0 0").prints("2 4 1 3\n3 1 4 2\n");
    queens("complete --list --limit 1 --base 0 --json", ". . . .")
        .prints("{\"n\":4,\"columns\":[1,3,0,2]}\n");
    queens("complete --list", "1 0 0 0").exits(1).says("impossible");
    queens("complete --list --time-limit 0", "letting n = 90").exits(3);
    for flags in ["", " --json"] {
        let all = queens(&format!("list 8{flags}"), "").stdout;
        queens("check --batch", &all).prints("92 checked: 0 invalid, 0 repeated\n");
    }
    let lines = "2 4 1 3\n\n[1, 2, 3, 4]\n['.Q..', '...Q', 'Q...', '..Q.'],\n";
    let words = queens("check --batch", lines).exits(1).stdout;
    assert!(words.starts_with("line 3: invalid") && words.contains("line 4: repeats line 1\n"));
    assert_eq!(queens("check --batch --json", lines).json()[2]["repeats"], 1);
    queens("check --batch", "1\n2 4 1 3").exits(0).says("N differs");
    for bad in ["2 4 1 9", "[]", "[2, 4", "['QQ', '..']"] {
        queens("check --batch", &format!("2 4 1 3\n{bad}\n1\n"))
            .exits(2)
            .says("line 2")
            .says("1 of 3 lines");
    }
    queens("check", "1 1 1 1 1 1 1 1 1").exits(1);
    queens("check --batch", "").refuses("empty");
}

/// Starts a count on the slowest path, and waits until it has saved some work.
fn start_counting(n: &str, checkpoint: &Path) -> Child {
    let mut count = command(&["queens", "count", n, "--threads", "1", "--scheme", "frames-1"]);
    count.arg("--checkpoint").arg(checkpoint).env("GRIDWRIGHT_SIMD", "scalar");
    let child = count.spawn().unwrap();
    while !fs::read_to_string(checkpoint).is_ok_and(|saved| saved.contains("[[")) {
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn a_killed_count_goes_on() {
    let dir = tempfile::tempdir().unwrap();
    let mut child = start_counting("17", &dir.path().join("saved"));
    child.kill().unwrap();
    child.wait().unwrap();
    let mut again = command(&["queens", "count", "17", "--checkpoint", "saved"]);
    finish(again.current_dir(&dir), "").prints("95815104\n").says("going on from");
}

#[cfg(target_os = "linux")]
#[test]
fn short_memory_is_an_error() {
    let dir = tempfile::tempdir().unwrap();
    let within = |megabytes: u32, args: &str, input: &str| {
        let script = format!("ulimit -v {megabytes}000; exec \"$0\" queens {args}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(crate::run::binary()).current_dir(&dir);
        shell
            .stdin(std::process::Stdio::piped())
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped());
        finish(&mut shell, input).refuses("not enough memory");
    };
    // The first needs 4 GB to set up, and the second 300 MB for its search.
    within(150, "complete", "letting n = 1000000000");
    within(150, "complete --count", "letting n = 2800");
    // The second run reads what the first one saved.
    within(90, "count 28 --checkpoint saved", "");
    within(100, "count 28 --checkpoint saved", "");
}

#[cfg(unix)]
#[test]
fn a_count_under_nohup_outlives_a_hangup() {
    let dir = tempfile::tempdir().unwrap();
    let script = "nohup \"$0\" queens count 16 --scheme frames-1 --checkpoint saved & \
                  until [ -e saved ]; do sleep 0.01; done; kill -HUP $!; wait $!";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script]).arg(crate::run::binary()).current_dir(&dir).output();
    assert_eq!(output.unwrap().stdout, b"14772512\n");
}

#[cfg(unix)]
#[test]
fn a_long_count_warns_and_saves_on_ctrl_c() {
    let dir = tempfile::tempdir().unwrap();
    let child = start_counting("30", &dir.path().join("saved"));
    let pid = nix::unistd::Pid::from_raw(child.id() as i32);
    nix::sys::signal::kill(pid, nix::sys::signal::SIGINT).unwrap();
    let output = child.wait_with_output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(notes.contains("years") && notes.contains("goes on"), "{notes}");
}
