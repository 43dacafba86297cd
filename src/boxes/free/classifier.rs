//! Turns rows of samples into a mask, in one pass.
//!
//! Which row of the [table](super::table) applies may show only at the end: a transparent pixel or
//! a NaN there changes it for all the others. So a mask is built for each that is still possible.

use std::collections::BTreeMap;

use fearless_simd::{prelude::*, u8x64};

use super::canvas::{Canvas, pack_row, row_buffer};
use super::collar::Collar;
use super::findings::Findings;
use super::flags::{MISSING, OPAQUE, PASSES, Scanner, TRANSPARENT};
use super::layer::{Company, Layer, NONE_FOUND, Reading, Specks};
use super::no_data::NoData;
use super::padding;
use super::photo::Photo;
use super::predicate::Predicate;
use super::robot::{RobotMap, UNEXPLORED};
use super::rule::{Channel, Rule, ValueRule};
use super::stats::ValueStats;
use super::table::{Free, Seen, free_cells, keep_first_mark, test_of_values};
use super::tones::{LOSSY_BLACK, Look};
use crate::base::pace::Pace;
use crate::base::simd::{dispatch, pack};
use crate::base::text::shown;
use crate::engines::mask::Mask;
use crate::image::layout::{Kind, Layout, Line, Masking, Sample, check_size};
use crate::{Error, Hint, Note, Result, Setting};

/// Past the first so many rows, one in this many is searched for shades.
const SAMPLED_ROWS: usize = 16;

/// One way to decide, and the mask that it has given so far.
struct Candidate {
    /// The flags that a free cell has.
    needs: u8,
    invert: bool,
    canvas: Canvas,
}

pub struct Classifier {
    found: Findings,
    width: usize,
    max_cells: u64,
    scanner: Scanner,
    no_data: Option<NoData>,
    /// What passes the test of the value.
    test_words: String,
    /// These five are kept while a row of the table that needs them can still apply.
    passing: Option<Candidate>,
    present: Option<Candidate>,
    photo: Option<Photo>,
    collar: Option<Collar>,
    robot_map: Option<RobotMap>,
    /// The byte above which a value passes, where that alone decides, as in most files.
    level: Option<u8>,
    /// Whether some byte of an image is neither black nor white.
    has_shades: bool,
    /// Whether this frame of a stack is all but black, as in a fade.
    is_dark: bool,
    on_unused_marks: Option<Note>,
    flags: Vec<u8>,
    words: Vec<u64>,
}

impl Classifier {
    pub fn new(rule: &Rule, layout: &Layout, width: usize, max_cells: u64) -> Result<Self> {
        let (rule, mut layout) = (rule.clone(), layout.clone());
        let on_unused_marks = keep_first_mark(&rule, &mut layout);
        let (test, test_words) = Predicate::new(&test_of_values(&rule, &layout), &layout)?;
        let needs = flags_to_pass(&rule, &layout)?;

        let is_masked = layout.masking == Masking::Shown;
        let tones = [Seen::FewTones, Seen::ManyTones, Seen::Measured, Seen::RobotMap];
        let may_be_seen = tones.into_iter().chain([Seen::NoisyMask, Seen::Photo]);
        let may_be_seen = may_be_seen.chain(may_have_gaps(&layout).then_some(Seen::Gaps));
        let may_be =
            |free| may_be_seen.clone().any(|seen| free_cells(&rule, &layout, seen) == free);

        let seeks_padding = may_be(Free::Picture) || may_be(Free::AllButEdges);
        let candidate = |needs, invert| Candidate { needs, invert, canvas: Canvas::new() };
        let passing =
            (seeks_padding || may_be(Free::Passing)).then(|| candidate(needs, rule.invert));
        let present = (seeks_padding || may_be(Free::Present) || may_be(Free::AllButCollar))
            .then(|| candidate(needs & OPAQUE, rule.invert && !seeks_padding));
        let has_look = seeks_padding || may_be(Free::Bright);
        let photo = if has_look { Photo::new(&rule, &layout, width)? } else { None };

        let no_data = NoData::new(&layout, width, rule.all_bands)?;
        let is_one_byte = layout.is_plain() && photo.is_none()
            || photo.is_some() && layout.is_colour() && layout.full_scale == Some(255.0);
        let tests_only_level = needs == PASSES && !rule.invert && no_data.is_none();
        let level = test.level().filter(|_| is_one_byte && tests_only_level);
        // Elsewhere, no row of the table and no note depends on the kinds of value.
        let wants_stats = layout.is_plain()
            && !rule.names_a_test()
            && rule.edges != Some(true)
            && (layout.sample.letter() != 'u' || layout.declares_gaps() || is_masked);
        Ok(Self {
            width,
            max_cells,
            scanner: Scanner::new(test, &layout),
            no_data,
            test_words,
            passing,
            present,
            is_dark: rule.is_stacked && photo.is_some(),
            photo,
            collar: may_be(Free::AllButCollar).then(|| Collar::new(&layout, width)).transpose()?,
            robot_map: may_be(Free::Explored).then(RobotMap::new),
            level,
            has_shades: layout.palette.len() > 2,
            on_unused_marks,
            flags: row_buffer(width)?,
            words: row_buffer(width.div_ceil(64))?,
            found: Findings {
                rule,
                layout,
                flags: 0,
                has_soft_edge: false,
                stats: wants_stats.then(ValueStats::default),
            },
        })
    }

