"""A learning curve of bounded size."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

_FIRST_STEP = 10
_MOST_POINTS = 100


class Curve:
    """Counts right answers in runs of lessons. When it is full, neighbouring runs are joined.

    >>> curve = Curve()
    >>> for lesson in range(15):
    ...     curve.note(right=lesson >= 8)
    >>> curve.points()
    [(10, 20.0), (15, 100.0)]
    """

    def __init__(self, runs: Iterable[Sequence[int]] = ()) -> None:
        self.runs = [[int(lessons), int(right)] for lessons, right in runs]
        if not all(0 <= right <= lessons > 0 for lessons, right in self.runs):
            raise ValueError("the learning curve has an impossible count")

    def note(self, *, right: bool) -> None:
        runs = self.runs
        if not runs or runs[-1][0] >= max(runs[0][0], _FIRST_STEP):
            if len(runs) >= _MOST_POINTS:
                runs[:] = map(_joined, runs[::2], runs[1::2])
            runs.append([0, 0])
        runs[-1][0] += 1
        runs[-1][1] += right

    def points(self) -> list[tuple[int, float]]:
        """The lessons so far, and the percentage right since the point before."""
        runs = self.runs
        if len(runs) > 1 and 2 * runs[-1][0] < runs[0][0]:  # too few to stand by themselves
            runs = [*runs[:-2], _joined(*runs[-2:])]
        ends = accumulate(lessons for lessons, _ in runs)
        shares = (100 * right / lessons for lessons, right in runs)
        return list(zip(ends, shares, strict=True))


def _joined(one: list[int], other: list[int]) -> list[int]:
    return [one[0] + other[0], one[1] + other[1]]
