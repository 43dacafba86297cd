//! `--crop`, `--draw` and `--mask`.

use png::{BitDepth, ColorType};
use serde_json::json;
use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::make::*;
use super::{Folder, cells, rect};

fn photo() -> Vec<u8> {
    grey_png(&[&[0, 0, 0], &[0, 10, 20], &[0, 30, 40]])
}

#[test]
fn a_crop_keeps_its_pixels_through_every_lossless_format() {
    let pixels: Vec<u8> = (1..=12).collect();
    let deep = Png::new(3, 1, ColorType::Rgb, 16).rows(&[[&[0; 6], &pixels[..]].concat()]);
    let folder = Folder::with(&[]);
    folder.rect_from("--crop a.ppm", deep).exits(0);
    folder.rect("a.ppm --crop b.TIF").exits(0);
    folder.rect("b.TIF --crop c.png").exits(0);
    let (info, cropped) = decode_png(&folder.read("c.png"));
    assert_eq!(
        (info.color_type, info.bit_depth, cropped),
        (ColorType::Rgb, BitDepth::Sixteen, pixels)
    );
    folder.rect("c.png --crop d.jpg").refuses("crop to .tif");
    assert_eq!(folder.count_files(), 3);

    folder.rect_from("--crop e.npy", npy("'|i1'", "True", "(2, 3)", &[0, 0, 1, 3, 2, 4])).exits(0);
    assert_eq!(folder.read("e.npy"), npy("'<i1'", "False", "(2, 2)", &[1, 2, 3, 4]));
}

#[test]
fn a_crop_keeps_palette_and_profile_and_names_what_it_loses() {
    let file = Png::new(3, 1, ColorType::Indexed, 2)
        .chunk(b"iCCP", &[b"name\0\0", &zlib(b"profile")[..]].concat())
        .chunk(b"PLTE", &[0, 0, 0, 1, 2, 3, 4, 5, 6])
        .chunk(b"pHYs", &[0, 0, 0, 7, 0, 0, 0, 7, 1])
        .chunk(b"tEXt", b"Author\0me");
    let folder = Folder::with(&[("in", &file.rows(&[[0b0010_0100]]))]);
    assert_eq!(folder.rect("in --crop same").exits(0).stderr, "");
    folder.rect("in --crop out.tif").exits(0).says("leaves out: text\n");
    folder.rect("out.tif --crop back.png").exits(0);
    for name in ["same", "back.png"] {
        let (info, pixels) = decode_png(&folder.read(name));
        assert_eq!((info.width, info.bit_depth, pixels), (2, BitDepth::Two, vec![0b1001_0000]));
        assert_eq!(info.palette.unwrap()[3..9], [1, 2, 3, 4, 5, 6]);
        assert_eq!(info.icc_profile.unwrap()[..], b"profile"[..]);
    }
    folder.rect("in --crop out.ppm").says("colour profile, palette");
    assert_eq!(folder.read("out.ppm"), b"P6\n2 1\n255\n\x04\x05\x06\x01\x02\x03");
}

#[test]
fn a_turned_jpeg_is_cropped_as_it_is_shown() {
    for progressive in [false, true] {
        let folder = Folder::with(&[("in.jpg", &jpeg(6, progressive))]);
        assert_eq!(folder.rect("in.jpg --crop copied.jpg").exits(0).stderr, "");
        folder.rect("in.jpg --crop encoded.jpg --quality 90").exits(0).says("with loss");
        for name in ["copied.jpg", "encoded.jpg"] {
            folder.rect(&format!("{name} --geometry --threshold 190")).prints("8x16+0+0\n");
        }
    }
}

#[test]
fn a_jpeg_is_cut_on_its_blocks_and_keeps_its_pixels() {
    let folder = Folder::with(&[("in.jpg", include_bytes!("../../../samples/pano.jpg"))]);
    let answer = folder.rect("in.jpg --crop out.jpg --json").exits(0).json();
    assert_eq!(answer[0]["crop"], json!({"x": 32, "y": 48, "width": 846, "height": 232}));
    let [old, new] = ["in", "out"].map(|name| {
        folder.rect(&format!("{name}.jpg --threshold -1 --crop {name}.png")).exits(0);
        decode_png(&folder.read(&format!("{name}.png"))).1
    });
    // Colour is smoothed across blocks, so the outermost pixels may differ.
    for y in 2..230 {
        let (old, new) = (&old[3 * (900 * (48 + y) + 34)..], &new[3 * (846 * y + 2)..]);
        assert_eq!(old[..3 * 842], new[..3 * 842]);
    }
}

#[test]
fn a_map_is_not_levelled() {
    let folder = Folder::with(&[("in.tif", include_bytes!("../../../samples/heights.tif"))]);
    folder.rect("in.tif --angle 5 --crop out.tif").refuses("a place on the map");
}

