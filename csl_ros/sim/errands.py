"""Commands in the kitchen, and whether they were carried out, by where things came to rest."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from csl_ros.episode import Episode
from csl_ros.scene import Point, Scene
from csl_ros.sim.bodies import WALL, body_of
from csl_ros.sim.contact import GRAZE, Placed
from csl_ros.sim.rig import KITCHEN_TABLE

TAKE, IN, ON, BACK, NEXT_TO, BEHIND, BETWEEN = KINDS = (
    "take",
    "in",
    "on",
    "back",
    "next_to",
    "behind",
    "between",
)

AT_REST = 0.015
_LIFTED = 0.1
_UPRIGHT = math.radians(10)
_WIDEST_GAP = {NEXT_TO: 0.15, BEHIND: 0.25}
_OFF_THE_MIDDLE = 0.3  # of the distance between the two landmarks


@dataclass(frozen=True, kw_only=True)
class Errand(Episode):
    """`after` is only one of the right outcomes. `thing` and `landmarks` are ids."""

    kind: str
    thing: str
    landmarks: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Finding:
    kind: str
    object: str
    reached: Point
    right: bool
    fault: str


def placed_things(scene: Scene) -> dict[str, Placed]:
    return {x.id: Placed(body_of(x), x.position, x.yaw) for x in scene.objects if x.position}


def judge_errand(errand: Errand, things: Mapping[str, Placed], held: str | None) -> Finding:
    x, y, z = (round(each, 4) for each in things[errand.thing].position)
    fault = find_fault(errand, things, held)
    return Finding(
        kind=errand.kind, object=errand.thing, reached=(x, y, z), right=not fault, fault=fault
    )


def find_fault(errand: Errand, things: Mapping[str, Placed], held: str | None) -> str:
    """What is wrong with this outcome, or nothing."""
    assert errand.scene is not None
    thing = things[errand.thing]
    others = {name: each for name, each in things.items() if name != errand.thing}
    for name, was in placed_things(errand.scene).items():
        if name in others and math.dist(was.position, others[name].position) > AT_REST:
            return f"the {name} has moved"
    if errand.kind == TAKE:
        is_up = held == errand.thing and thing.bottom > KITCHEN_TABLE.height + _LIFTED
        return "" if is_up else "it is not held up"
    if held:
        return "it is still held"
    if thing.tilt > _UPRIGHT and errand.thing != "apple":
        return "it has tipped"
    support = errand.landmarks[0] if errand.kind in (IN, ON) else None
    for name, other in others.items():
        if name != support and not thing.is_clear_of(other):
            return f"it overlaps the {name}"
    landmarks = [things[each] for each in errand.landmarks]
    if not _rests(errand.kind, thing, landmarks):
        return f"it does not rest {'in' if errand.kind == IN else 'on'} the {support or 'table'}"
    return "" if _is_related(errand.kind, thing, landmarks) else "it is in the wrong place"


def _rests(kind: str, thing: Placed, landmarks: list[Placed]) -> bool:
    if kind == IN:
        level, is_inside = landmarks[0].bottom + WALL, thing.fits_in(landmarks[0])
    elif kind == ON:
        level, is_inside = landmarks[0].top, thing.overhang(landmarks[0]) < GRAZE
    else:
        table, corners = KITCHEN_TABLE.table, thing.footprint
        level = KITCHEN_TABLE.height
        is_inside = bool(((corners + GRAZE > table.min) & (corners - GRAZE < table.max)).all())
    return is_inside and abs(thing.bottom - level) <= AT_REST


def _is_related(kind: str, thing: Placed, landmarks: list[Placed]) -> bool:
    place = thing.position[:2]
    if kind == BETWEEN:
        one, other = (each.position[:2] for each in landmarks)
        middle = [(a + b) / 2 for a, b in zip(one, other, strict=True)]
        return math.dist(place, middle) <= _OFF_THE_MIDDLE * math.dist(one, other)
    if kind not in _WIDEST_GAP:
        return True
    further, aside = (a - b for a, b in zip(place, landmarks[0].position[:2], strict=True))
    is_near = thing.gap(landmarks[0]) < _WIDEST_GAP[kind]
    return is_near and (kind == NEXT_TO or further > abs(aside))
