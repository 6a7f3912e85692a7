"""What the teacher needs from anything that shows what an utterance meant."""

from collections.abc import Sequence
from typing import Protocol

from csl_ros.frame import Frame
from csl_ros.lexicon.concept import Concept
from csl_ros.parsing.clause import Step
from csl_ros.parsing.search import Constraint, Option, SearchSettings

IMPOSSIBLE = -12.0
"""The verdict on a frame that the evidence rules out."""


class Evidence(Constraint, Protocol):
    def stance(self, familiarity: float, /) -> SearchSettings:
        """How to search, given how familiar the words are, from 0 to 1."""

    @property
    def in_view(self) -> dict[Concept, float]:
        """The salient concepts, each with one over the chance that it would be salient."""

    @property
    def sayable(self) -> dict[Concept, float]:
        """Those, and every other concept that could truly be said."""

    def allows(self, step: Step) -> bool:
        """False for a step that `advance` would refuse in any state."""

    def prepare(self, options: Sequence[Sequence[Option]]) -> None:
        """Called once, before the search."""

    def judge(self, frame: Frame, steps: Sequence[Step], /) -> float:
        """The log-likelihood of the evidence that only the whole frame can give."""
