"""The padding of photos that Pillow has written."""

import numpy as np
import pytest
from masks import mask_of, photo, rect
from PIL import Image, ImageFilter, ImageOps

import gridwright

HEIGHT, WIDTH = 400, 640
LOSSY = [
    ("a.jpg", "RGB", {"quality": 75}),
    ("a.jpg", "RGB", {"quality": 92, "progressive": True, "subsampling": 0}),
    ("a.jpg", "L", {"quality": 85}),
    ("a.jpg", "CMYK", {"quality": 90}),
    ("a.webp", "RGB", {"quality": 80}),
    ("a.tif", "RGB", {"compression": "jpeg", "quality": 85}),
    ("a.tif", "YCbCr", {"compression": "jpeg", "quality": 85}),
]


def panorama(colour):
    y, x = np.indices((HEIGHT, WIDTH))
    wave = 18 * np.sin(x / 70)
    inside = (y > 30 + wave) & (y < HEIGHT - 35 + wave) & (x > 10 + y / 15)
    pixels = photo(np.random.default_rng(1), HEIGHT, WIDTH)
    pixels[~inside] = colour
    return Image.fromarray(pixels), inside


def assert_good(box, inside):
    assert inside[box.slices].all()
    assert box.area >= 0.95 * gridwright.largest_rectangle(inside).area


@pytest.mark.parametrize(("name", "mode", "options"), LOSSY, ids=str)
def test_a_lossy_photo_loses_its_padding_and_keeps_its_shadows(name, mode, options, tmp_path):
    image, inside = panorama(0)
    image.convert(mode).save(tmp_path / name, **options)
    for source in (tmp_path / name, Image.open(tmp_path / name)):
        box = gridwright.largest_rectangle(source)
        assert_good(box, inside)
        assert "padding" in box.rule
    pixels = np.asarray(Image.open(tmp_path / name).convert("RGB"))
    assert_good(gridwright.largest_rectangle(pixels), inside)


@pytest.mark.parametrize(("name", "mode", "options"), LOSSY, ids=str)
def test_a_photo_without_padding_stays_whole(name, mode, options, tmp_path):
    image = Image.fromarray(photo(np.random.default_rng(2), HEIGHT, WIDTH))
    image.convert(mode).save(tmp_path / name, **options)
    assert gridwright.largest_rectangle(tmp_path / name).xywh == (0, 0, WIDTH, HEIGHT)


@pytest.mark.parametrize("colour", [(255, 255, 255), (0, 255, 0), (255, 0, 255)])
@pytest.mark.parametrize("name", ["a.jpg", "a.webp", "a.png"])
def test_padding_of_any_colour(colour, name, tmp_path):
    image, inside = panorama(colour)
    image.save(tmp_path / name)
    for options in ({}, {"background": colour, "edges": True}):
        assert_good(gridwright.largest_rectangle(tmp_path / name, **options), inside)


# From 1 to 3, the photo's sharp shadow has the padding's level, and is taken for a gap.
@pytest.mark.parametrize("level", range(4, 11))
@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_padding_that_is_nearly_black(level, name, tmp_path):
    image, inside = panorama(level)
    image.save(tmp_path / name)
    assert_good(gridwright.largest_rectangle(tmp_path / name), inside)


@pytest.mark.parametrize("tolerance", [2, 5, 12])
def test_a_tolerance_lets_no_ringing_into_the_box(tolerance, tmp_path):
    image, inside = panorama(0)
    image.save(tmp_path / "a.jpg")
    options = {"edges": True, "background": "black", "tolerance": tolerance}
    assert_good(gridwright.largest_rectangle(tmp_path / "a.jpg", **options), inside)


