"""Crops of photos, read back by Pillow."""

import base64
import io
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from masks import photo, rect
from PIL import Image, ImageCms, ImageOps, IptcImagePlugin, PngImagePlugin

HEIGHT, WIDTH = 203, 301
FORMATS = ["jpg", "png", "tif", "webp"]
ORIENTATION, COPYRIGHT, DETAILS, SUBJECT_AREA, MAKER_NOTE = 274, 33432, 34665, 37396, 37500


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def padded():
    pixels = photo(np.random.default_rng(1), HEIGHT - 30, WIDTH - 32)
    return Image.fromarray(np.pad(pixels, [(19, 11), (21, 11), (0, 0)]))


def crop(source, out, *flags):
    """The first box, what was cut, and the notes."""
    command = [sys.executable, "-m", "gridwright", "rect", source, "--crop", out, "--json", *flags]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    answer = json.loads(ran.stdout)
    return answer["boxes"][0], answer["crop"], ran.stderr


def slices(box):
    return np.s_[box["y"] : box["y"] + box["height"], box["x"] : box["x"] + box["width"]]


def shown(path, mode=None):
    image = Image.open(path)
    image.draft(mode, image.size)
    return np.asarray(ImageOps.exif_transpose(image))


def assert_copied(*flags):
    box, cut, notes = crop("in.jpg", "out.jpg", *flags)
    assert "with loss" not in notes
    # Colour is smoothed across blocks, so at the sides only luma can be compared.
    assert np.array_equal(shown("out.jpg", "L"), shown("in.jpg", "L")[slices(cut)])
    assert np.array_equal(shown("out.jpg")[2:-2, 2:-2], shown("in.jpg")[slices(cut)][2:-2, 2:-2])
    for inner, outer in zip(slices(cut), slices(box), strict=True):
        assert outer.start <= inner.start < inner.stop <= outer.stop
    return box, cut


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("RGB", {"subsampling": 0, "quality": 100}),
        ("RGB", {"subsampling": 1, "optimize": True}),
        ("RGB", {"subsampling": 2, "restart_marker_blocks": 3}),
        ("RGB", {"subsampling": 0, "keep_rgb": True}),
        ("L", {"restart_marker_rows": 1}),
        ("CMYK", {}),
    ],
    ids=str,
)
def test_a_jpeg_keeps_its_pixels(mode, options, progressive):
    padded().convert(mode).save("in.jpg", progressive=progressive, **options)
    box, cut = assert_copied()
    assert box["width"] - cut["width"] < 16 and box["height"] - cut["height"] < 16


