//! Each format's variants.

use png::ColorType::{Grayscale, Indexed, Rgb};
use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype::Gray16};

use super::make::*;
use super::{cells, rect};

#[test]
fn png_depths_palettes_and_colour_keys() {
    assert_eq!(
        cells("", Png::new(9, 1, Grayscale, 1).rows(&[[0b0110_0001, 0b1000_0000]])),
        "011000011"
    );
    assert_eq!(
        cells("--threshold 1", Png::new(5, 1, Grayscale, 2).rows(&[[0b0001_1011, 0x80]])),
        "00111"
    );
    assert_eq!(cells("--threshold 50%", Png::new(3, 1, Grayscale, 4).rows(&[[0x78, 0xf0]])), "011");
    let indexed = || Png::new(3, 1, Indexed, 2).chunk(b"PLTE", &[9, 9, 9, 0, 0, 0, 0, 200, 0]);
    assert_eq!(cells("", indexed().rows(&[[0b0001_1000]])), "101");
    assert_eq!(cells("--threshold 50%", indexed().rows(&[[0b0001_1000]])), "001");
    assert_eq!(cells("", indexed().chunk(b"tRNS", &[0]).rows(&[[0b0001_1000]])), "011");
    let keyed = Png::new(3, 1, Rgb, 8).chunk(b"tRNS", &[0, 1, 0, 2, 0, 3]);
    assert_eq!(cells("", keyed.rows(&[[0, 0, 0, 1, 2, 3, 1, 2, 4]])), "101");
}

#[test]
fn png_orientation_in_text_chunks() {
    let turned = |name, data: &[u8]| Png::new(2, 1, Grayscale, 8).chunk(name, data).rows(&[[0, 9]]);
    let hex =
        b"\nexif\n      32\n4578696600004d4d002a000000080001\n01120003000000010006000000000000\n";
    let keyword = &b"Raw profile type exif\0"[..];
    for (name, stored) in [
        (b"tEXt", hex.to_vec()),
        (b"zTXt", [&[0], &zlib(hex)[..]].concat()),
        (b"iTXt", [b"\x01\0en\0\0", &zlib(hex)[..]].concat()),
    ] {
        assert_eq!(cells("", turned(name, &[keyword, &stored].concat())), "0/1");
    }
    assert_eq!(cells("", turned(b"tEXt", &[keyword, b"\nexif\n1\nzz"].concat())), "01");
}

#[test]
fn interlaced_png() {
    let passes: [&[u8]; 6] = [&[1], &[0], &[0, 1], &[1], &[0], &[0, 0, 1]];
    assert_eq!(cells("", Png::new(3, 3, Grayscale, 8).interlaced().rows(&passes)), "110/001/001");
}

#[test]
fn tiff_strips_tiles_and_planes() {
    let strips = Page::new(2, 3, &[&[0, 1, 1, 1], &[1, 0]]).tag(STRIP_ROWS, &[2]);
    assert_eq!(cells("", strips.file()), "01/11/10");
    let tiles = Page::new(3, 3, &[&[0, 1, 1, 1], &[1, 9, 0, 9], &[1, 0, 9, 9], &[1, 9, 9, 9]]);
    assert_eq!(cells("", tiles.tag(TILE_WIDTH, &[2]).tag(TILE_HEIGHT, &[2]).file()), "011/110/101");
    let planes = Page::new(4, 1, &[&[1, 0, 0, 0], &[0, 1, 0, 0], &[0, 0, 0, 1]]).tag(PLANAR, &[2]);
    assert_eq!(cells("", planes.tag(SAMPLES, &[3]).tag(PHOTOMETRIC, &[2]).file()), "1101");
}

#[test]
fn tiff_colour_models() {
    let bits = || Page::new(3, 1, &[&[0b0100_0000]]).tag(BITS, &[1]);
    assert_eq!(cells("", bits().file()), "010");
    assert_eq!(cells("", bits().tag(PHOTOMETRIC, &[0]).file()), "101");
    let palette = bits().tag(PHOTOMETRIC, &[3]).tag(COLOUR_MAP, &[0, 0, 0x8000, 0, 0, 0]);
    assert_eq!(cells("--free 128", palette.file()), "101");
    let two = |extra| {
        Page::new(2, 1, &[&[0, 255, 9, 0]]).tag(SAMPLES, &[2]).tag(EXTRA_SAMPLES, &[extra]).file()
    };
    assert_eq!(cells("", two(2)), "10");
    assert_eq!(cells("", two(0)), "01");
    rect("", two(0)).says("the first 1 of the 2 bands");
    let three = |alpha| {
        let page = Page::new(2, 1, &[&[0, 9, 255, 9, 9, alpha]]);
        page.tag(SAMPLES, &[3]).tag(EXTRA_SAMPLES, &[0, 2]).file()
    };
    assert_eq!(rect("--geometry", three(0)).prints("1x1+0+0\n").stderr, "");
    rect("--geometry", three(255)).prints("1x1+1+0\n").says("the first 1 of the 3 bands");
    rect("--edges", three(0)).says("the first 1 of the 3 bands");
    let signed = Page::new(2, 1, &[&[0xff, 0, 0, 0xff]]).tag(BITS, &[16]).tag(SAMPLE_FORMAT, &[2]);
    assert_eq!(cells("--free -256", signed.file()), "10");
    assert_eq!(cells("", Page::new(2, 1, &[&[0, 1]]).tag(ORIENTATION, &[8]).file()), "1/0");
}

