"""How much each word speaks for each fact of what is then done, as log-odds."""

import zlib
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]
Floats = NDArray[np.floating]

_BITS = 21
_MIX = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1


@lru_cache(maxsize=1 << 14)
def code_of(*names: object) -> int:
    """The same in every process."""
    code = (zlib.crc32(repr(names).encode()) + 1) * _MIX & _MASK
    return code ^ code >> 31


def codes(values: Iterable[int]) -> Codes:
    return np.fromiter(values, dtype=np.uint64)


class Cues:
    """A weight for each pair of a cue and a fact, hashed into one table so that it cannot grow.

    A word is hashed by its serial number, so one that is forgotten starts afresh.
    """

    def __init__(self) -> None:
        self.serials: dict[str, int] = {}
        self._next = 0
        self._table = np.zeros((2, 1 << _BITS), dtype=np.float32)
        """The weights, and their summed squared gradients."""

    def serials_of(self, words: Sequence[str]) -> list[int]:
        """A new word has the number that `add` will give it."""
        new = [each for each in dict.fromkeys(words) if each not in self.serials]
        return [self.serials[x] if x in self.serials else self._next + new.index(x) for x in words]

    def add(self, words: Sequence[str]) -> None:
        self.serials.update(zip(words, self.serials_of(words), strict=True))
        self._next = max([self._next, *(self.serials[each] + 1 for each in words)])

    def keep_only(self, words: Container[str]) -> None:
        self.serials = {word: serial for word, serial in self.serials.items() if word in words}

    @staticmethod
    def places(cues: Codes, facts: Codes) -> NDArray[np.intp]:
        """A row for each cue, and a column for each fact."""
        mixed = (cues[:, None] ^ facts) * np.uint64(_MIX)
        return (mixed >> np.uint64(64 - _BITS)).astype(np.intp)

    def weights(self, places: NDArray[np.intp]) -> Floats:
        return self._table[0][places]

    def learn(self, places: NDArray[np.intp], gradients: Floats, step: float, floor: float) -> None:
        """One step of AdaGrad."""
        weights, squares = self._table
        squares[places] += gradients**2
        weights[places] += step * gradients / np.sqrt(squares[places] + floor)

    def to_json(self) -> dict[str, Any]:
        return {"serials": dict(self.serials), "next": self._next}

    def to_array(self) -> Floats:
        """The places that are in use, their weights and their squares."""
        used = np.flatnonzero(self._table[1])
        return np.vstack([used.astype(np.float32), self._table[:, used]])

    @classmethod
    def restore(cls, stored: Mapping[str, Any], array: Floats) -> "Cues":
        cues = cls()
        cues.serials = {str(word): int(serial) for word, serial in stored["serials"].items()}
        cues._next = int(stored["next"])
        cues._table[:, array[0].astype(np.intp)] = array[1], np.abs(array[2])
        return cues
