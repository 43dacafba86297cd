//! `rect` on a large photo or mask, as a whole process.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;
use std::process::Stdio;

use png::{BitDepth, ColorType};

use crate::process::{GRIDWRIGHT, output};
use crate::race::{RUNS, best_of, report};

const WIDTH: usize = 8000;
const HEIGHT: usize = 3000;

/// Acts as the baseline that `args` names, if it names one.
pub fn run_as_baseline(args: &[String]) -> bool {
    let [name, file] = args else { return false };
    if name != "plain-png" {
        return false;
    }
    let file = BufReader::with_capacity(1 << 16, File::open(file).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    while reader.next_row().unwrap().is_some() {}
    true
}

/// A panorama with a wavy outline: a two-tone mask in grey, or a grainy photo in colour.
fn panorama(colour: ColorType) -> Vec<u8> {
    let mut pixels = Vec::new();
    let margins: Vec<_> =
        (0..WIDTH).map(|x| 250 - (200.0 * (x as f64 / 500.0).sin().abs()) as usize).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for y in 0..HEIGHT {
        for (x, &margin) in margins.iter().enumerate() {
            let level = (20 + x / 80 + y / 30) as u8 + rng.u8(..4);
            let pixel = match colour {
                _ if y < margin || y >= HEIGHT - margin => [0; 4],
                ColorType::Grayscale => [255; 4],
                _ => [level, level / 2, 255 - level, 255],
            };
            pixels.extend(&pixel[..colour.samples()]);
        }
    }
    pixels
}

fn write_png(path: &Path, colour: ColorType) {
    let file = BufWriter::new(File::create(path).unwrap());
    let mut encoder = png::Encoder::new(file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::Eight);
    encoder.write_header().unwrap().write_image_data(&panorama(colour)).unwrap();
}

/// Beside a process that only decodes.
pub fn png() {
    let this = std::env::current_exe().unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for (name, colour) in
        [("mask", ColorType::Grayscale), ("RGB", ColorType::Rgb), ("RGBA", ColorType::Rgba)]
    {
        write_png(file.path(), colour);
        let [ours, baseline] = best_of(
            RUNS,
            [&mut || drop(output(GRIDWRIGHT, &["rect", path], Stdio::null())), &mut || {
                drop(output(&this, &["plain-png", path], Stdio::null()))
            }],
        );
        report(&format!("rect, {WIDTH} × {HEIGHT} PNG, {name}"), ours, baseline);
    }
}

/// Finding the padding, beside a plain threshold.
pub fn jpeg() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let pixels = panorama(ColorType::Rgb);
    for quality in [75, 95] {
        let encoder = jpeg_encoder::Encoder::new_file(path, quality).unwrap();
        encoder.encode(&pixels, WIDTH as u16, HEIGHT as u16, jpeg_encoder::ColorType::Rgb).unwrap();
        let run = |args: &[&str]| drop(output(GRIDWRIGHT, args, Stdio::null()));
        let [edges, threshold] = best_of(
            RUNS,
            [&mut || run(&["rect", path]), &mut || run(&["rect", path, "--threshold", "32"])],
        );
        report(&format!("rect, {WIDTH} × {HEIGHT} JPEG, quality {quality}"), edges, threshold);
    }
}
