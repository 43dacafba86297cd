//! `rect` on a large PNG, as a whole process, beside a process that only decodes it.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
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
fn write_panorama(path: &Path, colour: ColorType) {
    let mut encoder =
        png::Encoder::new(BufWriter::new(File::create(path).unwrap()), WIDTH as u32, HEIGHT as u32);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::Eight);
    let mut writer = encoder.write_header().unwrap();
    let mut stream = writer.stream_writer().unwrap();
    let margins: Vec<_> =
        (0..WIDTH).map(|x| 250 - (200.0 * (x as f64 / 500.0).sin().abs()) as usize).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for y in 0..HEIGHT {
        let mut row = Vec::new();
        for (x, &margin) in margins.iter().enumerate() {
            let level = (20 + x / 80 + y / 30) as u8 + rng.u8(..4);
            let pixel = match colour {
                _ if y < margin || y >= HEIGHT - margin => [0; 4],
                ColorType::Grayscale => [255; 4],
                _ => [level, level / 2, 255 - level, 255],
            };
            row.extend(&pixel[..colour.samples()]);
        }
        stream.write_all(&row).unwrap();
    }
    stream.finish().unwrap();
}

pub fn png() {
    let this = std::env::current_exe().unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for (name, colour) in
        [("mask", ColorType::Grayscale), ("RGB", ColorType::Rgb), ("RGBA", ColorType::Rgba)]
    {
        write_panorama(file.path(), colour);
        let [ours, baseline] = best_of(
            RUNS,
            [&mut || drop(output(GRIDWRIGHT, &["rect", path], Stdio::null())), &mut || {
                drop(output(&this, &["plain-png", path], Stdio::null()))
            }],
        );
        report(&format!("rect, {WIDTH} × {HEIGHT} PNG, {name}"), ours, baseline);
    }
}
