import dataclasses
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gridwright
from gridwright import Box, largest_rectangle, largest_rectangles, largest_square, largest_squares

SAMPLES = Path(__file__).parents[2] / "samples"
GRID = np.array([[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1]])


def brute_force(free):
    height, width = free.shape
    boxes = [
        (-w * h, y, x, -w, h)
        for y in range(height)
        for x in range(width)
        for h in range(1, height - y + 1)
        for w in range(1, width - x + 1)
        if free[y : y + h, x : x + w].all()
    ]
    _, y, x, w, h = min(boxes)
    return x, y, -w, h


@pytest.mark.parametrize("dtype", "? u1 i1 <u2 >u2 <i4 >i4 u8 >i8 f2 >f4 f8".split())
def test_every_type_order_and_stride(dtype):
    cells = (np.random.default_rng(1).random((14, 18)) > 0.2).astype(dtype)
    unaligned = np.frombuffer(b"\0" + cells.tobytes(), dtype, offset=1).reshape(cells.shape)
    views = [cells, cells.T, np.asfortranarray(cells), cells[::-1, ::2], cells[3:, 5:], unaligned]
    for view in [*views, np.broadcast_to(cells[0], (5, 18)), cells[:, :1], cells[..., None]]:
        assert largest_rectangle(view).xywh == brute_force(view.reshape(view.shape[:2]) > 0)


def test_a_box_speaks_every_convention():
    box = largest_rectangle(GRID.tolist())
    assert (box.xywh, box.ltrb, box.area, box.rule, box.free) == (
        (0, 1, 4, 2),
        (0, 1, 4, 3),
        8,
        "value > 0",
        10,
    )
    assert GRID[box.slices].shape == (2, 4) and not isinstance(box, tuple)
    assert pickle.loads(pickle.dumps(box)) == box == Box(x=0, y=1, width=4, height=2)
    assert "width=4" in repr(box) and box._repr_svg_().startswith("<svg")


def test_queries():
    assert largest_square(GRID).xywh == (1, 0, 2, 2)
    assert largest_rectangle(GRID, min_size=(1, 3)).xywh == (1, 0, 2, 3)
    assert largest_rectangle(GRID, aspect=(3, 1)).xywh == (0, 1, 4, 1)
    assert [box.area for box in largest_rectangles(GRID, 5)] == [8, 2]
    assert [box.width for box in largest_squares(GRID, 2)] == [2, 1]
    assert largest_rectangle(GRID * 0) is None and largest_square(np.zeros((0, 3))) is None


def test_rules():
    def free(mask, **options):
        return largest_rectangle(mask, **options).free

    levels = np.array([[-1.0, 0.1, 3, 7]], np.float32)
    assert [free(levels, threshold=0.1), free(levels, free=[3, -1]), free(levels, blocked=0.1)] == [
        2,
        2,
        3,
    ]
    assert [free(levels, invert=True), free([[-1, np.nan, 0]])] == [1, 2]
    assert free(np.array([[10, 200]], np.uint8), threshold="50%") == 1
    assert free(np.pad([[0]], 1, constant_values=1), fill_holes=True) == 9
    assert free(["#..", "G.#"], free=".G") == 4
    assert free(np.stack([GRID, GRID[::-1]]), common=True) == 8
    hidden = np.ma.masked_array([[0, 0, 5, 5]], [[1, 0, 1, 0]])
    assert [largest_rectangle(hidden).x, largest_rectangle(hidden, invert=True).x] == [3, 1]


def test_masked_cells_are_missing_data():
    with pytest.warns(match="masked cells mark the gaps"):
        heights = largest_rectangle(np.ma.masked_equal([[-5, 0, 2, -9999]], -9999))
    assert (heights.width, heights.rule) == (3, "not masked")
    for hidden in [np.nan, -9]:
        assert largest_rectangle(np.ma.masked_array([[0, 0, 1, hidden]], [[0, 0, 0, 1]])).x == 2


def test_pillow_images_keep_their_meaning():
    picture = Image.fromarray(np.array([[0, 0, 9]], np.uint8))
    assert largest_rectangle(picture.convert("YCbCr")).x == 2
    picture.info["transparency"] = 9
    assert dataclasses.asdict(largest_rectangle(picture)) == {
        "x": 0,
        "y": 0,
        "width": 2,
        "height": 1,
        "rule": "opaque",
        "free": 2,
    }


