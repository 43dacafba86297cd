//! The tags that describe a picture, and how a crop changes them.

use super::names::*;
use super::{layout, ome};
use crate::engines::mask::Rect;
use crate::image::iptc::Iptc;
use crate::image::metadata::{Metadata, Resolution, is_descriptive};
use crate::image::tags::{Field, Tags};

pub fn metadata(mut tags: Tags) -> Metadata {
    let channels = tags.number(SAMPLES).unwrap_or(1) as usize;
    let is_photo = !tags.children.is_empty() || tags.fields.contains_key(&CAMERA_MAKE);
    let mut metadata = Metadata {
        resolution: Resolution::of(&tags),
        premultiplied: layout::alpha(&tags, 1, channels)
            .is_some_and(|(_, kind)| kind == PREMULTIPLIED_ALPHA),
        tiff_predictor: tags.number(PREDICTOR),
        tiff_compression: tags.number(COMPRESSION).or(Some(UNCOMPRESSED)),
        tiff_tile: tags.number(TILE_WIDTH).zip(tags.number(TILE_HEIGHT)),
        others: tags.cut_off.iter().map(|_| "damaged tags").collect(),
        ..Metadata::default()
    };
    metadata.set_iptc(Iptc::take_from(&mut tags));
    let mut exif = Tags { children: tags.children, ..Tags::default() };
    for (tag, field) in tags.fields {
        let name = match tag {
            _ if is_descriptive(tag) && is_photo => {
                exif.set(tag, field);
                continue;
            }
            COLOUR_PROFILE | XMP => {
                *if tag == XMP { &mut metadata.xmp } else { &mut metadata.colour_profile } =
                    Some(field.bytes);
                continue;
            }
            _ if is_descriptive(tag) => "text",
            301 | 318 | 319 => "colour space",
            286 | 287 => "position",
            ..=532 | IMAGE_DEPTH | TILE_DEPTH => continue,
            _ => "other tags",
        };
        match name {
            "other tags" | "position" => metadata.others.push(name),
            _ => metadata.tiff_tags.push((tag, field, name)),
        }
    }
    metadata.exif = is_photo.then_some(exif);
    metadata
}

/// Brings the tags of a picture of this size up to date for a crop, and names what has to go.
pub fn follow_crop(
    tags: &mut Tags,
    size: (usize, usize),
    part: Rect,
    channels: usize,
    lost: &mut Vec<&'static str>,
) {
    let text = tags.text(DESCRIPTION).unwrap_or_default();
    let updated = if ome::is_in(&text) {
        ome::follow_crop(&text, size, part, lost).ok_or("OME-XML")
    } else if text.starts_with("{\"shape\"") {
        reshaped(&text, size, part, channels).ok_or("the array's shape")
    } else if text.starts_with("ImageJ=") {
        Ok(with_moved_origin(&text, part))
    } else {
        return;
    };
    tags.fields.remove(&DESCRIPTION);
    match updated {
        Ok(text) => tags.set(DESCRIPTION, Field::text(&text)),
        Err(name) => lost.push(name),
    }
}

/// ImageJ's description, whose origin counts in pixels.
fn with_moved_origin(text: &str, part: Rect) -> String {
    let axes = [("xorigin=", part.x), ("yorigin=", part.y)];
    let is_of_origin = |line: &&str| axes.iter().any(|(key, _)| line.starts_with(key));
    if !text.lines().any(|line| is_of_origin(&line)) {
        return text.into();
    }
    let moved = axes.map(|(key, shift)| {
        let old = text.lines().find_map(|line| line.strip_prefix(key)?.trim().parse().ok());
        format!("{key}{}", old.unwrap_or(0.0) - shift as f64)
    });
    let others = text.lines().filter(|line| !is_of_origin(line)).map(String::from);
    others.chain(moved).map(|line| line + "\n").collect()
}

/// tifffile's description, if the array's axes are in the order in which a crop stores them.
fn reshaped(
    text: &str,
    (width, height): (usize, usize),
    part: Rect,
    channels: usize,
) -> Option<String> {
    let mut json: serde_json::Map<_, _> = serde_json::from_str(text).ok()?;
    json.remove("truncated");
    let shape = json.get_mut("shape")?.as_array_mut()?;
    let has_channel_axis = channels > 1 || shape.last()? == 1 && width != 1;
    let at = shape.len().checked_sub(2 + usize::from(has_channel_axis))?;
    (shape[at] == height && shape[at + 1] == width).then_some(())?;
    (shape[at], shape[at + 1]) = (part.height.into(), part.width.into());
    Some(serde_json::Value::from(json).to_string())
}
