"""Files that GDAL, tifffile and Pillow write, against what they read back."""

import numpy as np
import pytest
import rasterio
import tifffile
from masks import blot, collar_of, mask_of, photo, rect
from PIL import Image, PngImagePlugin
from rasterio.transform import Affine
from rasterio.windows import Window

import gridwright

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*specks inside", "ignore::PendingDeprecationWarning"
)

TYPES = "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float32 float64".split()
NORTH_UP = Affine(30, 0, 500_000, 0, -30, 4_600_000)


def geotiff(rng, path):
    height, width = (int(side) for side in rng.integers(1, 150, 2))
    dtype, bands = np.dtype(rng.choice(TYPES)), int(rng.choice([1, 1, 2, 3, 4, 7]))
    marking = rng.choice(["no-data", "mask", "alpha"])
    if marking == "alpha":
        dtype, bands = np.dtype(rng.choice(["uint8", "uint16"])), int(rng.choice([2, 4]))
    profile = {
        "compress": rng.choice(["none", "lzw", "deflate", "zstd", "packbits"]),
        "interleave": rng.choice(["pixel", "band"]),
        "bigtiff": rng.choice(["yes", "no"]),
        "endianness": rng.choice(["little", "big"]),
        "transform": NORTH_UP @ Affine.rotation(rng.choice([0, 0, 25])),
        "photometric": "rgb" if bands in (3, 4) and marking == "alpha" else "minisblack",
    }
    if profile["compress"] in ("lzw", "deflate", "zstd"):
        profile["predictor"] = rng.choice([1, 2, 3] if dtype.kind == "f" else [1, 2])
    if rng.random() < 0.6:
        tile = {side: 16 * int(rng.integers(1, 5)) for side in ("blockxsize", "blockysize")}
        profile |= {"tiled": True, "sparse_ok": marking == "no-data", **tile}
    valid = blot(rng, height, width)
    data = rng.integers(1, 100, (bands, height, width)).astype(dtype)
    if marking == "no-data":
        lowest = float(np.finfo(dtype).min) if dtype.kind == "f" else 0
        choices = {"u": [0, 127], "i": [0, -99], "f": [-9999, np.nan, lowest]}[dtype.kind]
        profile["nodata"] = data[:, ~valid] = rng.choice(choices)
        data[0, 0, -1] = profile["nodata"]
    elif marking == "alpha":
        profile["alpha"] = "yes"
        data[-1] = valid * rng.choice([255, np.iinfo(dtype).max])
    with rasterio.open(
        path, "w", "GTiff", width, height, bands, 32633, dtype=dtype, **profile
    ) as to:
        to.write(data)
        to.update_tags(SENSOR="<A & B>", AREA_OR_POINT=rng.choice(["Area", "Point"]))
        if marking == "mask":
            to.write_mask(valid)
        if rng.random() < 0.2 and min(height, width) > 8:
            to.build_overviews([2])


@pytest.mark.parametrize("seed", range(120))
def test_a_geotiff_has_gdals_mask_and_its_crop_keeps_its_place(seed, tmp_path):
    path, out = tmp_path / "in.tif", tmp_path / "out.tif"
    geotiff(np.random.default_rng(seed), path)
    with rasterio.open(path) as source:
        masks = source.read_masks()
        valid = source.dataset_mask() > 0 if source.nodata is None else masks.any(axis=0)
        for band in masks if source.nodata is not None else []:
            valid &= ~collar_of(band == 0) | (not band.any())
        assert (mask_of(path, source.shape) == valid).all(), source.profile
        if source.nodata is not None:
            assert (mask_of(path, source.shape, all_bands=True) == masks.all(axis=0)).all()
        box = gridwright.largest_rectangle(path)
        if box is None or seed % 2:
            return
        rect(path, "--crop", out)
        with tifffile.TiffFile(path) as before, tifffile.TiffFile(out) as after:
            assert before.pages[0].is_tiled == after.pages[0].is_tiled
        window = Window(*box.xywh)
        with rasterio.open(out) as crop:
            np.testing.assert_array_equal(crop.read(), source.read(window=window), strict=True)
            np.testing.assert_array_equal(crop.read_masks(), source.read_masks(window=window))
            assert crop.transform.almost_equals(source.transform @ Affine.translation(box.x, box.y))
            assert (crop.crs, crop.tags()) == (source.crs, source.tags())
            assert (repr(crop.nodata), crop.colorinterp) == (
                repr(source.nodata),
                source.colorinterp,
            )
            for key in ("COMPRESSION", "PREDICTOR"):
                stored = [it.tags(ns="IMAGE_STRUCTURE").get(key, "1") for it in (source, crop)]
                assert stored[0] == stored[1]
            assert crop.mask_flag_enums == source.mask_flag_enums
            assert box.bounds == pytest.approx(tuple(crop.bounds), abs=1e-6)


