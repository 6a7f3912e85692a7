"""The baseline for free descriptions: each word votes for the types that it was heard with."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from csl_ros.episode import Episode
from csl_ros.scene import TYPE, SceneObject
from csl_ros.text import tokenize

_SMOOTHING = 0.1


class BagOfWords:
    """Naive Bayes in one online pass. A lesson is shared among the types by their posterior."""

    def __init__(self, lessons: Iterable[Episode]) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._totals: dict[str, float] = defaultdict(float)
        self._words: set[str] = set()
        for lesson in lessons:
            words = _words(lesson)
            self._words.update(words)
            scores = {each.attributes[TYPE]: self._score(words, each) for each in _objects(lesson)}
            weights = {label: math.exp(x - max(scores.values())) for label, x in scores.items()}
            for label, weight in weights.items():
                # Half is shared evenly, or the first guesses would confirm themselves.
                share = (weight / sum(weights.values()) + 1 / len(weights)) / 2
                self._counts[label].update(dict.fromkeys(words, share))
                self._totals[label] += share * len(words)

    def choice(self, episode: Episode) -> str:
        """The id of the likeliest object."""
        words = [each for each in _words(episode) if each in self._words]
        return max(_objects(episode), key=lambda each: self._score(words, each)).id

    def _score(self, words: list[str], thing: SceneObject) -> float:
        label = thing.attributes[TYPE]
        total = self._totals[label] + _SMOOTHING * len(self._words)
        return sum(math.log((self._counts[label][each] + _SMOOTHING) / total) for each in words)


def _words(episode: Episode) -> list[str]:
    return list(dict.fromkeys(token.text for token in tokenize(episode.text)))


def _objects(episode: Episode) -> tuple[SceneObject, ...]:
    return episode.scene.objects if episode.scene else ()
