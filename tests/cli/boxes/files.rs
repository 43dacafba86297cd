//! Answers, and several files at once.

use serde_json::json;

use super::{Folder, rect};
use crate::run::run;

const GRID: &str = "111110\n111110\n110011\n110011\n";

#[test]
fn an_answer_shows_its_rule_and_its_share() {
    rect("", GRID)
        .prints("6 × 4, 18 cells free (75.0%): value > 0\n  5 × 2 at x 0, y 0 (area 10)\n");
    let expected = json!({
        "file": "-", "width": 6, "height": 4, "rule": "value > 0", "free": 18, "skipped_lines": 0,
        "boxes": [{"x": 0, "y": 0, "width": 2, "height": 2, "area": 4}],
    });
    assert_eq!(run(&["square", "--json"], GRID).json(), [expected]);
    run(&["square", "[[0,1],[1,1]]", "--geometry"], "").prints("1x1+1+0\n");
}

#[test]
fn flags_choose_the_boxes() {
    rect("--geometry --top 9", GRID).prints("5x2+0+0\n2x2+0+2\n2x2+4+2\n");
    rect("--geometry --min-size 2x3", GRID).prints("2x4+0+0\n");
    rect("--geometry --aspect 3:2", GRID).prints("3x2+0+0\n");
    rect("--geometry --margin 1", GRID).prints("4x1+0+0\n");
    rect("--geometry --multiple 2", GRID).prints("4x2+0+0\n");
    rect("--geometry --around 5,3", GRID).prints("2x2+4+2\n");
    rect("--geometry --aspect 1:1 --center", GRID).prints("2x2+2+0\n");
    rect("--around 6,0", GRID).refuses("outside");
    for flags in ["--multiple 0", "--margin x", "--around 3", "--quality 9"] {
        rect(flags, GRID).refuses(flags.split(' ').next().unwrap());
    }
    for flags in ["--top 0", "--aspect 0:1", "--aspect 1.5", "--min-size 3", "--json --geometry"] {
        rect(flags, GRID).refuses(flags.split(' ').next().unwrap());
    }
}

#[test]
fn no_box_is_an_answer_unless_one_is_needed() {
    assert_eq!(rect("--json", "00").exits(0).json()[0]["boxes"], json!([]));
    assert_eq!(rect("--geometry", "00").exits(1).says("value > 0").stdout, "");
    let folder = Folder::with(&[]);
    folder.rect_from("--crop out.png", "P2 1 1 9 0").exits(1);
    assert_eq!(folder.count_files(), 0);
}

#[test]
fn files_are_answered_in_order_around_a_bad_one() {
    let grids: Vec<_> =
        (1..=40).rev().map(|n| (format!("g{n}"), ("1".repeat(n) + "\n").repeat(n * n))).collect();
    let folder = Folder::with(
        &grids.iter().map(|(name, grid)| (&name[..], grid.as_bytes())).collect::<Vec<_>>(),
    );
    let names: Vec<_> = grids.iter().map(|(name, _)| &name[..]).collect();
    let expected: String = (1..=40).rev().map(|n| format!("{n}x{}+0+0\n", n * n)).collect();
    for threads in [1, 4] {
        let ran = folder.rect(&format!("--geometry --threads {threads} gone {}", names.join(" ")));
        assert_eq!(ran.exits(2).says("gone: no such file").stdout, expected);
    }
    folder.rect("- -").refuses("only one file");
}

#[test]
fn a_stack_gets_one_answer_and_holes_are_filled_last() {
    let (notched, ring) = (b"111\n100\n111", b"111\n101\n111");
    let folder =
        Folder::with(&[("a", notched), ("b", ring), ("c\"", b"...\n...\n..#"), ("small", b"1")]);
    let answer = &folder.rect("--common --json b c\"").json()[0];
    assert_eq!((&answer["files"], &answer["free"]), (&json!(["b", "c\""]), &json!(7)));
    assert_eq!(answer["rule"], "cell in \".\"; value > 0");
    assert_eq!(folder.rect("--common --json --fill-holes b c\"").json()[0]["free"], 7);
    assert_eq!(folder.rect("--common --json --fill-holes b b").json()[0]["free"], 9);
    folder
        .rect("--common a small b")
        .refuses("small: this is 1 × 1, but the first of the stack is 3 × 3");
}

#[test]
fn a_stack_says_that_it_has_no_collar_only_if_no_page_has() {
    let page = |collar_rows: i32| {
        let height = |at: i32| if at < 16 * collar_rows { 0.0 } else { at as f32 - 99.5 };
        Vec::from_iter((0..256).flat_map(|at| height(at).to_le_bytes()))
    };
    for (rows, rule) in [([0, 3], "not the collar (0)"), ([0, 0], "not the collar (none found)")] {
        let stack = super::make::npy("'<f4'", "False", "(2, 16, 16)", &rows.map(page).concat());
        assert_eq!(rect("--common --json", stack).json()[0]["rule"], rule);
    }
}

#[test]
fn jpegs_in_a_row_are_never_one_picture_in_silence() {
    let frame = include_bytes!("../../../samples/pano.jpg");
    assert_eq!(super::rect("--common", frame).exits(0).stderr, "");
    super::rect("", frame.repeat(2)).exits(0).says("only the first of these JPEGs");
    super::rect("--common", frame.repeat(2)).refuses("JPEGs in a row");
}

