"""Typed text as a speech recogniser might have given it."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from random import Random

from csl_ros.text import tokenize

# The chance of each kind of error, for each word. Together, about one word in seven is wrong.
_REPLACED, _DROPPED, _ADDED, _SPLIT_OR_JOINED = 0.07, 0.03, 0.02, 0.02
_HESITATIONS = ("uh", "um", "the", "a", "and")
_SHORTEST_SPLIT = 6


class Mishearer:
    """A wrong word is a real one of the corpus, and is spelt much like the right one."""

    def __init__(self, corpus: Iterable[str]) -> None:
        by_initial: dict[str, list[str]] = {}
        for word in sorted({token.text for text in corpus for token in tokenize(text)}):
            by_initial.setdefault(word[0], []).append(word)
        self._alike = cache(
            lambda word: [x for x in get_close_matches(word, by_initial[word[0]], 4) if x != word]
        )

    def transcribe(self, text: str, random: Random) -> str:
        """In lower case, with no punctuation."""
        words = [token.text for token in tokenize(text)]
        return "".join(self._heard(each, random) for each in words).strip() or " ".join(words)

    def _heard(self, word: str, random: Random) -> str:
        if random.random() < _DROPPED:
            return ""
        if random.random() < _REPLACED:
            word = random.choice(self._alike(word) or [word])
        if random.random() < _ADDED:
            word = f"{random.choice(_HESITATIONS)} {word}"
        if random.random() < _SPLIT_OR_JOINED:
            half = len(word) // 2
            return f"{word[:half]} {word[half:]} " if len(word) >= _SHORTEST_SPLIT else word
        return f"{word} "