def test_the_same_pixels_get_the_same_box_in_any_form(tmp_path):
    panorama(0)[0].save(tmp_path / "a.jpg")
    rect(tmp_path / "a.jpg", "--threshold", -1, "--crop", tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png")
    for name in ("a.tif", "a.webp"):
        image.save(tmp_path / name, lossless=True)
    pixels = np.asarray(image)
    arrays = [pixels, np.asarray(image.convert("RGBA")), pixels * np.uint16(257), pixels / 255]
    arrays += [pixels.astype("f4"), pixels.astype("u2"), pixels * np.uint16(16)]
    sources = [*tmp_path.iterdir(), image, *arrays]
    assert len({gridwright.largest_rectangle(source).xywh for source in sources}) == 1


@pytest.mark.parametrize("colour", [0, 255])
def test_clean_padding_is_found_exactly_and_black_pixels_inside_stay(colour):
    image, inside = panorama(colour)
    image.paste((0, 0, 0), (300, 200, 304, 203))
    assert (mask_of(image, inside.shape) == inside).all()


def test_a_gap_between_photos_is_padding():
    image, inside = panorama(0)
    image.paste((0, 0, 0), (100, 150, 140, 190))
    inside[150:190, 100:140] = False
    assert (mask_of(image, inside.shape) == inside).all()


def test_a_line_round_the_frame_hides_no_padding():
    image, inside = panorama(0)
    assert_good(gridwright.largest_rectangle(ImageOps.expand(image, 2, "grey")), np.pad(inside, 2))


def test_a_white_sky_is_no_padding():
    pixels = photo(np.random.default_rng(2), HEIGHT, WIDTH)
    pixels[:100] = 255
    assert gridwright.largest_rectangle(pixels).xywh == (0, 0, WIDTH, HEIGHT)


def test_masks_stay_exact():
    noisy = photo(np.random.default_rng(2), HEIGHT, WIDTH)[..., 0]
    labels = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    labels[:, :300], labels[:, 300:], labels[50, 50] = (1, 0, 0), (0, 200, 90), 0
    assert (mask_of(noisy, noisy.shape) == (noisy > 0)).all()
    assert (mask_of(labels, noisy.shape) == labels.any(2)).all()


def test_the_alpha_of_a_lossy_webp_decides(tmp_path):
    image, inside = panorama(0)
    image.putalpha(Image.fromarray(inside))
    image.save(tmp_path / "a.webp", quality=60)
    assert (mask_of(tmp_path / "a.webp", inside.shape) == inside).all()


def test_the_dark_islands_of_a_lossy_plan_are_obstacles(tmp_path):
    plan = np.full((HEIGHT, WIDTH), 255, np.uint8)
    plan[100:300, 200:260] = 0
    Image.fromarray(plan).save(tmp_path / "a.jpg", quality=90)
    assert gridwright.largest_rectangle(tmp_path / "a.jpg").xywh == (260, 0, 380, HEIGHT)


def test_negative_heights_are_no_padding():
    heights = np.pad(np.full((20, 30), -5, np.int16), [(6, 0), (0, 0)])
    assert gridwright.largest_rectangle(heights, edges=True).xywh == (0, 6, 30, 20)


@pytest.mark.parametrize(("gain", "border"), [(1, 400), (0.15, 40)], ids=["small", "dark"])
def test_a_photo_on_white_is_no_mask(gain, border):
    pixels = np.uint8(photo(np.random.default_rng(2), 200, 300) * gain)
    image = ImageOps.expand(Image.fromarray(pixels), border, "white")
    assert gridwright.largest_rectangle(image).xywh == (border, border, 300, 200)


def test_a_white_patch_does_not_block_the_dark():
    rng = np.random.default_rng(2)
    labels = rng.integers(1, 8, (HEIGHT, WIDTH, 1), np.uint8).repeat(3, 2)
    for pixels in (labels, photo(rng, HEIGHT, WIDTH) // 8 + 1):
        pixels[100:130, 100:130] = 255
        assert gridwright.largest_rectangle(pixels).xywh == (0, 0, WIDTH, HEIGHT)


def test_a_white_border_is_told_from_a_pale_sky():
    pixels = photo(np.random.default_rng(2), HEIGHT, WIDTH)
    pixels[:150] = 254
    image = ImageOps.expand(Image.fromarray(pixels), 30, "white")
    assert gridwright.largest_rectangle(image).xywh == (30, 30, WIDTH, HEIGHT)


def test_a_white_border_goes_though_its_sky_makes_it_ragged():
    pixels = photo(np.random.default_rng(2), HEIGHT, WIDTH)
    pixels[:100, np.arange(WIDTH) % 20 < 10] = 255
    image = ImageOps.expand(Image.fromarray(pixels), 30, "white")
    assert gridwright.largest_rectangle(image).xywh == (30, 130, WIDTH, HEIGHT - 100)


def test_a_noisy_night_sky_is_no_padding():
    rng = np.random.default_rng(2)
    pixels = np.uint8(rng.random((HEIGHT, WIDTH, 1)) < 0.4).repeat(3, 2)
    pixels[120:280, 150:490] = photo(rng, 160, 340)
    assert gridwright.largest_rectangle(pixels).xywh == (0, 0, WIDTH, HEIGHT)


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_feathered_padding(name, tmp_path):
    inside = panorama(0)[1]
    weight = np.asarray(Image.fromarray(inside).convert("L").filter(ImageFilter.BoxBlur(6))) / 255
    pixels = photo(np.random.default_rng(1), HEIGHT, WIDTH) * weight[..., None]
    Image.fromarray(np.uint8(pixels)).save(tmp_path / name)
    box = gridwright.largest_rectangle(tmp_path / name)
    assert (weight[box.slices] > 0).all()
    assert box.area >= gridwright.largest_rectangle(weight == 1).area
