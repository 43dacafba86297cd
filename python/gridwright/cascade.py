"""Pop-and-fall cascades on any board."""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import integers, whole

__all__ = ["Outcome", "run"]

_Board = TypeVar("_Board", list[str], NDArray[np.uint8])
_SYMBOLS = "." + string.digits[1:] + string.ascii_letters


@dataclass(frozen=True, kw_only=True, eq=False)
class Outcome(Generic[_Board]):
    """What a cascade did. It draws the final board, if that is small."""

    rounds: int
    """The rounds that popped something."""
    cleared: int
    """The cells that popped."""
    board: _Board

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Outcome)
            and (self.rounds, self.cleared) == (other.rounds, other.cleared)
            and np.array_equal(self.board, other.board)
        )

    def _repr_svg_(self) -> str | None:
        if isinstance(self.board, list):
            return _native.draw_board("\n".join(self.board))
        if self.board.size > 10_000 or self.board.max() >= len(_SYMBOLS):
            return None
        return _native.draw_board(
            "\n".join("".join(_SYMBOLS[cell] for cell in row) for row in self.board)
        )


@overload
def run(
    board: Sequence[str], *, k: int | None = None, drop_first: bool = False
) -> Outcome[list[str]]: ...
@overload
def run(
    board: NDArray[Any] | Sequence[Sequence[int]], *, k: int | None = None, drop_first: bool = False
) -> Outcome[NDArray[np.uint8]]: ...
def run(board: Any, *, k: int | None = None, drop_first: bool = False) -> Outcome[Any]:
    """Pops every group of `k` or more, lets the rest fall, and repeats until nothing changes.

    Rows are top first. In an array, 0 is empty and 1 to 255 are colours, and the result's board is
    a new uint8 array. Text, or a list of strings, is read as `gridwright cascade` reads it, and
    gives a list of strings. `k` is 4 unless the text's first line says otherwise. Floating cells
    get one chance to pop before they fall, unless `drop_first`.
    """
    k = None if k is None else whole("k", k, 1, 2**63 - 1)
    if isinstance(board, list | tuple) and board and all(isinstance(row, str) for row in board):
        board = "\n".join(board)
    if isinstance(board, str):
        (rounds, cleared), rows = _native.cascade_text(board, k, bool(drop_first))
        return Outcome(rounds=rounds, cleared=cleared, board=rows.splitlines())
    array = integers("board", board, 2, 255)
    (rounds, cleared), cells = _native.cascade_cells(array, k or 4, bool(drop_first))
    return Outcome(rounds=rounds, cleared=cleared, board=cells.reshape(array.shape))