def test_an_undeclared_fourth_band_is_no_alpha(tmp_path):
    Image.new("RGBA", (3, 2), (9, 9, 9, 0)).save(tmp_path / "a.tif")
    extra_samples, unknown = b"\x52\x01\x03\0", b"\x60\x01\x03\0"
    (tmp_path / "b.tif").write_bytes(
        (tmp_path / "a.tif").read_bytes().replace(extra_samples, unknown)
    )
    with pytest.warns(match="the first 3 of the 4 bands"):
        assert gridwright.largest_rectangle(tmp_path / "b.tif").area == 6


def test_imagejs_origin_moves_with_the_crop(tmp_path):
    data = np.pad(np.ones((4, 4), np.uint8), [(2, 0), (3, 0)])
    tifffile.imwrite(tmp_path / "a.tif", data, imagej=True, metadata={"xorigin": 10.5})
    rect(tmp_path / "a.tif", "--crop", tmp_path / "b.tif")
    with tifffile.TiffFile(tmp_path / "b.tif") as crop:
        assert [crop.imagej_metadata[key] for key in ("xorigin", "yorigin")] == [7.5, -2]


def test_an_ome_crop_names_no_other_file_and_keeps_its_words(tmp_path):
    path, out = tmp_path / "in.ome.tif", tmp_path / "out.ome.tif"
    tifffile.imwrite(path, np.pad(np.ones((9, 9), np.uint8), 3), metadata={"Description": "D"})
    xml = tifffile.tiffcomment(path).replace(">D<", '>was SizeX="15"<')
    own = tifffile.xml2dict(xml)["OME"]["UUID"]
    link = f'<TiffData><UUID FileName="in.ome.tif">{own}</UUID></TiffData></Pixels>'
    tifffile.tiffcomment(path, xml.replace("</Pixels>", link).encode())
    rect(path, "--crop", out)
    kept = tifffile.tiffcomment(out)
    assert "in.ome.tif" not in kept and 'was SizeX="15"' in kept and 'SizeX="9"' in kept


@pytest.mark.parametrize("bits", [1, 2, 4])
def test_samples_of_a_few_bits(bits, tmp_path):
    data = np.random.default_rng(bits).integers(0, 2**bits, (1, 21, 37)).astype(np.uint8)
    profile = {"transform": NORTH_UP, "dtype": "uint8", "nbits": bits}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 37, 21, 1, **profile) as to:
        to.write(data)
    assert (mask_of(tmp_path / "a.tif", (21, 37), fill_holes=False) == (data[0] > 0)).all()