def test_bools_are_read_as_bytes():
    odd = np.array([[2, 255, 0]], np.uint8).view(bool)
    assert largest_rectangle(odd).width == largest_rectangle(odd, free=1).width == 2


def test_images_and_paths_agree():
    path = SAMPLES / "pano.png"
    box, picture = largest_rectangle(path), Image.open(path)
    rgb = np.asarray(picture.convert("RGB"))
    clear = np.dstack([rgb * 0, rgb.any(axis=2) * np.uint8(255)])
    for same in [str(path), picture, rgb, rgb / 255, rgb.astype(int), clear, clear > 0]:
        assert largest_rectangle(same) == box
    assert largest_rectangle(255 - rgb, background=(255, 255, 255)) == box
    assert largest_rectangle(sorted(SAMPLES.glob("stack/*.png")), common=True).area == 31889


def test_skipped_lines_are_warned_of(tmp_path):
    (tmp_path / "grid.csv").write_text("a,b\n1,1\n")
    with pytest.warns(UserWarning, match="skipped"):
        assert largest_rectangle(tmp_path / "grid.csv").area == 2


@pytest.mark.parametrize("dtype", [bool, np.uint8])
def test_plain_arrays_are_not_copied(dtype):
    cells = np.ones((3000, 3000), dtype)
    tracemalloc.start()
    assert largest_rectangle(cells).area == cells.size
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize(
    ("mask", "options", "error", "words"),
    [
        ("nowhere.png", {}, FileNotFoundError, "nowhere.png"),
        ([str(SAMPLES / "pano.png")] * 2, {}, ValueError, "common=True"),
        (SAMPLES, {}, OSError, "directory"),
        (None, {}, TypeError, "object"),
        ([[1j]], {}, TypeError, "complex"),
        ([1, 1], {}, ValueError, "H × W"),
        ([[1], [1, 1]], {}, ValueError, "inhomogeneous"),
        (np.ones((2, 5, 5)), {}, ValueError, "common=True"),
        ([GRID, GRID.T], {"common": True}, ValueError, "stack"),
        ([], {"common": True}, ValueError, "no masks"),
        (GRID, {"aspect": (0, 1)}, ValueError, "aspect"),
        (GRID, {"aspect": 1.5}, TypeError, "aspect"),
        (GRID, {"min_size": (-1, 1)}, ValueError, "min_size"),
        (GRID, {"treshold": 1}, TypeError, "treshold"),
        (GRID, {"threshold": np.nan}, ValueError, "threshold"),
        (GRID, {"threshold": 1, "free": 1}, ValueError, "one of"),
        (GRID, {"max_cells": 10}, ValueError, "max_cells"),
        (np.broadcast_to(True, (10**6, 10**6)), {}, ValueError, "past the limit"),
    ],
)
def test_bad_input_names_its_cause(mask, options, error, words):
    with pytest.raises(error, match=words):
        gridwright.largest_rectangle(mask, **options)


def test_keywords_place_the_box():
    mask = np.ones((9, 20), bool)
    mask[4, 3] = False
    assert gridwright.largest_rectangle(mask, margin=2).xywh == (6, 0, 14, 9)
    assert gridwright.largest_rectangle(mask, multiple=4).xywh == (4, 0, 16, 8)
    assert gridwright.largest_rectangle(mask, around=(0, 8)).xywh == (0, 5, 20, 4)
    assert gridwright.largest_square(mask, center=True).xywh == (5, 0, 9, 9)
    assert gridwright.largest_square(mask).bounds is None
    with pytest.raises(ValueError, match="multiple"):
        gridwright.largest_square(mask, multiple=0)


def test_masking_a_cell_does_not_change_the_rule_in_silence():
    heights = np.ma.masked_equal([[5, 0, -2, 7, 99]], 99)
    with pytest.warns(match="threshold=0"):
        assert gridwright.largest_rectangle(heights).width == 4
    assert gridwright.largest_rectangle(heights, threshold=0).width == 1
