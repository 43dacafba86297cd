//! Polygons, and turned boxes in masks.

use serde_json::{Value, json};

use super::{Folder, rect};

const LOT: &str = "POLYGON ((0 0, 4 3, 2.5 5, -1.5 2, 0 0))";
const RINGS: &str = "[[[0,0],[4,3],[2.5,5],[-1.5,2],[0,0]]]";
const PLUS: &str = ".#.\n###\n.#.";

fn geometry() -> String {
    format!(r#"{{"type":"Polygon","coordinates":{RINGS}}}"#)
}

fn feature(members: &str, geometry: &str) -> String {
    format!(r#"{{"type":"Feature",{members}"geometry":{geometry}}}"#)
}

fn collection(members: &str, features: &[String]) -> String {
    format!(r#"{{"type":"FeatureCollection",{members}"features":[{}]}}"#, features.join(","))
}

fn areas(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let lines = rect(&format!("--json {flags}"), input).json();
    lines.iter().map(|line| line["boxes"][0]["area"].clone()).collect()
}

#[test]
fn a_box_has_its_keys() {
    let mut answer = rect("--any-angle --json", LOT).exits(0).json().remove(0);
    let found = answer["boxes"][0].as_object_mut().unwrap();
    assert!((found.remove("angle").unwrap().as_f64().unwrap() - 36.87).abs() < 0.001);
    assert!((12.5..12.51).contains(&found.remove("bound").unwrap().as_f64().unwrap()));
    let corners = [[0.0, 0.0], [4.0, 3.0], [2.5, 5.0], [-1.5, 2.0]];
    let found = json!({"corners": corners, "center": [1.25, 2.5], "width": 5.0, "height": 2.5, "area": 12.5});
    assert_eq!(answer, json!({"file": "-", "feature": 0, "boxes": [found], "complete": true}));
}

#[test]
fn one_polygon_in_every_form() {
    let bare = feature("", &geometry());
    let texts = [
        "polygon((0 0,4 3,2.5 5,-1.5 2))".into(),
        format!("\u{feff}\r\n{LOT};\r\n\r\n"),
        format!("geometry\n\"{LOT}\"\n"),
        format!("SRID=32633;{LOT}"),
        LOT.replace(' ', "\u{a0}"),
        "POLYGON\n(\n  (0 0,\n   4 3,\n   2.5 5,\n   -1.5 2)\n)\n".into(),
        "POLYGON Z ((0 0 9, 4 3 9, 2.5 5 9, -1.5 2 9))".into(),
        "MULTIPOLYGON(((0 0 9,4 3 9,2.5 5 9,-1.5 2 9)),((7 7 1,8 7 1,8 8 1)))".into(),
        format!("GEOMETRYCOLLECTION (\n  POINT (9 9),\n  {LOT}\n)"),
        geometry(),
        geometry().replace(",[4,3]", ",[4,3,100],[4,3,101]").replace(',', ",\u{a0}"),
        format!(r#"{{"coordinates":[{RINGS}],"type":"MultiPolygon"}}"#),
        format!(r#"{{"type":"GeometryCollection","geometries":[{}]}}"#, geometry()),
        format!("\x1e{bare}\n"),
        format!("[{bare}]"),
        collection("", &[feature(r#""properties":{"a":NaN,"b\"":-Infinity},"#, &geometry())]),
    ];
    for text in &texts {
        assert_eq!(areas("--any-angle --planar", text), [12.5], "{text}");
    }
    let utf_16: Vec<_> =
        format!("\u{feff}{bare}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(areas("--any-angle --planar", utf_16), [12.5]);
    assert_eq!(areas("--planar", format!("{bare}\n{bare}")).len(), 2);
    let with_heights = "GEOMETRYCOLLECTION(POLYGON((0 0 1,4 0 1,4 3 1,0 3 1)),\nPOINT(1 1 1))";
    assert_eq!(areas("", with_heights), [12.0]);
    assert_eq!(areas("", r#"{"0110", "0111"}"#), [4]);
    for comment in [LOT, &geometry()] {
        assert_eq!(areas("", format!("P2\n# {comment}\n3 1 9\n9 9 9")), [3]);
    }
}

#[test]
fn a_bad_feature_keeps_its_place() {
    let nested = format!("{}{LOT}{}", "GEOMETRYCOLLECTION(".repeat(100_000), ")".repeat(100_000));
    let wkt = [
        ("POLYGON ((0 0, 2 2, 2 0, 0 2))", "the outer ring crosses itself at (1, 1)"),
        (
            "POLYGON ((0 0, 2 NaN, 2 0))",
            "line 2: expected a point of finite numbers, such as 4 2.5; found \"2 NaN\"",
        ),
        ("POLYGON ((0 0, 2 2, 2 0)", "line 2: a bracket is not closed"),
        ("POLYGON ((0 0, 2 2, 2 0,", "line 2: a bracket is not closed"),
        ("POLYGON ((0 0, 2 2, 2 0)) POINT (1 1)", "unexpected \"POINT (1 1)\""),
        ("LINESTRING (0 0, 1 1)", "a LINESTRING, which has no area"),
        ("CURVEPOLYGON (CIRCULARSTRING (0 0, 2 0, 0 0))", "is not read"),
        ("to be drawn", "expected WKT"),
        (&nested, "nested past the limit of 16"),
    ];
    let opening = r#"{"type":"GeometryCollection","geometries":["#;
    let geojson = [
        (geometry().replace("2.5", "NaN"), "vertex 2 of the outer ring is not a finite number"),
        (geometry().replace("2.5", "1e999"), "number out of range"),
        (geometry().replace("Polygon", "MultiPolygon"), "are [[[[x, y], …]]]"),
        (geometry().replace("Polygon", "Circle"), "\"Circle\" is no type of geometry"),
        (r#"{"type":"Point","coordinates":[1,2]}"#.into(), "a Point, which has no area"),
        (
            geometry().replacen('{', r#"{"crs":{"properties":{"name":"EPSG:3857"}},"#, 1),
            "another crs",
        ),
        (opening.repeat(10_000) + &"]}".repeat(10_000), "nested past the limit of 16"),
    ];
    let wkt = wkt.map(|(bad, words)| (format!("{LOT}\n{bad}\n{LOT}"), words));
    let geojson = geojson.map(|(bad, words)| {
        (collection("", &[&geometry(), &bad, &geometry()].map(|it| feature("", it))), words)
    });
    for (text, words) in wkt.into_iter().chain(geojson) {
        let lines = rect("--json --planar", text).exits(2).says("feature 1: ").says(words).json();
        let boxes: Vec<_> =
            lines.iter().map(|line| line["boxes"].as_array().unwrap().len()).collect();
        assert_eq!(boxes, [1, 0, 1]);
        assert!(lines[1]["error"].as_str().unwrap().contains(words));
    }
}

#[test]
fn a_file_that_is_no_geojson_or_wkt_is_named() {
    rect("", r#"{"type":"Topology","arcs":[]}"#).refuses("TopoJSON");
    rect("", format!("let lot = {}", geometry()))
        .refuses("line 1, column 1: this is not valid JSON");
    rect("", "{\"type\":\n\"Polygon\",}").refuses("line 2, column 11: this is not valid JSON");
    rect("", format!("id,shape\n1,\"{LOT}\"")).refuses("WKT among other columns");
    rect("", format!("WKT,id\n\"{LOT}\",1")).refuses("WKT among other columns");
    rect("", format!("{:0<186}", "01030000000100000005")).refuses("WKB");
    rect("--any-angle", "[[0,0],[40,0],[40,30]]").exits(0).says("give vertices as WKT");
    rect("", b"{\"name\":\"K\xf6ln\"}").refuses("line 1: this is not UTF-8");
    rect("", b"\0\0\x27\x0a\0\0\0\0\0\0").refuses("a shapefile");
}

#[test]
fn degrees_are_told_from_planar_coordinates() {
    let named = |name: &str| {
        let crs = format!(r#""crs":{{"type":"name","properties":{{"name":"{name}"}}}},"#);
        collection(&crs, &[feature("", &geometry())])
    };
    let is_in_metres = |flags, text: &str| areas(flags, text)[0].as_f64().unwrap() > 1e10;
    assert!(is_in_metres("", &geometry()) && !is_in_metres("--planar", &geometry()));
    assert!(!is_in_metres("", LOT) && is_in_metres("--lonlat", LOT));
    assert!(!is_in_metres("", &named("EPSG:3857")));
    assert!(is_in_metres("", &named("EPSG:4490")) && !is_in_metres("", &named("EPSG:4491")));
    rect("", named("EPSG:3857") + &collection("", &[])).refuses("another crs");
    assert!(is_in_metres("", &named("urn:ogc:def:crs:OGC:1.3:CRS84")));
    assert!(!is_in_metres("", &geometry().replace("[4,3]", "[400,3]")));
    assert!(is_in_metres("", &named("EPSG:4326").replace("[-1.5,2]", "[-188,2]")));
    let own = r#"{"crs":{"type":"name","properties":{"name":"EPSG:3857"}},"#;
    assert!(!is_in_metres("", &collection("", &[feature("", &geometry().replacen('{', own, 1))])));
    rect("", geometry().replace("[-1.5,2]", "[-188,2]")).exits(0).says("--lonlat");
    rect("", geometry()).exits(0).says("--planar");
    rect("", "POLYGON ((13.4 52.5, 13.41 52.5, 13.4 52.51))").exits(0).says("--lonlat");
    rect("--lonlat", "POLYGON ((0 40, 9 40, 0 60))").exits(0).says("20.0° of latitude");
    rect("--lonlat", "POLYGON ((0 0, 9 0, 0 91))").exits(2).says("not longitude and latitude");
}

#[test]
fn geojson_keeps_properties_ids_and_the_crs_as_written() {
    let members = "\"id\":7,\"properties\":{\"n\":12345678901234567890123,\"s\":\"NaN\u{a0}\"},";
    let crs = r#""crs":{"type":"name","properties":{"name":"EPSG:32633"}},"#;
    let text = collection(crs, &[feature(members, &geometry()), feature("", "null")]);
    let ran = rect("--any-angle --to geojson", text).exits(1);
    let with_sizes = members.replace('}', r#","box_width":5.0,"box_height":2.5"#);
    assert!(ran.stdout.contains(&with_sizes) && ran.stdout.contains(crs), "{ran:?}");
    let written: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(written["features"][1]["geometry"], Value::Null);
    assert_eq!(areas("--any-angle", ran.stdout), [json!(12.5), Value::Null]);
}

#[test]
fn wkt_has_a_line_for_each_feature() {
    let lot = "SRID=2056;POLYGON((0 0,4 3,2.5 5,-1.5 2,0 0))\n";
    let ran =
        rect("--any-angle --min-size 2.5x4.5 --to wkt", format!("{lot}POLYGON((0 0,1 0,0 1))"));
    assert_eq!(ran.exits(1).stdout, format!("{lot}SRID=2056;POLYGON EMPTY\n"));
    rect("--to wkt", "011\n011").prints("POLYGON((1 0,3 0,3 2,1 2,1 0))\n");
}

#[test]
fn flags_that_do_not_apply_are_refused_by_name() {
    for flag in [
        "--margin 1",
        "--multiple 2",
        "--around 1,1",
        "--center",
        "--geometry",
        "--invert",
        "--common",
    ] {
        rect(flag, LOT).refuses(&format!("{} is for masks", flag.split(' ').next().unwrap()));
    }
    for flag in
        ["--multiple 2", "--around 1,1", "--center", "--geometry", "--crop out.png", "--lonlat"]
    {
        rect(&format!("--any-angle {flag}"), PLUS).refuses(flag.split(' ').next().unwrap());
    }
    rect("--gap 1%", PLUS).refuses("--gap is for polygons and turned boxes");
    rect("--gap 1", LOT).refuses("with its sign");
    rect("--gap 0.0000001%", LOT).exits(0);
    rect("--gap 0%", LOT).refuses("a gap must be");
    rect("--angle nan", LOT).refuses("an angle must be");
    rect("--angle 3 --any-angle", LOT).refuses("cannot be used with");
    rect("--draw out.png", LOT).refuses("as .svg");
}

#[test]
fn the_time_limit_gives_the_best_so_far_and_exit_3() {
    let circle = |radius: f64| {
        let point = |nth| (f64::from(nth) / 100.0).sin_cos();
        let points = (0..628).map(point).map(|(y, x)| format!("{} {}", radius * x, radius * y));
        points.collect::<Vec<_>>().join(",")
    };
    let ring = format!("POLYGON(({}),({}))", circle(1.0), circle(0.98));
    let flags = "--any-angle --time-limit 0 --json";
    let lines =
        rect(flags, format!("{ring}\n{LOT}")).exits(3).says("feature 0: the search stopped").json();
    assert_eq!([&lines[0]["complete"], &lines[1]["complete"]], [false, true]);
    assert!(lines[0]["boxes"][0]["area"].as_f64() > Some(0.0));
    rect(flags, format!("{ring}\nPOINT (1 1)")).exits(2);
}

#[test]
fn masks_and_polygons_are_answered_in_order() {
    let folder = Folder::with(&[("a.txt", b"11"), ("b.wkt", LOT.as_bytes()), ("c.txt", b"1")]);
    let lines =
        folder.rect_from("a.txt b.wkt - c.txt a.txt --any-angle --json", LOT).exits(0).json();
    let areas: Vec<_> =
        lines.iter().map(|line| line["boxes"][0]["area"].as_f64().unwrap()).collect();
    assert_eq!(areas, [2.0, 12.5, 12.5, 1.0, 2.0]);
    folder.rect("b.wkt b.wkt --to geojson").refuses("give one file");
}

#[test]
fn pictures_show_turned_boxes_and_keep_names_as_text() {
    let named = feature(r#""properties":{"NAME":"<b>&\u0007"},"#, &geometry());
    let folder = Folder::with(&[("lot.json", named.as_bytes())]);
    folder.rect("lot.json --any-angle --draw map.svg").exits(0);
    let map = String::from_utf8(folder.read("map.svg")).unwrap();
    assert!(map.contains("&lt;b&gt;&amp;") && !map.contains('\x07'), "{map}");
    assert_eq!(map.matches("<path").count(), 2);

    let band = "11000\n11100\n01110\n00111\n00011";
    let drawn = rect("--angle 45 --draw -", band).exits(0).stdout;
    assert!(drawn.starts_with("AA###\nAAA##\n#AAA#\n##AAA\n###AA\n"), "{drawn}");
    folder.rect_from("--angle 45 --draw band.svg", band).exits(0);
    assert!(String::from_utf8(folder.read("band.svg")).unwrap().contains("<polygon"));
}

#[test]
fn a_guess_is_told_even_if_the_output_has_no_reader() {
    let mut child = crate::run::command(&["rect", &geometry()]).spawn().unwrap();
    drop(child.stdout.take());
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("sizes are in metres"), "{said}");
}

#[test]
fn a_cut_record_of_a_sequence_spoils_no_other() {
    let whole = feature(r#""properties":{"a":NaN},"#, &geometry());
    for opening in ["", "\x1e"] {
        for len in (1..whole.len()).step_by(5) {
            let records = [&whole[..len], &whole, &whole[..len], &whole];
            let text: String = records.iter().map(|it| format!("{opening}{it}\n")).collect();
            let text = format!("{opening}{whole}\n{text}");
            let lines = rect("--json --planar", text).exits(2).says("line 4: this is not").json();
            let is_bad: Vec<_> = lines.iter().map(|line| line["error"].is_string()).collect();
            assert_eq!(is_bad, [false, true, false, true, false], "{len}");
        }
    }
    let cut = format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{whole},\n{whole}");
    rect("", cut).refuses("not valid JSON");
}

#[test]
fn every_box_has_the_id_and_no_note_hides_another() {
    let ran = rect("--top 2 --planar --to geojson", feature(r#""id":7,"#, &geometry())).exits(0);
    assert_eq!(ran.stdout.matches(r#""id":7"#).count(), 2);
    let wide = "POLYGON ((-170 0, 170 0, 0 60))";
    rect("--lonlat", wide).exits(0).says("date line").says("60.0° of latitude");
}

#[test]
fn a_sliver_is_settled() {
    for (flags, best) in [("", 2.5e-9), ("--any-angle", 0.025)] {
        let area = areas(flags, "POLYGON((0 0,1000 1000,1000 1000.0001))")[0].as_f64().unwrap();
        assert!((area / best - 1.0).abs() < 1.01e-3, "{area}");
    }
}
