"""Measured numbers, and the targets that they are held to."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """`value` is None where it could not be measured. `count` is how many cases it rests on."""

    value: float | None
    unit: str
    count: int
    is_cost: bool = False
    """Whether less is better."""


Figures = dict[str, Figure]


@dataclass(frozen=True)
class Spread:
    """One figure, from several runs. A run that had cases but gave no value is the worst.

    >>> errors = Spread(tuple(Figure(each, "%", 100, is_cost=True) for each in (1, 31, 2)))
    >>> errors.median, errors.worst
    (2, 31)
    """

    runs: tuple[Figure, ...]

    @property
    def median(self) -> float | None:
        values = self._values
        return _finite(statistics.median(values)) if values else None

    @property
    def worst(self) -> float | None:
        pick = max if self.runs[0].is_cost else min
        return _finite(pick(self._values, default=math.inf))

    @property
    def _values(self) -> list[float]:
        failed = math.inf if self.runs[0].is_cost else -math.inf
        judged = (each for each in self.runs if each.count or each.value is not None)
        return [failed if each.value is None else each.value for each in judged]


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def share(verdicts: Iterable[bool | None], of: bool = True) -> Figure:
    """The percentage of the verdicts that are `of`. None is no verdict, and False a cost.

    >>> share([True, False, None, True, True])
    Figure(value=75.0, unit='%', count=4, is_cost=False)
    """
    judged = [each == of for each in verdicts if each is not None]
    return Figure(100 * sum(judged) / len(judged) if judged else None, "%", len(judged), not of)


@dataclass(frozen=True)
class Target:
    bound: float
    is_ceiling: bool

    def is_met(self, value: float | None) -> bool:
        if value is None:
            return False
        return value <= self.bound if self.is_ceiling else value >= self.bound

    def __str__(self) -> str:
        return f"at {'most' if self.is_ceiling else 'least'} {self.bound:g}"


def at_most(bound: float) -> Target:
    return Target(bound, is_ceiling=True)


def at_least(bound: float) -> Target:
    return Target(bound, is_ceiling=False)
