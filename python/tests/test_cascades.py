import pickle

import numpy as np
import pytest

from gridwright import cascade, puyo
from gridwright.puyo import Field


def test_cascade_answers_in_the_form_that_it_was_asked():
    cells = np.array([[2, 0, 0], [1, 1, 3], [1, 2, 2]])
    outcome = cascade.run(cells, k=3)
    assert (outcome.rounds, outcome.cleared, outcome.board[2].tolist()) == (2, 6, [0, 0, 3])
    assert cells[0, 0] == 2 and pickle.loads(pickle.dumps(outcome)) == outcome
    assert cascade.run(["b..", "aac", "abb"], k=3).board == ["...", "...", "..c"]
    assert cascade.run("2 2\n11\n02\n", drop_first=True).board == ["01", "12"]
    assert outcome._repr_svg_().startswith("<svg")


def test_a_chain_and_its_steps():
    field = Field.parse("..B.../..BBYB/RRRRBB")
    chain = field.simulate()
    assert (chain.chains, chain.score, chain.nuisance, str(chain.field)) == (2, 700, 10, "....Y.")
    assert [(step.groups, step.score) for step in chain.steps] == [((4,), 40), ((6,), 660)]
    for same in [Field(field), eval(repr(field)), Field.parse(field.to("ips"))]:
        assert same == field and hash(same) == hash(field)
    assert pickle.loads(pickle.dumps([chain, Field()])) == [chain, Field()]
    assert field._repr_svg_().startswith("<svg")


def test_moves():
    field = Field()
    assert [len(field.placements("RB")), len(field.placements("rr"))] == [22, 11]
    assert str(field.drop("RB", (1, "left"))) == "BR...."
    assert field.drop("RR", (0, "up")).triggers()[0].count == 2
    buried = field.drop_garbage(72)
    assert buried.is_dead and buried.heights == [12] * 6 and not field.is_dead
    assert [(turn.move, turn.score) for turn in puyo.replay("https://www.puyop.com/s/_686g")] == [
        (2, 40)
    ]


@pytest.mark.parametrize("rows", [12, 13])
def test_a_batch_agrees_with_one_at_a_time(rows):
    cells = np.random.default_rng(rows).choice([0, 1, 1, 2, 2, 3, 5, 6], (700, rows, 6))
    batch = pickle.loads(pickle.dumps(puyo.simulate_many(cells[::-1])))
    for i, chain in enumerate(Field(one).simulate() for one in cells[::-1]):
        assert (batch.chains[i], batch.score[i], batch.nuisance[i]) == (
            chain.chains,
            chain.score,
            chain.nuisance,
        )
        assert Field(batch.fields[i]) == chain.field
    assert batch.fields.shape == cells.shape and len(puyo.simulate_many([])) == 0
    assert puyo.simulate_many([Field.parse("RRRR.."), Field()]).all_clear.tolist() == [True, False]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cascade.run([[256]]), ValueError, "outside"),
        (lambda: cascade.run([[1.5]]), TypeError, "whole numbers"),
        (lambda: cascade.run([[1]], k=0), ValueError, "k must"),
        (lambda: cascade.run([[]]), ValueError, "at least one"),
        (lambda: cascade.run(["ab", "a"]), ValueError, "line 2"),
        (lambda: Field.parse("RRX..."), ValueError, "column 3"),
        (lambda: Field.parse(5), TypeError, "str"),
        (lambda: Field([[1] * 5]), ValueError, "6 cells"),
        (lambda: Field().drop("RO", (0, "up")), ValueError, "RGBYP"),
        (lambda: Field().drop("RG", (0, "left")), ValueError, "wall"),
        (lambda: Field().drop_garbage(78).drop("RG", (0, "up")), ValueError, "cannot get there"),
        (lambda: puyo.simulate_many(np.full((2, 12, 6), 7, np.uint8)), ValueError, "field 0"),
        (lambda: puyo.simulate_many(np.zeros((2, 6, 12), np.uint8)), ValueError, "shape"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
