import pickle

import numpy as np
import pytest

from gridwright import queens


def test_place_and_check():
    assert queens.place(8) == [1, 3, 5, 7, 2, 0, 6, 4] and queens.place(3) is None
    assert queens.check(np.array(queens.place(5000, seed=1)))
    found = queens.check([1, 3, 2, 0])
    assert not found and (found.conflict.rows, found.conflict.kind) == ((1, 2), "diagonal")
    assert pickle.loads(pickle.dumps(found)) == found and found._repr_svg_().count("<use") == 4


def test_solutions():
    assert list(queens.solutions(4)) == [[1, 3, 0, 2], [2, 0, 3, 1]]
    assert len(list(queens.solutions(9))) == 352
    assert len(list(queens.solutions(8, unique=True))) == 12
    assert len(list(queens.solutions(24, limit=2))) == 2


def test_complete():
    assert queens.complete(8, placed=[(3, 3), (4, 1)], count=True) == 2
    assert queens.complete(4, blocked=np.array([[0, 1]])) == [2, 0, 3, 1]
    assert queens.complete(4, placed=[(0, 0)]) is None
    with pytest.raises(TimeoutError):
        queens.complete(40, count=True, time_limit=0.05)


def test_count_keeps_its_work_when_progress_raises(tmp_path):
    assert [queens.count(12), queens.count(12, unique=True, threads=1)] == [14200, 1787]
    saved, shares = tmp_path / "q18", []
    with pytest.raises(ZeroDivisionError):
        queens.count(18, checkpoint=saved, progress=lambda share: 1 / 0)
    assert '"finished":[["' in saved.read_text()
    assert queens.count(18, checkpoint=saved, progress=shares.append) == 666090624
    assert shares == sorted(shares) and shares[-1] == 1
    with pytest.raises(ValueError, match="for N = 18"):
        queens.count(9, checkpoint=saved)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: queens.place(-1), ValueError),
        (lambda: queens.place(10**30), ValueError),
        (lambda: queens.place(8.0), TypeError),
        (lambda: queens.check([]), ValueError),
        (lambda: queens.check([0, 2]), ValueError),
        (lambda: queens.check([-1, 2**32]), ValueError),
        (lambda: queens.check([0.5]), TypeError),
        (lambda: queens.solutions(33), ValueError),
        (lambda: queens.count(0), ValueError),
        (lambda: queens.count(8, threads=0), ValueError),
        (lambda: queens.count(8, checkpoint="no/such/folder"), OSError),
        (lambda: queens.complete(8, placed=[(8, 0)]), ValueError),
        (lambda: queens.complete(8, placed=[3]), TypeError),
    ],
)
def test_bad_input(call, error):
    with pytest.raises(error):
        call()