#[test]
fn every_page_of_a_stack_is_cropped() {
    let page = |pixels: &[u8]| Page::new(3, 1, &[pixels]).text(NO_DATA, "9");
    let folder = Folder::with(&[("in.tif", &tiff(&[page(&[9, 1, 2]), page(&[3, 4, 9])]))]);
    folder.rect("in.tif --common --crop out.png").refuses("crop to .tif");
    folder.rect("in.tif --common --crop out.tif").exits(0);
    let mut decoder = Decoder::new(std::io::Cursor::new(folder.read("out.tif"))).unwrap();
    for (index, expected) in [1, 4].into_iter().enumerate() {
        decoder.seek_to_image(index).unwrap();
        assert_eq!(decoder.read_image().unwrap().as_buffer(0).as_bytes(), [expected]);
        assert_eq!(decoder.get_tag_ascii_string(Tag::GdalNodata).unwrap(), "9");
    }
}

#[test]
fn a_mask_or_a_stack_crops_all_inputs_alike() {
    let other = grey_png(&[&[1, 2, 3], &[4, 5, 6], &[7, 8, 0]]);
    let folder = Folder::with(&[
        ("a.png", &photo()),
        ("b.png", &other),
        ("m", b"110\n000\n000"),
        ("tiny", b"1"),
    ]);
    let pixels = |name| decode_png(&folder.read(name)).1;
    folder.rect("a.png b.png --common --crop c/ --geometry").prints("2x1+1+1\n");
    assert_eq!((pixels("c/a.png"), pixels("c/b.png")), (vec![10, 20], vec![5, 6]));
    folder.rect("a.png b.png --mask m --crop c --overwrite --geometry").prints("2x1+0+0\n");
    assert_eq!((pixels("c/a.png"), pixels("c/b.png")), (vec![0, 0], vec![1, 2]));
    folder
        .rect("a.png --mask tiny --crop x.png")
        .exits(2)
        .says("a.png: this is 3 × 3, but the mask is 1 × 1");
    folder.rect_from("--common --crop piped.png", &other).exits(0);
    assert_eq!(pixels("piped.png"), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn outputs_that_cannot_work_are_refused_before_anything_is_written() {
    let folder = Folder::with(&[("a.png", &photo()), ("b.png", &photo()), ("grid", b"11")]);
    for (args, words) in [
        ("a.png --crop ./a.png", "this is an input"),
        ("a.png b.png --crop ./", "this is an input"),
        ("a.png --mask b.png --draw b.png", "this is an input"),
        ("a.png ./a.png --crop out/", "two outputs"),
        ("a.png --crop x.png --draw x.png", "two outputs"),
        ("a.png b.png --crop x.png", "DIR/"),
        ("a.png b.png --draw x.png", "one picture"),
        ("a.png --crop x.gif", ".tif"),
        ("a.png --draw x.gif", ".svg"),
        ("a.png --draw - --json", "draw to a file"),
        ("a.png --crop gone/x.png", "no such folder"),
        ("grid --crop x.png", "this is text"),
        ("--crop out/", "no name"),
    ] {
        folder.rect(args).refuses(words);
    }
    assert_eq!((folder.count_files(), folder.read("a.png")), (3, photo()));
}

#[test]
fn drawings_mark_the_boxes_on_the_input() {
    let mut rows = [[100; 5]; 4];
    rows[0] = [0; 5];
    let folder = Folder::with(&[("<a>", &Png::new(5, 4, ColorType::Grayscale, 8).rows(&rows))]);
    folder.rect("<a> --draw out.png").exits(0);
    let (info, pixels) = decode_png(&folder.read("out.png"));
    let at = |x: usize, y: usize| pixels.as_chunks::<3>().0[y * 5 + x];
    assert_eq!(
        (info.size(), at(0, 0), at(0, 1), at(2, 2)),
        ((5, 4), [0; 3], [255, 45, 85], [100; 3])
    );

    folder.rect("<a> --draw out.svg").exits(0);
    let svg = String::from_utf8(folder.read("out.svg")).unwrap();
    assert!(
        svg.contains(r#"viewBox="0 0 5 4""#)
            && svg.contains(r#"<rect x="0" y="1" width="5" height="3""#)
    );

    folder.rect_from("--draw dark.png", grey_png(&[&[1, 1, 0, 1]])).exits(0);
    assert_eq!(decode_png(&folder.read("dark.png")).1[6..], [59, 66, 82, 236, 239, 244]);
    let dim = [[2000u16; 3], [2000; 3], [0; 3], [400, 800, 2000]].concat();
    let dim = Vec::from_iter(dim.iter().flat_map(|sample| sample.to_be_bytes()));
    let dim = Png::new(4, 1, ColorType::Rgb, 16).rows(&[dim]);
    folder.rect_from("--draw dim.png", dim).exits(0);
    assert_eq!(decode_png(&folder.read("dim.png")).1[9..], [51, 102, 255]);

    assert!(rect("--draw - --top 2", "1101\n1101\n0110").stdout.starts_with("AA#B\nAA#B\n#..#\n"));
    assert_eq!(cells("", "1".repeat(160)), "1".repeat(80));
}
