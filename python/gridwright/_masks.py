"""Hands paths, rows, arrays and Pillow images to the native reader, which holds every rule."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

# An array that is not in C order is copied this many bytes at a time.
BAND_BYTES = 1 << 21
GDAL_NO_DATA = 42113


def add_masks(job: _native.Job, mask: Any, common: object) -> None:
    # A frame of a masked stack is read as the others are, though none of its own cells is masked.
    is_masked = hasattr(mask, "mask") and np.ma.is_masked(mask)
    for layer in layers(mask, bool(common)):
        add(job, layer, is_masked)


def layers(mask: Any, common: bool) -> Iterable[Any]:
    if not is_pillow(mask):
        return planes(mask) if common and not isinstance(mask, _native.Input) else [mask]
    # The other pictures of an MPO, as cameras write them, are previews.
    if mask.format == "MPO":
        return [mask]
    if common and getattr(mask, "is_animated", False):
        return frames(mask, mask.n_frames)
    # To look for more pages Pillow may seek, which drops the edits to a loaded image.
    can_look = "is_animated" in vars(mask) or getattr(mask, "tile", None)
    if can_look and getattr(mask, "is_animated", False) and mask.tell() == 0:
        advice = "common=True reads all"
        if mask.format == "TIFF":
            advice += ", and its path gives a GeoTIFF's mask"
        warnings.warn(f"this is the first of several pages; {advice}", stacklevel=5)
    return [mask]


def planes(stack: Iterable[Any]) -> Iterator[Any]:
    """Every axis before those of a mask or an image counts frames."""
    for member in stack:
        shape = getattr(member, "shape", ())
        if shape[2:] in [(), (1,), (3,), (4,)]:
            yield member
        else:
            yield from planes(member)


def frames(image: Any, pages: int) -> Iterator[Any]:
    current = image.tell()
    for page in range(pages):
        image.seek(page)
        yield image
    image.seek(current)


def is_path(mask: object) -> bool:
    return isinstance(mask, str | os.PathLike)


def is_pillow(mask: object) -> bool:
    return hasattr(mask, "getbands")


def add(job: _native.Job, mask: Any, is_masked: bool) -> None:
    if isinstance(mask, _native.Input):
        job.add_mask(mask)
    elif is_path(mask):
        job.add_mask(_native.Input.open(mask))
    elif isinstance(mask, list | tuple) and mask and all(map(is_path, mask)):
        if not all(isinstance(row, str) and not os.path.isfile(row) for row in mask):
            raise ValueError("these are files, not rows; a stack of them needs common=True")
        job.add_mask(_native.Input.from_grid("\n".join(mask)))
    elif is_pillow(mask):
        add_image(job, mask)
    elif is_masked or hasattr(mask, "mask") and np.ma.is_masked(mask):
        array = as_samples(mask.filled(0))
        shown = ~np.ma.getmaskarray(mask).reshape(*array.shape[:2], -1).any(axis=2)
        add_array(job, array, shown=np.ascontiguousarray(shown).view(np.uint8))
    else:
        add_array(job, as_samples(mask))


def add_image(job: _native.Job, image: Any) -> None:
    lossy, is_tiff = is_lossy(image), image.format == "TIFF"
    no_data = getattr(image, "tag_v2", {}).get(GDAL_NO_DATA)
    if no_data is not None and image.mode == "P":
        # The value is an index, and other entries may have its colour.
        colours = np.asarray(image.convert("RGB")).astype(np.int16)
        colours[np.asarray(image) == float(no_data)] = -1
        return add_array(job, colours, no_data=-1)
    is_deep = image.mode.startswith(("I", "F"))
    transparent = image.info.get("transparency")
    # The samples of the other modes do not say all that a viewer shows.
    if not is_deep and (image.mode not in ("1", "L", "RGB", "RGBA") or transparent is not None):
        image, transparent = image.convert("RGBA"), None
    no_data = None if no_data is None else float(no_data)
    marks = {"lossy": lossy, "tiff": is_tiff, "transparent": transparent, "no_data": no_data}
    add_array(job, as_samples(image), **marks)


def is_lossy(image: Any) -> bool:
    if image.format == "WEBP":
        # Pillow does not tell which of the two kinds it decoded; the name of the chunk does.
        chunk = re.search(rb"VP8[ L]", first_bytes(image))
        return chunk is not None and chunk[0] == b"VP8 "
    # A copy has no format, but keeps the info. One in another mode may have been made a mask.
    is_copy = image.mode == "RGB" and bool(image.info.keys() & {"jfif", "adobe"})
    return (
        image.format in ("JPEG", "MPO") or is_copy or "jpeg" in str(image.info.get("compression"))
    )


def first_bytes(image: Any) -> bytes:
    if image.fp is not None and not image.fp.closed:
        image.fp.seek(0)
        return bytes(image.fp.read(BAND_BYTES))
    if not os.path.isfile(image.filename):
        return b""
    with open(image.filename, "rb") as file:
        return file.read(BAND_BYTES)


def add_array(job: _native.Job, array: NDArray[Any], **marks: Any) -> None:
    data = array.reshape(-1).view(np.uint8) if array.flags.c_contiguous else bands(array)
    job.add_array(array.dtype.str, array.shape, data, **marks)


def bands(array: NDArray[Any]) -> Iterator[bytes]:
    rows = max(64, BAND_BYTES // max(1, array[:1].nbytes))
    return (array[top : top + rows].tobytes() for top in range(0, len(array), rows))


def as_samples(mask: Any) -> NDArray[Any]:
    """The mask as H × W numbers, or as H × W × 3 or 4 samples whose type gives their scale."""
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
