"""Rasters on the map: side files, collars, stacks and oblong pixels, with GDAL as the oracle."""

import json
import subprocess
import sys

import numpy as np
import pytest
import rasterio
import rasterio.shutil
import shapely
import tifffile
from masks import blot, collar_of, mask_of, rect
from rasterio.control import GroundControlPoint
from rasterio.crs import CRS
from rasterio.features import shapes
from rasterio.rpc import RPC
from rasterio.transform import Affine
from rasterio.warp import transform as project
from rasterio.windows import Window, from_bounds

import gridwright

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*specks inside",
    "ignore::PendingDeprecationWarning",
    "ignore::rasterio.errors.NotGeoreferencedWarning",
)

NORTH_UP = Affine(30, 0, 500_000, 0, -30, 4_600_000)
NO_CODE = CRS.from_proj4("+proj=laea +lat_0=41 +lon_0=17.25 +ellps=GRS80 +units=m")
DRIVERS = {".tif": "GTiff", ".png": "PNG", ".jpg": "JPEG"}


def write(path, bands, mask=None, tags=(), **profile):
    profile = {"crs": 32633, "transform": NORTH_UP, "dtype": bands.dtype, **profile}
    with rasterio.open(path, "w", DRIVERS[path.suffix], *bands.shape[::-1], **profile) as to:
        to.write(bands)
        if mask is not None:
            to.write_mask(mask)
        to.update_tags(**dict(tags))
    return path


def answer(*args):
    command = [sys.executable, "-m", "gridwright", "rect", *map(str, args)]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def footprints(rng, bands, height, width):
    """Each band's, a little apart."""
    return np.stack([blot(rng, height, width) for _ in range(bands)])


@pytest.mark.parametrize("seed", range(48))
def test_side_files_are_read_and_any_crop_lies_on_its_window(seed, tmp_path):
    rng = np.random.default_rng(seed)
    path = tmp_path / f"a{['.tif', '.png'][seed % 2]}"
    out = tmp_path / f"b{['.tif', '.png', '.jpg'][seed % 3]}"
    valid = blot(rng, 40, 70)
    data = np.uint8(rng.integers(10, 200, (rng.choice([1, 3]), 40, 70)))
    transform = (
        NORTH_UP @ Affine.rotation(rng.choice([0, 25])) @ Affine.scale(1, rng.choice([1, -2]))
    )
    crs = [CRS.from_epsg(32633), CRS.from_epsg(4326), NO_CODE][rng.integers(3)]
    profile = {"profile": "baseline"} if path.suffix == ".tif" else {}
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        if has_mask := rng.random() < 0.4:
            masked = write(tmp_path / "masked.tif", data, valid, transform=transform, crs=crs)
            rasterio.shutil.copy(masked, path, DRIVERS[path.suffix], **profile)
        else:
            data[:, ~valid] = 9
            write(path, data, transform=transform, crs=crs, **profile)
    side = tmp_path / f"{path.name}.aux.xml"
    band = "<Scale>0.5</Scale><Description>a &amp; b</Description>"
    band += "" if has_mask else "<NoDataValue>9</NoDataValue>"
    more = "".join(
        f'<PAMRasterBand band="{i + 1}">{band}</PAMRasterBand>' for i in range(len(data))
    )
    side.write_text(side.read_text().replace("</PAMDataset>", more + "</PAMDataset>"))

    assert (mask_of(path, valid.shape) == valid).all()
    holes = ["--fill-holes"] * int(rng.integers(2))
    window = Window(*answer(path, *holes, "--crop", out, "--json")["crop"].values())
    assert out.suffix != ".tif" or list(tmp_path.glob("b.*")) == [out]
    with rasterio.open(path) as source, rasterio.open(out) as crop:
        assert crop.transform.almost_equals(source.window_transform(window))
        for name in ("crs", "nodata", "scales", "descriptions"):
            assert getattr(crop, name) == getattr(source, name), name
        if out.suffix != ".jpg" or has_mask:
            np.testing.assert_array_equal(crop.read_masks(), source.read_masks(window=window))
        box = gridwright.largest_rectangle(out)
        corners = [crop.transform @ (x, y) for x in box.ltrb[::2] for y in box.ltrb[1::2]]
        assert box.bounds == pytest.approx((*np.min(corners, 0), *np.max(corners, 0)), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "world"), [("a.tif", "a.tfw"), ("a.png", "a.wld"), ("a.jpg", "a.JGW")]
)
def test_a_world_file_moves_with_the_crop(name, world, tmp_path):
    data = np.pad(np.full((1, 48, 48), 200, np.uint8), [(0, 0), (19, 5), (21, 3)])
    path, out = write(tmp_path / name, data, crs=None, transform=None), tmp_path / f"b{name[1:]}"
    (tmp_path / world).write_text("2\n0.5\n0.25\n-3\n100\n200\n")
    window = Window(*answer(path, "--crop", out, "--json")["crop"].values())
    # Other programs read only the world file.
    with rasterio.Env(GDAL_PAM_ENABLED=False), rasterio.open(path) as a, rasterio.open(out) as b:
        assert a.transform.a == 2 and b.transform.almost_equals(a.window_transform(window))


