"""Puyo Puyo by the rules of Tsu.

In an array the top row comes first; 0 is empty, 1 to 5 are R, G, B, Y and P, and 6 is garbage.
"""

import dataclasses
import random
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import integers, whole

__all__ = ["Batch", "Chain", "Field", "Placement", "Step", "Trigger", "replay", "simulate_many"]

_Rotation = Literal["up", "right", "down", "left"]
_ROTATIONS: tuple[_Rotation, ...] = ("up", "right", "down", "left")
_PAIRS = {a + b: (i, j) for i, a in enumerate("RGBYP") for j, b in enumerate("RGBYP")}


class Placement(NamedTuple):
    """The axis's column, and the side that the child is on."""

    column: int
    rotation: _Rotation


class Field:
    """Six columns of 13 rows. It never changes: its methods give new fields."""

    __slots__ = ("_packed",)

    def __init__(self, cells: ArrayLike | None = None) -> None:
        """An empty field, or one from up to 13 rows of six codes."""
        array = integers("cells", np.zeros((0, 6)) if cells is None else cells, 2, 255)
        if array.shape[1] != 6:
            raise ValueError(f"a row has 6 cells, not {array.shape[1]}")
        self._packed = _native.Field(array.tobytes())

    @staticmethod
    def parse(text: str) -> "Field":
        """A field from rows of letters, or from a link. For a link's moves, see `replay`."""
        return _wrap(_read(text)[0])

    def simulate(self) -> "Chain":
        """Runs the chain to its end."""
        totals, after = self._packed.simulate()
        return _chain(0, totals, self, _wrap(after))

    def placements(self, pair: str = "RG") -> list[Placement]:
        """Where a pair such as `"RB"` (axis, child) can go: 22 ways, or 11 for one colour."""
        found = self._packed.placements(*_colors(pair))
        return [Placement(column, _ROTATIONS[turns]) for column, turns in found]

    def drop(self, pair: str, placement: tuple[int, _Rotation]) -> "Field":
        """The field with the pair dropped, and nothing popped. An illegal move is a ValueError."""
        column, rotation = placement
        if rotation not in _ROTATIONS:
            raise ValueError(f"a rotation is one of {_ROTATIONS}, not {rotation!r}")
        column = whole("column", column, 0, 5)
        return _wrap(self._packed.drop_pair(*_colors(pair), column, _ROTATIONS.index(rotation)))

    def drop_garbage(self, count: int, *, seed: int | None = None) -> "Field":
        """The field with whole rows of garbage, and the rest in random columns."""
        seed = random.getrandbits(64) if seed is None else whole("seed", seed, high=2**64 - 1)
        return _wrap(self._packed.drop_garbage(whole("count", count), seed))

    def triggers(self) -> "list[Trigger]":
        """Every chain that one or two puyos in one column would set off, highest score first."""
        return [
            Trigger(column=column, color=color, count=count, chains=chains, score=score)
            for column, color, count, chains, score in self._packed.triggers()
        ]

    @property
    def is_dead(self) -> bool:
        """Whether the third column reaches the top visible row. Ask after the chain."""
        return self._packed.is_dead()

    @property
    def heights(self) -> list[int]:
        return self._packed.heights()

    def to(self, form: Literal["text", "puyop", "ips", "nexus"]) -> str:
        """The field as rows of letters, or as a link."""
        return self._packed.to(form)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a field is packed, so an array of it is always a copy")
        return (
            np.frombuffer(self._packed.cells(), np.uint8).reshape(13, 6).astype(dtype or np.uint8)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Field) and self._packed == other._packed

    def __hash__(self) -> int:
        return hash(self._packed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Field.parse, (str(self) or "......",)

    def __str__(self) -> str:
        return self.to("text").rstrip()

    def __repr__(self) -> str:
        rows = "/".join(str(self).split())
        return f"Field.parse({rows!r})" if rows else "Field()"

    def _repr_svg_(self) -> str:
        return self._packed.svg()


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of a chain."""

    cleared: int
    """The coloured puyos that pop."""
    colors: int
    groups: tuple[int, ...]
    """Their sizes, largest first."""
    score: int
    field: Field
    """The field just before the pop."""

    def _repr_svg_(self) -> str:
        return self.field._repr_svg_()


@dataclass(frozen=True, kw_only=True)
class Chain:
    """What a field set off."""

    chains: int
    score: int
    nuisance: int
    all_clear: bool
    field: Field
    """The field after the chain."""
    move: int = dataclasses.field(repr=False)
    """In a replay, the moves played so far."""
    _before: Field = dataclasses.field(repr=False, compare=False)

    @property
    def steps(self) -> list[Step]:
        return [
            Step(
                cleared=cleared,
                colors=colors,
                groups=tuple(groups),
                score=score,
                field=_wrap(field),
            )
            for cleared, colors, groups, score, field in self._before._packed.steps()
        ]

    def _repr_svg_(self) -> str:
        return self.field._repr_svg_()


@dataclass(frozen=True, kw_only=True)
class Trigger:
    """`count` puyos of `color`, dropped in `column`, set off this chain."""

    column: int
    color: str
    count: int
    chains: int
    score: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Batch:
    """What `simulate_many` found: each array has an entry for each field."""

    chains: NDArray[np.int32]
    score: NDArray[np.int32]
    nuisance: NDArray[np.int32]
    all_clear: NDArray[np.bool_]
    _packed: _native.Batch | None = dataclasses.field(repr=False)
    _rows: int = dataclasses.field(repr=False)

    @cached_property
    def fields(self) -> NDArray[np.uint8]:
        """The fields after their chains, in the shape that they came in."""
        assert self._packed is not None
        return self._packed.cells().reshape(-1, 13, 6)[:, 13 - self._rows :]

    def __len__(self) -> int:
        return len(self.chains)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "fields": self.fields, "_packed": None}


def simulate_many(fields: ArrayLike) -> Batch:
    """Runs the chains of many fields at once: an array of shape (n, 12 or 13, 6), or a list."""
    is_empty = isinstance(fields, list | tuple) and not fields
    array = integers("fields", np.zeros((0, 13, 6)) if is_empty else fields, 3, 255)
    if array.shape[1:] not in [(12, 6), (13, 6)]:
        raise ValueError(f"fields must have the shape (n, 12 or 13, 6), not {array.shape}")
    packed, totals = _native.Batch.simulate(array.reshape(len(array), 6 * array.shape[1]))
    chains, score, nuisance, all_clear = totals.reshape(-1, 4).T
    return Batch(
        chains=chains,
        score=score,
        nuisance=nuisance,
        all_clear=all_clear != 0,
        _packed=packed,
        _rows=array.shape[1],
    )


def replay(link: str) -> list[Chain]:
    """Plays a link's moves: a result for each that sets off a chain, and one for the last."""
    return [
        _chain(move, totals, _wrap(before), _wrap(after))
        for move, totals, before, after in _read(link)[1]
    ]


def _read(text: str) -> tuple[_native.Field, list[Any]]:
    field, turns, notes = _native.Field.replay(text)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return field, turns


def _wrap(packed: _native.Field) -> Field:
    field = Field.__new__(Field)
    field._packed = packed
    return field


def _chain(move: int, totals: tuple[int, int, int, bool], before: Field, after: Field) -> Chain:
    chains, score, nuisance, all_clear = totals
    return Chain(
        chains=chains,
        score=score,
        nuisance=nuisance,
        all_clear=all_clear,
        field=after,
        move=move,
        _before=before,
    )


def _colors(pair: str) -> tuple[int, int]:
    try:
        return _PAIRS["".join(pair).upper()]
    except (KeyError, TypeError):
        raise ValueError(
            f'a pair is two of the letters RGBYP, such as "RB", not {pair!r}'
        ) from None
