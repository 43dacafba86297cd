//! Which cells are free.

use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb};

use super::make::{BITS, NO_DATA, Page, Png, SAMPLE_FORMAT, grey_png, npy};
use super::{cells, rect};

#[track_caller]
fn check(flags: &str, input: impl AsRef<[u8]>, expected: &str, rule: &str) {
    assert_eq!(cells(flags, &input), expected, "{flags}");
    assert_eq!(rect(&format!("--json {flags}"), &input).json()[0]["rule"], rule);
}

#[test]
fn thresholds_are_in_the_files_own_units() {
    let deep =
        Png::new(4, 1, Grayscale, 16).rows(&[[0, 1, 32767, 32768].map(u16::to_be_bytes).concat()]);
    check("", &deep, "0111", "value > 0");
    check("--threshold 1", &deep, "0011", "value > 1");
    check("--threshold 50%", &deep, "0001", "value > 32767.5");
    check("--threshold -1", &deep, "1111", "value > -1");
    check("--threshold 70000", &deep, "0000", "value > 70000");
    check("--threshold 1 --invert", &deep, "1100", "not (value > 1)");
    rect("--threshold 50%", "1 2").refuses("no full scale");
    rect("--threshold 1", "..").refuses("--free");
}

#[test]
fn colours_are_judged_by_their_brightest_channel_or_a_background() {
    let rgb = Png::new(4, 1, Rgb, 8).rows(&[[0, 0, 0, 0, 0, 9, 255, 250, 255, 16, 32, 48]]);
    check("--threshold 9", &rgb, "0011", "value > 9");
    check("--background white", &rgb, "1111", "further than 0 from white");
    check("--background WHITE --tolerance 2%", &rgb, "1101", "further than 5.1 from white");
    check("--background #102030", &rgb, "1110", "further than 0 from #102030");
    check("--free 9,48", &rgb, "0101", "value in 9,48");
    rect("--tolerance 3", &rgb).refuses("--background");
    rect("--threshold 3 --free 1", &rgb).refuses("cannot be used with");
}

#[test]
fn lists_name_characters_or_numbers() {
    check("--free .G", ".G@", "110", "cell in \".G\"");
    check("--blocked █", "█.a", "011", "cell not in \"█\"");
    check("--free 12", "0123", "0110", "cell in \"12\"");
    check("--free 12", "1 2 12", "001", "value in 12");
    check("--blocked -9999,7", "-9999 0 7", "010", "value not in -9999,7");
    rect("--free x", "1 2").refuses("--free takes numbers");
}

#[test]
fn alpha_alone_decides_once_a_pixel_is_transparent() {
    let image = |last_alpha| {
        Png::new(2, 2, GrayscaleAlpha, 8).rows(&[[0, 255, 9, 255], [9, 254, 9, last_alpha]])
    };
    check("", image(0), "11/00", "opaque");
    check("", image(1), "01/00", "opaque and value > 0");
    check("--threshold 0", image(0), "01/00", "opaque and value > 0");
    check("--channel alpha", image(1), "11/00", "opaque");
    check("--channel value", image(0), "01/11", "value > 0");
    check("--invert", image(0), "00/11", "not (opaque)");
    rect("--channel alpha", grey_png(&[&[1]])).refuses("no transparency");
    rect("--channel alpha --threshold 1", image(0)).refuses("--channel auto");
}

#[test]
fn nan_marks_the_gaps_and_stays_blocked() {
    let grid = "-1 0 2\n2 nan 2\n2 2 2";
    check("", grid, "111/101/111", "not NaN");
    check("--threshold 0", grid, "001/101/111", "value > 0 and not NaN");
    check("--threshold 0 --invert", grid, "110/000/000", "not (value > 0) and not NaN");
    check("--blocked 0", grid, "101/101/111", "value not in 0 and not NaN");
    check("--fill-holes", grid, "111/111/111", "not NaN, holes filled");
    rect("--invert", grid).says("--threshold");
}

#[test]
fn no_data_is_blocked_and_the_rest_is_free() {
    let heights = [-9999.9f32, -5.0, 0.0, 5.0].map(f32::to_be_bytes).concat();
    let file = Page::new(4, 1, &[&heights])
        .tag(BITS, &[32])
        .tag(SAMPLE_FORMAT, &[3])
        .text(NO_DATA, "-9999.9")
        .file();
    check("", &file, "0111", "not no-data (-9999.9)");
    check("--threshold 0 --invert", &file, "0110", "not (value > 0) and not no-data (-9999.9)");
}

#[test]
fn numbers_are_compared_as_the_file_stores_them() {
    let tenth = npy("'<f4'", "False", "(1, 2)", &[0.1f32, 0.2].map(f32::to_le_bytes).concat());
    assert_eq!(cells("--free 0.1", &tenth), "10");
    assert_eq!(cells("--threshold 0.1", &tenth), "01");
    let half = npy(
        "'<f2'",
        "False",
        "(1, 3)",
        &[0x2e66u16, 0xbc00, 0x7e00].map(u16::to_le_bytes).concat(),
    );
    assert_eq!(cells("--free 0.1,-1", &half), "110");
    let huge = npy("'<u8'", "False", "(1, 1)", &(1u64 << 53).to_le_bytes());
    rect("--free 9007199254740993", huge).refuses("2^53");
}

#[test]
fn specks_in_a_photo_get_a_note() {
    let image = |level| {
        let mut rows = [[level; 9]; 9];
        rows[4][4] = 0;
        Png::new(9, 9, Grayscale, 8).rows(&rows)
    };
    rect("--geometry", image(90)).prints("9x4+0+0\n").says("--fill-holes");
    assert_eq!(rect("--geometry --fill-holes", image(90)).prints("9x9+0+0\n").stderr, "");
    assert_eq!(rect("", image(255)).stderr, "");
    assert_eq!(rect("", "999999999\n999909999\n999999999").stderr, "");
}

#[test]
fn edges_go_with_any_test_of_the_value() {
    let grid = "1 1 1 1 1 1\n9 9 9 9 9 9\n9 9 9 9 9 9\n9 9 1 9 9 9\n9 9 9 9 9 9";
    for flags in ["--edges --threshold 1", "--edges --blocked 1", "--edges --free 9"] {
        assert_eq!(cells(flags, grid), "000000/111111/111111/111111/111111");
    }
}
