"""Evidence from a scene alone: the utterance describes some of the things in it."""

from collections.abc import Sequence

from csl_ros.frame import Frame
from csl_ros.grounding import candidates
from csl_ros.grounding.clause import THEME, Step
from csl_ros.grounding.habits import Habits
from csl_ros.grounding.reasoner import ground
from csl_ros.grounding.witness import Masks, Witness, unsaid_parts
from csl_ros.grounding.world import World
from csl_ros.lexicon.concept import Kind, concept, kind_of

_UNTRUE = 5.0
_UNSAID = 3.0


class Description(Witness):
    def __init__(self, world: World, habits: Habits) -> None:
        self._world = world
        slots = {THEME: [candidates.names(thing) for thing in world.objects]}
        links = dict.fromkeys(
            link
            for thing in world.objects
            if world.is_clear(thing)
            for link in candidates.links(world, thing)
        )
        if links:
            slots[THEME + 1] = [
                [concept(Kind.RELATION, label), *candidates.names(thing)] for label, thing in links
            ]
        super().__init__(slots, salient=[THEME], habits=habits, family="seen")
        self.start = self._whole

    def allows(self, step: Step) -> bool:
        return kind_of(step.concept) != Kind.ACTION and super().allows(step)

    def advance(self, state: Masks, step: Step) -> tuple[Masks, float]:
        return self._narrow(self._whole if step.opens else state, step.slot, step.concept)

    def judge(self, frame: Frame, steps: Sequence[Step]) -> float:
        untrue = bool(frame.relations and ground(frame, self._world).missing)
        return -_UNTRUE * untrue - _UNSAID * min(unsaid_parts(frame, steps), 2)
