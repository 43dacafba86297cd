//! Which cells are free: the table of that name in the manual, a row an arm.

use super::rule::{Amount, Rule, ValueRule};
use super::tones::LOSSY_BLACK;
use crate::image::layout::{Kind, Layout, Masking};
use crate::{Hint, Note, Setting};

/// What the samples turn out to be, which no header tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    /// Some pixel is fully transparent, or NaN.
    Gaps,
    Photo,
    /// A mask or a plan that has been through lossy compression.
    NoisyMask,
    /// Many values, some of them negative, in a TIFF or a stack.
    Measured,
    /// Only the levels of a ROS map.
    RobotMap,
    /// Other numbers that are no mask.
    ManyTones,
    /// A mask or a plan.
    FewTones,
}

/// The cells that are free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Free {
    /// Those that are opaque and not missing, whatever their value.
    Present,
    /// Those of them that pass the test of [`test_of_values`].
    Passing,
    /// Those that pass, and are brighter than lossy black.
    Bright,
    /// Those that are present, but for any padding that is believed.
    Picture,
    /// Those that are present, but for what fails the test and reaches the frame.
    AllButEdges,
    /// Those that are present, but for a flat region of one value on the frame.
    AllButCollar,
    /// Those that pass, and that a robot has explored.
    Explored,
}

pub fn free_cells(rule: &Rule, layout: &Layout, seen: Seen) -> Free {
    // Lossless grey and palettes are masks, however they look.
    let goes_by_look = rule.is_default() && (layout.is_colour() || layout.kind == Kind::Lossy);
    let is_photo = goes_by_look && seen == Seen::Photo && !layout.declares_gaps();
    let is_unasked = rule.is_default() && rule.edges.is_none();
    match seen {
        _ if is_photo && rule.edges != Some(false) => Free::Picture,
        _ if rule.edges == Some(true) => Free::AllButEdges,
        _ if rule.names_a_test() => Free::Passing,
        _ if layout.declares_gaps() => Free::Present,
        Seen::Gaps => Free::Present,
        Seen::ManyTones | Seen::Measured if layout.masking == Masking::Shown => Free::Present,
        Seen::Measured if is_unasked && may_be_measured(rule, layout) => Free::AllButCollar,
        Seen::RobotMap if is_unasked && layout.is_grey_bytes() => Free::Explored,
        Seen::NoisyMask if goes_by_look && layout.kind != Kind::Lossy => Free::Bright,
        _ => Free::Passing,
    }
}

/// A lone array may hold logits or distances, and text has no type to tell labels by.
fn may_be_measured(rule: &Rule, layout: &Layout) -> bool {
    let is_in_stack = rule.is_stacked && !layout.is_text;
    layout.sample.letter() != 'u' && (layout.is_tiff || is_in_stack)
}

pub fn test_of_values(rule: &Rule, layout: &Layout) -> ValueRule {
    let above = |level: u8| ValueRule::Threshold(Amount::Units(level.into()));
    let is_signed = layout.sample.letter() != 'u' && layout.colours == 1;
    match (&rule.value, layout.kind) {
        (Some(test), _) => test.clone(),
        (None, Kind::Characters) => ValueRule::Free(".".into()),
        // Padding is 0. Heights below that are data.
        (None, _) if is_signed && rule.edges == Some(true) => ValueRule::Blocked("0".into()),
        (None, Kind::Lossy) => above(LOSSY_BLACK),
        (None, _) => above(0),
    }
}

/// Leaves only the first of a mask, a no-data colour, a no-data value and alpha, as GDAL's
/// `GetMaskBand` does, and names the others. A rule that the user has chosen keeps them all.
pub fn keep_first_mark(rule: &Rule, layout: &mut Layout) -> Option<Note> {
    if !rule.is_default() || rule.all_bands || rule.edges == Some(true) {
        return None;
    }
    if layout.alpha.is_some() {
        layout.no_data.take_if(|value| !layout.sample.holds(*value));
    }
    let marks = [
        ("the mask", layout.masking == Masking::Valid),
        ("NODATA_VALUES", !layout.no_data_colour.is_empty()),
        ("the no-data value", layout.no_data.is_some()),
        ("the alpha band", layout.alpha.is_some()),
    ];
    let first = marks.iter().position(|mark| mark.1)?;
    let others: Vec<_> = marks[first + 1..].iter().filter(|it| it.1).map(|it| it.0).collect();
    let verb = if others.get(1..)?.is_empty() { "is" } else { "are" };
    if first == 0 {
        layout.no_data_colour.clear();
    }
    layout.no_data.take_if(|_| first < 2);
    // The fourth band is often infrared, so it has a collar too, unless no-data means opaque there.
    let is_opaque = layout.no_data >= Some(layout.opaque());
    layout.unused_alpha = layout.alpha.take().filter(|_| is_opaque);
    let text = format!("{} decides, so {} {verb} not used", marks[first].0, others.join(" and "));
    Some(Note::new(text).with_hint(Hint::new(Setting::AllBands, "{} uses all of them")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boxes::free::Channel;
    use crate::image::layout::Sample;

    #[test]
    fn each_row_of_the_table() {
        use Free::{AllButEdges, Bright, Passing, Picture, Present};
        let [grey, colour] = [1, 3].map(|channels| Layout::image(Sample::U8, channels));
        let lossy = Layout { kind: Kind::Lossy, ..grey.clone() };
        let no_data = Layout { no_data: Some(0.0), ..colour.clone() };
        let masked = |masking| Layout { masking, ..Layout::plain(Kind::Numbers, Sample::F32) };
        let default = Rule::default();
        let edges = |edges| Rule { edges: Some(edges), ..Rule::default() };
        let inverted = Rule { invert: true, ..Rule::default() };
        let listed = Rule { value: Some(ValueRule::Free("1".into())), ..Rule::default() };
        let by_value = Rule { channel: Channel::Value, ..Rule::default() };
        for (rule, layout, expected) in [
            (&default, &no_data, [Present; 5]),
            (&default, &masked(Masking::Valid), [Present; 5]),
            (&default, &masked(Masking::Shown), [Present, Passing, Passing, Present, Passing]),
            (&default, &colour, [Present, Picture, Bright, Passing, Passing]),
            (&default, &lossy, [Present, Picture, Passing, Passing, Passing]),
            (&default, &grey, [Present, Passing, Passing, Passing, Passing]),
            (&edges(true), &no_data, [AllButEdges; 5]),
            (&edges(true), &colour, [AllButEdges, Picture, AllButEdges, AllButEdges, AllButEdges]),
            (&edges(false), &lossy, [Present, Passing, Passing, Passing, Passing]),
            (&inverted, &colour, [Present, Passing, Passing, Passing, Passing]),
            (&listed, &no_data, [Passing; 5]),
            (&by_value, &colour, [Passing; 5]),
        ] {
            let seen = [Seen::Gaps, Seen::Photo, Seen::NoisyMask, Seen::ManyTones, Seen::FewTones];
            assert_eq!(seen.map(|seen| free_cells(rule, layout, seen)), expected, "{rule:?}");
        }
    }
}
