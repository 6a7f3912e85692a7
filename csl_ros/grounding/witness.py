"""What scenes have in common as evidence: the words must be true of the same things."""

import math
from collections.abc import Iterable, Mapping, Sequence

from csl_ros.frame import Frame
from csl_ros.grounding import geometry as geo
from csl_ros.grounding.clause import SLOTS, Step
from csl_ros.grounding.habits import Habits
from csl_ros.grounding.search import Option, Stance
from csl_ros.lexicon.concept import Concept, Kind, kind_of

Masks = tuple[int, ...]
"""For each slot, a bit for each candidate that fits what has been said so far."""

_MISPERCEIVED = math.log(0.01)


class Witness:
    """A concept is evidence to the degree that more candidates bear it out than chance would.

    A candidate is all that could truly be said in a slot about one thing and one relation to it.
    """

    def __init__(
        self,
        candidates: Mapping[int, Sequence[Iterable[Concept]]],
        *,
        salient: Iterable[int],
        habits: Habits,
        family: str,
    ) -> None:
        self._masks: dict[int, dict[Concept, int]] = {}
        self._rarity: dict[int, dict[Concept, float]] = {}
        for slot, things in candidates.items():
            masks: dict[Concept, int] = {}
            for bit, concepts in enumerate(things):
                for meaning in concepts:
                    masks[meaning] = masks.get(meaning, 0) | 1 << bit
            if masks:
                shares = {each: mask.bit_count() / len(things) for each, mask in masks.items()}
                self._masks[slot] = masks
                self._rarity[slot] = habits.rarities(f"{family}|{slot}", shares)
        self._whole: Masks = tuple((1 << len(candidates.get(slot, ()))) - 1 for slot in SLOTS)
        seen = {meaning: 1.0 for slot in salient for meaning in self._masks.get(slot, ())}
        self.in_view = habits.rarities(family, seen)
        self.sayable = {each: 1.0 for masks in self._masks.values() for each in masks}
        self.sayable.update(self.in_view)

    def stance(self, familiarity: float) -> Stance:
        """Early habits and weights come from guesses, and if trusted would confirm themselves."""
        return Stance(
            lexicon=1.3,
            network=0.3 + 0.0 * familiarity,
            grammar=0.4 + 0.0 * familiarity,
            hunches=0.4 * (1 - 0.0 * familiarity),
            width=20,
            depth=12.0,
            senses=6,
        )

    def allows(self, step: Step) -> bool:
        return step.slot in self._masks

    def prepare(self, options: Sequence[Sequence[Option]]) -> None:
        """Scenes need nothing from the words beforehand."""

    def most_for(self, meaning: Concept) -> float:
        return 4.0 if meaning in self.sayable else 0.0

    def _narrow(self, masks: Masks, slot: int, meaning: Concept) -> tuple[Masks, float]:
        if kind_of(meaning) == Kind.REFERENCE:
            return masks, 0.0
        fitting = masks[slot] & self._masks[slot].get(meaning, 0)
        if not fitting:
            return masks, _MISPERCEIVED
        lift = fitting.bit_count() / masks[slot].bit_count() * self._rarity[slot][meaning]
        return (*masks[:slot], fitting, *masks[slot + 1 :]), math.log(lift)


def unsaid_parts(frame: Frame, steps: Sequence[Step]) -> int:
    """How many types and relations the frame has that no word gave, and that need one."""
    kinds = [kind_of(step.concept) for step in steps]
    types = sum(entity.type != geo.REGION for entity in frame.entities)
    links = [action.relation for action in frame.actions if action.relation not in (None, geo.BY)]
    unsaid_links = len(links) + len(frame.relations) - kinds.count(Kind.RELATION)
    return max(types - kinds.count(Kind.TYPE), 0) + max(unsaid_links, 0)
