"""Measured numbers, and the targets that they are held to."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """`value` is None where it could not be measured. `count` is how many cases it rests on."""

    value: float | None
    unit: str
    count: int


Figures = dict[str, Figure]


def share(verdicts: Iterable[bool | None], of: bool = True) -> Figure:
    """The percentage of the verdicts that are `of`. None is no verdict.

    >>> share([True, False, None, True, True])
    Figure(value=75.0, unit='%', count=4)
    """
    judged = [each == of for each in verdicts if each is not None]
    return Figure(100 * sum(judged) / len(judged) if judged else None, "%", len(judged))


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