@pytest.mark.parametrize("side", ["rpb", "rpctxt"])
@pytest.mark.parametrize("name", ["b.tif", "b.png"])
def test_rpcs_beside_a_tiff_move_with_the_crop(side, name, tmp_path):
    terms = [[float(nth + i) for i in range(20)] for nth in range(4)]
    rpcs = RPC(1, 2, 3, 4, terms[0], terms[1], 50, 6, 7, 8, terms[2], terms[3], 60, 9, 0.5, 0.25)
    data = np.pad(np.ones((1, 5, 5), np.uint8), [(0, 0), (2, 0), (3, 0)])
    with rasterio.Env(GDAL_PAM_ENABLED=False):
        profile = {"profile": "baseline", side: "yes", "rpcs": rpcs, "crs": None, "transform": None}
        write(tmp_path / "a.tif", data, **profile)
    rect(tmp_path / "a.tif", "--crop", tmp_path / name)
    with rasterio.open(tmp_path / name) as crop:
        assert crop.rpcs.to_dict() == {**rpcs.to_dict(), "line_off": 48, "samp_off": 57}


@pytest.mark.parametrize("side", ["a.tfw", "a.tif.aux.xml", "a.tif.msk", "a.RPB", "a_rpc.txt"])
def test_a_damaged_side_file_is_named(side, tmp_path):
    path = write(tmp_path / "a.tif", np.ones((1, 3, 3), np.uint8))
    (tmp_path / side).write_text("<damaged")
    assert side in rect(path, code=2)


