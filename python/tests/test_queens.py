import pickle
import signal
import subprocess
import sys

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
    saved = tmp_path / "q22"
    shares = []

    def give_up_once_begun(share):
        shares.append(share)
        if share > 0:
            raise ZeroDivisionError

    for _ in range(2):
        shares.clear()
        with pytest.raises(ZeroDivisionError):
            queens.count(22, checkpoint=saved, progress=give_up_once_begun)
        assert '"finished":[["' in saved.read_text()
    assert len(shares) == 1, "the second run starts from the first one's work"
    shares.clear()
    assert queens.count(15, checkpoint=tmp_path / "q15", progress=shares.append) == 2279184
    assert shares == sorted(shares) and shares[-1] == 1
    with pytest.raises(ValueError, match="for N = 22"):
        queens.count(9, checkpoint=saved)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize(
    "call",
    [
        lambda: queens.count(32),
        lambda: queens.complete(2800, count=True),
        lambda: list(queens.solutions(32)),
    ],
)
def test_a_signal_ends_a_long_call(call):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.signal(signal.SIGALRM, before)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_short_memory_raises():
    script = """
import resource, numpy as np
from gridwright import cascade, puyo, queens
fields, board = np.zeros((10**7, 12, 6), np.uint8), np.zeros((2**14, 2**15), np.uint8)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 10**8, resource.RLIM_INFINITY))
for call in [
    lambda: queens.place(10**9),
    lambda: queens.place(10**7),
    lambda: queens.complete(2800, count=True),
    lambda: puyo.simulate_many(fields),
    lambda: cascade.run(board),
]:
    try:
        call()
    except (MemoryError, ValueError) as error:
        print(isinstance(error, MemoryError) or "memory" in str(error))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout.split() == ["True"] * 5, ran.stderr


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


def test_completions_and_many_checks():
    found = queens.completions(6)
    assert found == list(queens.solutions(6))
    assert queens.completions(6, blocked=[(0, 1)], limit=2) == found[1:3]
    assert queens.completions(3) == []
    checks = queens.check_many([*found, [0, 1], found[1]])
    assert [check.valid for check in checks] == [True] * 4 + [False, True]
    assert [check.repeats for check in checks] == [None] * 5 + [1]


def test_a_checkpoint_keeps_its_scheme(tmp_path):
    path = tmp_path / "saved"
    assert queens.count(10, scheme="colours-1", checkpoint=path) == 724
    assert queens.count(10, checkpoint=path) == 724
    assert "colours-1" in path.read_text()
    with pytest.raises(ValueError, match="has the scheme colours-1"):
        queens.count(10, scheme="frames-1", checkpoint=path)
