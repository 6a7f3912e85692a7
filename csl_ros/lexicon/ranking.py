"""How strongly each word is tied to each concept, on one scale for all pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from csl_ros.lexicon.concept import NOTHING, Concept
from csl_ros.lexicon.phrase import Phrase

ACCEPTED = 0.5

_STEM = 4
_SHORTEST_STEM = 3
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
    uses = {text: phrase.lifetime_uses() for text, phrase in phrases.items()}
    totals: Counter[Concept] = Counter()
    by_start: dict[str, list[str]] = defaultdict(list)
    for text, counts in uses.items():
        totals.update(counts)
        by_start[text[:_SHORTEST_STEM]].append(text)
    for text, phrase in phrases.items():
        family = [each for each in by_start[text[:_SHORTEST_STEM]] if _share_a_stem(text, each)]
        for meaning in {**uses[text], **phrase.in_view}:
            if meaning == NOTHING:
                continue
            kin = [each for each in family if meaning in phrases[each].in_view]
            named = sum(uses[each].get(meaning, 0.0) for each in kin) / (totals[meaning] + 1)
            hits = sum(phrases[each].in_view[meaning] for each in kin)
            in_view = hits / (sum(phrases[each].sightings for each in kin) + _UNSEEN_HEARINGS)
            count = uses[text].get(meaning, 0.0)
            share = count and count / min(phrase.times, totals[meaning])
            by_use = share * count / (count + _CONVINCING_USES)
            yield text, meaning, max((named * in_view**_IN_VIEW_POWER) ** _ROOT, by_use)


def _share_a_stem(one: str, other: str) -> bool:
    if " " in one or " " in other:
        return one == other
    length = min(len(one), len(other), _STEM)
    return one[:length] == other[:length]
