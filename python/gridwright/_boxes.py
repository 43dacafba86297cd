"""The largest free boxes in a mask."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import check_keywords, whole
from ._masks import add_masks
from ._options import Options, job_for
from ._shapes import is_like_vertices, is_polygon, opened

Size = tuple[float, float]
MaskLike = ArrayLike | os.PathLike[str] | Iterable[ArrayLike | os.PathLike[str]]


@dataclass(frozen=True, kw_only=True)
class Box:
    """A box of free cells. x and y count from the top left. Boxes compare by place and size."""

    __module__ = "gridwright"

    x: int
    y: int
    width: int
    height: int
    rule: str = field(default="", compare=False)
    """What made cells free."""
    free: int = field(default=0, compare=False)
    """How many cells of the whole mask were free."""

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """Rows and columns, for `image[box.slices]`."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)

    @property
    def xywh(self) -> tuple[int, int, int, int]:
        """As OpenCV takes a rectangle."""
        return self.x, self.y, self.width, self.height

    @property
    def ltrb(self) -> tuple[int, int, int, int]:
        """As Pillow's `crop` takes it: right and bottom are outside the box."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """Left, bottom, right and top in map units, if the mask was the path of a placed raster."""
        return vars(self).get("_bounds")

    def _repr_svg_(self) -> str | None:
        if "_sketch" not in vars(self):
            return None
        width, height, step, samples = vars(self)["_sketch"].values()
        columns, scale = -(-width // step), 320 / max(width, height)
        free = "".join(
            f"M{i % columns} {i // columns}h1v1h-1z" for i, is_free in enumerate(samples) if is_free
        )
        return (
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{max(width * scale, 1):.0f}' "
            f"height='{max(height * scale, 1):.0f}' viewBox='0 0 {width} {height}'>"
            f"<rect width='{width}' height='{height}' fill='#334'/>"
            f"<path transform='scale({step})' d='{free}' fill='#eee'/>"
            f"<rect x='{self.x}' y='{self.y}' width='{self.width}' height='{self.height}' "
            f"fill='#e6194b' fill-opacity='.3' stroke='#e6194b' stroke-width='{2 / scale}'/></svg>"
        )


def largest_rectangle(
    mask: MaskLike, *, aspect: Size | None = None, **options: Unpack[Options]
) -> Box | None:
    """The largest rectangle of free cells, or None. Ties go to the topmost, leftmost, widest.

    `mask` is a 2-D array or list, a masked array, an H × W × 3 or 4 image, a Pillow image, a list
    of strings, or the path of an image, `.npy` or text file. By default a cell is free if it is
    above 0; but transparency, NaN or masked cells mark the blocked ones, where there are any, and
    a colour or lossy photo loses only its padding, and signed data in a TIFF or a stack its collar.

    aspect: only boxes of this `(width, height)` shape, such as `(2.35, 1)`.
    min_size: only boxes of at least this `(width, height)`.
    margin: stay this many cells from every blocked cell.
    multiple: x, y, width and height are multiples of this.
    around: only boxes that hold the cell `(x, y)`.
    center: of the largest boxes, the one nearest the centre.
    edges: block only the padding that reaches the frame, black or `background`, in a mask too.
    all_bands: a pixel is missing when any band is no-data, even inside the picture.
    threshold: free means above this value, or above a share of full scale such as `"10%"`.
    background, tolerance: free means further than the tolerance from this colour:
        `"black"`, `"white"`, `"#rrggbb"` or `(r, g, b)`.
    free, blocked: exactly these values or characters are free, or blocked.
    channel: what decides in an image, `"auto"`, `"alpha"` or `"value"`.
    invert: swap free and blocked. NaN and masked cells stay blocked.
    fill_holes: blocked regions that don't touch the border count as free, NaN and masked too.
    common: `mask` is a stack of masks, and a cell must be free in all of them. Files with a
        place on the map are matched by it.
    header, cells: settle a text file that could be read two ways.
    max_cells: lifts the size limit of 2**32.
    """
    return next(iter(find(mask, 1, aspect, options)), None)


def largest_square(mask: MaskLike, **options: Unpack[Options]) -> Box | None:
    """The largest square of free cells, or None. See `largest_rectangle` for the options."""
    return next(iter(find(mask, 1, (1, 1), options)), None)


def largest_rectangles(
    mask: MaskLike, top: int, *, aspect: Size | None = None, **options: Unpack[Options]
) -> list[Box]:
    """Up to `top` rectangles, each the largest that overlaps none before it."""
    return find(mask, top, aspect, options)


def largest_squares(mask: MaskLike, top: int, **options: Unpack[Options]) -> list[Box]:
    """Up to `top` squares, each the largest that overlaps none before it."""
    return find(mask, top, (1, 1), options)


def find(mask: Any, top: int, aspect: Size | None, options: Options) -> list[Box]:
    check_keywords(options, Options.__optional_keys__)
    job = job_for({**options, "aspect": aspect, "top": whole("top", top, 0, 2**63 - 1)})
    if is_polygon(mask := opened(mask)):
        raise TypeError("this is a polygon, not a mask; use inscribed_rectangle")
    if is_like_vertices(mask) and not np.isin(mask, (0, 1, 255)).all():
        advice = "if they are vertices, use inscribed_rectangle(vertices=...)"
        warnings.warn(f"these pairs are read as a mask two cells wide; {advice}", stacklevel=3)
    add_masks(job, mask, options.get("common"))
    answer = job.search()
    for note in answer.notes():
        warnings.warn(note, stacklevel=3)
    boxes, sketch = [], answer.sketch()
    for fields, bounds in answer.upright():
        box = Box(**fields)
        # Not fields, so that `asdict` and `astuple` have one shape for every mask.
        vars(box).update(_sketch=sketch, _bounds=bounds and tuple(bounds))
        boxes.append(box)
    return boxes
