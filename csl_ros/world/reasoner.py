"""Grounds a frame in a scene: what it names, and what doing it would bring about."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from csl_ros.frame import Action, Entity, Frame
from csl_ros.interpretation import Goal, Reason
from csl_ros.scene import Point
from csl_ros.world import geometry as geo
from csl_ros.world import placement
from csl_ros.world.placement import Placement
from csl_ros.world.reference import Costs, Resolver, best_of
from csl_ros.world.relations import EXACT, LOOSE
from csl_ros.world.thing import Thing
from csl_ros.world.world import World

BLOCKED = 4
"""The cost of a thing that fits the words but is buried, is out of reach, or is not in the hand."""

_MOST_THEMES = 6


class Execution(NamedTuple):
    """One way to carry out a command. `goal` is None where geometry cannot say."""

    theme: Thing
    relation: str | None
    target: Thing | None
    goal: Goal | None


@dataclass
class Grounding:
    things: dict[Entity, list[Thing]] = field(default_factory=dict)
    outcomes: list[Execution] = field(default_factory=list)
    cost: int = 0
    """How loosely the frame fits the scene."""

    missing: Entity | None = None
    """An entity that nothing fits, or with which the command cannot be carried out."""

    obstacle: Reason = Reason.ABSENT
    """What is the matter with `missing`."""

    absent: int = 0
    """How many described entities are missing."""

    ambiguous: Entity | None = None
    """An entity of a command that several things fit equally well."""

    def refuse(self, entity: Entity, obstacle: Reason) -> None:
        """The first cause that is found is the one to give."""
        if self.missing is None:
            self.missing, self.obstacle = entity, obstacle

    @property
    def goal(self) -> Goal | None:
        return self.outcomes[0].goal if self.outcomes else None


def ground(frame: Frame, world: World) -> Grounding:
    """Later actions on other objects are grounded in the scene as it is; the goal is the first's.

    >>> from csl_ros.notation import parse_frame
    >>> from csl_ros.scene import Scene, SceneObject
    >>> scene = Scene(objects=(SceneObject(id="a", attributes={"type": "cup"}),))
    >>> ground(parse_frame("take(cup_1)"), World(scene)).goal
    Goal(object='a', position=None)
    """
    grounding = Grounding()
    themes = dict.fromkeys(action.theme for action in frame.actions)
    for order, theme in enumerate(themes):
        actions = [action for action in frame.actions if action.theme == theme]
        outcomes = _Command(frame, world, grounding).outcomes(actions)
        if order == 0:
            grounding.outcomes = outcomes
    landmarks = {relation.landmark for relation in frame.relations}
    for entity in sorted(frame.entities, key=landmarks.__contains__):
        if entity not in grounding.things:
            resolver = Resolver(world, frame)
            costs = resolver.resolve(entity)
            grounding.things = resolver.found | grounding.things
            grounding.cost += min(costs.values(), default=0)
            if not costs:
                grounding.absent += 1
                grounding.refuse(entity, Reason.ABSENT)
    return grounding


def referents(frame: Frame, grounding: Grounding, world: World) -> dict[Entity, tuple[str, ...]]:
    """The ids of the objects that each entity names. A place names none."""
    return {
        entity: tuple(
            dict.fromkeys(
                world.scene.objects[index].id
                for thing in grounding.things.get(entity, ())
                for index in thing.members
            )
        )
        for entity in frame.entities
    }


@dataclass
class _Command:
    """The actions on one theme. It records what it finds in `grounding`."""

    frame: Frame
    world: World
    grounding: Grounding
    failure: Reason = Reason.NO_DESTINATION
    """Why the latest placement failed."""

    def outcomes(self, actions: list[Action]) -> list[Execution]:
        first, last = actions[0], actions[-1]
        resolver = Resolver(self.world, self.frame)
        costs = resolver.resolve(first.theme, lambda thing: self._handiness(thing, first))
        themes = self._record(first.theme, resolver, costs, is_theme=True)
        outcomes = [
            outcome for theme in themes[:_MOST_THEMES] for outcome in self._complete(theme, last)
        ]
        # Putting it somewhere only to move it on again would be an odd thing to ask.
        self.grounding.cost += 3 * LOOSE * sum(bool(each.target) for each in actions[:-1])
        # Where a thing is taken from is said more often than where it is taken to.
        self.grounding.cost += LOOSE * bool(last.label == geo.TAKE and last.target)
        if len(themes) > 1:
            self.grounding.ambiguous = first.theme
        elif len({outcome.goal or outcome.target for outcome in outcomes}) > 1:
            self.grounding.ambiguous = self.grounding.ambiguous or self._anchor(last)
        if not outcomes:
            is_the_theme = self.failure is Reason.TOO_LARGE
            at_fault = first.theme if is_the_theme else self._anchor(last) or first.theme
            self.grounding.refuse(at_fault, self.failure)
        return outcomes

    def _anchor(self, action: Action) -> Entity | None:
        """The entity that fixes the destination: the target, or what a measure starts from."""
        if action.target is not None and action.target.type == geo.TILE:
            origins = (each.landmark for each in self.frame.relations_of(action.target))
            return next(origins, None) or action.target
        return action.target

    def _record(
        self, entity: Entity, resolver: Resolver, costs: Costs, *, is_theme: bool = False
    ) -> list[Thing]:
        cost = min(costs.values(), default=0)
        if entity not in self.grounding.things:
            self.grounding.things = resolver.found | self.grounding.things
            self.grounding.cost += cost
            if not costs or cost >= BLOCKED:
                self.grounding.refuse(entity, self._obstacle(entity, costs, is_theme=is_theme))
        return best_of(costs)

    def _obstacle(self, entity: Entity, costs: Costs, *, is_theme: bool) -> Reason:
        if not costs:
            is_there = is_theme and Resolver(self.world, self.frame).resolve(entity)
            return Reason.NOT_MOVABLE if is_there else Reason.ABSENT
        thing = best_of(costs)[0]
        if not self.world.in_other_hands.isdisjoint(thing.members):
            return Reason.HELD_BY_ANOTHER
        if is_theme and thing.members[0] in self.world.furniture:
            return Reason.TOO_LARGE
        if thing.members and not self.world.is_clear(thing):
            return Reason.COVERED
        if not is_theme or thing.members[:1] == tuple(self.world.held):
            return Reason.ABSENT
        if self.world.held:
            return Reason.HAND_FULL
        is_dropped = self.frame.actions[0].label == geo.DROP
        return Reason.NOT_HELD if is_dropped else Reason.ABSENT

    def _handiness(self, thing: Thing, action: Action) -> int | None:
        if action.label not in geo.VERBS:
            return EXACT
        world = self.world
        if len(thing.members) != 1 or (index := thing.members[0]) in world.people:
            return None
        if index in world.held:
            return EXACT if action.label == geo.DROP else LOOSE
        if index in world.furniture or index in world.in_other_hands or not world.is_clear(thing):
            return BLOCKED
        if self.world.held or (action.label == geo.DROP and action.target is None):
            return BLOCKED
        return 3 * LOOSE if action.label == geo.DROP else EXACT

    def _complete(self, theme: Thing, action: Action) -> list[Execution]:
        if action.label not in geo.VERBS:
            targets = self._targets(theme, action.target, None) if action.target else [None]
            return [Execution(theme, action.relation, target, None) for target in targets]
        if action.label == geo.TAKE and action.target is None:
            return [Execution(theme, None, None, self._goal(theme, None))]
        if action.target is None:
            return self._without_target(theme, action)
        if action.target.type == geo.TILE and not self.world.of_type(geo.TILE):
            return self._measured(theme, action.target)
        relation = action.relation or geo.ABOVE
        targets = self._targets(theme, action.target, relation)
        if relation in (geo.BY, geo.AND):  # only a measure can be moved by
            self.failure = Reason.NO_QUANTITY if relation == geo.BY else Reason.NO_DESTINATION
            return []
        if theme.x is None or not placement.has_geometry(relation):
            return [Execution(theme, relation, target, None) for target in targets]
        return [
            outcome
            for each in targets
            for outcome in self._placed(
                theme, relation, each, [placement.place(self.world, theme, relation, each)]
            )
        ]

    def _placed(
        self, theme: Thing, relation: str | None, target: Thing | None, spots: Iterable[Placement]
    ) -> list[Execution]:
        found = []
        for spot in spots:
            if isinstance(spot, Reason):
                self.failure = spot
            else:
                found.append(Execution(theme, relation, target, self._goal(theme, spot)))
        return found

    def _without_target(self, theme: Thing, action: Action) -> list[Execution]:
        world, index = self.world, theme.members[0]
        if action.relation == geo.OFF and index in world.supports.of:
            support = world.objects[world.supports.of[index]]
            return self._placed(
                theme, geo.OFF, support, [placement.place(world, theme, geo.OFF, support)]
            )
        if action.relation in geo.DIRECTIONS:
            spot = placement.step_from(world, theme, theme, action.relation, 1)
            return self._placed(theme, geo.BY, None, [spot])
        if action.relation or action.label != geo.DROP or index not in world.held:
            return []
        if theme.x is None:
            return [Execution(theme, None, None, None)]
        return self._placed(theme, None, None, [placement.put_down(world, theme)])

    def _measured(self, theme: Thing, measure: Entity) -> list[Execution]:
        self.grounding.things.setdefault(measure, [])
        counts = self.frame.attributes_of(measure) or ("1",)
        ways = self.frame.relations_of(measure)
        if len(ways) != 1 or len(counts) != 1 or not (counts[0].isdecimal() and len(counts[0]) < 6):
            self.failure = Reason.NO_QUANTITY if ways else Reason.NO_DESTINATION
            return []
        landmark = ways[0].landmark
        origins = self._targets(theme, landmark, None) if landmark else [theme]
        spots = (
            placement.step_from(self.world, theme, origin, ways[0].label, int(counts[0]))
            for origin in origins
        )
        return self._placed(theme, geo.BY, None, spots)

    def _targets(self, theme: Thing, entity: Entity, relation: str | None) -> list[Thing]:
        def room(thing: Thing) -> int | None:
            if not (thing.members and theme.members):
                return EXACT
            supports, index = self.world.supports, theme.members[0]
            if relation == geo.OFF:
                return EXACT if thing.members[-1] in supports.beneath(index) else None
            if relation not in (geo.ABOVE, geo.WITHIN):
                return EXACT
            if thing.members[-1] in self.world.in_other_hands:
                return BLOCKED
            if self.world.is_clear(thing):
                return LOOSE if supports.of.get(index) == thing.members[-1] else EXACT
            # Putting it back where it is would be a pointless thing to ask.
            return BLOCKED - 1 if self.world.is_clear(thing, theme.members[0]) else BLOCKED

        resolver = Resolver(self.world, self.frame, theme)
        return self._record(entity, resolver, resolver.resolve(entity, room))

    def _goal(self, theme: Thing, position: Point | None) -> Goal:
        scene = self.world.scene
        return Goal(scene.objects[theme.members[0]].id, position, scene.frame_id)
