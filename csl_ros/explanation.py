"""Why the grounder read an utterance as it did."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from csl_ros.frame import Frame
from csl_ros.interpretation import Interpretation


@dataclass(frozen=True)
class WordReading:
    """A word or phrase in the best frame. `concept` and `role` are empty if it adds nothing."""

    word: str
    concept: str
    role: str
    probability: float


@dataclass(frozen=True)
class Explanation:
    interpretation: Interpretation
    words: tuple[WordReading, ...]
    """Empty for a learner that reads only whole sentences."""

    alternatives: tuple[tuple[Frame, float], ...]
    """The frames that were weighed, with their probabilities, best first."""

    tokens: tuple[str, ...] = ()
    activations: Mapping[str, tuple[float, ...]] = field(default_factory=dict, hash=False)
    """The network's outputs that bear on the frame, at each of the `tokens`."""

    is_remembered: bool = False
    """Whether the frame is that of an annotation of this very sentence, which it had misread."""
