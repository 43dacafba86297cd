"""What the tests of masks share."""

import subprocess
import sys

import numpy as np

import gridwright


def mask_of(source, shape, **options):
    """The free cells: boxes that are taken until none is left cover them exactly."""
    mask = np.zeros(shape, bool)
    for box in gridwright.largest_rectangles(source, 10**9, **options):
        mask[box.slices] = True
    return mask


def rect(*args, code=0):
    """Runs the command, and returns its notes."""
    command = [sys.executable, "-m", "gridwright", "rect", *map(str, args)]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == code, ran.stderr
    return ran.stderr


def blot(rng, height, width):
    """A slanted footprint with a hole in it."""
    y, x = np.indices((height, width))
    valid = (x + y > rng.integers(width // 2 + 1)) & (x - y < width - rng.integers(width // 2 + 1))
    valid[rng.integers(height), rng.integers(width)] = False
    valid[-1, -1] = True
    return valid


def collar_of(gaps):
    """Those that are joined to the frame, by sides or corners."""
    reached = np.pad(np.zeros_like(gaps), 1, constant_values=True)
    while True:
        near = np.lib.stride_tricks.sliding_window_view(reached, (3, 3)).any(axis=(2, 3)) & gaps
        if (near == reached[1:-1, 1:-1]).all():
            return near
        reached[1:-1, 1:-1] = near


def photo(rng, height, width):
    """Soft shapes with grain, and a deep shadow in the middle."""
    y, x = np.indices((height, width))
    waves = [np.sin(x / rng.uniform(9, 30) + y / rng.uniform(9, 30)) for _ in range(3)]
    pixels = 130 + 60 * np.stack(waves, axis=2) + rng.normal(0, 6, (height, width, 3))
    pixels[np.hypot(x - width / 2, y - height / 2) < height / 8] *= 0.02
    return pixels.clip(0, 255).astype(np.uint8)
