//! `gridwright cascade`

use serde_json::json;

use crate::run::{Ran, run, run_in};

/// With K = 3, the `b`s pop, and then the `a`s.
const TWO_ROUNDS: &str = "a..\nbbA\nbaa\n";

fn cascade(args: &[&str], board: &str) -> Ran {
    run(&[&["cascade"], args].concat(), board)
}

#[test]
fn k_comes_from_the_flag_then_the_header_then_is_four() {
    cascade(&[], TWO_ROUNDS).prints(TWO_ROUNDS);
    cascade(&[], "aa\naa").prints("..\n..\n");
    cascade(&[], &format!("3 3\n{TWO_ROUNDS}")).prints("...\n...\n..A\n");
    cascade(&["-k", "4"], &format!("3 3\n{TWO_ROUNDS}")).prints(TWO_ROUNDS);
    let result = json!({ "rounds": 2, "cleared": 6, "board": ["...", "...", "..A"] });
    assert_eq!(cascade(&["-k", "3", "--json"], TWO_ROUNDS).json(), [result]);
}

#[test]
fn empty_cells_are_written_as_the_input_would() {
    for (board, left) in
        [("112", "002"), ("aa0b", "000b"), ("11b", "..b"), ("110.2", "....2"), ("1 2\nxxy", "..y")]
    {
        cascade(&["-k", "2"], board).prints(&format!("{left}\n"));
    }
}

#[test]
fn all_61_colours_differ() {
    let row: String = ('1'..='z').filter(char::is_ascii_alphanumeric).collect();
    let result = &cascade(&["-k", "2", "--json"], &format!("{row}z")).json()[0];
    assert_eq!(result["board"], json!([format!("{}..", &row[..60])]));
}

#[test]
fn floating_cells_may_pop_before_they_fall() {
    let board = "11\n..\n2.";
    cascade(&["-k", "2"], board).prints("..\n..\n2.\n").says("--drop-first");
    let dropped = cascade(&["-k", "2", "--drop-first"], board).prints("..\n1.\n21\n");
    assert_eq!(dropped.stderr, "");
    assert_eq!(cascade(&["--json"], board).json()[0]["rounds"], 0);
}

#[test]
fn steps_mark_the_cells_that_pop() {
    cascade(&["-k", "2", "--steps"], "1.\n..\n12").prints(
        "start: cells fall\n 1  .\n .  .\n 1  2\n\n\
         round 1: 2 cleared\n[1] .\n[1] 2\n\n\
         at rest: 2 cleared in all\n..\n..\n.2\n",
    );
    let lines = cascade(&["-k", "3", "--steps", "--json"], TWO_ROUNDS).json();
    assert_eq!(lines[1], json!({ "round": 2, "cleared": 3, "board": ["...", "..A", "aaa"] }));
    assert_eq!(lines[2]["rounds"], 2);
}

#[test]
fn bad_boards_are_refused_with_their_place() {
    for (board, words) in [
        ("", "the input is empty"),
        ("123\n12", "line 2, column 1: this row has 2 cells, not 3"),
        ("12\n\n12", "line 2, column 1: this row has 0 cells"),
        ("12\n1é", "line 2, column 2: expected a digit, a letter or a dot; found \"é\""),
        ("1 2 3\n1 2 3", "line 1, column 2: expected a digit"),
        ("3 2\n12\n12", "expected row 3 of 3"),
        ("1 2\n12\n12", "line 3, column 1: unexpected \"12\""),
        ("1 0\n12", "line 1, column 3: K must be at least 1"),
        ("4000000000 2\n12", "past the limit"),
    ] {
        cascade(&[], board).refuses(words);
    }
    cascade(&["-k", "0"], "1").refuses("-k");
}

#[test]
fn pictures_hold_every_round() {
    let dir = tempfile::tempdir().unwrap();
    let draw = |name| {
        run_in(&dir, &["cascade", "-k", "3", "--draw", name], TWO_ROUNDS).prints("...\n...\n..A\n");
        std::fs::read(dir.path().join(name)).unwrap()
    };
    let svg = String::from_utf8(draw("strip.SVG")).unwrap();
    let count = |part| svg.matches(part).count();
    assert_eq!([count("href='#pop"), count("href='#cell"), count(">round ")], [6, 4 + 1 + 1, 2]);

    let bytes = draw("film.gif");
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
    let frames: Vec<_> = frames.map(|frame| frame.unwrap().buffer).collect();
    assert_eq!(frames.len(), 2 * 3 + 1);
    assert!(frames.windows(2).all(|two| two[0] != two[1]));
}

#[test]
fn a_picture_that_cannot_be_drawn_leaves_no_file() {
    let dir = tempfile::tempdir().unwrap();
    let draw = |name, board: &str| run_in(&dir, &["cascade", "-k", "2", "--draw", name], board);
    draw("a.png", "1").refuses(".svg or .gif");
    draw("a.gif", &"1".repeat(251)).refuses("up to 250 × 250, not 251 × 1");
    // A column that reads the same from either end pops two cells a round.
    let column = "12".repeat(62) + &"21".repeat(62);
    let tall: String = column.chars().map(|cell| format!("{cell:.<40}\n")).collect();
    draw("a.svg", &tall).refuses("up to 100 boards");
    assert_eq!(dir.path().read_dir().unwrap().count(), 0);

    std::fs::write(dir.path().join("board.svg"), "1").unwrap();
    run_in(&dir, &["cascade", "board.svg", "--draw", "board.svg"], "").refuses("this is an input");
}
