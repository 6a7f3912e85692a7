"""Fading counts of what speakers tend to do, read as probabilities."""

import math
from collections.abc import Mapping

from csl_ros.lexicon.phrase import positive_counts

_PRIOR_WEIGHT = 4.0
_MEMORY = 500.0
_MOST_OUTCOMES = 256
_FADE = 0.95
_FAINTEST = 1e-3
_OCCASIONS = ""


class DirichletCounts:
    """A Dirichlet-smoothed distribution over outcomes for each context."""

    def __init__(self, counts: dict[str, dict[str, float]] | None = None) -> None:
        self.counts = counts or {}
        self._totals = {context: sum(row.values()) for context, row in self.counts.items()}

    def observe(self, context: str, outcome: str, weight: float) -> None:
        row = self.counts.setdefault(context, {})
        row[outcome] = row.get(outcome, 0.0) + weight
        if sum(row.values()) > _MEMORY or len(row) > _MOST_OUTCOMES:
            faintest = min(row, key=row.__getitem__) if len(row) > _MOST_OUTCOMES else None
            row = {each: _FADE * count for each, count in row.items() if each != faintest}
            self.counts[context] = row
        self._totals[context] = sum(row.values())

    def probability(self, context: str, outcome: str, prior: float) -> float:
        row = self.counts.get(context)
        if row is None:
            return prior
        return (row.get(outcome, 0.0) + _PRIOR_WEIGHT * prior) / (
            self._totals[context] + _PRIOR_WEIGHT
        )

    def probabilities(self, context: str, priors: Mapping[str, float]) -> list[float]:
        """`probability` of many outcomes at once."""
        if (row := self.counts.get(context)) is None:
            return list(priors.values())
        total = self._totals[context] + _PRIOR_WEIGHT
        return [(row.get(each, 0.0) + _PRIOR_WEIGHT * p) / total for each, p in priors.items()]

    def log_probability(self, context: str, outcome: str, prior: float) -> float:
        return math.log(self.probability(context, outcome, prior))

    def usual(self, context: str) -> str | None:
        row = self.counts.get(context)
        return max(row, key=row.__getitem__) if row else None

    def observe_pair(self, family: str, context: str, outcome: str, weight: float) -> None:
        self.observe(family, outcome, weight)
        self.observe(f"{family}|{context}", outcome, weight)

    def log_lift(self, family: str, context: str, outcome: str) -> float:
        """How much less likely than usual the outcome is in this context; never above zero."""
        usual = self.probability(family, outcome, 0.02)
        lift = self.probability(f"{family}|{context}", outcome, usual) / usual
        return min(math.log(lift), 0.0)

    def rarities(self, family: str, present: Mapping[str, float]) -> dict[str, float]:
        """Count how much of each outcome is present now, and give one over its usual amount."""
        row = self.counts.setdefault(family, {})
        for outcome, share in {_OCCASIONS: 1.0, **present}.items():
            row[outcome] = row.get(outcome, 0.0) + share
        rarities = {outcome: row[_OCCASIONS] / row[outcome] for outcome in present}
        if row[_OCCASIONS] > _MEMORY:
            self.counts[family] = {each: _FADE * n for each, n in row.items() if n > _FAINTEST}
        return rarities

    def to_json(self) -> dict[str, dict[str, float]]:
        return {context: dict(row) for context, row in self.counts.items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Mapping[str, float]]) -> "DirichletCounts":
        return cls({context: positive_counts(row) for context, row in stored.items()})
