"""Which things an entity of a frame refers to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice

from csl_ros.frame import Entity, Frame, Relation
from csl_ros.world import geometry as geo
from csl_ros.world import relations
from csl_ros.world.thing import Thing
from csl_ros.world.world import World

Costs = dict[Thing, int]
"""Candidate things, each with how loosely it fits."""

Preference = Callable[[Thing], int | None]

# Candidates whose distances differ by less than this, in tiles, are equally near.
_TIE = 0.2
# With more candidates than this for one end of "between", it is ambiguous anyway.
_MOST_ENDS = 12


def best_of(costs: Costs) -> list[Thing]:
    least = min(costs.values(), default=0)
    return [thing for thing, cost in costs.items() if cost == least]


def _narrow(costs: Costs, fit: Preference) -> Costs:
    fits = ((thing, cost, fit(thing)) for thing, cost in costs.items())
    return {thing: cost + more for thing, cost, more in fits if more is not None}


def _least(fits: Iterable[int | None]) -> int | None:
    return min((fit for fit in fits if fit is not None), default=None)


@dataclass
class Resolver:
    """Resolves the entities of one frame in one world, and keeps the best fits in `found`."""

    world: World
    frame: Frame
    theme: Thing | None = None
    """The object being moved, once known: it is no landmark, and "nearest" starts from it."""

    found: dict[Entity, list[Thing]] = field(default_factory=dict)
    _open: set[Entity] = field(default_factory=set)

    def resolve(self, entity: Entity, prefer: Preference = lambda _: 0) -> Costs:
        """The things that fit. `prefer` has its say before any superlative does."""
        if entity in self._open:
            return {}
        self._open.add(entity)
        said = self.frame.attributes_of(entity)
        spatial = [label for label in said if self._is_spatial(entity, label)]
        labels = frozenset(said).difference(spatial)
        costs = self._with_labels(entity.type, labels, relations.EXACT)
        if not costs and len(labels) > 1:  # "the red and green block" is a pile of both
            costs = self._with_labels(entity.type + geo.GROUP_SUFFIX, labels, relations.LOOSE)
        links = sorted(self.frame.relations_of(entity), key=self._is_superlative)
        partners = [each.landmark for each in links if each.label == geo.AND]
        if partners and geo.AND not in self.world.supplied:
            links = [each for each in links if each.label != geo.AND]
            costs = self._paired(costs, partners) if self._is_one_end(entity) else {}
        costs = _narrow(_narrow(costs, self._apart_from_theme), prefer)
        if geo.INDIVIDUAL in spatial:
            costs = _narrow(costs, self._individual)
        for relation in links:
            costs = self._related(costs, relation)
        for label in spatial:
            costs = self._extreme(costs, label)
        self._open.remove(entity)
        self.found[entity] = best_of(costs)
        return costs

    def _with_labels(self, name: str, labels: frozenset[str], cost: int) -> Costs:
        costs = dict.fromkeys(self.world.of_type(name), cost)
        return _narrow(costs, lambda thing: relations.attribute_fit(self.world, thing, labels))

    def _is_one_end(self, entity: Entity) -> bool:
        links = [(each.label, each.landmark) for each in self.frame.relations]
        links += [(each.relation or "", each.target) for each in self.frame.actions]
        return (geo.BETWEEN, entity) in links

    def _paired(self, costs: Costs, partners: list[Entity | None]) -> Costs:
        others = self.resolve(partners[0]) if len(partners) == 1 and partners[0] else {}
        return {
            self.world.pair(thing, other): cost + others[other]
            for thing, cost in islice(costs.items(), _MOST_ENDS)
            for other in best_of(others)[:_MOST_ENDS]
            if thing is not other and not relations.overlaps(thing, other)
        }

    def _is_spatial(self, entity: Entity, label: str) -> bool:
        if label in self.world.perceived_labels and entity.type not in geo.PLACES:
            return False
        built_in = label in geo.EXTREMES or label in (geo.INDIVIDUAL, geo.NEAREST, geo.CENTER, "1")
        return built_in and entity.type not in geo.PLACES

    def _is_superlative(self, relation: Relation) -> bool:
        return relation.label == geo.NEAREST and geo.NEAREST not in self.world.supplied

    def _apart_from_theme(self, thing: Thing) -> int | None:
        """What is on the theme moves with it, unless it only covers it."""
        if not (self.theme and self.theme.members and thing.members):
            return 0
        supports, index = self.world.supports, thing.members[0]
        rides = index not in supports.stacked and self.theme.members[0] in supports.beneath(index)
        return None if rides or relations.overlaps(thing, self.theme) else 0

    def _individual(self, thing: Thing) -> int | None:
        lifted = self.theme.members[0] if self.theme else None
        if relations.stands_alone(self.world, thing, lifted):
            return relations.EXACT
        on_table = thing.members and self.world.is_on_the_ground(thing.members[0])
        return relations.LOOSE if on_table else None

    def _related(self, costs: Costs, relation: Relation) -> Costs:
        if relation.landmark is None:
            return self._extreme(costs, relation.label)
        if self._is_superlative(relation):
            marks = best_of(self.resolve(relation.landmark))
            return self._closest(costs, marks)

        def fit(thing: Thing, mark: Thing) -> int | None:
            return relations.relation_fit(self.world, thing, relation.label, mark)

        def fit_to_any_subject(mark: Thing) -> int | None:
            fits = ((fit(thing, mark), cost) for thing, cost in costs.items())
            return _least(more + cost for more, cost in fits if more is not None)

        landmarks = self.resolve(relation.landmark, fit_to_any_subject)
        marks, total = best_of(landmarks), min(landmarks.values(), default=0)
        fitted = _narrow(costs, lambda thing: _least(fit(thing, mark) for mark in marks))
        return dict.fromkeys(best_of(fitted), total)

    def _closest(self, costs: Costs, marks: list[Thing]) -> Costs:
        def remoteness(thing: Thing) -> float | None:
            others = [mark for mark in marks if not relations.overlaps(thing, mark)]
            gaps = (relations.distance(self.world, thing, mark) for mark in others)
            return min(gaps, default=None)

        return self._superlative(costs, remoteness)

    def _extreme(self, costs: Costs, label: str) -> Costs:
        if step := geo.EXTREMES.get(label) or geo.DIRECTIONS.get(label):
            x, y = (step @ self.world.facing / self.world.tile).tolist()
            return self._superlative(costs, lambda each: -(each.x or 0) * x - (each.y or 0) * y)
        if label == geo.NEAREST:
            return self._closest(
                costs, [self.theme] if self.theme else self.world.of_type(geo.ROBOT)
            )
        if label == geo.CENTER:
            centres = [each for each in self.world.places if geo.CENTER in each.labels]
            return self._closest(costs, centres)
        return costs if label in (geo.INDIVIDUAL, "1") else {}

    def _superlative(self, costs: Costs, measure: Callable[[Thing], float | None]) -> Costs:
        """The best fitting things with the least measure, the very least first."""
        located = {thing: cost for thing, cost in costs.items() if thing.x is not None}
        measured = [
            (value, thing) for thing in best_of(located) if (value := measure(thing)) is not None
        ]
        measured.sort(key=lambda pair: pair[0])
        return {thing: costs[thing] for value, thing in measured if value < measured[0][0] + _TIE}
