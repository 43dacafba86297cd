//! A request that has been checked, and the steps from inputs to their answer.
//!
//! The steps are apart so that the command can read files side by side, Python can hand over an
//! array at a time, and the page can search again without reading again.

use std::num::{NonZeroU64, NonZeroUsize};

use super::answer::Answer;
use super::array::Array;
use super::free::{Amount, Channel, Rule, ValueRule};
use super::input::{Input, InputKind, Origin};
use super::options::Options;
use super::request::Request;
use super::search::{EachFeature, Wanted};
use super::stack::{Stack, add_new};
use crate::base::memory::reserve;
use crate::base::pace::Progress;
use crate::engines::mask::Mask;
use crate::image;
use crate::notation::polygon::{Feature, Features, Parts};
use crate::{Error, Hint, Note, Result, Setting};

pub struct Job {
    request: Request,
    options: Options,
    wanted: Wanted,
}

/// What has been read.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// Each names its file. A front end may take them to show at once, or leave them for the answer.
    pub notes: Vec<Note>,
    held: Option<Held>,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Held {
    Cells(Stack),
    Polygons(Features),
}

impl Content {
    fn new(mut held: Held, more: Option<Note>, origin: Origin) -> Self {
        let notes = match &mut held {
            Held::Cells(stack) => std::mem::take(&mut stack.layer.notes),
            Held::Polygons(features) if features.all.is_empty() => {
                vec![Note::new("there are no features")]
            }
            Held::Polygons(_) => Vec::new(),
        };
        Self { notes: origin.name_in(notes.into_iter().chain(more)), held: Some(held), origin }
    }

    /// One polygon that came in no file, or why there is none.
    pub fn polygon(parts: Result<Parts, String>, is_lonlat: bool) -> Self {
        let mut features = Features::default();
        features.all.push(Feature::bare(parts.map_err(Error::invalid)));
        features.all[0].is_lonlat = is_lonlat;
        Self::new(Held::Polygons(features), None, Origin::Unnamed)
    }

    pub fn features(&self) -> Option<&Features> {
        if let Some(Held::Polygons(features)) = &self.held { Some(features) } else { None }
    }
}

impl Job {
    pub fn new(request: Request) -> Result<Self> {
        let rule = Rule {
            value: test_of_values(&request)?,
            channel: request.channel.unwrap_or_default(),
            invert: request.invert,
            edges: request.edges,
            all_bands: request.all_bands,
            is_stacked: request.common,
        };
        let max_cells = request.max_cells.map_or(Mask::MAX_CELLS, NonZeroU64::get);
        let options = Options { rule, header: request.header, cells: request.cells, max_cells };
        Ok(Self { wanted: Wanted::new(&request)?, options, request })
    }

    pub fn read(&self, input: &Input, progress: Progress) -> Result<Content> {
        let read = self.read_by_kind(input, progress);
        let (held, note) = read.map_err(|error| input.origin.blame(error))?;
        Ok(Content::new(held, note, input.origin.clone()))
    }

    fn read_by_kind(&self, input: &Input, progress: Progress) -> Result<(Held, Option<Note>)> {
        if input.kind() == InputKind::Polygons {
            self.check_for_polygons()?;
            let (features, guess) = input.features(self.request.lonlat)?;
            return Ok((Held::Polygons(features), guess));
        }
        self.check_for_masks()?;
        let stack = match input.kind() {
            InputKind::Image(_) => input.with_image(self.image_options(), progress, |image| {
                Stack::of_image(image, &self.options, self.request.common)
            }),
            _ => input.with_text(|text| Stack::of_text(text, &self.options, progress)),
        }?;
        Ok((Held::Cells(stack), None))
    }

    pub fn read_array(&self, array: Array, progress: Progress) -> Result<Content> {
        self.check_for_masks()?;
        let stack = array.classify(&self.options, progress)?.into();
        Ok(Content::new(Held::Cells(stack), None, Origin::Unnamed))
    }

    /// Lays a mask over the masks so far, or puts polygons after the polygons so far.
    pub fn gather(&self, all: &mut Content, next: Content) -> Result<()> {
        let is_first = all.held.is_none();
        match (&mut all.held, next.held) {
            (none @ None, first) => *none = first,
            (Some(Held::Cells(stack)), Some(Held::Cells(layer))) if self.request.common => {
                stack.merge(layer).map_err(|error| next.origin.blame(error))?;
            }
            (Some(Held::Polygons(features)), Some(Held::Polygons(more))) => {
                reserve(&mut features.all, more.all.len())?;
                features.all.extend(more.all)
            }
            _ => {
                let hint = Hint::new(Setting::Common, "{} takes masks as a stack");
                return Err(Error::invalid("these inputs have no one answer").with_hint(hint));
            }
        }
        add_new(&mut all.notes, next.notes);
        all.origin = if is_first { next.origin } else { Origin::Unnamed };
        Ok(())
    }