#[test]
fn compressed_bigtiff() {
    for compression in
        [Compression::Lzw, Compression::Deflate(Default::default()), Compression::Packbits]
    {
        let mut file = std::io::Cursor::new(Vec::new());
        let encoder = TiffEncoder::new_big(&mut file).unwrap().with_compression(compression);
        encoder
            .with_predictor(Predictor::Horizontal)
            .write_image::<Gray16>(3, 2, &[0, 301, 300, 999, 301, 1])
            .unwrap();
        assert_eq!(cells("--threshold 300", file.into_inner()), "010/110");
    }
}

#[test]
fn a_tiff_strip_larger_than_a_slab() {
    let mut rng = fastrand::Rng::with_seed(1);
    let level = |i| if i % 500 >= 7 && i / 500 < 590 { rng.u16(300..) } else { rng.u16(..300) };
    let pixels: Vec<_> = (0..500 * 600).map(level).collect();
    for compression in
        [Compression::Uncompressed, Compression::Lzw, Compression::Deflate(Default::default())]
    {
        let mut file = std::io::Cursor::new(Vec::new());
        let encoder = TiffEncoder::new(&mut file).unwrap().with_compression(compression);
        let mut encoder = encoder.with_predictor(Predictor::Horizontal);
        let mut image = encoder.new_image::<Gray16>(500, 600).unwrap();
        image.rows_per_strip(550).unwrap();
        image.write_data(&pixels).unwrap();
        rect("--geometry --threshold 299", file.into_inner()).prints("493x590+7+0\n");
    }
}

#[test]
fn tiff_pages_are_a_stack_and_overviews_are_not() {
    let (first, second) = (Page::new(3, 1, &[&[0, 1, 1]]), Page::new(3, 1, &[&[1, 1, 0]]));
    let overview = Page::new(1, 1, &[&[0]]).tag(SUBFILE, &[1]);
    assert_eq!(cells("", tiff(&[first.clone(), overview.clone()])), "011");
    let stack = tiff(&[first.clone(), overview, second]);
    rect("", &stack).refuses("2 pages; --common");
    assert_eq!(cells("--common", &stack), "010");
    let unlike = tiff(&[first, Page::new(1, 1, &[&[1]])]);
    for flags in ["", "--common"] {
        rect(flags, &unlike).refuses("page 2: this is 1 × 1").says("take out one page");
    }
}

#[test]
fn jpeg_is_turned_upright_and_its_black_may_be_noisy() {
    let boxes = [
        "16x8+0+0",
        "16x8+16+0",
        "16x8+16+8",
        "16x8+0+8",
        "8x16+0+0",
        "8x16+8+0",
        "8x16+8+16",
        "8x16+0+16",
    ];
    for (orientation, expected) in (1..).zip(boxes) {
        rect("--geometry", jpeg(orientation, orientation % 2 == 0))
            .prints(&format!("{expected}\n"));
    }
    rect("--geometry --threshold 0", jpeg(1, false)).prints("32x16+0+0\n");
}

#[test]
fn netpbm() {
    for file in [
        &b"P1\n# comment\n3 2\n100\n0 0 1"[..],
        b"P2 3 2 # comment\n 1000 0 1 1000 7 7 0\n",
        b"P3 3 2 9 0 0 0 0 0 1 0 1 0 1 0 0 9 9 9 0 0 0",
        b"P4 3 2\n\x80\x20",
        b"P5 3 2 255\n\0\n \r#\0",
        b"P5\r\n3 2\r\n255\r\n\0\x01\x01\x01\x01\0",
        b"P5 3 2 256\n\0\0\0\x01\x01\0\0\x01\0\x01\0\0",
        b"P6 3 2 255\n\0\0\0\0\0\x01\0\x01\0\x01\0\0abc\0\0\0",
        b"P7\nWIDTH 3\nHEIGHT 2\nDEPTH 2\nMAXVAL 9\nTUPLTYPE GRAYSCALE_ALPHA\n\
          ENDHDR\n\t\0\0\t\0\t\0\t\0\t\t\x08",
    ] {
        assert_eq!(cells("", file), "011/110", "{}", file.escape_ascii());
    }
}

#[test]
fn npy_types_and_orders() {
    assert_eq!(cells("--free 1", npy("'|b1'", "False", "(2, 3)", &[0, 1, 2, 1, 1, 0])), "011/110");
    assert_eq!(cells("", npy("'|i1'", "True", "(2, 3)", &[0, 1, 1, 1, 1, 0xff])), "011/110");
    let values = [-1i64, 1 << 60, 1, 0];
    assert_eq!(
        cells("", npy("'>i8'", "False", "(2, 2)", &values.map(i64::to_be_bytes).concat())),
        "01/10"
    );
    let values = [-1.0, f64::NAN].map(f64::to_le_bytes).concat();
    assert_eq!(cells("", npy("'<f8'", "False", "(1, 2)", &values)), "10");
}