@pytest.mark.parametrize(
    ("profile", "name"), [({"compress": "lerc"}, "LERC"), ({"nbits": 12}, "12")]
)
def test_what_is_not_read_is_refused_by_name(profile, name, tmp_path):
    profile = {"transform": NORTH_UP, "dtype": "uint16", **profile}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 9, 9, 1, **profile) as to:
        to.write(np.ones((1, 9, 9), np.uint16))
    with pytest.raises(ValueError, match=name) as refusal:
        gridwright.largest_rectangle(tmp_path / "a.tif")
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"imagej": True, "metadata": {"axes": "ZYX", "spacing": 0.5, "unit": "um"}},
        {"imagej": True, "truncate": True, "metadata": {"axes": "TYX"}},
        {"ome": True, "metadata": {"axes": "ZYX", "PhysicalSizeX": 0.25}},
        {"volumetric": True, "tile": (16, 16), "compression": "zlib"},
        {"truncate": True},
    ],
    ids=str,
)
def test_every_plane_of_a_stack_counts_and_its_crop_keeps_the_axes(options, tmp_path):
    rng = np.random.default_rng(1)
    path, out = tmp_path / "in.tif", tmp_path / "out.tif"
    valid = np.stack([blot(rng, 40, 50) for _ in range(5)])
    data = (rng.integers(1, 4000, valid.shape) * valid).astype(np.uint16)
    tifffile.imwrite(path, data, resolution=(4, 4), photometric="minisblack", **options)
    with pytest.raises(ValueError, match="stack of 5 .* common=True"):
        gridwright.largest_rectangle(path)
    assert (mask_of(path, (40, 50), common=True) == valid.all(axis=0)).all()
    rect(path, "--common", "--crop", out)
    box = gridwright.largest_rectangle(data, common=True)
    with tifffile.TiffFile(path) as source, tifffile.TiffFile(out) as crop:
        np.testing.assert_array_equal(crop.asarray(), data[:, *box.slices], strict=True)
        assert crop.pages[0].resolution == (4, 4)
        assert crop.imagej_metadata == source.imagej_metadata
        if "metadata" in options:
            assert crop.series[0].axes == source.series[0].axes
        if "ome" in options:
            assert f'SizeX="{box.width}"' in crop.ome_metadata
            assert 'PhysicalSizeX="0.25"' in crop.ome_metadata


def test_a_thumbnail_gives_way_to_the_image_below_it(tmp_path):
    valid = blot(np.random.default_rng(2), 40, 50)
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(np.ones((4, 5), np.uint8), subfiletype=1, subifds=1, metadata=None)
        file.write(valid.astype(np.uint8), metadata=None)
    assert (mask_of(tmp_path / "a.tif", (40, 50)) == valid).all()


def test_a_bool_array_from_tifffile_is_free_where_true_and_its_crop_keeps_the_samples(tmp_path):
    valid = blot(np.random.default_rng(3), 40, 50)
    tifffile.imwrite(tmp_path / "a.tif", valid)
    assert (mask_of(tmp_path / "a.tif", (40, 50)) == valid).all()
    rect(tmp_path / "a.tif", "--crop", tmp_path / "b.tif")
    assert tifffile.imread(tmp_path / "b.tif").all()


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        *[("a.tif", "1", {"compression": name}) for name in ("group4", "packbits", "tiff_lzw")],
        *[("a.tif", mode, {"compression": "tiff_lzw"}) for mode in "L LA RGB RGBA P F I".split()],
        *[("a.png", mode, {}) for mode in "1 L LA RGB RGBA P I;16".split()],
        *[("a.webp", mode, {"lossless": True}) for mode in ("RGB", "RGBA")],
        *[("a.pnm", mode, {}) for mode in ("1", "L", "RGB")],
    ],
    ids=str,
)
def test_a_file_its_pillow_image_and_its_crop_agree(name, mode, options, tmp_path):
    rng = np.random.default_rng(4)
    path, out = tmp_path / name, tmp_path / f"cut-{name}"
    valid = blot(rng, 45, 71)
    grey = Image.fromarray((rng.integers(130, 256, valid.shape) * valid).astype(np.uint8))
    image = grey.convert(mode, dither=Image.Dither.NONE)
    if mode.endswith("A"):
        image.putalpha(Image.fromarray(valid))
    image.save(path, **options)
    assert (mask_of(path, valid.shape) == valid).all()
    assert (mask_of(Image.open(path), valid.shape) == valid).all()
    rect(path, "--crop", out)
    assert Image.open(out).info.get("compression") == Image.open(path).info.get("compression")
    shown = "RGBA" if mode in ("P", "RGBA") else mode
    expected = Image.open(path).crop(gridwright.largest_rectangle(valid).ltrb)
    assert Image.open(out).convert(shown).tobytes() == expected.convert(shown).tobytes()


