"""The largest rectangle in a polygon, or in a mask at any angle."""

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from numbers import Real
from typing import Any, Literal, TypedDict, Unpack, overload

from numpy.typing import ArrayLike

from . import _native
from ._arguments import check_keywords, whole
from ._layers import stack_of
from ._options import MaskOptions, Options
from ._shapes import geometry_of, is_like_vertices, is_polygon, of_vertices, text_of

Point = tuple[float, float]
# Of each kind of warning, a batch gives this many.
MOST_WARNINGS = 5


@dataclass(frozen=True, kw_only=True)
class Rectangle:
    """A rectangle inside a polygon. With `lonlat`, its sizes are in metres."""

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
        return vars(self)["_source"].svg() if "_source" in vars(self) else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}


class SearchOptions(TypedDict, total=False):
    any_angle: bool
    angle: float | None
    aspect: tuple[float, float] | None
    min_size: tuple[float, float] | None
    gap: float | str
    time_limit: float | None
    lonlat: bool


class ShapeOptions(SearchOptions, MaskOptions, total=False):
    pass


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
    lonlat: coordinates are longitude and latitude, and sizes are in metres.
    top: give a list of up to this many, each the largest that overlaps none before it.
    """
    if (shape is None) == (vertices is None):
        raise TypeError("give a polygon or a mask, or else vertices")
    if for_upright := options.keys() & {"multiple", "around", "center"}:
        raise TypeError(f"{min(for_upright)} is for upright boxes; see largest_rectangle")
    check_keywords(options, ShapeOptions.__optional_keys__)
    search = search_of(options) | {"top": 1 if top is None else whole("top", top, 0, 2**63 - 1)}
    shape = shape if vertices is None else of_vertices(vertices)
    if is_polygon(shape):
        if for_masks := options.keys() & Options.__optional_keys__ - {"min_size"}:
            raise TypeError(f"{min(for_masks)} is for masks, not polygons")
        native, notes = only_feature(shape, options), note_on_degrees(shape, options)
        if isinstance(native, str):
            raise ValueError(native)
    else:
        native, notes = outline(shape, options)
    [(found, complete, remarks)] = _native.inscribe([native], search)
    for note in notes + remarks + note_on_time(complete):
        warnings.warn(note, stacklevel=2)
    rectangles = [rectangle(inscribed, complete) for inscribed in found]
    return next(iter(rectangles), None) if top is None else rectangles


def inscribed_rectangles(
    polygons: Iterable[Any] | os.PathLike[str],
    *,
    on_invalid: Literal["raise", "warn"] = "raise",
    threads: int | None = None,
    **options: Unpack[SearchOptions],
) -> list[Rectangle | None]:
    """The largest rectangle in each polygon, on all cores. See `inscribed_rectangle`.

    `polygons` is a sequence of them, a GeoSeries or GeoDataFrame, a FeatureCollection, or the path
    of a GeoJSON or WKT file. A geometry of None gives None. An invalid one raises ValueError before
    any search, or with `on_invalid="warn"` gives None too. `time_limit` is for each polygon.
    """
    check_keywords(options, SearchOptions.__optional_keys__)
    if on_invalid not in ("raise", "warn"):
        raise ValueError(f'on_invalid is "raise" or "warn", not {on_invalid!r}')
    search = search_of(options) | {
        "threads": threads if threads is None else whole("threads", threads, 1)
    }
    shapes = features(polygons, options)
    faults = [f"feature {index}: {it}" for index, it in enumerate(shapes) if isinstance(it, str)]
    if faults and on_invalid == "raise":
        raise ValueError(f'{faults[0]}; on_invalid="warn" gives None for it')
    valid = {index: it for index, it in enumerate(shapes) if isinstance(it, _native.Shape)}
    results: list[Rectangle | None] = [None] * len(shapes)
    remarks, late = [], []
    for index, (found, complete, notes) in zip(
        valid, _native.inscribe([*valid.values()], search), strict=True
    ):
        results[index] = rectangle(found[0], complete) if found else None
        remarks += [f"feature {index}: {note}" for note in notes]
        late += [f"feature {index}: {note}" for note in note_on_time(complete)]
    for notes in (note_on_degrees(polygons, options), faults, remarks, late):
        more = (
            [f"and likewise for {len(notes) - MOST_WARNINGS} more"] if notes[MOST_WARNINGS:] else []
        )
        for note in notes[:MOST_WARNINGS] + more:
            warnings.warn(note, stacklevel=2)
    return results


def search_of(options: SearchOptions) -> dict[str, object]:
    angle, aspect, min_size = options.get("angle"), options.get("aspect"), options.get("min_size")
    if options.get("any_angle") and angle is not None:
        raise ValueError("give angle or any_angle, not both")
    seconds = options.get("time_limit", 10)
    if seconds is not None and not number("time_limit", seconds) >= 0:
        raise ValueError(f"time_limit must be 0 or more seconds, not {seconds}")
    return {
        "angle": None if options.get("any_angle") else number("angle", angle or 0),
        "aspect": None if aspect is None else size("aspect", aspect),
        "min_size": (0, 0) if min_size is None else size("min_size", min_size),
        "gap": share(options.get("gap", 0.001)),
        "time_limit": None if seconds is None else timedelta(seconds=min(float(seconds), 1e9)),
        "top": 1,
        "threads": None,
    }


def number(name: str, value: Any) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def size(name: str, value: Any) -> Point:
    try:
        width, height = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a width and a height, not {value!r}") from None
    return number(name, width), number(name, height)


def share(gap: float | str) -> float:
    if not isinstance(gap, str):
        return number("gap", gap)
    try:
        percent = float(gap.removesuffix("%")) if gap.endswith("%") else math.nan
    except ValueError:
        percent = math.nan
    if math.isnan(percent):
        raise ValueError(
            f'gap is a percentage such as "0.5%" or a share such as 0.005, not {gap!r}'
        )
    return percent / 100


def only_feature(polygon: Any, options: SearchOptions) -> _native.Shape | str:
    """The shape, or why there is none."""
    try:
        shapes = _native.read_polygons(text_of(polygon), bool(options.get("lonlat")))
    except ValueError as error:
        return str(error)
    if len(shapes) != 1:
        return f"this holds {len(shapes)} features; inscribed_rectangles answers for each"
    return shapes[0]


def features(polygons: Any, options: SearchOptions) -> list[_native.Shape | str | None]:
    if isinstance(polygons, str | os.PathLike) and not is_polygon(polygons):
        # This says so if there is no such file.
        os.stat(polygons)
    if isinstance(polygons, Mapping) and "features" in polygons and "type" in polygons:
        members = map(geometry_of, polygons["features"])
        polygons = [it["geometry"] if it.get("type") == "Feature" else it for it in members]
    if isinstance(polygons, str | os.PathLike | Mapping) or not isinstance(polygons, Iterable):
        return [*_native.read_polygons(text_of(polygons), bool(options.get("lonlat")))]
    # A table would give the names of its columns.
    polygons = getattr(polygons, "geometry", polygons)
    return [None if polygon is None else only_feature(polygon, options) for polygon in polygons]


def outline(mask: Any, options: ShapeOptions) -> tuple[_native.Shape, list[str]]:
    if is_like_vertices(mask):
        raise TypeError("these look like vertices, not a mask; pass them as vertices=")
    if options.get("lonlat"):
        raise TypeError("lonlat is for polygons, and this is a mask")
    return stack_of(mask, options).outline(whole("margin", options.get("margin", 0)))


def note_on_degrees(polygons: Any, options: SearchOptions) -> list[str]:
    is_geographic = getattr(getattr(polygons, "crs", None), "is_geographic", False)
    note = "the crs is in degrees, which are taken for planar; pass lonlat=True, or project it"
    return [note] if is_geographic and "lonlat" not in options else []


def note_on_time(complete: bool) -> list[str]:
    note = "the search stopped at the time limit; a greater time_limit or gap lets it finish"
    return [] if complete else [note]


def rectangle(inscribed: _native.Inscribed, complete: bool) -> Rectangle:
    corners, (x, y), (width, height, angle, area, bound) = inscribed.values()
    found = Rectangle(
        corners=tuple((x, y) for x, y in corners),
        center=(x, y),
        width=width,
        height=height,
        angle=angle,
        area=area,
        bound=bound,
        complete=complete,
    )
    vars(found).update(_source=inscribed)
    return found
