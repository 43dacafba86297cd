//! Turns rows of samples into a mask, in one pass.

use super::canvas::{Canvas, Line, check_size};
use super::facts::{Examiner, MISSING, OPAQUE, PASSES, TRANSPARENT};
use super::test::{Test, shown};
use super::{Channel, Kind, Layout, Rule, Sample, ValueRule};
use crate::formats::mask::Reading;
use crate::mask::Mask;
use crate::simd::dispatch;
use crate::{Error, Result};

/// One way to decide, and the mask that it has given so far.
struct Candidate {
    /// The facts that a free cell has.
    needs: u8,
    canvas: Canvas,
}

pub struct Classifier {
    rule: Rule,
    layout: Layout,
    width: usize,
    max_cells: u64,
    examiner: Examiner,
    /// What passes the value test.
    test_words: String,
    current: Candidate,
    /// Takes over if the input proves to mark its own gaps, with transparency or NaN. That may
    /// show only in the last row, so both are built until it does.
    if_marked: Option<Candidate>,
    /// Whether a row of bytes is already a row of cells, as in most mask files.
    is_verbatim: bool,
    /// Every fact that some pixel has had.
    seen: u8,
    facts: Vec<u8>,
    cells: Vec<u8>,
}

impl Classifier {
    pub fn new(rule: &Rule, layout: &Layout, width: usize, max_cells: u64) -> Result<Self> {
        let (test, test_words) = Test::new(rule.value.as_ref(), layout)?;
        let opaque = if layout.has_transparency() { OPAQUE } else { 0 };
        let may_be_marked = opaque != 0 || layout.sample.letter() == 'f';
        let (needs, needs_if_marked) = match (rule.channel, &rule.value) {
            (Channel::Alpha, Some(_)) => {
                return Err(Error::invalid("--channel alpha tests no values; use --channel auto"));
            }
            (Channel::Alpha, None) if opaque == 0 => {
                return Err(Error::invalid("there is no transparency here for --channel alpha"));
            }
            (Channel::Alpha, None) => (OPAQUE, None),
            (Channel::Value, _) => (PASSES, None),
            (Channel::Auto, Some(_)) => (PASSES | opaque, None),
            (Channel::Auto, None) if layout.no_data.is_some() => (opaque, None),
            (Channel::Auto, None) => (PASSES | opaque, may_be_marked.then_some(opaque)),
        };
        let is_plain =
            layout.channels() == 1 && layout.palette.is_empty() && layout.no_data.is_none();
        let is_verbatim = is_plain && needs == PASSES && test.is_above_zero() && !rule.invert;
        let candidate = |needs| Candidate { needs, canvas: Canvas::new() };
        Ok(Self {
            rule: rule.clone(),
            layout: layout.clone(),
            width,
            max_cells,
            examiner: Examiner::new(test, layout),
            test_words,
            current: candidate(needs),
            if_marked: needs_if_marked.map(candidate),
            is_verbatim,
            seen: 0,
            facts: Vec::new(),
            cells: Vec::new(),
        })
    }

    /// Lets parts of rows come in any order. Otherwise whole rows come, from the top.
    pub fn expect_any_order(&mut self, height: usize) -> Result<()> {
        for candidate in self.if_marked.iter_mut().chain([&mut self.current]) {
            candidate.canvas = Canvas::AnyOrder(Mask::blocked(self.width, height, self.max_cells)?);
        }
        Ok(())
    }

    /// Adds a row. `sample` is the layout's type, or a narrower one that holds this row.
    pub fn push(&mut self, line: Line, sample: Sample, row: &[u8]) -> Result<()> {
        check_size(self.width, line.y + 1, self.max_cells)?;
        if self.is_verbatim && sample == Sample::U8 && self.current.needs == PASSES {
            if let Some(marked) = &mut self.if_marked {
                // No byte is NaN.
                self.cells.clear();
                self.cells.resize(row.len(), 1);
                marked.canvas.paint(line, &self.cells)?;
            }
            return self.current.canvas.paint(line, row);
        }
        let Self { facts, cells, .. } = self;
        self.examiner.examine(sample, row, facts);
        self.seen |= dispatch!(_ => facts.iter().fold(0, |seen, fact| seen | fact));
        if let Some(marked) = self.if_marked.take_if(|_| self.seen & (TRANSPARENT | MISSING) != 0) {
            self.current = marked;
        }
        cells.resize(facts.len(), 0);
        for candidate in self.if_marked.iter_mut().chain([&mut self.current]) {
            let (needs, invert) = (candidate.needs, self.rule.invert);
            dispatch!(_ => for (cell, fact) in cells.iter_mut().zip(&*facts) {
                *cell = u8::from(((fact & needs == needs) != invert) & (fact & MISSING == 0));
            });
            candidate.canvas.paint(line, cells)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Reading> {
        let Self { rule, layout, current: Candidate { needs, canvas }, .. } = self;
        if layout.kind == Kind::Characters && rule.value.is_none() && self.seen & PASSES == 0 {
            return Err(Error::invalid(
                "the cells are characters and none is \".\"; name the free ones with --free",
            ));
        }
        let tests = [(OPAQUE, "opaque"), (PASSES, self.test_words.as_str())];
        let tests = tests.iter().filter(|test| needs & test.0 != 0).map(|test| test.1.to_string());
        let mut words: Vec<_> = tests.collect();
        let mut notes = Vec::new();
        if rule.invert && needs == 0 {
            notes.push("missing cells stay blocked under --invert; add --threshold".into());
            words.push("not a value".into());
        } else if rule.invert {
            words = vec![format!("not ({})", words.join(" and "))];
        }
        match layout.no_data {
            Some(value) => words.push(format!("not no-data ({})", shown(value))),
            None if self.seen & MISSING != 0 => words.push("not NaN".into()),
            None => {}
        }
        let is_listed = matches!(rule.value, Some(ValueRule::Free(_) | ValueRule::Blocked(_)));
        Ok(Reading {
            mask: canvas.finish()?,
            rules: vec![words.join(" and ")],
            skipped_lines: 0,
            notes,

            blocks_shadows: needs & PASSES != 0 && !is_listed && !rule.invert,
        })
    }
}