def test_a_pillow_image_has_the_transparent_level_and_the_pages_of_its_file(tmp_path):
    levels = np.array([[0, 300, 7], [7, 0, 0]], np.uint16)
    Image.fromarray(levels).save(tmp_path / "a.png", transparency=300)
    for source in (tmp_path / "a.png", Image.open(tmp_path / "a.png")):
        assert (mask_of(source, (2, 3)) == (levels != 300)).all()
    pages = [Image.fromarray(np.uint8(row).reshape(1, 3)) for row in ([9, 9, 0], [0, 9, 9])]
    pages[0].save(tmp_path / "a.tif", save_all=True, append_images=pages[1:])
    for source in (tmp_path / "a.tif", Image.open(tmp_path / "a.tif")):
        assert gridwright.largest_rectangle(source, common=True).xywh == (1, 0, 1, 1)
    with pytest.warns(match="first of several pages"):
        assert gridwright.largest_rectangle(Image.open(tmp_path / "a.tif")).width == 2


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif"])
@pytest.mark.parametrize("to", ["b.jpg", "b.png", "b.webp", "b.tif"])
def test_a_crop_keeps_what_a_camera_wrote(name, to, tmp_path):
    exif = Image.Exif()
    exif.update({0x010F: "Maker", 0x0112: 6})
    exif.get_ifd(0x8769).update({0x9003: "2024:05:06 07:08:09", 0xA002: 90, 0xA003: 60})
    exif.get_ifd(0x8825)[1] = "N"
    xmp = b"<x:xmpmeta xmlns:x='adobe:ns:meta/'>title</x:xmpmeta>"
    image = Image.fromarray(photo(np.random.default_rng(5), 60, 90))
    if name == "a.tif":
        exif[700] = xmp
    image.save(tmp_path / name, exif=exif.tobytes(), xmp=xmp, dpi=(300, 300))
    rect(tmp_path / name, "--edges", "--aspect", "1:1", "--crop", tmp_path / to)
    crop = Image.open(tmp_path / to)
    kept = crop.getexif()
    orientation = 6 if (name, to) == ("a.jpg", "b.jpg") else 1
    assert (crop.size, kept[0x010F], kept.get(0x0112, 1)) == ((60, 60), "Maker", orientation)
    details = kept.get_ifd(0x8769)
    assert (details[0x9003], details[0xA002], details[0xA003]) == ("2024:05:06 07:08:09", 60, 60)
    assert kept.get_ifd(0x8825)[1] == "N"
    if name != "a.png":
        assert crop.info["xmp"] == xmp
    if "webp" not in name + to:
        assert crop.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_a_jpeg_crop_has_its_inputs_quality_unless_another_is_asked_for(tmp_path):
    path, out = tmp_path / "a.jpg", tmp_path / "b.jpg"
    Image.fromarray(photo(np.random.default_rng(6), 120, 160)).save(path, quality=70)
    rect(path, "--common", "--crop", out)
    assert Image.open(out).quantization == Image.open(path).quantization
    assert out.stat().st_size < 1.1 * path.stat().st_size
    rect(path, "--crop", out, "--quality", 98, "--overwrite")
    assert out.stat().st_size > 2 * path.stat().st_size


@pytest.mark.parametrize("marks", ["mask alpha", "mask no-data", "no-data alpha"])
def test_only_the_first_mark_of_validity_counts(marks, tmp_path):
    rng = np.random.default_rng(7)
    path = tmp_path / "a.tif"
    valid = {mark: blot(rng, 40, 50) for mark in marks.split()}
    bands = [np.where(valid.get("no-data", True), np.full((40, 50), 9), 0)] * 3
    profile = {"transform": NORTH_UP, "dtype": "uint8", "photometric": "rgb"}
    if "alpha" in valid:
        bands.append(valid["alpha"] * 255 * valid.get("no-data", True))
        profile["alpha"] = "yes"
    if "no-data" in valid:
        profile["nodata"] = 0
    with rasterio.open(path, "w", "GTiff", 50, 40, len(bands), **profile) as to:
        to.write(np.uint8(bands))
        if "mask" in valid:
            to.write_mask(valid["mask"])
    first, second = valid.values()
    with pytest.warns(match="not used; all_bands=True"):
        # Under no-data, alpha is a band like the others, and has a collar.
        collar = collar_of(~(first & second)) if marks == "no-data alpha" else np.False_
        assert (mask_of(path, (40, 50)) == first & ~collar).all()
    assert (mask_of(path, (40, 50), all_bands=True) == first & second).all()


