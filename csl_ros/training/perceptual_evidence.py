"""What scenes have in common as evidence: the words must be true of the same things."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from csl_ros.frame import Frame
from csl_ros.lexicon.concept import SAME_ENTITY, SAME_TYPE, Concept, Kind, kind_of, label_of
from csl_ros.lexicon.phrase import MOST_LIFT
from csl_ros.parsing.clause import Step
from csl_ros.parsing.counts import DirichletCounts
from csl_ros.parsing.search import Option, SearchSettings
from csl_ros.world import geometry as geo


class PerceptualEvidence:
    """A concept is evidence to the degree that more candidates bear it out than chance would."""

    misperceived = math.log(0.01)

    def __init__(
        self,
        shares: Mapping[int, Mapping[Concept, float]],
        *,
        salience: Mapping[int, float],
        habits: DirichletCounts,
        family: str,
    ) -> None:
        """`shares` has, for each slot, the share of its candidates that each concept is true of."""
        self._rarity = {
            slot: habits.rarities(f"{family}|{slot}", each) for slot, each in shares.items() if each
        }
        amounts: dict[Concept, float] = defaultdict(float)
        for slot, concepts in shares.items():
            for meaning in concepts:
                amounts[meaning] += salience[slot]
        rarities = habits.rarities(family, amounts)
        self.in_view = {each: amounts[each] * rarities[each] for each in amounts}
        self.sayable = {each: min(max(lift, 1.0), MOST_LIFT) for each, lift in self.in_view.items()}
        self.sayable |= dict.fromkeys((SAME_ENTITY, SAME_TYPE), 0.3)

    def stance(self, familiarity: float) -> SearchSettings:
        """Early habits and weights come from guesses, and if trusted would confirm themselves."""
        return SearchSettings(
            lexicon=1.3,
            network=0.3 + 0.5 * familiarity,
            grammar=0.4,
            hunches=0.4 * (1 - familiarity),
            width=20,
            depth=12.0,
            senses=6,
        )

    def allows(self, step: Step) -> bool:
        return step.slot in self._rarity

    def prepare(self, options: Sequence[Sequence[Option]]) -> None:
        """Scenes need nothing from the words beforehand."""

    def most_for(self, meaning: Concept) -> float:
        return 4.0 if meaning in self.sayable else 0.0

    def _lift(self, step: Step, share: float) -> float:
        return math.log(min(share * self._rarity[step.slot][step.concept], MOST_LIFT))

    def _may_be_misperceived(self, step: Step) -> bool:
        """Perception's labels may be wrong. Geometry, which is computed here, is not."""
        is_geometry = label_of(step.concept) in geo.LABELS and len(self._rarity) > 1
        return kind_of(step.concept) != Kind.RELATION and not is_geometry


def bit_masks(candidates: Iterable[Iterable[Concept]]) -> dict[Concept, int]:
    """For each concept, a bit for each candidate of which it is true."""
    masks: dict[Concept, int] = {}
    for bit, concepts in enumerate(candidates):
        for meaning in concepts:
            masks[meaning] = masks.get(meaning, 0) | 1 << bit
    return masks


def unsaid_parts(frame: Frame, steps: Sequence[Step]) -> int:
    """How many types and relations the frame has that no word gave, and that need one."""
    kinds = [kind_of(step.concept) for step in steps]
    types = sum(entity.type != geo.REGION for entity in frame.entities)
    links = [action.relation for action in frame.actions if action.relation not in (None, geo.BY)]
    unsaid_links = len(links) + len(frame.relations) - kinds.count(Kind.RELATION)
    return min(max(types - kinds.count(Kind.TYPE), 0) + max(unsaid_links, 0), 3)
