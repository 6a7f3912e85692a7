"""How well one thing stands in a relation to another.

A fit is a cost: `EXACT`, `LOOSE`, or None where the relation does not hold.
"""

import math

from csl_ros.world import geometry as geo
from csl_ros.world.world import Thing, World

EXACT, LOOSE = 0, 1


def offset(world: World, thing: Thing, landmark: Thing) -> tuple[float, float]:
    """From the landmark to the thing, in tiles; zero along an edge."""
    x = 0.0 if thing.x is None or landmark.x is None else thing.x - landmark.x
    y = 0.0 if thing.y is None or landmark.y is None else thing.y - landmark.y
    return x / world.tile, y / world.tile


def distance(world: World, thing: Thing, landmark: Thing) -> float:
    return math.hypot(*offset(world, thing, landmark))


def overlaps(thing: Thing, other: Thing) -> bool:
    return any(index in other.members for index in thing.members)


def relation_fit(world: World, thing: Thing, label: str, landmark: Thing) -> int | None:
    """Any relation but `nearest`, which compares candidates unless perception supplies it."""
    if not thing.members:
        return EXACT if landmark.type == geo.BOARD else None
    if overlaps(thing, landmark):
        tops_it = label == geo.ABOVE and thing.members == landmark.members[-1:]
        is_part = len(thing.members) < len(landmark.members)
        return LOOSE if is_part and (tops_it or label == geo.WITHIN) else None
    if landmark.members and (thing.members[0], landmark.members[-1]) in world.supplied.get(
        label, ()
    ):
        return EXACT
    if thing.x is None or thing.members[0] in world.held:
        return None
    if not landmark.members:
        return _fit_to_place(world, thing, label, landmark)
    if landmark.x is None or landmark.members[0] in world.held:
        return None
    if label == geo.ABOVE:
        under, top = list(world.beneath(thing.members[0])), landmark.members[-1]
        return None if top not in under else EXACT if top == under[0] else LOOSE
    if label == geo.WITHIN:
        return EXACT if _contains(world, landmark.members[0], thing.members[0]) else None
    return _fit_beside(world, thing, label, landmark)


def _contains(world: World, outer: int, inner: int) -> bool:
    apart = abs(world.positions[outer] - world.positions[inner])
    wider = world.sizes[outer, :2] > world.sizes[inner, :2]
    inside = (apart[:2] < world.sizes[outer, :2] / 2).all()
    return bool(wider.all() and inside and world.bottoms[inner] < world.tops[outer])


def _fit_beside(world: World, thing: Thing, label: str, landmark: Thing) -> int | None:
    x, y = offset(world, thing, landmark)
    if label == geo.ADJACENT:
        apart = math.hypot(x, y)
        return None if not 0.5 < apart < 2.5 else EXACT if apart < 1.25 else LOOSE
    if label not in geo.DIRECTIONS:
        return None
    step_x, step_y = geo.DIRECTIONS[label]
    along, across = x * step_x + y * step_y, abs(x * step_y + y * step_x)
    if along < 0.5 or across > along + 0.5:
        return None
    return EXACT if along < 1.5 and across < 0.5 else LOOSE


def _fit_to_place(world: World, thing: Thing, label: str, place: Thing) -> int | None:
    if place.type == geo.BOARD:
        if label not in (geo.ABOVE, geo.WITHIN):
            return None
        return LOOSE if thing.members[0] in world.support else EXACT
    if label not in (geo.ABOVE, geo.WITHIN, geo.ADJACENT) or place.type == geo.ROBOT:
        return _fit_beside(world, thing, label, place)
    back, front, right, left = world.bounds
    x, y = offset(world, thing, place)
    share = world.tile * max(
        abs(x) / max(front - back, world.tile), abs(y) / max(left - right, world.tile)
    )
    if geo.CENTER in place.labels:
        return EXACT if share < 0.15 else LOOSE if share < 0.29 else None
    if place.type == geo.REGION:
        return EXACT if share < 0.36 else LOOSE if share < 0.5 else None
    return EXACT if max(abs(x), abs(y)) < 0.5 else LOOSE if share < 0.22 else None


def attribute_fit(world: World, thing: Thing, labels: frozenset[str]) -> int | None:
    """Perceived labels. A pile fits exactly when every one of its members is accounted for."""
    if not labels <= thing.labels:
        return None
    if len(thing.members) > 1 and labels:
        named = [bool(world.objects[index].labels & labels) for index in thing.members]
        return EXACT if all(named) else LOOSE if all(named[-2:]) else 2 * LOOSE
    return EXACT


def stands_alone(world: World, thing: Thing, lifted: int | None = None) -> bool:
    return bool(thing.members) and (
        thing.members[0] not in world.support and world.is_clear(thing, lifted)
    )
