"""The default rules for measured data, for robots' maps and for the frames of a stack."""

import numpy as np
import pytest
import tifffile
from masks import mask_of, photo, rect
from PIL import Image

import gridwright

pytestmark = pytest.mark.filterwarnings("ignore:.*negative values", "ignore:masked cells")


def slanted(rng, height, width):
    """What a turn and a shift leave of a frame."""
    y, x = np.indices((height, width))
    x, y = x - width / 2 - rng.uniform(-9, 9), y - height / 2 - rng.uniform(-9, 9)
    sin = rng.uniform(-0.3, 0.3)
    return (abs(x + sin * y) < 0.45 * width) & (abs(y - sin * x) < 0.45 * height)


@pytest.mark.parametrize("seed", range(24))
def test_measured_data_loses_only_its_collar(seed, tmp_path):
    rng = np.random.default_rng(seed)
    dtype, fill = ["f4", "i2", "f8"][seed % 3], [0, -9999, 32767, -2000][seed % 4]
    valid = np.stack([slanted(rng, 70, 150) for _ in range(1 + seed // 12)])
    data = np.where(valid, 2 * rng.integers(-200, 200, valid.shape) + 1, fill).astype(dtype)
    path = tmp_path / "a.tif"
    bands = {"planarconfig": "separate"} if len(data) > 1 else {}
    tifffile.imwrite(path, data.squeeze(), photometric="minisblack", **bands)
    assert (mask_of(path, (70, 150)) == valid.all(axis=0)).all()
    assert gridwright.largest_rectangle(path).rule == f"not the collar ({fill})"
    assert (mask_of(data, (70, 150), common=True) == valid.all(axis=0)).all()


def test_a_collar_may_be_one_line_or_none_and_voids_are_blocked(tmp_path):
    def box(data):
        tifffile.imwrite(tmp_path / "a.tif", data)
        found = gridwright.largest_rectangle(tmp_path / "a.tif")
        assert found == gridwright.largest_rectangle(Image.open(tmp_path / "a.tif"))
        return found.xywh

    data = np.random.default_rng(1).normal(size=(40, 60)).astype("f4")
    data[20:24, 20:24] = 0
    assert box(data) == (0, 0, 60, 40)
    data[-1] = 0
    assert box(data) == (0, 0, 60, 39)
    data[20, 50] = -9999
    assert box(data) == (0, 0, 50, 39)
    # A lone array may hold logits, and a few values are labels.
    assert (mask_of(data, data.shape) == (data > 0)).all()
    assert box(np.tile(np.float32([-1, 0, 1, 1]), (9, 1))) == (2, 0, 2, 9)


def test_a_robots_map_is_free_where_explored(tmp_path):
    levels = np.random.default_rng(2).choice(np.uint8([0, 205, 254, 255]), (30, 100))
    Image.fromarray(levels).save(tmp_path / "map.pgm")
    for source in (tmp_path / "map.pgm", Image.open(tmp_path / "map.pgm"), levels):
        assert (mask_of(source, levels.shape) == (levels > 205)).all()
    levels[-1, -1] = 204
    assert (mask_of(levels, levels.shape) == (levels > 0)).all()
    (tmp_path / "map.yaml").write_text("image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n")
    assert "YAML of a ROS map" in rect(tmp_path / "map.yaml", code=2)


@pytest.mark.parametrize("gap", ["NaN", "masked", "collar"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_whole_frame_follows_the_rule_of_its_stack(gap, order):
    stack = np.random.default_rng(3).normal(size=(3, 40, 60))
    stack[0] = abs(stack[0])
    stack[0, 9:-9, 9:-9] = 0
    hidden = np.zeros(stack.shape, bool)
    hidden[1, :5], hidden[2, :, 52:] = True, True
    stack[hidden] = np.nan if gap == "NaN" else -5
    stack = np.ma.array(stack, mask=hidden) if gap == "masked" else stack
    assert gridwright.largest_rectangle(stack[::order], common=True).xywh == (0, 5, 52, 35)


def test_a_mask_stays_a_mask_beside_data():
    data = np.random.default_rng(4).normal(size=(9, 9))
    data[0] = np.nan
    assert gridwright.largest_rectangle([np.tri(9), data], common=True).xywh == (0, 4, 5, 5)


def test_frames_that_are_opaque_or_black_follow_their_stack():
    rng = np.random.default_rng(5)
    drawing = np.uint8(rng.integers(0, 2, (40, 60, 1)) * [99, 0, 0, 0] + [0, 0, 0, 255])
    shifted = drawing * np.uint8(np.arange(60) > 6)[:, None]
    assert gridwright.largest_rectangle([drawing, shifted], common=True).xywh == (7, 0, 53, 40)
    frame = np.pad(photo(rng, 90, 160), [(15, 15), (0, 0), (0, 0)])
    fade = [frame * 0, frame // 50, frame]
    assert gridwright.largest_rectangle(fade, common=True) == gridwright.largest_rectangle(frame)


def test_a_stack_has_any_number_of_axes_and_its_crop_keeps_them(tmp_path):
    stack = np.ones((2, 3, 2, 7, 9), np.uint8)
    stack[1, 2, 1, :, :2] = 0
    np.save(tmp_path / "a.npy", stack)
    assert gridwright.largest_rectangle(stack, common=True).xywh == (2, 0, 7, 7)
    rect(tmp_path / "a.npy", "--common", "--crop", tmp_path / "b.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "b.npy"), stack[..., 2:], strict=True)
