"""How strongly each word is tied to each concept, on one scale for all pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from csl_ros.lexicon.concept import NOTHING, Concept
from csl_ros.lexicon.phrase import Phrase

ACCEPTED = 0.5

_STEM = 4
# A name is seldom said while its object is out of view, so each miss counts heavily.
_IN_VIEW_POWER = 5
_UNSEEN_HEARINGS = 0.3
# Spreads the products, which are small, over the scale.
_ROOT = 0.2
_CONVINCING_USES = 8.0


def strengths(phrases: Mapping[str, Phrase]) -> Iterator[tuple[str, Concept, float]]:
    """The better of two arguments for each pair.

    A rare word is vouched for by P(word | concept) P(concept in view | word)^5, counted over all
    the words that share its stem. A common one, such as a second name or a second meaning, is
    vouched for by its use alone.
    """
    uses = {text: phrase.lifetime_counts() for text, phrase in phrases.items()}
    totals: Counter[Concept] = Counter()
    families: dict[tuple[str, Concept], list[str]] = defaultdict(list)
    for text, counts in uses.items():
        totals.update(counts)
        for meaning in phrases[text].in_view:
            for stem in _stems(text):
                families[stem, meaning].append(text)

    @cache
    def by_stem(stems: tuple[str, ...], meaning: Concept) -> float:
        kin = [each for stem in stems for each in families.get((stem, meaning), ())]
        named = sum(uses[each].get(meaning, 0.0) for each in kin) / (totals[meaning] + 1)
        hits = sum(phrases[each].in_view[meaning] for each in kin)
        in_view = hits / (sum(phrases[each].sightings for each in kin) + _UNSEEN_HEARINGS)
        return (named * in_view**_IN_VIEW_POWER) ** _ROOT

    for text, phrase in phrases.items():
        stems = _stems_of_kin(text)
        for meaning in {**uses[text], **phrase.in_view}:
            if meaning != NOTHING:
                count = uses[text].get(meaning, 0.0)
                share = count and count / min(phrase.times, totals[meaning])
                by_use = share * count / (count + _CONVINCING_USES)
                yield text, meaning, max(by_stem(stems, meaning), by_use)


def _stems(text: str) -> tuple[str, ...]:
    """What a word is filed under. A phrase has no kin, and `abc-` stands for all that begin so."""
    if " " in text or len(text) < _STEM:
        return (text,)
    return text[:_STEM], text[: _STEM - 1] + "-"


def _stems_of_kin(text: str) -> tuple[str, ...]:
    """Words are kin if they share their first four letters, or if three are all of one."""
    if " " in text:
        return (text,)
    return (text[:_STEM], text[: _STEM - 1]) if len(text) >= _STEM else (text, text + "-")