    /// Lets parts of rows come in any order. Otherwise whole rows come, from the top.
    pub fn expect_any_order(&mut self, height: usize) -> Result<()> {
        for candidate in self.present.iter_mut().chain(&mut self.passing) {
            candidate.canvas.expect_any_order(self.width, height)?;
        }
        if let Some(map) = &mut self.robot_map {
            map.unexplored.expect_any_order(self.width, height)?;
        }
        self.no_data.iter_mut().try_for_each(|no_data| no_data.expect_any_order(height))?;
        self.photo.iter_mut().try_for_each(|photo| photo.expect_any_order(height))
    }

    /// Adds an array's whole rows of bytes, from row `y` on.
    pub fn push_rows(&mut self, y: usize, rows: &[u8]) -> Result<()> {
        let layout = &self.found.layout;
        let (sample, row_bytes) = (layout.sample, self.width * layout.pixel_bytes());
        let is_bytes = sample == Sample::U8 && self.photo.is_none();
        match (&mut self.passing, &self.present) {
            (Some(passing), None) if self.level == Some(0) && is_bytes => {
                check_size(self.width, y + rows.len() / row_bytes, self.max_cells)?;
                passing.canvas.paint_bytes(self.width, rows)?;
                let mut rows = (y..).zip(rows.chunks(row_bytes));
                while self.robot_map.is_some()
                    && let Some((y, row)) = rows.next()
                {
                    self.look_for_robot_map(Line::whole(y), row)?;
                }
                Ok(())
            }
            _ => (y..)
                .zip(rows.chunks(row_bytes))
                .try_for_each(|(y, row)| self.push(Line::whole(y), sample, row)),
        }
    }

    fn look_for_robot_map(&mut self, line: Line, row: &[u8]) -> Result<()> {
        if let Some(map) = self.robot_map.take() {
            self.robot_map = map.with_row(self.width, line, row)?;
        }
        Ok(())
    }

    /// Adds a row. `sample` is the layout's type, or a narrower one that holds this row.
    pub fn push(&mut self, line: Line, sample: Sample, row: &[u8]) -> Result<()> {
        check_size(self.width, line.y + 1, self.max_cells)?;
        let is_sampled = line.y < SAMPLED_ROWS || line.y.is_multiple_of(SAMPLED_ROWS);
        if is_sampled && !self.has_shades && self.found.is_image() {
            self.has_shades = row.iter().fold(false, |any, byte| any | (2..255).contains(byte));
        }
        self.look_for_robot_map(line, row)?;
        self.collar.iter_mut().try_for_each(|collar| collar.push(line, row))?;
        self.paint(line, sample, row)?;
        let is_dark = |photo: &Photo| photo.values().iter().all(|&value| value <= LOSSY_BLACK);
        self.is_dark = self.is_dark && self.photo.as_ref().is_some_and(is_dark);
        Ok(())
    }

