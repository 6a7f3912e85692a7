"""Evidence from a change: the utterance asked for what was then done."""

import math
from collections.abc import Iterable, Iterator, Sequence

from csl_ros.frame import Frame
from csl_ros.lexicon.concept import SAME_ENTITY, Concept, Kind, concept, kind_of, label_of
from csl_ros.parsing.clause import SLOTS, TARGET, THEME, Step
from csl_ros.parsing.model import Model
from csl_ros.training import sayable
from csl_ros.training.evidence import IMPOSSIBLE
from csl_ros.training.perceptual_evidence import PerceptualEvidence, bit_masks, unsaid_parts
from csl_ros.training.sayable import Link
from csl_ros.world import geometry as geo
from csl_ros.world.change import Change
from csl_ros.world.reasoner import Execution, ground
from csl_ros.world.thing import Thing
from csl_ros.world.world import World

State = tuple[tuple[str, ...], tuple[int, ...]]
"""The actions said so far, and for each slot a bit for each candidate that remains."""

# Roughly how many spots fit a destination.
_SPOTS = {geo.BOARD: 40, geo.REGION: 20, geo.EDGE: 8}
_LONGEST_MEASURE, _LONGEST_MEASURE_FROM_LANDMARK = 9, 2
_REACHED = 0.7
_ESSENTIAL = frozenset({THEME, TARGET})


