"""Finds the words that begin alike, without looking through all."""

import math

_SHORTEST = 3
_IN_COMMON = 0.75


class Stems:
    """An index of words by their first letters.

    >>> stems = Stems()
    >>> for word in ("near", "neat", "nearest", "needle"):
    ...     stems.add(word)
    >>> stems.kin_of("nearer")
    ['near', 'nearest', 'neat']
    """

    def __init__(self) -> None:
        self._words: dict[str, set[str]] = {}

    def add(self, text: str) -> None:
        if len(text) >= _SHORTEST and " " not in text:
            self._words.setdefault(text[:_SHORTEST], set()).add(text)

    def discard(self, text: str) -> None:
        if words := self._words.get(stem := text[:_SHORTEST]):
            words.discard(text)
            if not words:
                del self._words[stem]

    def kin_of(self, word: str) -> list[str]:
        """The others with which it shares three quarters of the shorter one."""
        return [
            each
            for each in sorted(self._words.get(word[:_SHORTEST], ()))
            if each != word
            and word.startswith(each[: math.ceil(_IN_COMMON * min(len(each), len(word)))])
        ]
