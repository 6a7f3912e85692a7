"""Evidence from a change: the utterance asked for what was then done."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from csl_ros.frame import Frame
from csl_ros.grounding import candidates
from csl_ros.grounding import geometry as geo
from csl_ros.grounding.candidates import Link
from csl_ros.grounding.change import Change
from csl_ros.grounding.clause import TARGET, THEME, Step
from csl_ros.grounding.evidence import IMPOSSIBLE
from csl_ros.grounding.habits import Habits
from csl_ros.grounding.reasoner import Outcome, ground
from csl_ros.grounding.witness import Witness
from csl_ros.grounding.world import Thing, World
from csl_ros.lexicon.concept import SAME_ENTITY, Concept, Kind, concept, kind_of, label_of

_LONGEST_MEASURE = 9


class Demonstration(Witness):
    def __init__(self, world: World, after: World, change: Change, habits: Habits) -> None:
        self._world = world
        self._theme = theme = world.objects[change.before]
        moved = None if change.after is None else after.scene.objects[change.after]
        self._ends_held = moved is None or moved.held
        self._position = None if moved is None or moved.held else moved.position
        if self._ends_held:
            self._plans = [(geo.TAKE,)]
        elif change.before in world.held:
            self._plans = [(geo.DROP,), (geo.MOVE,)]
        else:
            self._plans = [(geo.MOVE,), (geo.TAKE, geo.DROP)]
        self._targets = [] if self._ends_held else list(self._destinations(after, change))
        actions = [concept(Kind.ACTION, label) for plan in self._plans for label in plan]
        slots: dict[int, list[list[Concept]]] = {THEME: [candidates.traits(world, theme) + actions]}
        self._add_landmarks(slots, THEME + 1, [theme], None)
        if not self._ends_held:
            slots[TARGET] = [self._say(link, theme) for link in self._targets]
            self._add_landmarks(slots, TARGET + 1, [thing for _, thing in self._targets], theme)
            for count, direction, origin in self._measures():
                tile = [concept(Kind.TYPE, geo.TILE), concept(Kind.ATTRIBUTE, str(count))]
                if tile not in slots[TARGET]:
                    slots[TARGET].append(tile)
                way = [concept(Kind.RELATION, direction)]
                slots.setdefault(TARGET + 1, []).append(
                    way + (candidates.names(origin) if origin is not theme else [])
                )
        salient = (THEME, THEME + 1, TARGET, TARGET + 1)
        super().__init__(slots, salient=salient, habits=habits, family="done")
        self.start = ((), self._whole)

    def _say(self, link: Link, lifted: Thing | None) -> list[Concept]:
        return [concept(Kind.RELATION, link[0]), *candidates.traits(self._world, link[1], lifted)]

    def _add_landmarks(
        self,
        slots: dict[int, list[list[Concept]]],
        slot: int,
        subjects: list[Thing],
        lifted: Thing | None,
    ) -> None:
        for depth in range(2):
            links = dict.fromkeys(
                link
                for subject in dict.fromkeys(subjects)
                for find in (
                    candidates.links(self._world, subject),
                    candidates.nearest_links(self._world, subject, lifted),
                )
                for link in find
                if link[1] is not self._theme
            )
            slots[slot + depth] = [self._say(link, None) for link in links]
            subjects = [thing for label, thing in links if label == geo.ABOVE]
            if lifted is not None:
                break

    def _destinations(self, after: World, change: Change) -> Iterator[Link]:
        """The moved object's links afterwards, to things as they were before."""
        if change.after is None:
            return
        world = self._world
        before = {(thing.type, thing.members): thing for thing in (*world.objects, *world.piles)}
        places = {(thing.type, thing.labels): thing for thing in world.places}
        for label, thing in candidates.links(after, after.objects[change.after]):
            members = tuple(change.counterparts.get(index, -1) for index in thing.members)
            same = (
                before.get((thing.type, members))
                if members
                else places.get((thing.type, thing.labels))
            )
            if same is not None:
                yield label, same

    def _measures(self) -> Iterator[tuple[int, str, Thing]]:
        """Whole numbers of tiles in one direction, from where it was or from another object."""
        world = self._world
        if self._position is None or any(
            label == geo.ABOVE and thing.members for label, thing in self._targets
        ):
            return
        there = replace(self._theme, x=self._position[0], y=self._position[1])
        for origin in world.objects:
            if origin.x is None or not world.is_clear(origin):
                continue
            x, y = (there.x - origin.x) / world.tile, (there.y - origin.y) / world.tile
            for direction in (geo.LEFT, geo.RIGHT, geo.FORWARD, geo.BACKWARD):
                step_x, step_y = geo.DIRECTIONS[direction]
                count = round(x * step_x + y * step_y)
                most = _LONGEST_MEASURE if origin is self._theme else 2
                if 0 < count <= most and abs(x * step_y + y * step_x) < 0.5:
                    yield count, direction, origin

    def advance(self, state, step: Step):
        done, masks = state
        if step.opens and (done != (geo.TAKE,) or self._ends_held):
            return None
        if kind_of(step.concept) == Kind.ACTION:
            done = (*done, label_of(step.concept))
            if not any(plan[: len(done)] == done for plan in self._plans):
                return None
            return (done, masks), 2.0 / (1 + (done[0] == geo.TAKE and not self._ends_held))
        if step.slot < TARGET and (step.opens or len(done) > 1) and step.concept != SAME_ENTITY:
            return None
        advanced = self._narrow(masks, step.slot, step.concept)
        kind = kind_of(step.concept)
        needed = (
            kind == Kind.RELATION or (step.slot in (THEME, TARGET) and kind == Kind.TYPE)
        ) + 0.0
        if (
            step.slot not in (THEME, TARGET)
            and step.slot in self._masks
            and masks[step.slot] == self._whole[step.slot]
        ):
            needed -= 0.5
        return ((done, advanced[0]), 0.7 * advanced[1] + 1.5 * needed)

    def judge(self, frame: Frame, steps: Sequence[Step]) -> float:
        if tuple(action.label for action in frame.actions) not in self._plans:
            return IMPOSSIBLE
        grounding = ground(frame, self._world)
        right = sum(map(self._is_what_was_done, grounding.outcomes))
        if not right:
            return IMPOSSIBLE
        return 3.0 * math.log(right / len(grounding.outcomes)) - 0.7 * grounding.cost

    def _is_what_was_done(self, outcome: Outcome) -> bool:
        if outcome.theme is not self._theme:
            return False
        if outcome.target is not None and (outcome.relation, outcome.target) in self._targets:
            return outcome.target.type != geo.BOARD or self._is_reached(outcome)
        return self._is_reached(outcome)

    def _is_reached(self, outcome: Outcome) -> bool:
        if outcome.goal is None:
            return outcome.target is None and not self._ends_held
        if outcome.goal.position is None or self._position is None:
            return outcome.goal.position is None and self._ends_held
        return math.dist(outcome.goal.position, self._position) < 0.7 * self._world.tile
