"""Which of several like things a speaker means, when the words do not say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

FEATURES = ("far", "ahead", "handled", "last_handled", "visited", "loaded")
"""What `prominence` gives of each object."""

Choice = Sequence[tuple[str, NDArray[np.floating]]]
"""The role and the features of each thing that one execution involves."""

_STEP = 0.5
_MEMORY = 200
_MOST_ROLES = 100
# It has no say until it has done better than chance by this much in all, in log-odds,
_PROOF = 6.0
# and by this much in a usual lesson.
_LEAST_GAIN = 0.1


@dataclass
class Salience:
    """A log-linear choice, learned by AdaGrad (equation 19 of docs/model.md)."""

    weights: dict[str, NDArray[np.floating]] = field(default_factory=dict)
    """For each role, a row of weights and a row of their summed squared gradients."""

    lessons: int = 0
    gain: float = 0.0
    """The mean log-likelihood of the recent choices, over that of choosing at random."""

    @property
    def is_proven(self) -> bool:
        return self.gain > _LEAST_GAIN and self.gain * self.lessons > _PROOF

    def score(self, choice: Choice) -> float:
        return sum(float(self.weights[role][0] @ x) for role, x in choice if role in self.weights)

    def chances(self, choices: Sequence[Choice]) -> NDArray[np.floating]:
        scores = np.array([self.score(each) for each in choices])
        weights = np.exp(scores - scores.max())
        return weights / weights.sum()

    def learn(self, choices: Sequence[Choice], are_right: Sequence[bool]) -> None:
        if all(are_right) or not any(are_right):
            return
        chances = self.chances(choices) + 1e-12
        wanted = chances * are_right
        self.lessons = min(self.lessons + 1, _MEMORY)
        gain = math.log(wanted.sum() * len(choices) / sum(are_right))
        self.gain += (gain - self.gain) / self.lessons
        gradients: dict[str, NDArray[np.floating]] = {}
        for choice, error in zip(choices, wanted / wanted.sum() - chances, strict=True):
            for role, features in choice:
                gradients[role] = gradients.get(role, 0.0) + error * features
        for role, gradient in gradients.items():
            if role in self.weights or len(self.weights) < _MOST_ROLES:
                weights, squares = self.weights.setdefault(role, np.zeros((2, len(FEATURES))))
                squares += gradient**2
                weights += _STEP * gradient / np.sqrt(squares + 0.1)

    def to_json(self) -> dict[str, Any]:
        weights = {
            role: dict(zip(FEATURES, rows.T.tolist(), strict=True))
            for role, rows in self.weights.items()
        }
        return {"weights": weights, "lessons": self.lessons, "gain": self.gain}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Salience":
        weights = {}
        for role, known in stored["weights"].items():
            values, squares = np.array([known.get(x, (0, 0)) for x in FEATURES], dtype=float).T
            weights[str(role)] = np.array([values, np.abs(squares)])
        return cls(weights, abs(int(stored["lessons"])), float(stored["gain"]))
