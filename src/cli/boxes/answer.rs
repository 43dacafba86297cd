//! The boxes of one mask, and the ways to print them.

use std::io::Write;

use serde_json::json;

use super::Args;
use super::file::InputFile;
use super::workers::Report;
use crate::Result;
use crate::cli::output;
use crate::mask::{Query, Reading, Rect, Stack};

pub struct Answer {
    pub reading: Reading,
    pub boxes: Vec<Rect>,
    free: u64,
}

impl Answer {
    pub fn find(stack: Stack, query: Query, args: &Args) -> Result<Self> {
        let mut reading = stack.finish(|| false)?;
        let boxes = reading.find(query, args.top.get(), || false)?;
        Ok(Self { free: reading.mask.count_free(), reading, boxes })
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
        self.reading.remarks().iter().for_each(|note| report.remark(subject, note));
        Ok(())
    }

    fn json(&self, files: &[InputFile], args: &Args) -> serde_json::Value {
        let names: Vec<_> = files.iter().map(|file| file.label().unwrap_or("-".into())).collect();
        let (key, names) =
            if args.common { ("files", json!(names)) } else { ("file", json!(names[0])) };
        let boxes = self.boxes.iter().map(|&rect @ Rect { x, y, width, height }| {
            let mut object =
                json!({"x": x, "y": y, "width": width, "height": height, "area": rect.area()});
            if let Some(bounds) = self.reading.bounds(rect) {
                object["bounds"] = json!(bounds);
            }
            object
        });
        json!({
            key: names,
            "width": self.reading.mask.width(),
            "height": self.reading.mask.height(),
            "rule": self.reading.rule(),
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
        for &rect @ Rect { x, y, width, height } in &self.boxes {
            writeln!(out, "  {width} × {height} at x {x}, y {y} (area {})", rect.area())?;
            if let Some([left, bottom, right, top]) = self.reading.bounds(rect) {
                writeln!(
                    out,
                    "    on the map: left {left}, bottom {bottom}, right {right}, top {top}"
                )?;
            }
        }
        if self.boxes.is_empty() {
            writeln!(out, "  no box")?;
        }
        Ok(())
    }

    fn free_words(&self) -> String {
        let cells = self.reading.mask.width() as u64 * self.reading.mask.height() as u64;
        // Only all is 100% and only none is 0%.
        let least = if self.free > 0 { 0.1 } else { 0.0 };
        let most = if self.free < cells { 99.9 } else { 100.0 };
        let share = (100.0 * self.free as f64 / cells as f64).clamp(least, most);
        let noun = if self.free == 1 { "cell" } else { "cells" };
        format!("{} {noun} free ({share:.1}%): {}", self.free, self.reading.rule())
    }
}
