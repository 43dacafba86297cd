"""Exact answers on grids, fast. Everything counts from 0.

`largest_rectangle` and its kin find free boxes in masks and images, and `inscribed_rectangle`
finds them in polygons and at any angle. The modules `queens`, `cascade` and `puyo` hold the rest.
"""

import importlib as _importlib
import typing as _typing

from ._native import VERSION as _VERSION
from ._native import simd_level

if _typing.TYPE_CHECKING:
    from . import cascade, puyo, queens
    from ._boxes import Box, largest_rectangle, largest_rectangles, largest_square, largest_squares
    from ._polygons import Rectangle, inscribed_rectangle, inscribed_rectangles
else:

    def __getattr__(name):
        # Nothing loads NumPy until it is used, so that the command starts quickly.
        if name in ("cascade", "puyo", "queens"):
            return _importlib.import_module(f".{name}", __name__)
        if name in __all__:
            home = "._polygons" if name.startswith(("Rectangle", "inscribed")) else "._boxes"
            value = getattr(_importlib.import_module(home, __name__), name)
            return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]


__version__: str = _VERSION
__all__ = [
    "Box",
    "Rectangle",
    "cascade",
    "inscribed_rectangle",
    "inscribed_rectangles",
    "largest_rectangle",
    "largest_rectangles",
    "largest_square",
    "largest_squares",
    "puyo",
    "queens",
    "simd_level",
]
