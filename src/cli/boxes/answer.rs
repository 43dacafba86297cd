//! The boxes of one mask, and the ways to print them.

use std::io::Write;

use serde_json::json;

use super::Args;
use super::file::InputFile;
use super::workers::Report;
use crate::Result;
use crate::cli::output;
use crate::formats::mask::Reading;
use crate::mask::{Query, Rect};

/// Holes are specks, not a feature of the picture, while there is this much free for each.
const FREE_CELLS_PER_SPECK: u64 = 20;

pub struct Answer {
    pub reading: Reading,
    pub boxes: Vec<Rect>,
    rule: String,
    free: u64,
    speck_cells: u64,
}

impl Answer {
    pub fn find(mut reading: Reading, query: Query, args: &Args) -> Self {
        if args.fill_holes {
            reading.fill_holes();
        }
        let (mask, rule) = (&reading.mask, reading.rule());
        let free = mask.count_free();
        let holes = if reading.blocks_shadows { mask.hole_cells() } else { 0 };
        let speck_cells = if holes <= free / FREE_CELLS_PER_SPECK { holes } else { 0 };
        let boxes = mask.boxes(query).take(args.top.get()).collect();
        Self { reading, boxes, rule, free, speck_cells }
    }

    /// `files` are those that the mask came from.
    pub fn print(&self, files: &[InputFile], args: &Args, report: &mut Report) -> Result<()> {
        let out = &mut report.stdout;
        if args.json {
            output::json(out, &self.json(files, args))?;
        } else if args.geometry {
            for Rect { x, y, width, height } in &self.boxes {
                writeln!(out, "{width}x{height}+{x}+{y}")?;
            }
        } else {
            self.write_words(files, out)?;
        }
        let stack = InputFile::new("-".as_ref());
        let subject = if let [file] = files { file } else { &stack };
        if self.boxes.is_empty() && (args.geometry || args.crop.is_some()) {
            report.is_no = true;
            report.note(subject, format_args!("there is no box to give; {}", self.free_words()));
        }
        if self.speck_cells > 0 {
            let pixels = count(self.speck_cells, "blocked pixel");
            let advice = "if they are shadows, --fill-holes frees them";
            report.note(subject, format_args!("specks inside the picture ({pixels}): {advice}"));
        }
        Ok(())
    }

    fn json(&self, files: &[InputFile], args: &Args) -> serde_json::Value {
        let names: Vec<_> = files.iter().map(|file| file.label().unwrap_or("-".into())).collect();
        let (key, names) =
            if args.common { ("files", json!(names)) } else { ("file", json!(names[0])) };
        let boxes = self.boxes.iter().map(|rect @ Rect { x, y, width, height }| {
            json!({"x": x, "y": y, "width": width, "height": height, "area": rect.area()})
        });
        json!({
            key: names,
            "width": self.reading.mask.width(),
            "height": self.reading.mask.height(),
            "rule": self.rule,
            "free": self.free,
            "skipped_lines": self.reading.skipped_lines,
            "boxes": boxes.collect::<Vec<_>>(),
        })
    }

    fn write_words(&self, files: &[InputFile], out: &mut dyn Write) -> Result<()> {
        let label =
            if let [file] = files { file.label() } else { Some(format!("{} files", files.len())) };
        let label = label.map(|label| label + ": ").unwrap_or_default();
        let mask = &self.reading.mask;
        writeln!(out, "{label}{} × {}, {}", mask.width(), mask.height(), self.free_words())?;
        for rect @ Rect { x, y, width, height } in &self.boxes {
            writeln!(out, "  {width} × {height} at x {x}, y {y} (area {})", rect.area())?;
        }
        if self.boxes.is_empty() {
            writeln!(out, "  no box")?;
        }
        Ok(())
    }

    fn free_words(&self) -> String {
        let cells = self.reading.mask.width() as u64 * self.reading.mask.height() as u64;
        // Only all is 100% and only none is 0%.
        let (least, most) =
            (if self.free > 0 { 0.1 } else { 0.0 }, if self.free < cells { 99.9 } else { 100.0 });
        let share = (100.0 * self.free as f64 / cells as f64).clamp(least, most);
        format!("{} free ({share:.1}%): {}", count(self.free, "cell"), self.rule)
    }
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
