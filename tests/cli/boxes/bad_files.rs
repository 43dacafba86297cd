//! Cut-off files, headers that lie, and variants that are not read.

use png::ColorType::{Grayscale, Indexed, Rgba};

use super::make::*;
use super::rect;

#[test]
fn a_cut_off_file_is_never_answered() {
    let pixels: Vec<u8> = (0..=255).collect();
    for file in [
        grey_png(&pixels.chunks(16).collect::<Vec<_>>()),
        Page::new(16, 16, &[&pixels]).file(),
        jpeg(1, false),
        jpeg(1, true),
        [b"P5 16 16 255\n", &pixels[..]].concat(),
        npy("'|u1'", "False", "(16, 16)", &pixels),
    ] {
        for len in [12, file.len() / 2, file.len() - 14] {
            rect("", &file[..len]).refuses("cut off");
        }
    }
}

#[test]
fn a_header_past_the_limit_names_the_flag() {
    for file in [
        Png::new(70_000, 70_000, Grayscale, 1).rows(&[[0]]),
        Png::new(1, 1 << 30, Grayscale, 1).rows(&[[0]]),
        Page::new(70_000, 70_000, &[&[0]]).file(),
        b"P4 18446744073709551615 18446744073709551615\n".into(),
        npy("'|u1'", "False", "(70000, 70000)", &[]),
        npy("'|u1'", "True", "(1000000000, 1)", &[]),
    ] {
        rect("", file).refuses("past the limit").says("--max-cells");
    }
    rect("--max-cells 64", jpeg(1, false)).refuses("--max-cells");
    rect("--max-cells 9999999999", "P4 70000 70000\n").refuses("cut off");
}

#[test]
fn a_header_that_lies_is_found_out() {
    let patched = |mut file: Vec<u8>, after: &[u8], byte| {
        let at = file.windows(after.len()).position(|bytes| bytes == after).unwrap();
        file[at + after.len()] = byte;
        file
    };
    let padded_jpeg = [jpeg(1, true), vec![0; 9999]].concat();
    for (file, words) in [
        (
            Png::new(60_000, 60_000, Rgba, 16).interlaced().rows(&[[0]]),
            "too short for 60000 × 60000",
        ),
        (Png::new(2, 3, Grayscale, 8).rows(&[[1, 1]]), "fewer pixels"),
        (Png::new(1, 1, Indexed, 8).rows(&[[0]]), "palette"),
        (
            Page::new(60_000, 60_000, &[&zlib(&[0; 99])]).tag(COMPRESSION, &[8]).file(),
            "fewer pixels",
        ),
        (Page::new(9, 9, &[&zlib(&[0; 80])]).tag(COMPRESSION, &[8]).file(), "fewer pixels"),
        (Page::new(2, 2, &[&[1, 1]]).file(), "fewer pixels"),
        (patched(Page::new(1, 1, &[&[1]]).file(), b"\x01\x11\0\x04\0", 0x70), "cut off"),
        (b"MM\0*\0\0\0\x08\0\0\0\0\0\x08".into(), "loop"),
        (patched(jpeg(1, false), b"\xff\xc0\0\x0b\x08", 1), "header"),
        (patched(padded_jpeg, b"\xff\xc2\0\x0b\x08", 0xf0), "too short for 32 × 61456"),
        (b"P5 4000000000 1 255\n".into(), "too short"),
        (b"P5 0 1 255\n".into(), "no cells"),
        (b"P5 1 1 255\nab".into(), "more pixels"),
        (b"P5 1 1 9\na".into(), "above its maximum"),
        (b"P2 1 1 0 0".into(), "maximum value is 0"),
        (b"P2 2 1 9 1 x".into(), "row 1: this Netpbm file is damaged: found \"x\""),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff".into(), "claims 4294967295 bytes"),
        (npy("'|u1'", "False", "(1099511627776, 1099511627776)", &[]), "past the limit"),
        (npy("'|u1'", "False", "(1, 1)", &[1, 1]), "holds more"),
    ] {
        rect("", file).refuses(words);
    }
}

#[test]
fn what_is_not_read_is_named() {
    let page = || Page::new(1, 1, &[&[0; 4]]);
    for (file, words) in [
        (page().tag(SAMPLES, &[4]).tag(PHOTOMETRIC, &[5]).file(), "CMYK"),
        (page().tag(BITS, &[12]).file(), "12-bit"),
        (page().tag(COMPRESSION, &[34887]).file(), "LERC"),
        (npy("'<c8'", "False", "(1, 1)", &[0; 8]), "'<c8'"),
        (npy("'|O'", "False", "(1, 1)", &[]), "O"),
        (npy("[('a', '|u1')]", "False", "(1, 1)", &[0]), "records"),
        (npy("'|u1'", "False", "(3,)", &[0; 3]), "2-D"),
        (b"P5 1 1 255\naP5 1 1 255\na".into(), "several images"),
        (b"GIF89a\x01\0".into(), "a GIF"),
        (b"SIMPLE  =                    T".into(), "FITS"),
        (b"\0\0\0\x18ftypheic\0\0\0\0".into(), "HEIC"),
        (b"\0\0\0\x1cftypavif\0\0\0\0".into(), "AVIF"),
        (b"\0\0\0\x20ftypisom\0\0\x02\0".into(), "video"),
        (b"\0\0\0\x0cjP  \r\n\x87\n".into(), "JPEG 2000"),
        (b"\xff\x0a\xfa\x7f".into(), "JPEG XL"),
        (b"Pf\n1 1\n-1.0\n\0\0\0\0".into(), "PFM"),
        (b"PK\x03\x04".into(), ".npz"),
    ] {
        rect("", file).refuses(words);
    }
}