#[test]
fn a_blank_page_of_a_stack_is_named() {
    let frames = [9, 0, 9, 0].map(|level| super::make::grey_png(&[&[level]])).concat();
    super::rect("--common", frames).exits(0).says("2 of the 4 pages, first in page 2");
}

#[test]
#[cfg(unix)]
fn a_name_cannot_steer_the_terminal() {
    let ran = Folder::with(&[("a\x1b[31m", b"1")]).rect("a\x1b[31m b\x1b[31m").exits(2);
    assert!(ran.stdout.contains(r"a\u{1b}[31m") && ran.stderr.contains(r"b\u{1b}[31m"), "{ran:?}");
}

#[test]
fn a_world_file_moves_with_the_crop() {
    let png = super::make::grey_png(&[&[0, 9]]);
    for beside in ["a.pgw", "a.PGW", "a.pngw", "a.wld"] {
        let folder = Folder::with(&[("a.png", &png), (beside, b"2\n0\n0\n-2\n11\n19\n")]);
        folder.rect("a.png --crop b.png").exits(0);
        assert_eq!(folder.read("b.pgw"), b"2\n0\n0\n-2\n13\n19\n");
        folder.rect("a.png --crop c.pgm").exits(0);
        assert_eq!(folder.read("c.wld"), folder.read("b.pgw"));
    }
}

#[test]
fn a_crop_does_not_give_its_input_a_new_world_file() {
    let jpeg = super::make::jpeg(1, false);
    let folder = Folder::with(&[("a.jpg", &jpeg), ("a.wld", b"2 0 0 -2 11 19")]);
    folder.rect("a.jpg --crop a.jpeg").refuses("a.jgw: this belongs to an input");
    folder.rect("a.jpg --crop a.pgm --overwrite").refuses("a.wld: this belongs to an input");
}

#[test]
fn a_compound_system_counts_as_its_horizontal_part() {
    let aux = r#"<PAMDataset><GeoTransform>0, 1, 0, 0, 0, -1</GeoTransform><SRS>
        COMPD_CS["a + b",GEOGCS["a",AUTHORITY["EPSG","4326"]],VERT_CS["b",AUTHORITY["EPSG","5773"]]]
        </SRS></PAMDataset>"#;
    let folder = Folder::with(&[("a.pgm", b"P2 2 1 255 0 9"), ("a.pgm.aux.xml", aux.as_bytes())]);
    folder.rect("a.pgm --crop b.tif").exits(0).says("leaves out: vertical datum");
    assert!(folder.rect("b.tif --to geojson").exits(0).stdout.contains("EPSG::4326"));
}

#[test]
fn each_band_may_have_its_own_no_data() {
    let band = |(band, value)| {
        format!(
            r#"<PAMRasterBand band="{band}"><NoDataValue>{value}</NoDataValue></PAMRasterBand>"#
        )
    };
    let aux = format!("<PAMDataset>{}</PAMDataset>", [(1, 1), (2, 2), (3, 3)].map(band).concat());
    let ppm = b"P3 5 1 255  1 9 9  2 3 1  3 1 2  9 2 9  9 9 3";
    let folder = Folder::with(&[("a.ppm", ppm), ("a.ppm.aux.xml", aux.as_bytes())]);
    for crop in ["b.tif", "b.png"] {
        let ran = folder.rect(&format!("a.ppm --crop {crop}")).exits(0);
        assert!(ran.stdout.contains("2 × 1 at x 1, y 0"), "{ran:?}");
        let ran = folder.rect(crop).exits(0);
        assert!(ran.stdout.contains("2 cells free (100.0%): not no-data (1 2 3)"), "{ran:?}");
    }
}

#[test]
fn two_systems_are_refused_though_the_first_raster_names_none() {
    let aux = |system: &str| {
        let transform = "<GeoTransform>0, 1, 0, 0, 0, -3</GeoTransform>";
        format!("<PAMDataset><SRS>{system}</SRS>{transform}</PAMDataset>").into_bytes()
    };
    let pgm = b"P2 2 2 9 9 9 9 9";
    let folder = Folder::with(&[
        ("a.pgm", pgm),
        ("b.pgm", pgm),
        ("c.pgm", pgm),
        ("a.pgm.aux.xml", &aux("")),
        ("b.pgm.aux.xml", &aux("EPSG:32633")),
        ("c.pgm.aux.xml", &aux("EPSG:32634")),
    ]);
    folder.rect("a.pgm b.pgm c.pgm --common").refuses("this is in EPSG:32634");
}

#[test]
fn a_box_that_is_turned_on_the_ground_cuts_no_photo() {
    let pgm = b"P2 2 2 9 9 9 9 9";
    let folder = Folder::with(&[("a.pgm", pgm), ("m.pgm", pgm), ("m.wld", b"1 0 0 -3 0 0")]);
    folder.rect("a.pgm --mask m.pgm --angle 0 --crop b.png").refuses("a place on the map");
}

#[test]
fn only_the_file_at_fault_is_named() {
    let folder = Folder::with(&[("bad.txt", b"1 x"), ("wide.txt", b"111"), ("narrow.txt", b"11")]);
    folder.rect("wide.txt narrow.txt --around 2,0").exits(2).says("error: narrow.txt: x 2");
    let stack =
        folder.rect("bad.txt wide.txt narrow.txt --common --cells numbers").refuses("bad.txt");
    assert_eq!(stack.stderr.lines().count(), 1, "{stack:?}");
}
