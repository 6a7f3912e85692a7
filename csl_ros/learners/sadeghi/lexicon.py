"""The incremental, memory-limited lexicon of Sadeghi and Scheutz (2018)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from csl_ros.learners.sadeghi.proposals import initial_lexica, mutations
from csl_ros.learners.sadeghi.speaker import Doubles, Links, log_likelihood, word_chances
from csl_ros.lexicon.phrase import positive_counts

_FAINTEST = 1e-3


@dataclass(frozen=True, kw_only=True)
class SadeghiParameters:
    """The defaults are those of the paper's Figures 3 and 4."""

    alpha: float = 5.0
    gamma: float = 0.3
    kappa: float = 0.005
    keep_fraction: float = 0.5
    add_fraction: float = 0.5


class SadeghiLexicon:
    """Learns names for objects. It remembers one situation, so the order of its input matters.

    >>> lexicon = SadeghiLexicon()
    >>> for words, objects in [("a b", "x"), ("a c", "y"), ("a d", "z")] * 10:
    ...     lexicon.learn(words.split(), objects.split())
    >>> sorted(lexicon.pairs())
    [('b', 'x'), ('c', 'y'), ('d', 'z')]
    """

    def __init__(self, parameters: SadeghiParameters | None = None, seed: int = 0) -> None:
        self._parameters, self._seed = parameters or SadeghiParameters(), seed
        self._situations = 0
        self.names: dict[str, list[str]] = {}
        """The lexicon: each object's words."""

        # The counts are of word-object pairs, so a long utterance gives each pair less evidence.
        self.word_counts: Counter[str] = Counter()
        self._object_counts: Counter[str] = Counter()
        self._together: dict[str, Counter[str]] = defaultdict(Counter)
        self._association: dict[str, dict[str, float]] = defaultdict(dict)

    def pairs(self) -> set[tuple[str, str]]:
        return {(word, thing) for thing, words in self.names.items() for word in words}

    def strength(self, word: str, thing: str) -> float:
        """The pair's pointwise mutual information, summed over the times that it co-occurred."""
        return max(self._association[thing].get(word, 0.0), _FAINTEST)

    def learn(self, utterance: Iterable[str], scene: Iterable[str]) -> None:
        said, objects = list(dict.fromkeys(utterance)), list(dict.fromkeys(scene))
        if not (said and objects):
            return
        self._associate(said, objects)
        names = [self.names.get(thing, []) for thing in objects]
        words = list(dict.fromkeys(said + [word for each in names for word in each]))
        stored = np.array([[word in each for word in words] for each in names])
        strength = np.array([[self.strength(word, thing) for word in words] for thing in objects])
        strength[:, len(said) :] *= stored[:, len(said) :]

        random = np.random.default_rng([self._seed, self._situations])
        root = self._most_probable(initial_lexica(strength, random), len(said), stored)
        inferred = self._most_probable(mutations(root, strength, random), len(said), stored)

        # Section 4.3: a link must come within a fraction of its object's strongest.
        best = (strength * (stored | inferred)).max(axis=1, keepdims=True)
        kept = stored & (strength >= self._parameters.keep_fraction * best)
        added = inferred & (strength >= self._parameters.add_fraction * best)
        for thing, row in zip(objects, kept | added, strict=True):
            self.names[thing] = [words[at] for at in np.flatnonzero(row)]

    def limit_to(self, most: int) -> None:
        """Past `most` words, the rarest tenth go, and names last. The paper keeps them all."""
        if len(self.word_counts) <= most:
            return
        names = {word for word, _ in self.pairs()}
        ranked = sorted(self.word_counts, key=lambda w: (w in names, self.word_counts[w], w))
        dropped = set(ranked[: -most * 9 // 10])
        for word in dropped:
            del self.word_counts[word]
        for thing, together in self._together.items():
            self.names[thing] = [word for word in self.names[thing] if word not in dropped]
            for word in dropped & together.keys():
                self._object_counts[thing] -= together.pop(word)
                del self._association[thing][word]

    def _associate(self, said: Sequence[str], objects: Sequence[str]) -> None:
        self._situations += 1
        self.word_counts.update(dict.fromkeys(said, len(objects)))
        self._object_counts.update(dict.fromkeys(objects, len(said)))
        total = self._object_counts.total()
        for thing in objects:
            together, association = self._together[thing], self._association[thing]
            together.update(said)
            for word in said:
                expected = self.word_counts[word] * self._object_counts[thing] / total
                association[word] = association.get(word, 0.0) + math.log(together[word] / expected)

    def _most_probable(self, lexica: Links, said: int, stored: Links) -> Links:
        # With P_NR = 1, equation 3 prefers no link to any, so the empty lexicon is not proposed.
        lexica = lexica[lexica.any(axis=(1, 2))]
        return lexica[log_posterior(lexica, said, stored, self._parameters).argmax()]

    def to_json(self) -> dict[str, Any]:
        return {
            "situations": self._situations,
            "names": {thing: list(words) for thing, words in self.names.items()},
            "together": {thing: dict(each) for thing, each in self._together.items()},
            "association": {thing: dict(each) for thing, each in self._association.items()},
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], seed: int) -> "SadeghiLexicon":
        lexicon = cls(seed=seed)
        lexicon._situations = abs(int(stored["situations"]))
        for thing, counts in stored["together"].items():
            together = Counter({word: int(n) for word, n in positive_counts(counts).items()})
            lexicon._together[thing] = together
            lexicon.word_counts.update(together)
            lexicon._object_counts[thing] = together.total()
            lexicon.names[thing] = [str(word) for word in stored["names"][thing]]
            association = stored["association"][thing]
            lexicon._association[thing] = {word: float(association[word]) for word in together}
        return lexicon


def log_posterior(
    lexica: Links, said: int, stored: Links, parameters: SadeghiParameters
) -> Doubles:
    """Equation 1, given an utterance of the first `said` words, and the links already `stored`.

    Each stored link counts as a situation of one word and one object, which is meant or not.
    """
    referential, other = word_chances(lexica, parameters.gamma, parameters.kappa)
    present = log_likelihood(referential[..., :said], other[:, :said])
    remembered = np.log((referential / 2 + other[:, None])[:, stored]).sum(axis=1)
    return present + remembered - parameters.alpha * lexica.sum(axis=(1, 2))
