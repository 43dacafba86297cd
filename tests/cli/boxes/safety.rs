//! No input is replaced, no draft is left, and short memory is an error.

#![cfg(unix)]

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::Folder;
use super::make::grey_png;
use crate::run::{binary, finish};

fn folder() -> Folder {
    Folder::with(&[("p.png", &grey_png(&[&[0, 9], &[9, 9]])), ("q.png", &grey_png(&[&[9]]))])
}

#[test]
fn no_spelling_of_a_path_replaces_an_input() {
    let folder = folder();
    let before = folder.read("p.png");
    symlink(".", folder.0.path().join("here")).unwrap();
    symlink("new/../p.png", folder.0.path().join("far.png")).unwrap();
    for output in ["new/../", "a/b/../../p.png", "here/", "here/new/../here/p.png", "far.png"] {
        folder.rect(&format!("p.png --crop {output}")).refuses("this is an input");
    }
    assert_eq!((folder.read("p.png"), folder.count_files()), (before, 4));
}

#[test]
fn two_outputs_never_meet() {
    let folder = folder();
    symlink("out.png", folder.0.path().join("link.png")).unwrap();
    symlink(".", folder.0.path().join("here")).unwrap();
    for drawing in ["link.png", "here/out.png", "new/../out.png"] {
        folder.rect(&format!("p.png --crop out.png --draw {drawing}")).refuses("two outputs");
    }
    folder.rect("p.png --crop link.png").exits(0);
    assert!(folder.0.path().join("link.png").is_symlink());
    assert!(folder.read("out.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_crop_replaces_only_its_own_bytes_or_a_drawing() {
    let folder = folder();
    let before = folder.read("p.png");
    folder.rect("--crop p.png q.png").refuses("--overwrite");
    assert_eq!((folder.read("p.png"), folder.count_files()), (before, 2));
    folder.rect("p.png --draw out.png").exits(0);
    folder.rect("p.png --crop out.png").exits(0);
    folder.rect("p.png --crop out.png").exits(0);
    folder.rect("q.png --crop out.png").refuses("out.png: this file exists");
    folder.rect("q.png --crop out.png --overwrite").exits(0);
    folder.rect("out.png --geometry").prints("1x1+0+0\n");
    folder.rect("q.png --crop q.png --overwrite").refuses("this is an input");
}

#[test]
fn a_read_only_file_stays() {
    let folder = folder();
    let before = folder.read("q.png");
    let read_only = std::fs::Permissions::from_mode(0o444);
    std::fs::set_permissions(folder.0.path().join("q.png"), read_only).unwrap();
    folder.rect("p.png --crop q.png --overwrite").refuses("read-only");
    assert_eq!(folder.read("q.png"), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_leaves_no_draft() {
    let noise: Vec<u8> = std::iter::repeat_with(|| fastrand::u8(1..)).take(5000 * 5000).collect();
    let folder = Folder::with(&[("a.pgm", &[b"P5 5000 5000 255\n", &noise[..]].concat())]);
    // The tests may run under `nohup` themselves.
    let mut command = Command::new("env");
    command.arg("--default-signal=HUP").arg(binary()).args(["rect", "a.pgm", "--crop", "b.png"]);
    let mut child = command.current_dir(&folder.0).spawn().unwrap();
    while folder.count_files() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), folder.count_files()), (Some(130), 1));
}

#[test]
#[cfg(target_os = "linux")]
fn short_memory_is_an_error() {
    // A Python interpreter would not start in so little.
    if std::env::var_os("GRIDWRIGHT_BIN").is_some() {
        return;
    }
    let rows = [&b"P4 16000 16000\n\x80"[..], &vec![0; 2000 * 16000 - 1]].concat();
    let lattice = [&b"P4 800 800\n"[..], &[[0x55; 100], [0; 100]].concat().repeat(400)].concat();
    let lot = r#"{"type":"Polygon","coordinates":[[[0,0],[400,0],[400,1],[0,1]]]}"#;
    let lots = format!("[{}]", vec![lot; 120_000].join(","));
    let teeth = (0..400_000).map(|x| format!("{x} {},", 1000 + x % 2));
    let ring = format!("POLYGON (({}400000 0,0 0))", teeth.collect::<String>());
    let folder = Folder::with(&[
        ("a.pbm", &rows),
        ("lattice.pbm", &lattice),
        ("lots.json", lots.as_bytes()),
        ("ring.wkt", ring.as_bytes()),
    ]);
    let on_masks = ["--top 2", "--fill-holes", "--margin 1", "--edges", "--around 5,5"];
    let on_polygons = ["lattice.pbm --angle 9", "lots.json", "ring.wkt --top 2 --draw ring.svg"];
    let on_polygons = on_polygons.map(|it| format!("{it} --time-limit 0"));
    for flags in on_masks.map(|it| format!("a.pbm {it}")).into_iter().chain(on_polygons) {
        let codes = [40, 60, 80, 100, 130, 400].map(|megabytes| {
            let script = format!("ulimit -v {megabytes}000; exec \"$0\" rect {flags} >/dev/null");
            let mut command = crate::run::piped(Command::new("sh"));
            command.args(["-c", &script]).arg(binary()).env("MALLOC_ARENA_MAX", "1");
            let ran = finish(command.current_dir(&folder.0), "");
            if matches!(ran.code, Some(0 | 3)) { 0 } else { ran.refuses("memory").code.unwrap() }
        });
        assert_eq!([codes[0], codes[5]], [2, 0], "{flags}");
    }
}
