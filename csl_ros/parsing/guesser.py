"""What the guesser has learned, and how much of a say it has earned beside the reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from csl_ros.hyperparameters import GuessConstants
from csl_ros.lexicon.cues import Cues, Floats


@dataclass
class Guesser:
    cues: Cues = field(default_factory=Cues)
    lessons: float = 0.0
    share: float = 0.0
    """Its weight in the mixture that best foretells the recent lessons."""

    def say(self, constants: GuessConstants) -> float:
        """It has none while the reading accounts for nearly all of them."""
        return max(1 - (1 - self.share) / constants.good_reading, 0.0)

    def note(self, read: float, guessed: float, constants: GuessConstants) -> None:
        """One step of online EM, given the chance that each gave to what was done (equation 21)."""
        share = min(max(self.share, constants.least_weight), 1 - constants.least_weight)
        if (total := share * guessed + (1 - share) * read) > 0:
            self.lessons += 1
            memory = min((self.lessons + 1) ** constants.memory_power, constants.longest_memory)
            self.share += (share * guessed / total - self.share) / memory

    def to_json(self) -> dict[str, Any]:
        return {"lessons": self.lessons, "share": self.share, **self.cues.to_json()}

    @classmethod
    def restore(cls, stored: Mapping[str, Any], table: Floats) -> "Guesser":
        share = min(abs(float(stored["share"])), 1.0)
        return cls(Cues.restore(stored, table), abs(float(stored["lessons"])), share)