    pub fn search(
        &self,
        content: Content,
        progress: Progress,
        each: EachFeature,
    ) -> Result<Answer> {
        let Content { notes, held, origin } = content;
        let found = match held.ok_or_else(|| Error::invalid("the stack has no masks"))? {
            Held::Cells(stack) => {
                self.wanted.in_mask(stack, self.image_options(), &mut || progress(1.0))
            }
            Held::Polygons(features) => self
                .check_for_polygons()
                .and_then(|()| self.wanted.in_features(features, progress, each)),
        };
        let answer = found.map_err(|error| origin.blame(error))?;
        Ok(Answer { notes: [notes, origin.name_in(answer.notes)].concat(), ..answer })
    }

    fn image_options(&self) -> image::Options {
        image::Options { max_cells: self.options.max_cells, every_frame: self.request.common }
    }

    fn check_for_masks(&self) -> Result<()> {
        let request = &self.request;
        let lonlat = [(Setting::Lonlat, request.lonlat == Some(true))];
        refuse(&lonlat, "this is a mask", "{} is for polygons")?;
        if request.is_turned() {
            return refuse(&self.for_whole_cells(), "the box is turned", "{} is for upright boxes");
        }
        let for_searches = [
            (Setting::Gap, request.gap.is_some()),
            (Setting::TimeLimit, request.time_limit.is_some()),
        ];
        refuse(
            &for_searches,
            "an upright box in a mask is exact",
            "{} is for polygons and turned boxes",
        )
    }

    fn check_for_polygons(&self) -> Result<()> {
        let request = &self.request;
        let for_masks = [
            (Setting::Margin, request.margin > 0),
            (Setting::Common, request.common),
            (Setting::Threshold, request.threshold.is_some()),
            (Setting::Background, request.background.is_some()),
            (Setting::Free, request.free.is_some()),
            (Setting::Blocked, request.blocked.is_some()),
            (Setting::Edges, request.edges == Some(true)),
            (Setting::AllBands, request.all_bands),
            (Setting::Channel, self.options.rule.channel != Channel::Auto),
            (Setting::Invert, request.invert),
            (Setting::FillHoles, request.fill_holes),
            (Setting::Header, request.header.is_some()),
            (Setting::Cells, request.cells.is_some()),
        ];
        let for_masks = [&self.for_whole_cells()[..], &for_masks].concat();
        refuse(&for_masks, "these are polygons", "{} is for masks")
    }

    fn for_whole_cells(&self) -> [(Setting, bool); 3] {
        [
            (Setting::Multiple, self.request.multiple > Some(NonZeroUsize::MIN)),
            (Setting::Around, self.request.around.is_some()),
            (Setting::Center, self.request.center),
        ]
    }
}

/// Refuses the first of the settings that is given.
fn refuse(settings: &[(Setting, bool)], cause: &str, advice: &'static str) -> Result<()> {
    match settings.iter().find(|(_, is_given)| *is_given) {
        Some(&(setting, _)) => Err(Error::invalid(cause).with_hint(Hint::new(setting, advice))),
        None => Ok(()),
    }
}

fn test_of_values(request: &Request) -> Result<Option<ValueRule>> {
    let Request { threshold, background, tolerance, free, blocked, .. } = request.clone();
    Ok(match (threshold, background, tolerance, free, blocked) {
        (None, None, None, None, None) => None,
        (Some(level), None, None, None, None) => Some(ValueRule::Threshold(level)),
        (None, Some(colour), tolerance, None, None) => {
            let tolerance = tolerance.unwrap_or(Amount::Units(0.0));
            Some(ValueRule::Background { colour, tolerance })
        }
        (None, None, None, Some(list), None) => Some(ValueRule::Free(list)),
        (None, None, None, None, Some(list)) => Some(ValueRule::Blocked(list)),
        _ => {
            let cause =
                "give one of threshold, background (perhaps with tolerance), free and blocked";
            return Err(Error::invalid(cause));
        }
    })
}
