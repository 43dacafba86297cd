//! `.aux.xml`, in which GDAL keeps all that a format has no place for.

use std::collections::BTreeSet;

use quick_xml::escape::escape;

use super::{numbers, rpc};
use crate::image::geo::{self, Beside, Item, Name, System, Transform, unescaped};
use crate::image::layout::Sample;
use crate::image::xml;
use crate::notation::polygon::is_in_degrees;
use crate::{Error, Result};

/// The properties of a band. A TIFF has each as an item, whose role is this in lower case.
const ROLES: [&str; 4] = ["Description", "Offset", "Scale", "UnitType"];
const POINT: [&str; 5] = ["Pixel", "Line", "X", "Y", "Z"];

pub fn read(text: &str) -> Result<Beside> {
    let elements = xml::elements(text).filter(|all| !all.is_empty() || text.trim().is_empty());
    let elements = elements.ok_or_else(|| Error::invalid("this is not valid XML"))?;
    let (mut beside, mut band, mut domain) = (Beside::default(), None, "");
    let mut distinct = BTreeSet::new();
    for element in &elements {
        band = band.filter(|_| element.depth > 1);
        let value = unescaped(element.content.trim());
        match (element.name, element.depth - usize::from(band.is_some())) {
            ("PAMRasterBand", 1) => {
                band = element
                    .attribute("band")
                    .and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
            }
            ("Metadata", 1) => domain = element.attribute("domain").unwrap_or_default(),
            ("GCPList", 1) => {
                let named = element.attribute("Projection").filter(|it| !it.is_empty());
                let own = named.map(|it| system(&unescaped(it))).transpose()?;
                beside.system = beside.system.take().or(own);
            }
            ("GCP", 2) => {
                let words = POINT.map(|key| {
                    element.attribute(key).unwrap_or(if key == "Z" { "0" } else { "?" })
                });
                beside.control_points.push(numbers(&words.join(" "))?);
            }
            // That says how the old file is stored.
            _ if value.is_empty() || element.name == "MDI" && domain == "IMAGE_STRUCTURE" => {}
            ("MDI", 2) => {
                let name = unescaped(element.attribute("key").unwrap_or_default());
                beside.items.push(Item {
                    name,
                    domain: unescaped(domain),
                    band,
                    value,
                    ..Item::default()
                });
            }
            (role, 1) if band.is_some() && ROLES.contains(&role) => {
                let (name, role) = (role.to_uppercase(), role.to_lowercase());
                beside.items.push(Item { name, role, band, value, ..Item::default() });
            }
            ("NoDataValue", 1) => {
                distinct.insert(geo::no_data(&value, Sample::F64)?.to_bits());
                beside.no_data_by_band.extend(band.map(|band| (band, value.clone())));
                beside.no_data.get_or_insert(value);
            }
            ("GeoTransform", 1) => {
                let [c, a, b, f, d, e] = numbers(&value.replace(',', " "))?;
                beside.transform = Some(Transform { east: [a, b, c], north: [d, e, f] });
            }
            ("SRS", 1) => {
                let horizontal = without_heights(&value);
                beside.others.extend(horizontal.map(|_| "vertical datum"));
                beside.system = Some(system(horizontal.unwrap_or(&value))?);
            }
            ("GeodataXform", _) => beside.others.push("ArcGIS's transformation"),
            ("CategoryNames" | "GDALRasterAttributeTable" | "ColorTable", 1) => {
                beside.others.push("tables of the .aux.xml")
            }
            _ => {}
        }
    }
    beside.no_data_by_band.retain(|_, _| distinct.len() > 1);
    let terms: Vec<_> = beside.items.extract_if(.., |it| it.domain == "RPC").collect();
    let term = |name: &str| terms.iter().find(|it| it.name == name).map(|it| &it.value[..]);
    beside.polynomials = (!terms.is_empty()).then(|| rpc::gather(term)).transpose()?;
    Ok(beside)
}

/// The horizontal part of a compound system.
fn without_heights(wkt: &str) -> Option<&str> {
    let (_name, parts) = wkt.strip_prefix("COMPD_CS[")?.split_once("\",")?;
    Some(parts.split_once(",VERT_CS[")?.0)
}

fn system(text: &str) -> Result<System> {
    match text.to_ascii_uppercase().strip_prefix("EPSG:").and_then(|code| code.parse().ok()) {
        Some(code) => {
            Ok(System { name: Name::Epsg(code), is_geographic: is_in_degrees(code.into()) })
        }
        None if text.ends_with(']') && text.len() < 1 << 15 => Ok(System::of_wkt(text)),
        None => Err(Error::invalid("its SRS is neither WKT nor an EPSG code")),
    }
}

/// `None` if there is nothing to say of a raster with so many bands.
pub fn write(beside: &Beside, bands: usize) -> Option<String> {
    let element = |name: &str, value: &str| format!("<{name}>{}</{name}>\n", escape(value));
    let mut items = beside.items.clone();
    items.extend(beside.polynomials.iter().flat_map(|terms| rpc::items(terms)));
    let of_band = |band: Option<usize>| {
        let own = items.iter().filter(|it| it.band == band);
        let mut text = String::new();
        for domain in own.clone().map(|it| &it.domain).collect::<BTreeSet<_>>() {
            text += &format!("<Metadata domain=\"{}\">\n", escape(domain));
            for item in own.clone().filter(|it| it.domain == *domain && it.role.is_empty()) {
                text +=
                    &format!("<MDI key=\"{}\">{}</MDI>\n", escape(&item.name), escape(&item.value));
            }
            text += "</Metadata>\n";
        }
        let role = |item: &Item| ROLES.into_iter().find(|it| it.eq_ignore_ascii_case(&item.role));
        text.extend(own.filter_map(|item| Some(element(role(item)?, &item.value))));
        text
    };
    let system = match beside.system.as_ref().map(|it| &it.name) {
        Some(code @ Name::Epsg(_)) => code.to_string(),
        Some(Name::Wkt(wkt)) => wkt.clone(),
        _ => String::new(),
    };
    let mut text = String::new();
    if !beside.control_points.is_empty() {
        text += &format!("<GCPList Projection=\"{}\">\n", escape(&system));
        for (id, point) in (1..).zip(&beside.control_points) {
            let terms = POINT.iter().zip(point).map(|(key, value)| format!(" {key}=\"{value}\""));
            text += &format!("<GCP Id=\"{id}\"{}/>\n", terms.collect::<String>());
        }
        text += "</GCPList>\n";
    } else if !system.is_empty() {
        text += &element("SRS", &system);
    }
    if let Some(Transform { east: [a, b, c], north: [d, e, f] }) = beside.transform {
        text += &element("GeoTransform", &format!("{c}, {a}, {b}, {f}, {d}, {e}"));
    }
    text += &of_band(None);
    for band in 0..bands {
        let mut own = of_band(Some(band));
        let no_data = beside.no_data_by_band.get(&band).or(beside.no_data.as_ref());
        own.extend(no_data.map(|value| element("NoDataValue", value)));
        if !own.is_empty() {
            text += &format!("<PAMRasterBand band=\"{}\">\n{own}</PAMRasterBand>\n", band + 1);
        }
    }
    (!text.is_empty()).then(|| format!("<PAMDataset>\n{text}</PAMDataset>\n"))
}