class ChangeEvidence(PerceptualEvidence):
    """A candidate is all that could truly be said in a slot, of one thing and one relation."""

    is_fallible = True

    def __init__(self, world: World, after: World, change: Change, model: Model) -> None:
        self._world, self._constants = world, model.constants.change
        self.beams = [model.constants.beams.change, model.constants.beams.retry]
        self._theme = world.objects[change.before]
        moved = None if change.after is None else after.scene.objects[change.after]
        self._ends_held = moved is None or moved.held
        self._position = None if moved is None or moved.held else moved.position
        self._plans: list[tuple[str, ...]] = [(geo.MOVE,), (geo.TAKE, geo.DROP)]
        if self._ends_held:
            self._plans = [(geo.TAKE,)]
        elif change.before in world.held:
            self._plans = [(geo.DROP,), (geo.MOVE,)]
        self._wordings = [*self._plans]
        if (geo.TAKE, geo.DROP) in self._plans:
            self._wordings.append((geo.TAKE, geo.MOVE))
        self._targets = [] if self._ends_held else list(self._destinations(after, change))
        self._verdicts: dict[Frame, float] = {}
        things, telling = self._candidates()
        self._masks = {slot: bit_masks(each) for slot, each in things.items()}
        shares = {
            slot: {each: mask.bit_count() / len(things[slot]) for each, mask in masks.items()}
            for slot, masks in self._masks.items()
        }
        salience = {
            THEME: 1.0,
            THEME + 1: self._constants.landmark_salience,
            THEME + 2: self._constants.second_landmark_salience,
            TARGET: 1.0,
            TARGET + 1: self._constants.target_landmark_salience,
        }
        super().__init__(shares, salience=salience, model=model, family="done", telling=telling)
        self._whole = tuple((1 << len(things.get(slot, ()))) - 1 for slot in SLOTS)
        self.start: State = ((), self._whole)

    def _candidates(self) -> tuple[dict[int, list[list[Concept]]], dict[int, set[Concept]]]:
        world, theme = self._world, self._theme
        # Only a full hand shows what sets dropping apart, so only then is a word sought for it.
        labels = (label for plan in self._plans for label in plan)
        is_held = theme.members[0] in world.held
        actions = [concept(Kind.ACTION, each) for each in labels if is_held or each != geo.DROP]
        near_theme = self._landmarks([theme])
        beneath = [thing for label, thing in near_theme if label == geo.ABOVE]
        near_target = self._landmarks([each for _, each in self._targets if not each.partner])
        near_target += [(geo.AND, each.partner) for _, each in self._targets if each.partner]
        near_beneath = self._landmarks(beneath)
        links = {
            THEME + 1: near_theme,
            THEME + 2: near_beneath,
            TARGET: self._targets,
            TARGET + 1: near_target,
        }
        telling = {slot: sayable.telling(world, each) for slot, each in links.items()}
        slots = {
            THEME: [sayable.traits(world, theme) + actions],
            THEME + 1: [sayable.describe(world, link) for link in near_theme],
            THEME + 2: [sayable.describe(world, link) for link in near_beneath],
            TARGET: [sayable.describe(world, link, theme) for link in self._targets],
            TARGET + 1: [sayable.describe(world, link) for link in near_target],
        }
        for count, direction, origin in self._measures():
            measure = [concept(Kind.TYPE, geo.TILE), concept(Kind.ATTRIBUTE, str(count))]
            if measure not in slots[TARGET]:
                slots[TARGET].append(measure)
            landmark = [] if origin is theme else sayable.names(origin)
            slots[TARGET + 1].append([concept(Kind.RELATION, direction), *landmark])
            telling[TARGET + 1].add(concept(Kind.RELATION, direction))
        return slots, telling

    def _landmarks(self, subjects: list[Thing]) -> list[Link]:
        links: dict[Link, None] = {}
        for subject in dict.fromkeys(subjects):
            links |= dict.fromkeys(_loosely(sayable.links(self._world, subject)))
            links |= dict.fromkeys(sayable.nearest_links(self._world, subject, self._theme))
        return [link for link in links if link[1] is not self._theme]

    def _destinations(self, after: World, change: Change) -> Iterator[Link]:
        """The moved object's links afterwards, to things as they were before."""
        world = self._world
        things = (*world.objects, *world.piles, *world.places)
        before = {(each.type, each.members or each.labels): each for each in things}

        def same(thing: Thing) -> Thing | None:
            members = tuple(change.counterparts.get(index, -1) for index in thing.members)
            found = before.get((thing.type, members or thing.labels))
            if not (found and thing.partner):
                return found
            partner = same(thing.partner)
            return partner and world.pair(found, partner)

        moved = after.objects[change.after or 0]
        links = (*_loosely(sayable.links(after, moved)), *sayable.between_links(after, moved))
        yield from ((label, found) for label, thing in links if (found := same(thing)))
        index, supports = change.before, world.supports
        if not (
            world.is_on_the_ground(index) or index in supports.stacked
        ) and after.is_on_the_ground(moved.members[0]):
            yield geo.OFF, world.objects[supports.of[index]]

    def _measures(self) -> Iterator[tuple[int, str, Thing]]:
        """Whole numbers of tiles in one direction, from where it was or from another object."""
        world = self._world
        under = (
            x.members[0]
            for label, x in self._targets
            if x.members and label in (geo.ABOVE, geo.WITHIN)
        )
        if self._position is None or not world.furniture.issuperset(under):
            return
        for index in world.located:
            origin = world.objects[index]
            x, y = world.facing @ (self._position - world.positions[index])[:2] / world.tile
            most = _LONGEST_MEASURE if origin is self._theme else _LONGEST_MEASURE_FROM_LANDMARK
            for direction in (geo.LEFT, geo.RIGHT, geo.FORWARD, geo.BACKWARD):
                step_x, step_y = geo.DIRECTIONS[direction]
                count, aside = round(x * step_x + y * step_y), abs(x * step_y + y * step_x)
                if 0 < count <= most and aside < 0.5 and world.is_clear(origin):
                    yield count, direction, origin

    def advance(self, state: State, step: Step) -> tuple[State, float] | None:
        (done, masks), constants = state, self._constants
        kind = kind_of(step.concept)
        if step.opens and (done != (geo.TAKE,) or self._ends_held):
            return None
        if kind == Kind.ACTION:
            done = (*done, label_of(step.concept))
            fits = any(plan[: len(done)] == done for plan in self._wordings)
            return ((done, masks), constants.action) if fits else None
        if step.slot < TARGET and (step.opens or len(done) > 1) and step.concept != SAME_ENTITY:
            return None
        if kind == Kind.REFERENCE:
            return state, 0.0
        slot = step.slot
        fitting = masks[slot] & self._masks[slot].get(step.concept, 0)
        if not fitting:
            return (state, self._misperceived) if self._may_be_misperceived(step) else None
        needed = (
            _is_needed(step) - (slot not in _ESSENTIAL and masks[slot] == self._whole[slot]) / 2
        )
        lift = self._lift(step, fitting.bit_count() / masks[slot].bit_count())
        narrowed = (*masks[:slot], fitting, *masks[slot + 1 :])
        return (done, narrowed), constants.temper * lift + constants.needed * needed

    def judge(self, frame: Frame, steps: Sequence[Step]) -> float:
        if frame not in self._verdicts:
            self._verdicts[frame] = self._verdict(frame)
        constants, others = self._constants, {each.slot for each in steps} - _ESSENTIAL
        advance = constants.needed * (sum(map(_is_needed, steps)) - len(others) / 2)
        return self._verdicts[frame] - constants.unsaid * unsaid_parts(frame, steps) - advance

    def is_settled_by(self, frame: Frame) -> bool:
        outcomes = ground(frame, self._world).outcomes if self._is_a_plan(frame) else []
        return bool(outcomes) and all(map(self._is_what_was_done, outcomes))

    def _is_a_plan(self, frame: Frame) -> bool:
        return tuple(action.label for action in frame.actions) in self._plans

    def _verdict(self, frame: Frame) -> float:
        regions = (each for each in frame.entities if each.type == geo.REGION)
        if not (self._is_a_plan(frame) and all(map(frame.attributes_of, regions))):
            return IMPOSSIBLE
        grounding = ground(frame, self._world)
        right = sum(map(self._is_what_was_done, grounding.outcomes))
        if not right:
            return IMPOSSIBLE
        singled_out = math.log(right / len(grounding.outcomes))
        spots = self._spots(grounding.outcomes[0])
        constants = self._constants
        fit = constants.ambiguity * singled_out - constants.loose * grounding.cost
        fit -= constants.landmark * sum(each.landmark is not None for each in frame.relations)
        links = [(each.label, each.landmark) for each in frame.relations]
        links += [(each.relation or "", each.target) for each in frame.actions]
        places = (end.type for label, end in links if end and label == geo.ABOVE)
        fit -= constants.above_a_place * sum(each == geo.CORNER for each in places)
        return fit - constants.vagueness * math.log(spots)

    def _spots(self, outcome: Execution) -> int:
        if (target := outcome.target) is None or geo.CENTER in target.labels:
            return 1
        is_on_a_table = outcome.relation == geo.ABOVE and self._world.furniture & {*target.members}
        return _SPOTS.get(
            geo.BOARD if is_on_a_table or outcome.relation == geo.OFF else target.type, 1
        )

    def _is_what_was_done(self, outcome: Execution) -> bool:
        if outcome.theme is not self._theme:
            return False
        target = outcome.target
        if target and target.type != geo.BOARD and (outcome.relation, target) in self._targets:
            return True
        if outcome.goal is None:
            return target is None and not self._ends_held
        if outcome.goal.position is None or self._position is None:
            return outcome.goal.position is None and self._ends_held
        return math.dist(outcome.goal.position, self._position) < _REACHED * self._world.tile


def _loosely(links: Iterable[Link]) -> Iterator[Link]:
    """What is in a corner may also be said to be on it."""
    for label, thing in links:
        yield label, thing
        if thing.type == geo.CORNER:
            yield geo.ABOVE, thing


def _is_needed(step: Step) -> bool:
    kind = kind_of(step.concept)
    return kind == Kind.RELATION or (kind == Kind.TYPE and step.slot in _ESSENTIAL)