def test_side_files_are_replaced_with_their_crop_and_never_an_inputs(tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    data = np.full((1, 3, 3), 200, np.uint8)
    first = write(tmp_path / "a.tif", data)
    moved = write(tmp_path / "c.tif", data, transform=NORTH_UP @ Affine.translation(5, 5))
    out = tmp_path / "b.png"
    rect(first, "--crop", out)
    (tmp_path / "b.png.ovr").write_text("old")
    before = files()
    rect(first, "--crop", out)
    # The pixels are the same, and the place is not.
    assert "--overwrite" in rect(moved, "--crop", out, code=2) and files() == before
    rect(moved, "--crop", out, "--overwrite")
    assert set(before) - set(files()) == {"b.png.ovr"} and files()["b.pgw"] != before["b.pgw"]

    np.save(tmp_path / "plain.npy", np.ones((2, 2), np.uint8))
    out.unlink()
    assert "b.png.aux.xml: this file exists" in rect(tmp_path / "plain.npy", "--crop", out, code=2)
    rect(tmp_path / "plain.npy", "--crop", out, "--overwrite")
    assert list(tmp_path.glob("b.*")) == [out]

    rect(first, "--crop", tmp_path / "d.jpeg")
    before = files()
    refusal = rect(tmp_path / "d.jpeg", "--crop", tmp_path / "d.jpg", "--overwrite", code=2)
    assert "d.jgw: this belongs to an input" in refusal and files() == before


@pytest.mark.parametrize(
    "system",
    [
        "tmerc +lat_0=49 +lon_0=-2.5 +k=0.9991 +datum=OSGB36",
        "utm +zone=33 +ellps=intl",
        "utm +zone=7 +south +a=6378000 +rf=290",
        "merc +lon_0=11 +k=0.99 +datum=NAD83 +units=us-ft",
        "merc +lon_0=11 +lat_ts=20 +R=6370000 +units=ft",
        "lcc +lat_1=33 +lat_2=45 +lat_0=39 +lon_0=-96 +ellps=GRS80",
        "lcc +lat_1=33 +lat_0=33 +k_0=0.99 +lon_0=-96 +datum=NAD27",
        "laea +lat_0=45 +lon_0=-100 +R=6370997",
        "aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96",
        "aeqd +lat_0=23 +lon_0=-96",
        "stere +lat_0=-90 +lat_ts=-70 +lon_0=10 +a=6378273 +b=6356889.449",
        "stere +lat_0=90 +k=0.99 +lon_0=10",
        "stere +lat_0=40 +k=0.99 +lon_0=10",
        "sterea +lat_0=40 +k=0.99 +lon_0=10",
        "eqc +lat_ts=20 +lon_0=180",
        "sinu +lon_0=3 +R=6371007.181",
        "cass +lat_0=31 +lon_0=35",
        "poly +lat_0=1 +lon_0=-54",
        "cea +lat_ts=30 +lon_0=2",
        "ortho +lat_0=40 +lon_0=10",
        "longlat +a=6378000 +rf=290",
    ],
)
def test_a_system_with_no_code_passes_to_a_png_and_back(system, tmp_path):
    crs = CRS.from_proj4(f"+proj={system} +x_0=500 +y_0=700")
    paths = [tmp_path / name for name in ("a.tif", "b.png", "c.tif")]
    write(paths[0], np.ones((1, 9, 9), np.uint8), crs=crs)
    rect(paths[0], "--crop", paths[1])
    rect(paths[1], "--crop", paths[2])
    rect(*paths, "--common")
    point = ([20], [30]) if crs.is_geographic else ([200_000], [300_000])
    places = []
    for path in paths:
        with rasterio.open(path) as raster:
            places.append(project(raster.crs, 4326, *point))
    assert np.allclose(places, places[0], rtol=0, atol=1e-9)


def test_a_datum_named_by_its_system_passes_to_a_png(tmp_path):
    nad27 = CRS.from_epsg(26714).to_wkt().replace(',AUTHORITY["EPSG","26714"]', "")
    crs = CRS.from_wkt(nad27.replace("UTM zone 14N", "own").replace("0.9996", "0.9991"))
    path = write(tmp_path / "a.tif", np.ones((1, 9, 9), np.uint8), crs=crs)
    rect(path, "--crop", tmp_path / "b.png")
    point = [400_000], [4_000_000]
    with rasterio.open(tmp_path / "b.png") as crop:
        assert np.allclose(*(project(it, 4326, *point) for it in (crs, crop.crs)), 0, 1e-9)


def test_what_a_crop_cannot_keep_is_named(tmp_path):
    data = np.ones((1, 9, 9), np.uint8)
    with rasterio.open(write(tmp_path / "a.tif", data, crs="+proj=robin"), "r+") as raster:
        raster.build_overviews([2])
    assert "coordinate system, overviews" in rect(tmp_path / "a.tif", "--crop", tmp_path / "b.png")


@pytest.mark.parametrize("kind", ["Area", "Point"])
@pytest.mark.parametrize("names", ["a.tif b.tif", "a.tif b.png", "a.png b.tif"])
def test_control_points_move_with_the_crop(kind, names, tmp_path):
    path, out = (tmp_path / name for name in names.split())
    data = np.pad(np.ones((1, 5, 5), np.uint8), [(0, 0), (2, 0), (3, 0)])
    points = [GroundControlPoint(0, 0, 5, 5), GroundControlPoint(7, 8, 7, 3, 1)]
    write(path, data, tags={"AREA_OR_POINT": kind}, transform=None, gcps=points)
    rect(path, "--crop", out)
    with rasterio.open(path) as source, rasterio.open(out) as crop:
        moved = [(it.col - 3, it.row - 2, it.x, it.y, it.z) for it in source.gcps[0]]
        assert [(it.col, it.row, it.x, it.y, it.z) for it in crop.gcps[0]] == moved
        assert len(moved) == 2 and crop.gcps[1] == source.gcps[1]


def test_a_crop_with_a_negative_scale_lies_on_its_window(tmp_path):
    path, out = tmp_path / "a.tif", tmp_path / "b.tif"
    tags = [(33550, "d", 3, (30, -30, 0)), (33922, "d", 6, (1, 1, 0, 5e5, 46e5, 0))]
    tifffile.imwrite(path, np.pad(np.ones((5, 5), np.uint8), 3), extratags=tags)
    rect(path, "--crop", out)
    with rasterio.open(path) as source, rasterio.open(out) as crop:
        assert crop.transform == source.window_transform(Window(3, 3, 5, 5))
        assert gridwright.largest_rectangle(path).bounds == tuple(crop.bounds)


@pytest.mark.parametrize("seed", range(30))
def test_a_crop_holds_no_collar_in_any_band(seed, tmp_path):
    rng = np.random.default_rng(seed)
    dtype, fill = [("u1", 0), ("u2", 0), ("i2", -9999), ("f4", np.nan), ("f8", -1e30)][seed % 5]
    valid = footprints(rng, rng.integers(2, 7), *rng.integers(30, 150, 2))
    data = np.where(valid, rng.integers(1, 200, valid.shape), fill).astype(dtype)
    path = write(tmp_path / "a.tif", data, nodata=fill, photometric="minisblack")
    with rasterio.open(path) as source:
        gaps = source.read_masks() == 0
    collars = np.any([collar_of(band) for band in gaps], axis=0)
    assert (mask_of(path, collars.shape) == ~(collars | gaps.all(axis=0))).all()


def test_an_empty_band_is_passed_over_with_a_note(tmp_path):
    data = np.uint16([[[0, 5, 5]], [[0, 0, 0]], [[5, 5, 5]]])
    with pytest.warns(match="hold no data and are passed over: 2"):
        assert gridwright.largest_rectangle(write(tmp_path / "a.tif", data, nodata=0)).width == 2


@pytest.mark.filterwarnings("ignore:.*decides, so", "ignore::rasterio.errors.NodataShadowWarning")
@pytest.mark.parametrize("marks", range(1, 16))
def test_the_marks_of_validity_rank_as_in_gdal(marks, tmp_path):
    has_mask, has_colour, has_value, has_alpha = (marks >> bit & 1 for bit in range(4))
    data = np.full((4, 3, 9), 100, np.uint8)
    data[3] = 255
    data[:, 1, 1], data[:, 1, 3], data[3, 1, 5] = (1, 2, 3, 255), 7, 0
    data[3, 1, 3] = 7 if has_value else 255
    profile = {"photometric": "rgb", "alpha": "yes" if has_alpha else "unspecified"}
    mask = np.arange(27).reshape(3, 9) != 16 if has_mask else None
    tags = {"NODATA_VALUES": "1 2 3 255"} if has_colour else {}
    path = write(tmp_path / "a.tif", data, mask, tags, nodata=7 if has_value else None, **profile)
    with rasterio.open(path) as source:
        assert (mask_of(path, (3, 9)) == (source.read_masks(1) > 0)).all()


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("fill", [-9999.9, 1e-3, float(np.finfo("f4").min)])
def test_floats_match_no_data_within_gdals_tolerance(dtype, fill, tmp_path):
    data = (fill * (1 - np.arange(0, 12, 0.7) * 1e-7)).astype(dtype).reshape(1, 1, -1)
    with rasterio.open(write(tmp_path / "a.tif", data, nodata=fill)) as source:
        assert (mask_of(source.name, source.shape) == (source.read_masks(1) > 0)).all()


@pytest.mark.parametrize("seed", range(20))
def test_a_stack_is_matched_by_place(seed, tmp_path):
    rng = np.random.default_rng(seed)
    grid = NORTH_UP @ Affine.rotation(rng.choice([0, 25])) @ Affine.scale(1, rng.choice([1, 3]))
    common, paths, parts = np.ones((400, 400), bool), [], []
    for nth in range(3):
        (x, y), (height, width) = rng.integers(0, 80, 2), rng.integers(180, 300, 2)
        valid = np.zeros_like(common)
        valid[y : y + height, x : x + width] = blot(rng, height, width)
        common &= valid
        # Each pixel holds its place on the whole grid.
        data = (np.arange(1, 160_001, dtype="u4").reshape(400, 400) * valid)[None]
        part = np.s_[y : y + height, x : x + width]
        transform = grid @ Affine.translation(x, y)
        paths.append(write(tmp_path / f"{nth}.tif", data[:, *part], transform=transform, nodata=0))
        parts.append(part)
    first = parts[0]
    assert (mask_of(paths, common[first].shape, common=True) == common[first]).all()
    cut = answer(*paths, "--common", "--crop", f"{tmp_path}/out/", "--json")["crop"]
    assert tuple(cut.values()) == gridwright.largest_rectangle(common[first]).xywh
    with rasterio.open(paths[0]) as source:
        window = Window(*cut.values())
        for path in paths:
            with rasterio.open(tmp_path / "out" / path.name) as crop:
                assert crop.transform.almost_equals(source.window_transform(window))
                np.testing.assert_array_equal(crop.read(), source.read(window=window))


def test_a_mask_is_matched_by_place(tmp_path):
    data = np.arange(1, 401, dtype="u2").reshape(1, 20, 20)
    path, out = write(tmp_path / "a.tif", data), tmp_path / "b.tif"
    mask = write(tmp_path / "m.tif", data[:, :5, :6], transform=NORTH_UP @ Affine.translation(3, 4))
    rect(path, "--mask", mask, "--crop", out, "--draw", tmp_path / "b.png")
    with rasterio.open(path) as source, rasterio.open(out) as crop, rasterio.open(mask) as given:
        assert (crop.read() == source.read(window=from_bounds(*given.bounds, NORTH_UP))).all()
    assert "does not lie within" in rect(mask, "--mask", path, "--crop", out, code=2)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ({"crs": 32634}, "EPSG:32634, but the first of the stack is in EPSG:32633"),
        ({"crs": NO_CODE}, "a system of its own"),
        ({"transform": NORTH_UP @ Affine.scale(2)}, "pixels of 60 × 60"),
        ({"transform": NORTH_UP @ Affine.scale(1, -1)}, "turned or mirrored"),
        ({"transform": NORTH_UP @ Affine.translation(0.5, 0)}, "x 0.50, y -?0.00"),
    ],
)
def test_rasters_on_two_grids_are_no_stack(other, words, tmp_path):
    data = np.ones((1, 3, 3), np.uint8)
    paths = [write(tmp_path / "a.tif", data), write(tmp_path / "b.tif", data, **other)]
    with pytest.raises(ValueError, match=f"b.tif: .*{words}"):
        gridwright.largest_rectangle(paths, common=True)