def test_a_pillow_image_of_a_geotiff_with_a_mask_is_read(tmp_path):
    profile = {"transform": NORTH_UP, "dtype": "uint8"}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 3, 2, 1, **profile) as to:
        to.write(np.ones((1, 2, 3), np.uint8))
        to.write_mask(np.eye(2, 3, dtype=bool))
    with pytest.warns(match="its path gives a GeoTIFF's mask"):
        assert gridwright.largest_rectangle(Image.open(tmp_path / "a.tif")).area == 6


@pytest.mark.filterwarnings("ignore:this is the first")
@pytest.mark.parametrize("name", ["a.tif", "a.gif"])
def test_a_pillow_image_keeps_its_edits_and_needs_no_open_file(name, tmp_path):
    pages = [Image.new("L", (3, 1), level) for level in (200, 100)]
    pages[0].save(tmp_path / name, save_all=True, append_images=pages[1:])
    with Image.open(tmp_path / name) as image:
        image.putpixel((0, 0), (0, 0, 0) if image.mode == "P" else 0)
    assert gridwright.largest_rectangle(image).xywh == (1, 0, 2, 1)


def test_a_crop_of_a_panorama_keeps_its_place_on_the_sphere(tmp_path):
    def xmp(width, height, left, top):
        return (
            f'<d GPano:CroppedAreaImageWidthPixels="{width}" GPano:CroppedAreaLeftPixels="{left}">'
            f"<GPano:CroppedAreaImageHeightPixels>{height}</GPano:CroppedAreaImageHeightPixels>"
            f"<GPano:CroppedAreaTopPixels>{top}</GPano:CroppedAreaTopPixels></d>"
        ).encode()

    # At half the size at which it was stitched.
    image = Image.new("RGB", (30, 20))
    image.paste("red", (3, 4, 28, 19))
    image.save(tmp_path / "a.webp", lossless=True, xmp=xmp(60, 40, 100, 7))
    rect(tmp_path / "a.webp", "--crop", tmp_path / "b.jpg")
    assert Image.open(tmp_path / "b.jpg").info["xmp"] == xmp(50, 30, 106, 15)


def test_no_data_in_a_pillow_image_with_a_palette_is_an_index(tmp_path):
    image = Image.fromarray(np.uint8([[0, 1, 2]]))
    image.putpalette([200, 0, 0, 200, 0, 0, 0, 0, 0])
    image.save(tmp_path / "a.tif", tiffinfo={42113: "0"})
    for source in (tmp_path / "a.tif", Image.open(tmp_path / "a.tif")):
        assert gridwright.largest_rectangle(source).xywh == (1, 0, 2, 1)


def test_a_crop_that_does_not_fit_names_a_format_that_it_fits(tmp_path):
    np.save(tmp_path / "a.npy", np.ones((2, 2, 3), np.int64))
    assert "crop to .npy" in rect(tmp_path / "a.npy", "--crop", tmp_path / "b.tif", code=2)


@pytest.mark.parametrize("planes", [1, 5])
def test_an_ome_tiff_gives_its_first_series_and_names_the_rest(planes, tmp_path):
    path, out = tmp_path / "in.ome.tif", tmp_path / "out.ome.tif"
    data = np.ones((planes, 40, 50), np.uint8)
    data[-1, :, :7] = 0
    with tifffile.TiffWriter(path) as file:
        file.write(data, photometric="minisblack", metadata={"axes": "ZYX"})
        file.write(np.zeros((10, 12), np.uint8), metadata={"Name": "label"})
    with pytest.warns(match=f"pages from {planes + 1} on are not read, .* 12 × 10"):
        assert gridwright.largest_rectangle(path, common=planes > 1).xywh == (7, 0, 43, 40)
    assert "leaves out: other series" in rect(path, "--common", "--crop", out)
    with tifffile.TiffFile(out) as crop:
        assert tifffile.xml2dict(crop.ome_metadata)["OME"]["Image"]["Pixels"]["SizeX"] == 43
        assert "label" not in crop.ome_metadata
        np.testing.assert_array_equal(crop.asarray(), data[:, :, 7:].squeeze(), strict=True)


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5])
def test_a_stack_cropped_to_the_shape_of_an_image_gets_a_note(width, tmp_path):
    data = np.zeros((2, 6, 9), np.uint8)
    data[:, :, :width] = 7
    np.save(tmp_path / "a.npy", data)
    notes = rect(tmp_path / "a.npy", "--common", "--crop", tmp_path / "b.npy")
    assert ("reads back as one image of 6 × 2" in notes) == (width in (1, 3, 4))
    np.testing.assert_array_equal(np.load(tmp_path / "b.npy"), data[:, :, :width], strict=True)