    fn paint(&mut self, line: Line, sample: Sample, row: &[u8]) -> Result<()> {
        let Self { found, flags, words, .. } = self;
        if let Some(passing) = &mut self.passing
            && let Some(level) = self.level
            && sample == Sample::U8
        {
            let values = match &mut self.photo {
                Some(photo) => photo.push(line, row, &[]).map(|()| photo.values())?,
                None => row,
            };
            found.see(sample, values, &[]);
            if let Some(present) = &mut self.present {
                // No byte is NaN.
                pack_row(values, words, |_| u64::MAX);
                present.canvas.paint(self.width, line, words)?;
            }
            dispatch!(simd => pack_row(values, words, #[inline(always)] |bytes| {
                u8x64::load_array_ref(simd, bytes).simd_gt(level).to_bitmask()
            }));
            return passing.canvas.paint(self.width, line, words);
        }

        let no_data_decides = self.no_data.is_some() && found.layout.declares_gaps();
        if !no_data_decides || self.passing.is_some() || found.layout.has_transparency() {
            self.scanner.scan(sample, row, flags);
        } else {
            flags.clear();
            flags.resize(row.len() / found.layout.pixel_bytes(), OPAQUE);
        }
        self.no_data.iter_mut().try_for_each(|no_data| no_data.push(line, row, flags))?;
        found.see(sample, row, flags);
        let has_gaps = found.flags & (TRANSPARENT | MISSING) != 0;
        let gaps_decide = has_gaps && !found.may_be_mask();
        if gaps_decide && free_cells(&found.rule, &found.layout, Seen::Gaps) == Free::Present {
            (self.passing, self.photo, self.collar) = (None, None, None);
        }
        if let Some(photo) = &mut self.photo {
            photo.push(line, row, if has_gaps { flags } else { &[] })?;
        }
        for Candidate { needs, invert, canvas } in self.present.iter_mut().chain(&mut self.passing)
        {
            let flip = if *invert { u64::MAX } else { 0 };
            dispatch!(simd => pack_row(flags, words, #[inline(always)] |flags| {
                let has_all = (u8x64::load_array_ref(simd, flags) & *needs).simd_eq(*needs);
                (has_all.to_bitmask() ^ flip) & !pack(simd, flags, MISSING)
            }));
            canvas.paint(self.width, line, words)?;
        }
        Ok(())
    }

    /// The mask, which the caller has still to intersect with one that lies beside the samples.
    pub fn finish(mut self, pace: &mut Pace) -> Result<Layer> {
        self.photo = self.photo.map(Photo::settled);
        let Findings { rule, layout, flags, .. } = &self.found;
        if layout.kind == Kind::Characters && rule.value.is_none() && flags & PASSES == 0 {
            let error = Error::invalid("the cells are characters and none is \".\"");
            return Err(error.with_hint(Hint::new(Setting::Free, "name the free ones with {}")));
        }
        let free = free_cells(rule, layout, self.seen());
        let (company, follows) = self.place_in_stack(free);
        let chosen = match free {
            Free::Passing | Free::Bright | Free::Explored => self.passing.take(),
            _ => self.present.take(),
        };
        let Candidate { mut needs, canvas, .. } =
            chosen.expect("a row that can apply has its mask");
        let specks = self.specks(needs).filter(|_| matches!(free, Free::Present | Free::Passing));
        let mut mask = canvas.finish(self.width)?;
        let mut among = BTreeMap::new();
        if !follows.is_empty() {
            let present = self.present.take().map(|it| it.canvas.finish(self.width)).transpose()?;
            for company in follows {
                let present = present.as_ref().unwrap_or(&mask).try_clone()?;
                among.insert(company, self.reading_among(company, present, needs & OPAQUE, pace)?);
            }
        }
        let (blocked, words) = self.further_blocked(free, pace)?;
        blocked.iter().for_each(|blocked| mask.combine(blocked, |free, blocked| free & !blocked));

        let seeks_padding = matches!(free, Free::Picture | Free::AllButEdges);
        needs |= u8::from(seeks_padding) * PASSES;
        let mut notes = self.found.notes_on_input(needs);
        let has_own_words = seeks_padding || free == Free::AllButCollar;
        notes.extend(self.found.note_on_rule(needs, mask.cells()).filter(|_| !has_own_words));
        notes.extend(self.on_unused_marks);
        needs |= u8::from(has_own_words) * PASSES;
        let rule = self.found.rule_words(needs, &words, self.found.rule.invert && !seeks_padding);
        let alone = Reading { specks, ..Reading::new(mask, rule) };
        let mut layer = Layer { alone, among, company, notes };
        if let Some((Some(mut collars), note)) =
            self.no_data.map(|it| it.collars(pace)).transpose()?
        {
            collars.invert();
            layer.keep_only(&collars)?;
            layer.notes.extend(note);
        }
        Ok(layer)
    }

    /// What this picture is to the others of its stack, and which of them it would follow.
    fn place_in_stack(&self, free: Free) -> (Option<Company>, Vec<Company>) {
        let Findings { rule, layout, stats, .. } = &self.found;
        if !rule.is_stacked || !rule.is_default() || rule.edges.is_some() {
            return (None, Vec::new());
        }
        let company = match free {
            Free::Present
                if layout.no_data.is_none_or(f64::is_nan) && layout.masking != Masking::Valid =>
            {
                Some(Company::Gaps)
            }
            Free::AllButCollar => Some(Company::Measured),
            Free::Picture if !self.is_dark => Some(Company::Photos),
            _ => None,
        };
        // A mask may be given beside the data, and stays a mask.
        let is_mask = match stats {
            Some(stats) => stats.are_a_mask() && stats.are_mixed(),
            None => !self.has_shades && !self.is_dark,
        };
        let is_open = matches!(free, Free::Passing | Free::Bright) && !is_mask;
        let follows = [
            (Company::Photos, self.is_dark),
            (Company::Measured, is_open && self.collar.is_some()),
            (Company::Gaps, is_open && may_have_gaps(layout)),
        ];
        (company, follows.into_iter().filter(|it| it.1).map(|it| it.0).collect())
    }

    fn reading_among(
        &mut self,
        company: Company,
        mut present: Mask,
        needs: u8,
        pace: &mut Pace,
    ) -> Result<Reading> {
        let rule = match company {
            Company::Photos => "black frames passed over".into(),
            Company::Gaps => self.found.rule_words(needs, "", false),
            Company::Measured => {
                let (collar, words) = self.find_collar(pace)?;
                collar.iter().for_each(|it| present.combine(it, |free, collar| free & !collar));
                self.found.rule_words(needs | PASSES, &words, false)
            }
        };
        Ok(Reading::new(present, rule))
    }

    fn find_collar(&mut self, pace: &mut Pace) -> Result<(Vec<Mask>, String)> {
        Ok(match self.collar.take().map_or(Ok(None), |collar| collar.finish(pace))? {
            Some((collar, value)) => (vec![collar], format!("not the collar ({})", shown(value))),
            None => (Vec::new(), format!("not the collar {NONE_FOUND}")),
        })
    }

    fn seen(&self) -> Seen {
        let is_data = self.found.stats.as_ref().is_some_and(|stats| !stats.are_a_mask());
        let is_mask = !is_data && self.found.stats.as_ref().is_some_and(ValueStats::are_mixed);
        match self.photo.as_ref().map(Photo::look) {
            // A NaN does not free the zeros of a mask.
            _ if is_mask && self.found.flags & TRANSPARENT == 0 && self.photo.is_none() => {
                Seen::FewTones
            }
            _ if self.found.flags & (TRANSPARENT | MISSING) != 0 => Seen::Gaps,
            _ if self.collar.as_ref().is_some_and(Collar::is_measured) => Seen::Measured,
            _ if self.robot_map.as_ref().is_some_and(RobotMap::is_sure) => Seen::RobotMap,
            Some(Look::Photo) => Seen::Photo,
            // Compression can wipe out every speck.
            Some(Look::Drawing) if self.found.layout.kind == Kind::Lossy => Seen::Photo,
            Some(Look::NoisyMask) => Seen::NoisyMask,
            _ if is_data => Seen::ManyTones,
            _ => Seen::FewTones,
        }
    }

    /// What the blocked cells may be under a rule that `needs` these flags.
    fn specks(&self, needs: u8) -> Option<Specks> {
        let Findings { rule, layout, .. } = &self.found;
        let is_listed = matches!(rule.value, Some(ValueRule::Free(_) | ValueRule::Blocked(_)));
        let is_plan = self.photo.is_some();
        match needs & PASSES {
            _ if rule.invert || is_listed || is_plan => None,
            0 => layout.declares_gaps().then_some(Specks::NoData),
            _ => self.has_shades.then_some(Specks::Shadows),
        }
    }

    /// The cells that `free` takes from its candidate's, and its test in words.
    fn further_blocked(&mut self, free: Free, pace: &mut Pace) -> Result<(Vec<Mask>, String)> {
        let test = std::mem::take(&mut self.test_words);
        Ok(match (free, self.photo.take(), self.passing.take()) {
            (Free::Bright, Some(photo), _) => {
                let white = photo.white();
                let words = format!("value > {}", shown(f64::from(LOSSY_BLACK) * white / 255.0));
                (Vec::from_iter(photo.into_dark()?), words)
            }
            (Free::Picture, Some(photo), passing) => {
                drop(passing);
                let (colours, paddings): (Vec<_>, _) = photo.paddings(pace)?.into_iter().unzip();
                match colours.join(" or ") {
                    none if none.is_empty() => (paddings, format!("not padding {NONE_FOUND}")),
                    colours => (paddings, format!("not {colours} padding")),
                }
            }
            (Free::AllButEdges, photo, Some(passing)) => {
                let words = match &photo {
                    Some(photo) => format!("not {} padding", photo.colour()),
                    None if passing.invert => format!("not ({test}) or not padding"),
                    None => format!("{test} or not padding"),
                };
                let mut background = passing.canvas.finish(self.width)?;
                background.invert();
                let noisy = photo.map_or(Ok(None), |photo| photo.noisy_padding(pace))?;
                (vec![noisy.map_or_else(|| padding::exact(&background, pace), Ok)?], words)
            }
            (Free::AllButCollar, ..) => self.find_collar(pace)?,
            (Free::Explored, ..) => {
                let unexplored = self.robot_map.take().map(|it| it.unexplored.finish(self.width));
                let words = format!("value > {UNEXPLORED}, as in a ROS map");
                (Vec::from_iter(unexplored.transpose()?), words)
            }
            _ => (Vec::new(), test),
        })
    }
}

fn may_have_gaps(layout: &Layout) -> bool {
    layout.has_transparency() || layout.sample.letter() == 'f'
}

/// The flags that a passing cell has.
fn flags_to_pass(rule: &Rule, layout: &Layout) -> Result<u8> {
    match rule.channel {
        Channel::Alpha if rule.value.is_some() => {
            let error = Error::invalid("with alpha alone, no value is tested");
            Err(error.with_hint(Hint::new(Setting::ChannelAuto, "use {}")))
        }
        Channel::Alpha if layout.has_transparency() => Ok(OPAQUE),
        Channel::Alpha => Err(Error::invalid("there is no transparency here for alpha to decide")),
        Channel::Auto if layout.has_transparency() => Ok(PASSES | OPAQUE),
        Channel::Auto | Channel::Value => Ok(PASSES),
    }
}
