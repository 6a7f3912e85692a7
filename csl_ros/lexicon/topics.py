"""What a description is about, by naive Bayes over all its words, whether or not any names it."""

import heapq
import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from csl_ros.lexicon.concept import Concept, Kind, kind_of
from csl_ros.lexicon.lexicon import Lexicon
from csl_ros.text import Token

_MOST_TOPICS = 64
_SHORTEST_PART, _LONGEST_PART = 4, 12


def topic_scores(
    lexicon: Lexicon, tokens: Sequence[Token], types: Collection[Concept]
) -> dict[Concept, float]:
    """The log-likelihood ratio of each type (equation 18 of docs/model.md)."""
    weight, whole = lexicon.constants.topic_prior, sum(lexicon.topics.values()) + 1
    usual = {each: (lexicon.topics.get(each, 0.0) + 1) / whole for each in types}
    scores = dict.fromkeys(types, 0.0)
    for word in dict.fromkeys(_with_known_parts(lexicon, tokens)):
        counts = lexicon.entry(word).topics
        total = sum(counts.values()) + weight
        for each, chance in usual.items():
            scores[each] += math.log((counts.get(each, 0.0) / chance + weight) / total)
    return scores


def note_topics(lexicon: Lexicon, tokens: Sequence[Token], shares: Mapping[Concept, float]) -> None:
    """In all, a type is counted once for each word, and a state once for each lesson."""
    memory = lexicon.constants.topic_memory
    words = [each for each in dict.fromkeys(x.text for x in tokens) if each in lexicon.phrases]
    for word in words:
        phrase = lexicon.phrases[word]
        phrase.topics = _added(phrase.topics, shares, 1, memory, _MOST_TOPICS)
    times = len(words) if kind_of(next(iter(shares))) is Kind.TYPE else 1
    lexicon.topics = _added(lexicon.topics, shares, times, 20 * memory, 20 * _MOST_TOPICS)


def _added(
    counts: Mapping[Concept, float],
    shares: Mapping[Concept, float],
    times: int,
    memory: float,
    most: int,
) -> dict[Concept, float]:
    kept = min(1.0, memory / (sum(counts.values()) + 1))
    added = {each: kept * count for each, count in counts.items()}
    for each, share in shares.items():
        added[each] = added.get(each, 0.0) + times * share
    if len(added) > most:
        return dict(heapq.nlargest(most, added.items(), key=lambda pair: pair[1]))
    return added


def _with_known_parts(lexicon: Lexicon, tokens: Sequence[Token]) -> Iterator[str]:
    """A rare word may be a familiar one that was inflected, misspelt or run into another."""
    for word, _ in tokens:
        yield word
        if not lexicon.is_familiar(word):
            parts = (
                word[start : start + length]
                for length in reversed(range(_SHORTEST_PART, _LONGEST_PART))
                for start in range(min(len(word), 2 * _LONGEST_PART) - length + 1)
            )
            yield next(filter(lexicon.is_familiar, parts), word)
