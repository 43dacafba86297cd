//! What the rows of one picture have shown, and the words and notes that follow from it.

use super::flags::{MISSING, OPAQUE, PASSES, TRANSPARENT};
use super::rule::{Rule, ValueRule};
use super::stats::ValueStats;
use crate::base::simd::dispatch;
use crate::base::text::shown;
use crate::image::layout::{Kind, Layout, Masking, Sample};
use crate::{Hint, Note, Setting};

/// In fewer cells than this, the values say too little for a note.
const TELLING_CELLS: u64 = 16;

/// What was asked, and what the rows have shown. In each call, `needs` is the flags of a free cell.
pub struct Findings {
    pub rule: Rule,
    pub layout: Layout,
    /// Every flag that some pixel has had.
    pub flags: u8,
    /// Whether this is a map with a pixel that is neither opaque nor transparent.
    pub has_soft_edge: bool,
    pub stats: Option<ValueStats>,
}

impl Findings {
    /// Looks at a row and at its pixels' flags, if it has any.
    pub fn see(&mut self, sample: Sample, row: &[u8], flags: &[u8]) {
        let in_row = dispatch!(_ => flags.iter().fold(0, |all, flags| all | flags));
        self.flags |= in_row;
        if self.layout.is_map && self.layout.alpha.is_some() {
            let is_partial = |flags: &u8| flags & (OPAQUE | TRANSPARENT) == 0;
            self.has_soft_edge |= flags.iter().fold(false, |any, flags| any | is_partial(flags));
        }
        // Where the file names its gaps, all that is asked is whether the rest is a mask.
        let is_settled = |stats: &ValueStats| self.layout.declares_gaps() && !stats.are_a_mask();
        if let Some(stats) = self.stats.as_mut().filter(|stats| !is_settled(stats)) {
            stats.see(sample, row, if in_row & MISSING == 0 { &[] } else { flags });
        }
    }

    pub fn is_image(&self) -> bool {
        matches!(self.layout.kind, Kind::Image | Kind::Lossy)
    }

    /// Whether the values so far are 0 and one other at most.
    pub fn may_be_mask(&self) -> bool {
        self.stats.as_ref().is_some_and(ValueStats::are_a_mask)
    }

    /// `passing` says what passes the test of the value.
    pub fn rule_words(&self, needs: u8, passing: &str, invert: bool) -> String {
        let tests = [(OPAQUE, "opaque"), (PASSES, passing)];
        let tests = tests.into_iter().filter(|test| needs & test.0 != 0);
        let mut words: Vec<_> = tests.map(|test| test.1.to_string()).collect();
        if invert && needs == 0 {
            words.push("not a value".into());
        } else if invert {
            words = vec![format!("not ({})", words.join(" and "))];
        }
        let colour: Vec<_> = self.layout.no_data_colour.iter().copied().map(shown).collect();
        let no_data = self.layout.no_data_of_bands().map(|values| {
            let count = if self.layout.no_data_by_band.is_empty() { 1 } else { values.len() };
            Vec::from_iter(values.into_iter().take(count).map(shown)).join(" ")
        });
        match no_data {
            _ if !colour.is_empty() => words.push(format!("not no-data ({})", colour.join(" "))),
            Some(value) if self.rule.all_bands => words.push(format!("no band no-data ({value})")),
            Some(value) => words.push(format!("not no-data ({value})")),
            None if self.flags & MISSING != 0 => words.push("not NaN".into()),
            None => {}
        }
        if self.layout.masking != Masking::None {
            words.push("not masked".into());
        }
        words.join(" and ")
    }

    /// Where the rule takes less or more from the file than its maker may expect.
    pub fn notes_on_input(&self, needs: u8) -> Vec<Note> {
        let Self { rule, layout, .. } = self;
        let mut notes = Vec::new();
        if layout.spare() > 0 && needs & PASSES != 0 {
            let (colours, bands) = (layout.colours, layout.channels());
            let text = format!("values are those of the first {colours} of the {bands} bands");
            notes.push(Note::new(text));
        }
        if self.has_soft_edge && needs & OPAQUE != 0 && !rule.invert {
            let text = "partly transparent pixels are blocked, though GDAL counts them as valid";
            notes.push(Note::new(text));
        }
        notes.extend(self.note_on_palette());
        notes
    }

    /// A listed value that is an index of the palette may have been meant as one.
    fn note_on_palette(&self) -> Option<Note> {
        let (setting, list) = match self.rule.value.as_ref()? {
            ValueRule::Free(list) => (Setting::Free, list),
            ValueRule::Blocked(list) => (Setting::Blocked, list),
            _ => return None,
        };
        let (index, value) = list.split(',').find_map(|word| {
            let index: usize = word.trim().parse().ok()?;
            let [red, green, blue, _] = *self.layout.palette.get(index)?;
            let value = red.max(green).max(blue);
            (usize::from(value) != index).then_some((index, value))
        })?;
        let text = format!(
            "values are those of the palette's colours, not its indices: index {index} has the value {value}"
        );
        Some(Note::new(text).with_hint(Hint::new(setting, "give that to {}")))
    }

    /// Why the rule is likely not the one that was meant, for a mask of so many cells.
    pub fn note_on_rule(&self, needs: u8, cells: u64) -> Option<Note> {
        let is_masked = self.layout.masking == Masking::Shown;
        if cells < TELLING_CELLS && self.flags & MISSING == 0 && !is_masked {
            return None;
        }
        if self.rule.invert {
            let note = Note::new("missing cells stay blocked when the rest is inverted");
            return (needs == 0).then(|| note.with_hint(Hint::new(Setting::Threshold, "add {}")));
        }
        let stats = self.stats.as_ref()?;
        let tests_values = needs & PASSES != 0;
        let block_zeros = Hint::new(Setting::ThresholdZero, "{} blocks them");
        let (text, hint) = if tests_values && stats.has_negative && stats.has_zero {
            let hint = Hint::new(Setting::BlockedZero, "if only 0 is padding, use {}");
            ("negative values are blocked too", hint)
        } else if tests_values || !stats.are_mixed() {
            return None;
        } else if stats.are_a_mask() {
            (
                "this looks like a mask, but some cells are missing, so its zeros are free",
                block_zeros,
            )
        } else if is_masked {
            ("masked cells mark the gaps, so values of 0 or less are free", block_zeros)
        } else {
            return None;
        };
        Some(Note::new(text).with_hint(hint))
    }
}
