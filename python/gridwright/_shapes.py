"""Tells polygons from masks, and hands them to the native reader as GeoJSON or WKT."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from . import _native

# The native reader looks no further to tell a text's kind.
START_BYTES = 4096


def is_polygon(value: Any) -> bool:
    if isinstance(value, str) and _native.has_polygons(
        value[:START_BYTES].encode(errors="replace")
    ):
        return True
    if isinstance(value, str | os.PathLike):
        # A pipe could not be read again.
        if not os.path.isfile(value):
            return False
        with open(value, "rb") as file:
            return _native.has_polygons(file.read(START_BYTES))
    # On the type, since a table would build all its GeoJSON for the question.
    return (
        isinstance(value, Mapping)
        or hasattr(type(value), "__geo_interface__")
        or "__geo_interface__" in getattr(value, "__dict__", ())
    )


def is_like_vertices(value: Any) -> bool:
    """Three or more pairs of numbers, or OpenCV's contour of them."""
    if isinstance(value, list | tuple):
        is_pairs = all(isinstance(row, list | tuple) and len(row) == 2 for row in value)
        if not is_pairs or not all(np.isscalar(cell) for row in value for cell in row):
            return False
        value = np.asarray(value)
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "iuf":
        return False
    is_pairs = value.shape[1:] in [(2,), (1, 2)] or value.shape[::2] == (1, 2) and value.ndim == 3
    return is_pairs and value.size >= 6


def text_of(polygon: Any) -> bytes:
    if isinstance(polygon, str) and not os.path.isfile(polygon):
        return polygon.encode(errors="replace")
    if isinstance(polygon, str | os.PathLike):
        return Path(polygon).read_bytes()
    return json.dumps(geometry_of(polygon), default=plain).encode()


def geometry_of(value: Any) -> Any:
    """GeoJSON without the properties, which may be of any type."""
    value = getattr(value, "__geo_interface__", value)
    if not isinstance(value, Mapping):
        raise TypeError(
            "a polygon is WKT, a GeoJSON dict or has __geo_interface__, "
            f"and this is a {type(value).__name__}"
        )
    if value.get("type") == "FeatureCollection" and "features" in value:
        return {"type": "FeatureCollection", "features": list(map(geometry_of, value["features"]))}
    if value.get("type") == "Feature":
        return {"type": "Feature", "geometry": value.get("geometry")}
    if value.get("type") == "LinearRing":
        return {"type": "Polygon", "coordinates": [value.get("coordinates")]}
    return dict(value)


def plain(value: Any) -> Any:
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    return value.tolist() if hasattr(value, "tolist") else float(value)


def of_vertices(vertices: Any) -> dict[str, object]:
    points = np.asarray(vertices, dtype=float)
    # OpenCV gives a contour an axis of length 1, and largestinteriorrectangle does a polygon.
    if points.ndim == 3 and 1 in points.shape[:2]:
        points = points.reshape(-1, points.shape[2])
    if points.shape[1:] not in [(2,), (3,)]:
        raise ValueError(f"vertices are N × 2, not {points.shape}")
    return {"type": "Polygon", "coordinates": [points.tolist()]}