def test_a_copy_keeps_tuned_codes(tmp_path):
    padded().save("in.jpg", optimize=True)
    padded().save("plain.jpg")
    assert_copied()
    crop("plain.jpg", "plain-out.jpg")
    assert (tmp_path / "out.jpg").stat().st_size < (tmp_path / "plain-out.jpg").stat().st_size


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_turned_jpeg_keeps_its_pixels_and_its_shape(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    padded().save("in.jpg", exif=exif, subsampling=1)
    _, cut = assert_copied("--aspect", "1:1")
    assert cut["width"] == cut["height"]


@pytest.mark.parametrize("flags", [["--any-angle"], ["--angle", "0"]], ids=str)
def test_a_turned_box_that_is_upright_is_copied(flags):
    padded().save("in.jpg")
    _, cut, notes = crop("in.jpg", "out.jpg", *flags)
    assert "with loss" not in notes and (cut["x"], cut["y"]) == (32, 32)
    assert np.array_equal(shown("out.jpg", "L"), shown("in.jpg", "L")[slices(cut)])


def test_a_copy_keeps_the_multiple():
    padded().save("in.jpg")
    _, cut = assert_copied("--multiple", "6")
    assert all(number % 6 == 0 for number in cut.values())


@pytest.mark.parametrize(
    "flags",
    [["--quality", "90"], ["--common"], ["--around", "24,100"], ["--min-size", "262x100"]],
    ids=str,
)
def test_the_very_box_is_encoded_again_where_blocks_will_not_do(flags):
    padded().save("in.jpg")
    box, cut, notes = crop("in.jpg", "out.jpg", *flags)
    assert slices(cut) == slices(box) and "with loss" in notes
    assert Image.open("out.jpg").size == (box["width"], box["height"])


@pytest.mark.parametrize("progressive", [False, True])
def test_a_damaged_jpeg_leaves_no_crop(progressive, tmp_path):
    file = io.BytesIO()
    padded().save(file, "JPEG", progressive=progressive, restart_marker_rows=1)
    data = file.getvalue()
    for damaged in (data[: len(data) * 3 // 4], data.replace(b"\xff\xd3", b"\xff\xd5", 1)):
        (tmp_path / "in.jpg").write_bytes(damaged)
        rect("in.jpg", "--crop", "out.jpg", code=2)
        assert [path.name for path in tmp_path.iterdir()] == ["in.jpg"]


@pytest.mark.parametrize(
    "options", [{}, {"progressive": True}, {"restart_marker_rows": 1}], ids=str
)
def test_only_blank_bytes_may_be_left_over_in_a_scan(options, tmp_path):
    path = tmp_path / "in.jpg"
    padded().save(path, **options)
    data = path.read_bytes()
    at = data.rindex(b"\xff\xd0" if "restart_marker_rows" in options else b"\xff\xd9")
    path.write_bytes(data[:at] + b"\x12\x34" + data[at:])
    rect(path, "--crop", "out.jpg", code=2)
    assert not (tmp_path / "out.jpg").exists()
    path.write_bytes(data[:at] + b"\0\0" + data[at:])
    assert_copied()


def test_a_scan_without_its_header_leaves_no_crop(tmp_path):
    path = tmp_path / "in.jpg"
    padded().save(path, progressive=True)
    path.write_bytes(b"".join(path.read_bytes().rsplit(b"\xff\xda", 1)))
    rect(path, "--crop", "out.jpg", code=2)
    assert not (tmp_path / "out.jpg").exists()


def thumbnail():
    file = io.BytesIO()
    padded().resize((80, 60)).save(file, "JPEG")
    return file.getvalue()


def resource(number, data):
    size = len(data).to_bytes(4, "big")
    return b"8BIM" + number.to_bytes(2, "big") + b"\0\0" + size + data + b"\0" * (len(data) % 2)


def packet(attributes="", elements=""):
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" {attributes}>
    <dc:rights>Ada</dc:rights>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>""".encode()


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize(
    "preview",
    [thumbnail(), b"\0" + thumbnail()[1:], padded().resize((160, 120)).tobytes()],
    ids=["jpeg", "spoilt jpeg", "bare pixels"],
)
def test_a_preview_goes_with_its_maker_note(preview, ending):
    exif = Image.Exif()
    exif[COPYRIGHT] = "Ada"
    exif[DETAILS] = {MAKER_NOTE: b"Maker\0" + preview}
    padded().save("in.jpg", exif=exif)
    assert "maker note" in rect("in.jpg", "--crop", f"out.{ending}")
    kept = Image.open(f"out.{ending}").getexif()
    assert kept[COPYRIGHT] == "Ada" and MAKER_NOTE not in kept.get_ifd(DETAILS)


@pytest.mark.parametrize("encoding", ["ascii", "utf-16le", "utf-16be"])
def test_an_encoded_preview_survives_nowhere(encoding, tmp_path):
    text = base64.encodebytes(thumbnail()).decode()
    data = text.encode(encoding)
    exif = Image.Exif()
    exif[DETAILS] = {MAKER_NOTE: b"Maker" + data, 37510: b"UNICODE\0" + data}
    caption = b"\x1c\2\x78" + len(data).to_bytes(2, "big") + data
    body = b"Photoshop 3.0\0" + resource(0x404, caption)
    extra = b"\xff\xed" + (len(body) + 2).to_bytes(2, "big") + body
    xmp = packet(elements=f"<!-- {text} -->") + f"<?data {text}?>".encode()
    padded().save("in.jpg", exif=exif, xmp=xmp, comment=data, extra=extra)
    rect("in.jpg", "--crop", "out.jpg")
    kept = (tmp_path / "out.jpg").read_bytes()
    assert b"Ada" in kept and b"/9j/" not in kept.replace(b"\0", b"")


def test_settings_stay_and_places_in_the_old_frame_go():
    exif = Image.Exif()
    curves = bytes(sorted([*range(256)] * 12))
    exif[DETAILS] = {MAKER_NOTE: b"Maker\0" + b"\0\0\1\xc8" * 2000 + curves, SUBJECT_AREA: (30, 40)}
    padded().save("in.jpg", exif=exif)
    assert "old frame" in rect("in.jpg", "--crop", "out.jpg")
    kept = Image.open("out.jpg").getexif().get_ifd(DETAILS)
    assert kept[MAKER_NOTE] == exif[DETAILS][MAKER_NOTE] and SUBJECT_AREA not in kept


@pytest.mark.parametrize("ending", FORMATS)
def test_xmp_keeps_its_words_and_loses_what_is_gone(ending, tmp_path):
    encoded = base64.b64encode(thumbnail()).decode()
    attributes = f"""xmlns:a="urn:unknown" a:Blob="{encoded}"
        xmlns:c="http://ns.google.com/photos/1.0/camera/" c:MotionPhoto="1"
        xmlns:h="http://ns.adobe.com/hdr-gain-map/1.0/" h:Version="1.0"
        xmlns:p="http://ns.google.com/photos/1.0/panorama/" p:CroppedAreaTopPixels="-100"
        xmlns:m="http://www.metadataworkinggroup.com/schemas/regions/" """
    padded().save("in.jpg", xmp=packet(attributes, "<m:Regions><m:x>0.5</m:x></m:Regions>"))
    _, cut, notes = crop("in.jpg", f"out.{ending}")
    data = (tmp_path / f"out.{ending}").read_bytes()
    assert b"<dc:rights>Ada</dc:rights>" in data
    assert f'CroppedAreaTopPixels="{cut["y"] - 100}"'.encode() in data
    assert not re.search(b"Blob|MotionPhoto|hdr-gain-map|Regions>", data)
    assert "encoded data, gain map, places marked in the old frame, video" in notes


@pytest.mark.parametrize("ending", FORMATS)
def test_iptc_goes_through_every_format_without_photoshops_thumbnail(ending, tmp_path):
    body = b"Photoshop 3.0\0" + resource(0x404, b"\x1c\2\x74\0\3Ada") + resource(0x40C, thumbnail())
    padded().save("in.jpg", extra=b"\xff\xed" + (len(body) + 2).to_bytes(2, "big") + body)
    rect("in.jpg", "--crop", f"between.{ending}")
    rect(f"between.{ending}", "--crop", "out.jpg")
    assert IptcImagePlugin.getiptcinfo(Image.open("out.jpg")) == {(2, 116): b"Ada"}
    if ending == "tif":
        assert Image.open("between.tif").tag_v2.tagtype[33723] == 4
    assert thumbnail()[-99:] not in (tmp_path / f"between.{ending}").read_bytes()


def test_untidy_words_stay(tmp_path):
    link = "https://example.com/licenses/photographers/adalovelace/collections/panoramas/2024/item "
    names = 'a:FacebookURL="fb.com/1" a:CropType="wheat" a:WorldRegion="Europe"'
    elements = f"<dc:title>Tom & Jerry ©</dc:title><dc:source>{link * 5}</dc:source>"
    xmp = packet(f'xmlns:a="urn:a" {names} a:CropTop="0.1" a:Faces="1,2"', elements)
    words = "© Müller, all rights. ".encode("latin1") * 130
    exif = Image.Exif()
    exif[COPYRIGHT] = words
    padded().save("in.jpg", xmp=xmp.decode().encode("latin1") + b"\0junk", comment=words, exif=exif)
    rect("in.jpg", "--crop", "out.jpg")
    assert Image.open("out.jpg").info["xmp"] == packet(f'xmlns:a="urn:a" {names}  ', elements)
    assert (tmp_path / "out.jpg").read_bytes().count(words) == 2


def test_a_trailer_is_named(tmp_path):
    padded().save("in.jpg")
    with open("in.jpg", "ab") as file:
        file.write(b"\0\0\0\x18ftypmp42")
    assert "data after the picture" in rect("in.jpg", "--crop", "out.jpg")
    assert b"ftyp" not in (tmp_path / "out.jpg").read_bytes()


def test_a_png_keeps_its_words():
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Copyright", "Ada", zip=True)
    texts.add_text("Comment", base64.b64encode(thumbnail()).decode())
    padded().save("in.png", pnginfo=texts)
    rect("in.png", "--crop", "out.png")
    assert Image.open("out.png").text == {"Copyright": "Ada"}


def test_webp_keeps_only_a_profile_for_rgb():
    colour = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for mode, profile in [("RGB", colour), ("L", colour[:16] + b"GRAY" + colour[20:])]:
        padded().convert(mode).save("in.png", icc_profile=profile)
        rect("in.png", "--crop", f"{mode}.webp")
        assert ("icc_profile" in Image.open(f"{mode}.webp").info) == (mode == "RGB")


@pytest.mark.parametrize("angle", [-30, 7, 20])
def test_a_turned_crop_is_level_and_holds_no_padding(angle):
    y, x = np.indices((100, 200))
    ramps = Image.fromarray(np.dstack([40 + x, 40 + 2 * y, np.full_like(x, 200)]).astype(np.uint8))
    ramps.rotate(angle, Image.Resampling.BICUBIC, expand=True).save("in.png")
    _, cut, _ = crop("in.png", "out.png", "--any-angle")
    pixels = shown("out.png").astype(int)
    assert cut == {"width": pixels.shape[1], "height": pixels.shape[0]}
    assert cut["width"] >= 195 and cut["height"] >= 95
    assert np.ptp(pixels[..., 0], axis=0).max() <= 4 and np.ptp(pixels[..., 1], axis=1).max() <= 5
    assert (pixels[0, 0, :2] < 50).all() and (abs(pixels[..., 2] - 200) <= 1).all()


def test_only_a_photo_is_levelled():
    padded().quantize().save("palette.png")
    padded().save("stack.tif", save_all=True, append_images=[padded()])
    assert "palette" in rect("palette.png", "--angle", 5, "--crop", "out.png", code=2)
    assert "stack" in rect("stack.tif", "--common", "--angle", 5, "--crop", "out.tif", code=2)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_long_namespace_is_not_held_for_each_element():
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", f'<r xmlns="{"u" * 20000}">{"<a/>" * 20000}</r>', zip=True)
    padded().save("in.png", pnginfo=texts)
    code = (
        "import gridwright as g; g.largest_rectangle('in.png'); print(*open('/proc/self/status'))"
    )
    status = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < 150_000
