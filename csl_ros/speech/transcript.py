"""What a recogniser heard, word by word."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_SHORTEST_LOOP = 16


class Word(NamedTuple):
    text: str
    """With the space before it and the punctuation after it."""

    probability: float


@dataclass(frozen=True)
class Transcript:
    words: tuple[Word, ...] = ()
    looped: bool = False

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).strip()

    @property
    def confidence(self) -> float:
        """The geometric mean of the words' probabilities."""
        share = 1 / max(len(self.words), 1)
        return math.prod(word.probability**share for word in self.words) if self.words else 0.0


def ends_in_a_loop(tokens: Sequence[int]) -> bool:
    """Whether a long tail is one run of tokens, said twice or more."""
    for period in range(1, len(tokens) // 2 + 1):
        tail = tokens[-max(2 * period, _SHORTEST_LOOP) :]
        if len(tail) >= _SHORTEST_LOOP and tail[period:] == tail[:-period]:
            return True
    return False
