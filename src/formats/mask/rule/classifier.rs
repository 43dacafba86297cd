//! Turns rows of samples into a mask, in one pass.

use fearless_simd::{prelude::*, u8x64};

use super::canvas::{Canvas, Line, check_size};
use super::facts::{Examiner, MISSING, OPAQUE, PASSES, TRANSPARENT};
use super::test::{Test, shown};
use super::{Channel, Kind, Layout, Rule, Sample, ValueRule};
use crate::formats::mask::Reading;
use crate::mask::Mask;
use crate::simd::{dispatch, pack};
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
    words: Vec<u64>,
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
            words: Vec::new(),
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
        let Self { facts, words, .. } = self;
        if self.is_verbatim && sample == Sample::U8 && self.current.needs == PASSES {
            if let Some(marked) = &mut self.if_marked {
                // No byte is NaN.
                facts.clear();
                facts.resize(row.len(), 1);
                dispatch!(simd => pack_row(facts, words, #[inline(always)] |bytes| pack(simd, bytes, 1)));
                marked.canvas.paint(self.width, line, words)?;
            }
            dispatch!(simd => pack_row(row, words, #[inline(always)] |bytes| pack(simd, bytes, u8::MAX)));
            return self.current.canvas.paint(self.width, line, words);
        }
        self.examiner.examine(sample, row, facts);
        self.seen |= dispatch!(_ => facts.iter().fold(0, |seen, fact| seen | fact));
        if let Some(marked) = self.if_marked.take_if(|_| self.seen & (TRANSPARENT | MISSING) != 0) {
            self.current = marked;
        }
        let flip = if self.rule.invert { u64::MAX } else { 0 };
        for candidate in self.if_marked.iter_mut().chain([&mut self.current]) {
            let needs = candidate.needs;
            dispatch!(simd => pack_row(facts, words, #[inline(always)] |facts| {
                let has_all = (u8x64::load_array_ref(simd, facts) & needs).simd_eq(needs);
                (has_all.to_bitmask() ^ flip) & !pack(simd, facts, MISSING)
            }));
            candidate.canvas.paint(self.width, line, words)?;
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
        let blocks_shadows = needs & PASSES != 0 && !is_listed && !rule.invert;
        Ok(Reading {
            notes,
            blocks_shadows,
            ..Reading::new(canvas.finish(self.width)?, &words.join(" and "))
        })
    }
}

/// Replaces `words` with a bit for each byte, as `decide` gives them for 64 at a time.
#[inline(always)]
fn pack_row(bytes: &[u8], words: &mut Vec<u64>, decide: impl Fn(&[u8; 64]) -> u64) {
    let ((whole, rest), mut last) = (bytes.as_chunks(), [0; 64]);
    words.resize(whole.len(), 0);
    for (word, bytes) in words.iter_mut().zip(whole) {
        *word = decide(bytes);
    }
    if !rest.is_empty() {
        last[..rest.len()].copy_from_slice(rest);
        words.push(decide(&last) & ((1 << rest.len()) - 1));
    }
}
