"""One beam search for Puyo Puyo, written with `expand` and a field at a time.

    python benches/beam_search.py [WIDTH]

A node is a legal child: dropped, simulated and rated. Both ways must end on the same beam.
"""

import random
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gridwright import puyo

Fields = NDArray[np.uint8]
Step = Callable[[Fields, str, int], tuple[Fields, int]]

MOVES = 30


def touching(fields: Fields) -> NDArray[np.int32]:
    """The sides that two puyos of one colour share, in each field."""
    cells = fields.reshape(len(fields), 78)
    is_puyo = cells != 0
    below = (cells[:, :-6] == cells[:, 6:]) & is_puyo[:, :-6]
    beside = (cells[:, :-1] == cells[:, 1:]) & is_puyo[:, :-1] & (np.arange(77) % 6 != 5)
    counts = below.view(np.uint8).sum(1, np.uint8) + beside.view(np.uint8).sum(1, np.uint8)
    return counts.astype(np.int32)


def best(fields: Fields, ratings: NDArray[np.int32], width: int) -> Fields:
    return fields[np.argsort(-ratings, kind="stable")[:width]]


def with_expand(beam: Fields, pair: str, width: int) -> tuple[Fields, int]:
    children = puyo.expand(beam, pair)
    ratings = touching(children.fields) + 10 * children.chains - 1000 * children.dead
    return best(children.fields, ratings, width), len(children)


def one_at_a_time(beam: Fields, pair: str, width: int) -> tuple[Fields, int]:
    parents = [puyo.Field(cells) for cells in beam]
    chains = [it.drop(pair, to).simulate() for it in parents for to in it.placements(pair)]
    fields = np.array([chain.field for chain in chains])
    bonus = np.array([10 * chain.chains - 1000 * chain.field.is_dead for chain in chains])
    return best(fields, touching(fields) + bonus, width), len(chains)


def search(step: Step, width: int) -> tuple[Fields, float]:
    """The last beam, and the nodes a second."""
    colors = random.Random(1)
    beam = np.zeros((1, 13, 6), np.uint8)
    nodes = 0
    start = time.perf_counter()
    for _ in range(MOVES):
        beam, count = step(beam, "".join(colors.choices("RGBY", k=2)), width)
        nodes += count
    return beam, nodes / (time.perf_counter() - start)


def main() -> None:
    width = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    rates = {with_expand: 0.0, one_at_a_time: 0.0}
    for _ in range(3):
        beams = []
        for step in rates:
            beam, rate = search(step, width)
            rates[step] = max(rates[step], rate)
            beams.append(beam)
        assert np.array_equal(*beams)
    for step, rate in rates.items():
        print(f"{step.__name__:<14} {rate:>12,.0f} nodes a second")
    print(f"{rates[with_expand] / rates[one_at_a_time]:.1f}×")


if __name__ == "__main__":
    main()
