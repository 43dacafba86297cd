"""Exact answers on grids, fast. Everything counts from 0.

`largest_rectangle` and its kin find free boxes in masks and images. The modules `queens`,
`cascade` and `puyo` hold the rest.
"""

import importlib as _importlib
import typing as _typing

from ._native import VERSION as _VERSION
from ._native import simd_level

if _typing.TYPE_CHECKING:
    from . import cascade, puyo, queens
    from ._boxes import Box, largest_rectangle, largest_rectangles, largest_square, largest_squares
else:

    def __getattr__(name):
        # Nothing loads NumPy until it is used, so that the command starts quickly.
        if name in ("cascade", "puyo", "queens"):
            return _importlib.import_module(f".{name}", __name__)
        if name in __all__:
            return globals().setdefault(
                name, getattr(_importlib.import_module("._boxes", __name__), name)
            )
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]


__version__: str = _VERSION
__all__ = [
    "Box",
    "cascade",
    "largest_rectangle",
    "largest_rectangles",
    "largest_square",
    "largest_squares",
    "puyo",
    "queens",
    "simd_level",
]