@pytest.mark.parametrize("seed", range(12))
def test_a_turned_box_is_the_largest_rectangle_on_the_map(seed, tmp_path):
    rng = np.random.default_rng(seed)
    shape = Affine.scale(1, rng.uniform(0.3, 3)) @ Affine.shear(rng.choice([0, 0, 20]))
    transform = NORTH_UP @ Affine.rotation(rng.choice([0, 25])) @ shape
    y, x = np.ogrid[-30:30, -40:40]
    valid = np.uint8((abs(0.6 * x - 0.8 * y) < 12) & (abs(0.8 * x + 0.6 * y) < 28))
    path = write(tmp_path / "a.tif", valid[None], transform=transform, nodata=0)
    aspect = {"aspect": (2, 1)} if seed % 2 else {}
    found = answer(path, "--any-angle", *["--aspect", "2:1"] * (seed % 2), "--to", "geojson")
    assert CRS.from_user_input(found["crs"]["properties"]["name"]) == CRS.from_epsg(32633)
    [(outline, _)] = shapes(valid, valid, transform=transform)
    best = gridwright.inscribed_rectangle(outline, any_angle=True, **aspect)
    box, sizes = (found["features"][0][key] for key in ("geometry", "properties"))
    assert shapely.geometry.shape(outline).buffer(1e-6).covers(shapely.geometry.shape(box))
    assert sizes["box_area"] == pytest.approx(best.area, rel=1.1e-3)
    assert sizes["box_area"] == pytest.approx(sizes["box_width"] * sizes["box_height"], rel=1e-9)


def test_a_turned_box_in_degrees_is_square_on_the_ground(tmp_path):
    y, x = np.ogrid[-30:30, -40:40]
    valid = np.uint8(abs(x) + abs(y) < 28)[None]
    path = write(tmp_path / "a.tif", valid, crs=4326, transform=Affine(1e-4, 0, 15, 0, -1e-4, 60))
    [box] = answer(path, "--angle", "30", "--aspect", "1:1", "--to", "geojson")["features"]
    corners = np.transpose(project(4326, 32633, *np.transpose(box["geometry"]["coordinates"][0])))
    lengths = [np.hypot(*(corners[i] - corners[0])) for i in (1, 3, 2)]
    side = box["properties"]["box_width"]
    assert lengths == pytest.approx([side, side, side * 2**0.5], rel=1e-3)
