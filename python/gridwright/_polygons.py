"""The largest rectangle in a polygon, or in a mask at any angle."""

import functools
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import check_keywords
from ._masks import add_masks
from ._options import SearchOptions, ShapeOptions, job_for
from ._shapes import (
    geometry_of,
    is_like_vertices,
    is_polygon,
    lonlat_of,
    opened,
    polygons_in,
    ring_of,
)

Point = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Rectangle:
    """A rectangle inside a polygon. In longitude and latitude, its sizes are in metres."""

    __module__ = "gridwright"

    corners: tuple[Point, ...]
    """Four points in the polygon's coordinates. The first two span the width."""
    center: Point
    width: float
    height: float
    angle: float
    """Of the width, in degrees from the x axis towards the y axis: above -90, and at most 90."""
    area: float
    bound: float
    """No rectangle that fits has more area."""
    complete: bool = field(default=True, compare=False)
    """False if the time limit came before the gap was reached."""

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Polygon", "coordinates": ((*self.corners, self.corners[0]),)}

    def _repr_svg_(self) -> str | None:
        return vars(self)["_draw"]() if "_draw" in vars(self) else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_draw"}


@overload
def inscribed_rectangle(
    shape: Any = None,
    *,
    vertices: ArrayLike | None = None,
    top: None = None,
    **options: Unpack[ShapeOptions],
) -> Rectangle | None: ...
@overload
def inscribed_rectangle(
    shape: Any = None,
    *,
    vertices: ArrayLike | None = None,
    top: int,
    **options: Unpack[ShapeOptions],
) -> list[Rectangle]: ...
def inscribed_rectangle(
    shape: Any = None,
    *,
    vertices: ArrayLike | None = None,
    top: int | None = None,
    **options: Unpack[ShapeOptions],
) -> Rectangle | None | list[Rectangle]:
    """The largest rectangle in a polygon or a mask, or None when nothing fits.

    `shape` is anything with `__geo_interface__`, such as a shapely geometry; a GeoJSON dict; WKT;
    the path of such a file; or a mask, with `margin` and the rules of `largest_rectangle`.

    vertices: an N × 2 array, in place of `shape`.
    any_angle: the best at any angle. The default is upright.
    angle: the width lies at this angle, in degrees from the x axis towards the y axis.
    aspect: only rectangles of this `(width, height)` shape; `(1, 1)` gives a square.
    min_size: only rectangles of at least this `(width, height)`.
    gap: stop once the area is proved this near the optimum. The default is `"0.1%"`, or 0.001.
    time_limit: after these seconds, warn and give the best so far. The default is 10; None waits.
    lonlat: coordinates are longitude and latitude, and sizes are in metres. By default they are so
        where a `.crs`, or a text's `crs` or SRID, is in degrees, and in a GeoJSON file that names
        no system and lies within ±180 and ±90.
    top: give a list of up to this many, each the largest that overlaps none before it.
    """
    if (shape is None) == (vertices is None):
        raise TypeError("give a polygon or a mask, or else vertices")
    if for_upright := options.keys() & {"multiple", "around", "center"}:
        raise TypeError(f"{min(for_upright)} is for upright boxes; see largest_rectangle")
    check_keywords(options, ShapeOptions.__optional_keys__)
    job = job_for({**request_of(options), "top": top})
    if vertices is not None:
        job.add_ring(ring_of(vertices))
    elif is_polygon(source := opened(shape)):
        job.add_polygons(polygons_in(source), lonlat_of(shape, options), just_one=True)
    elif is_like_vertices(source):
        raise TypeError("these look like vertices, not a mask; pass them as vertices=")
    else:
        add_masks(job, source, options.get("common"))
    answer = job.search()
    if refusals := answer.refusals():
        raise ValueError(refusals[0])
    [rectangles] = rectangles_of(answer)
    return next(iter(rectangles), None) if top is None else rectangles


@overload
def inscribed_rectangles(
    polygons: Iterable[Any] | os.PathLike[str],
    *,
    top: None = None,
    on_invalid: Literal["raise", "warn"] = "raise",
    threads: int | None = None,
    **options: Unpack[SearchOptions],
) -> list[Rectangle | None]: ...
@overload
def inscribed_rectangles(
    polygons: Iterable[Any] | os.PathLike[str],
    *,
    top: int,
    on_invalid: Literal["raise", "warn"] = "raise",
    threads: int | None = None,
    **options: Unpack[SearchOptions],
) -> list[list[Rectangle]]: ...
def inscribed_rectangles(
    polygons: Iterable[Any] | os.PathLike[str],
    *,
    top: int | None = None,
    on_invalid: Literal["raise", "warn"] = "raise",
    threads: int | None = None,
    **options: Unpack[SearchOptions],
) -> list[Rectangle | None] | list[list[Rectangle]]:
    """The largest rectangle in each polygon, on all cores. See `inscribed_rectangle`.

    `polygons` is a sequence of them, a GeoSeries or GeoDataFrame, a FeatureCollection, or the path
    of a GeoJSON or WKT file. A geometry of None gives None. An invalid one raises ValueError before
    any search, or with `on_invalid="warn"` gives None too. `time_limit` is for each polygon.
    With `top`, each polygon gets a list, which is empty in place of None.
    """
    check_keywords(options, SearchOptions.__optional_keys__)
    if on_invalid not in ("raise", "warn"):
        raise ValueError(f'on_invalid is "raise" or "warn", not {on_invalid!r}')
    job = job_for({**request_of(options), "threads": threads, "top": top})
    lonlat = lonlat_of(polygons, options)
    if isinstance(polygons, Mapping) and "features" in polygons and "type" in polygons:
        features = map(geometry_of, polygons["features"])
        polygons = [it["geometry"] if it.get("type") == "Feature" else it for it in features]
    if isinstance(polygons, str | os.PathLike | Mapping) or not isinstance(polygons, Iterable):
        job.add_polygons(polygons_in(opened(polygons)), lonlat, just_one=False)
    # A table would give the names of its columns.
    elif members := list(getattr(polygons, "geometry", polygons)):
        for member in members:
            add_member(job, member, lonlat)
    else:
        return []
    if on_invalid == "raise" and (refusal := job.first_refusal()):
        raise ValueError(f'{refusal}; on_invalid="warn" gives None for it')
    found = rectangles_of(job.search())
    return [next(iter(rectangles), None) for rectangles in found] if top is None else found


def request_of(options: SearchOptions) -> dict[str, object]:
    request: dict[str, object] = {**options}
    # An angle asks for rectangles in a mask too, and not for whole cells.
    if not options.get("any_angle") and options.get("angle") is None:
        request["angle"] = 0
    if options.get("time_limit", 0) is None:
        request["time_limit"] = math.inf
    return request


def add_member(job: _native.Job, polygon: Any, are_all_lonlat: bool | None) -> None:
    if polygon is None:
        return job.add_ring(np.empty((0, 2)))
    try:
        lonlat = are_all_lonlat or lonlat_of(polygon, {})
        job.add_polygons(polygons_in(polygon), lonlat, just_one=True)
    except ValueError as error:
        job.add_refusal(str(error))


def rectangles_of(answer: _native.Answer) -> list[list[Rectangle]]:
    """Those of each polygon. The notes become warnings."""
    for note in answer.refusals() + answer.notes():
        warnings.warn(note, stacklevel=3)
    found = [[Rectangle(**fields) for fields in search] for search in answer.inscribed()]
    for index, rectangles in enumerate(found):
        for nth, rectangle in enumerate(rectangles):
            vars(rectangle).update(_draw=functools.partial(answer.svg, index, nth))
    return found