def test_bands_cropped_to_the_shape_of_a_stack_get_a_note(tmp_path):
    bands = np.ones((6, 9, 5), np.uint8)
    tifffile.imwrite(tmp_path / "a.tif", bands, photometric="minisblack", planarconfig="contig")
    assert "as a stack of 5 × 9" in rect(tmp_path / "a.tif", "--crop", tmp_path / "b.npy")


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("to", ["b.jpg", "b.png", "b.webp", "b.tif"])
def test_a_maker_note_keeps_its_place_and_byte_order_or_gets_a_note(order, to, tmp_path):
    maker_note = bytes(range(41))
    exif = Image.Exif()
    exif.endian = order
    exif[0x010F] = "Maker"
    exif.get_ifd(0x8769).update({0x829A: 0.25, 0x927C: maker_note, 0xA002: 90})
    block = exif.tobytes().removeprefix(b"Exif\0\0")
    Image.new("L", (90, 60), 200).save(tmp_path / "a.png", exif=block)
    notes = rect(tmp_path / "a.png", "--aspect", "1:1", "--crop", tmp_path / to)
    crop = Image.open(tmp_path / to)
    details = crop.getexif().get_ifd(0x8769)
    assert (details[0x829A], details[0x927C], details[0xA002]) == (0.25, maker_note, 60)
    assert ("maker note's offsets" in notes) == (to == "b.tif")
    if to != "b.tif":
        kept = crop.info["exif"].removeprefix(b"Exif\0\0")
        assert (kept[:4], kept.index(maker_note)) == (block[:4], block.index(maker_note))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif"])
def test_an_orientation_in_xmp_alone_gets_a_note_and_stays_in_the_crop(name, tmp_path):
    xmp = b'<d tiff:Orientation="6"/>'
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", xmp, zip=True)
    Image.new("L", (9, 6), 200).save(tmp_path / name, xmp=xmp, pnginfo=text, tiffinfo={700: xmp})
    assert "orientation 6 stands only in XMP" in rect(tmp_path / name, "--crop", tmp_path / "b.png")
    crop = Image.open(tmp_path / "b.png")
    assert (crop.size, crop.info["xmp"]) == ((9, 6), xmp)


def test_partly_transparent_pixels_of_a_map_are_blocked_with_a_note(tmp_path):
    profile = {"transform": NORTH_UP, "dtype": "uint8", "alpha": "yes"}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 4, 1, 2, **profile) as to:
        to.write(np.uint8([[[9, 9, 9, 9]], [[0, 254, 255, 255]]]))
    with pytest.warns(match="partly transparent pixels are blocked"):
        assert gridwright.largest_rectangle(tmp_path / "a.tif").xywh == (2, 0, 2, 1)


@pytest.mark.parametrize("first", ["P1 ....", "GIF89a.", ".ftyp..", "\ufeffP1 ...."])
def test_rows_that_start_like_an_image_are_text(first):
    free = mask_of([first, "......."], (2, 7), free=". ")
    assert free.tolist() == [[cell in ". " for cell in first[-7:]], [True] * 7]


@pytest.mark.parametrize("key", [9, (9, 8, 7)])
def test_a_pngs_transparent_colour_is_no_data_in_a_tiff_crop(key, tmp_path):
    pixels = np.full((6, 8, *np.shape(key)), 50, np.uint8)
    pixels[2, 3] = key
    path, out = tmp_path / "a.png", tmp_path / "out.tif"
    Image.fromarray(pixels).save(path, transparency=key)
    rect(path, "--fill-holes", "--crop", out)
    with pytest.warns(match="geotransform"), rasterio.open(out) as crop:
        assert np.argwhere(crop.dataset_mask() == 0).tolist() == [[2, 3]]
