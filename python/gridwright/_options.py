"""The keywords of the box functions, checked and made plain values."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ._arguments import pair, whole


class MaskOptions(TypedDict, total=False):
    margin: int
    threshold: float | str | None
    background: str | tuple[int, int, int] | None
    tolerance: float | str | None
    free: str | float | Sequence[float] | None
    blocked: str | float | Sequence[float] | None
    channel: Literal["auto", "alpha", "value"] | None
    edges: bool | None
    all_bands: bool
    invert: bool
    fill_holes: bool
    common: bool
    header: bool | None
    cells: Literal["chars", "numbers"] | None
    max_cells: int | None


class Options(MaskOptions, total=False):
    min_size: tuple[int, int] | None
    multiple: int
    around: tuple[int, int] | None
    center: bool


def wanted_by(aspect: tuple[int, int] | None, options: Options) -> dict[str, object]:
    min_size, around = options.get("min_size"), options.get("around")
    return {
        "aspect": None if aspect is None else pair("aspect", aspect, 1),
        "min_size": None if min_size is None else pair("min_size", min_size),
        "margin": whole("margin", options.get("margin", 0)),
        "multiple": whole("multiple", options.get("multiple", 1), 1),
        "around": None if around is None else pair("around", around),
        "center": bool(options.get("center")),
    }


def rule_of(options: MaskOptions) -> dict[str, object]:
    given = {name: value for name, value in options.items() if value is not None}
    tests = given.keys() & {"threshold", "background", "free", "blocked"}
    if len(tests) > 1 or "tolerance" in given and "background" not in given:
        raise ValueError(
            "give one of threshold, background (perhaps with tolerance), free and blocked"
        )
    rule = NOTHING_GIVEN.copy()
    for name in given.keys() & rule.keys():
        rule[name] = plain(name, given[name])
    return rule


SWITCHES = ("all_bands", "invert", "fill_holes", "common")
SETTINGS = "threshold background tolerance free blocked channel edges header cells max_cells"
NOTHING_GIVEN: dict[str, object] = dict.fromkeys(SETTINGS.split()) | dict.fromkeys(SWITCHES, False)


def plain(name: str, value: Any) -> object:
    if name in (*SWITCHES, "edges"):
        return bool(value)
    if name == "max_cells":
        return whole(name, value, 1, 2**64 - 1)
    if isinstance(value, str) or name == "header":
        return value
    numbers = np.asarray(list(value) if isinstance(value, set | frozenset) else value)
    if numbers.dtype.kind not in "biuf" or numbers.ndim > 1:
        raise TypeError(f"{name} cannot be {value!r}")
    if name in ("free", "blocked"):
        return numbers.astype(float).ravel().tolist()
    if name == "background" and numbers.shape == (3,):
        return tuple(whole(name, level, 0, 255) for level in value)
    if name in ("threshold", "tolerance") and numbers.size == 1 and not math.isnan(numbers.item()):
        return float(numbers.item())
    raise ValueError(f"{name} cannot be {value!r}")
