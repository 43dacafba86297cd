//! GDAL's metadata, as a TIFF's tag holds it.

use quick_xml::escape::{escape, unescape};

use crate::image::xml;

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    pub domain: String,
    /// From 0. Without one, it is of the whole raster.
    pub band: Option<usize>,
    /// Such as `scale`, for a property of the band.
    pub role: String,
    pub value: String,
}

/// Text as it was before XML escaped it. A stray `&` stays.
pub fn unescaped(text: &str) -> String {
    unescape(text).map_or(text.into(), String::from)
}

/// `None` if the XML is damaged.
pub fn read(text: &str) -> Option<Vec<Item>> {
    let elements = xml::elements(text)?;
    let items = elements.iter().filter(|it| it.name == "Item").map(|it| {
        let attribute = |key| unescaped(it.attribute(key).unwrap_or_default());
        Item {
            name: attribute("name"),
            domain: attribute("domain"),
            band: attribute("sample").parse().ok(),
            role: attribute("role"),
            // GDAL escapes it twice.
            value: unescaped(&unescaped(it.content)),
        }
    });
    Some(items.collect())
}

pub fn write(items: &[Item]) -> String {
    let line = |Item { name, domain, band, role, value }: &Item| {
        let sample = band.map_or(String::new(), |band| band.to_string());
        let attributes = [("name", name), ("domain", domain), ("sample", &sample), ("role", role)];
        let given = attributes.into_iter().filter(|(_, value)| !value.is_empty());
        let given: String =
            given.map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect();
        format!("  <Item{given}>{}</Item>\n", escape(escape(value)))
    };
    format!("<GDALMetadata>\n{}</GDALMetadata>", items.iter().map(line).collect::<String>())
}
