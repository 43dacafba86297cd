"""The largest free boxes in a mask."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import pair, whole

MaskLike = ArrayLike | os.PathLike[str] | Iterable[ArrayLike | os.PathLike[str]]

# An array that must be reordered is copied this many bytes at a time.
BAND_BYTES = 1 << 21


class Options(TypedDict, total=False):
    min_size: tuple[int, int] | None
    threshold: float | str | None
    background: str | tuple[int, int, int] | None
    tolerance: float | str | None
    free: str | float | Sequence[float] | None
    blocked: str | float | Sequence[float] | None
    channel: Literal["auto", "alpha", "value"] | None
    invert: bool
    fill_holes: bool
    common: bool
    header: bool | None
    cells: Literal["chars", "numbers"] | None
    max_cells: int | None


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

    def _repr_svg_(self) -> str | None:
        if "_sketch" not in vars(self):
            return None
        width, height, step, samples = vars(self)["_sketch"]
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
    mask: MaskLike, *, aspect: tuple[int, int] | None = None, **options: Unpack[Options]
) -> Box | None:
    """The largest rectangle of free cells, or None. Ties go to the topmost, leftmost, widest.

    `mask` is a 2-D array or list, a masked array, an H × W × 3 or 4 image, a list of strings, or
    the path of an image, `.npy` or text file. By default a cell is free if it is above 0; but
    transparency, NaN or masked cells mark the blocked ones, where there are any.

    aspect: only boxes of this `(width, height)` shape.
    min_size: only boxes of at least this `(width, height)`.
    threshold: free means above this value, or above a share of full scale such as `"10%"`.
    background, tolerance: free means further than the tolerance from this colour:
        `"black"`, `"white"`, `"#rrggbb"` or `(r, g, b)`.
    free, blocked: exactly these values or characters are free, or blocked.
    channel: what decides in an image, `"auto"`, `"alpha"` or `"value"`.
    invert: swap free and blocked. NaN and masked cells stay blocked.
    fill_holes: blocked regions that don't touch the border count as free, NaN and masked too.
    common: `mask` is a stack of masks, and a cell must be free in all of them.
    header, cells: settle a text file that could be read two ways.
    max_cells: lifts the size limit of 2**32.
    """
    return next(iter(find(mask, 1, aspect, options)), None)


def largest_square(mask: MaskLike, **options: Unpack[Options]) -> Box | None:
    """The largest square of free cells, or None. See `largest_rectangle` for the options."""
    return next(iter(find(mask, 1, (1, 1), options)), None)


def largest_rectangles(
    mask: MaskLike, top: int, *, aspect: tuple[int, int] | None = None, **options: Unpack[Options]
) -> list[Box]:
    """Up to `top` rectangles, each the largest that overlaps none before it."""
    return find(mask, top, aspect, options)


def largest_squares(mask: MaskLike, top: int, **options: Unpack[Options]) -> list[Box]:
    """Up to `top` squares, each the largest that overlaps none before it."""
    return find(mask, top, (1, 1), options)


def find(mask: Any, top: int, aspect: tuple[int, int] | None, options: Options) -> list[Box]:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    top, min_size = whole("top", top, 0, 2**63 - 1), options.get("min_size")
    min_size = (1, 1) if min_size is None else pair("min_size", min_size)
    aspect = None if aspect is None else pair("aspect", aspect, 1)

    max_cells = options.get("max_cells")
    stack = _native.Reader(
        {
            name: as_flag(name, value)
            for name, value in options.items()
            if name in TEXT_OPTIONS and value is not None
        },
        bool(options.get("invert")),
        bool(options.get("common")),
        options.get("header"),
        None if max_cells is None else whole("max_cells", max_cells, 1, 2**64 - 1),
    )
    for layer in mask if options.get("common") and not is_path(mask) else [mask]:
        read(stack, layer)
    boxes, rule, free, sketch, notes = stack.find(
        bool(options.get("fill_holes")), aspect, min_size, top
    )
    for note in notes:
        warnings.warn(note, stacklevel=3)
    found = [Box(x=x, y=y, width=w, height=h, rule=rule, free=free) for x, y, w, h in boxes]
    for box in found:
        # Not a field, so that `asdict` gives only the answer.
        vars(box)["_sketch"] = sketch
    return found


TEXT_OPTIONS = {"threshold", "background", "tolerance", "free", "blocked", "channel", "cells"}


def as_flag(name: str, value: Any) -> str:
    """The value as the command line spells it, so that one parser serves both."""
    if isinstance(value, str):
        return value
    numbers = np.asarray(list(value) if isinstance(value, set | frozenset) else value)
    if numbers.dtype.kind not in "biuf" or numbers.ndim > 1:
        raise TypeError(f"{name} cannot be {value!r}")
    if name == "background" and numbers.shape == (3,):
        return "#" + bytes(whole(name, level, 0, 255) for level in value).hex()
    return ",".join(repr(number + 0) for number in numbers.ravel().tolist())


def is_path(mask: object) -> bool:
    return isinstance(mask, str | os.PathLike)


def read(stack: _native.Reader, mask: Any) -> None:
    if is_path(mask):
        stack.add_file(mask)
    elif isinstance(mask, list | tuple) and mask and all(map(is_path, mask)):
        if not all(isinstance(row, str) and not os.path.isfile(row) for row in mask):
            raise ValueError("these are files, not rows; a stack of them needs common=True")
        stack.add_text("\n".join(mask))
    elif hasattr(mask, "mask") and np.ma.is_masked(mask):
        read_masked(stack, mask)
    else:
        read_array(stack, as_samples(mask))


def read_masked(stack: _native.Reader, mask: Any) -> None:
    array = as_samples(mask.filled(0))
    shown = ~np.ma.getmaskarray(mask).reshape(*array.shape[:2], -1).any(axis=2)
    # Masked cells mark missing data as NaN does, unless the values are a two-tone mask themselves.
    if array.ndim == 2 and stack.is_plain() and not np.isin(array, [0, array.max()]).all():
        shown &= array == array
    else:
        read_array(stack, array)
    stack.keep(np.ascontiguousarray(shown).view(np.uint8))


def read_array(stack: _native.Reader, array: NDArray[Any]) -> None:
    height, width, *channels = array.shape
    if array.dtype.char in "?B" and not channels and array.flags.c_contiguous and stack.is_plain():
        return stack.add_bytes(array.view(np.uint8))
    letter = "u" if array.dtype.kind == "b" else array.dtype.kind
    is_image = bool(channels) or array.dtype.char in "BH"
    stack.add_rows(
        bands(array), width, height, letter, array.itemsize, sum(channels) or 1, is_image
    )


def as_samples(mask: Any) -> NDArray[Any]:
    """The mask as H × W numbers, or as H × W × 3 or 4 samples whose type gives their scale."""
    if hasattr(mask, "getbands"):
        # The samples of these Pillow images do not say all that a viewer shows.
        is_direct = mask.mode in ("1", "L", "I", "F", "RGB", "RGBA") or mask.mode.startswith("I;")
        mask = mask if is_direct and "transparency" not in mask.info else mask.convert("RGBA")
    array = np.asarray(mask)
    if array.dtype.kind not in "biuf" or array.itemsize > 8:
        raise TypeError(f"a mask holds bool, integer or float of up to 64 bits, not {array.dtype}")
    if array.shape[2:] not in [(), (1,), (3,), (4,)] or array.ndim < 2:
        raise ValueError(
            f"a mask is H × W, or H × W × 3 or 4, not {array.shape}; a stack needs common=True"
        )
    if array.ndim == 2 or array.shape[2] == 1:
        return array.reshape(array.shape[:2])
    if array.dtype.kind == "b":
        return np.where(array, np.uint8(255), np.uint8(0))
    if array.dtype.kind != "f" and array.dtype.char not in "BH":
        if array.size and not 0 <= array.min() <= array.max() <= 255:
            raise ValueError(f"an image of {array.dtype} must hold 0 to 255; use uint16 or float")
        return array.astype(np.uint8)
    return array


def bands(array: NDArray[Any]) -> Iterator[NDArray[np.uint8]]:
    """The rows as bytes in the machine's order. Rows that are laid out so are not copied."""
    rows = max(64, BAND_BYTES // max(1, array[:1].nbytes))
    for top in range(0, len(array), rows):
        band = array[top : top + rows]
        if band.dtype.kind == "b":
            band = band.view(np.uint8) != 0
        yield np.ascontiguousarray(band, band.dtype.newbyteorder("=")).reshape(-1).view(np.uint8)
