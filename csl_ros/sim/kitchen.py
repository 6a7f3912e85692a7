"""What the tutor lays out and says in the kitchen. Every errand can be done, and is not yet."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from random import Random

from csl_ros.scene import TYPE, Scene, SceneObject
from csl_ros.sim.bodies import COLORS, KITCHENWARE
from csl_ros.sim.contact import Placed
from csl_ros.sim.errands import (
    BACK,
    BEHIND,
    BETWEEN,
    IN,
    KINDS,
    NEXT_TO,
    ON,
    TAKE,
    Errand,
    find_fault,
)
from csl_ros.sim.rig import KITCHEN_TABLE

NOUNS = {name: name for name in KITCHENWARE} | {"mug": "cup"}
"""Each word with the type that it names."""

_TRAY, _BOWL = _HOLDERS = ("tray", "bowl")
_SMALL = [each for each in KITCHENWARE if each not in _HOLDERS]
_SMALL_ON_A_TABLE = 4
_PLACES = {
    IN: ("in the {}", "into the {}"),
    ON: ("on the {}", "onto the {}"),
    BACK: ("on the table", "back on the table"),
    NEXT_TO: ("next to the {}",),
    BEHIND: ("behind the {}",),
    BETWEEN: ("between the {} and the {}",),
}
_SHARE_ON_A_HOLDER = 0.15
_CLEARANCE = 0.02
_TRIES = 400


def lessons(count: int, seed: int) -> Iterator[Errand]:
    return itertools.islice(_errands(Random(f"kitchen lessons {seed}"), ()), count)


def trials(count: int, seed: int, heard: Collection[str]) -> Iterator[Errand]:
    """The kinds take turns. There are few sentences, so only its table is sure to be new."""
    return itertools.islice(_errands(Random(f"kitchen trials {seed}"), heard), count)


def _errands(random: Random, heard: Collection[str]) -> Iterator[Errand]:
    for kind in itertools.cycle(KINDS):
        drawn = filter(None, (_draw(kind, random) for _ in itertools.count()))
        for tries_left in range(5, -1, -1):
            errand = next(drawn)
            if errand.text not in heard or not tries_left:
                yield errand
                break


def _draw(kind: str, random: Random) -> Errand | None:
    """None if the table that was drawn does not suit."""
    thing, *rest = small = random.sample(_SMALL, _SMALL_ON_A_TABLE)
    holders = {x: random.choice(_HOLDERS) for x in small if random.random() < _SHARE_ON_A_HOLDER}
    if kind == BACK:
        holders[thing] = random.choice(_HOLDERS)
    standing = [each for each in (*rest, *_HOLDERS) if each not in holders]
    landmarks = {TAKE: [], BACK: [], IN: [_BOWL], ON: [_TRAY]}.get(kind)
    if landmarks is None:
        landmarks = random.sample(standing, 2 if kind == BETWEEN else 1)
    things: dict[str, Placed] = {}
    for name in (*_HOLDERS, *small):
        new = Placed(KITCHENWARE[name], (0, 0, 0), random.uniform(-math.pi, math.pi))
        place = next(free_places(new, things, holders.get(name), random), None)
        if place is None:
            return None
        things[name] = place
    colors = dict(zip(things, random.sample(list(COLORS), len(things)), strict=True))
    errand = Errand(
        text=say(kind, thing, landmarks, random),
        scene=scene_of(things, colors),
        kind=kind,
        thing=thing,
        landmarks=tuple(landmarks),
    )
    if kind == TAKE:
        return replace(errand, after=scene_of(things, colors, held=thing))
    after = carried_out(errand, things, random)
    return replace(errand, after=scene_of(after, colors)) if after else None


def carried_out(
    errand: Errand, things: dict[str, Placed], random: Random
) -> dict[str, Placed] | None:
    """The things after one right way to do it. None if it is done already, or has no room."""
    if not find_fault(errand, things, None):
        return None
    others = {name: each for name, each in things.items() if name != errand.thing}
    holder = errand.landmarks[0] if errand.kind in (IN, ON) else None
    for place in free_places(things[errand.thing], others, holder, random):
        if not find_fault(errand, after := things | {errand.thing: place}, None):
            return after
    return None


def free_places(
    thing: Placed, others: Mapping[str, Placed], holder: str | None, random: Random
) -> Iterator[Placed]:
    """Random places for it on the table, or on or in the holder, with room all round."""
    table, under = KITCHEN_TABLE.table, others.get(holder or "")
    low, high = (
        (under.footprint.min(0), under.footprint.max(0)) if under else (table.min, table.max)
    )
    for _ in range(_TRIES):
        x, y = (float(random.uniform(*each)) for each in zip(low, high, strict=True))
        place = replace(thing, position=(x, y, 0))
        corners = place.footprint
        if (corners - _CLEARANCE < table.min).any() or (corners + _CLEARANCE > table.max).any():
            continue
        if under and place.overhang(under) > -_CLEARANCE / 2:
            continue
        if all(
            place.is_clear_of(each, _CLEARANCE) for each in others.values() if each is not under
        ):
            level = place.landing(others.values(), KITCHEN_TABLE.height)
            yield replace(place, position=(x, y, level + thing.body.size[2] / 2))


def scene_of(things: Mapping[str, Placed], colors: Mapping[str, str], held: str = "") -> Scene:
    objects = tuple(
        SceneObject(
            id=name,
            attributes={TYPE: name, "color": colors[name]},
            position=each.position,
            size=each.body.size,
            yaw=each.yaw,
            held=name == held,
        )
        for name, each in things.items()
    )
    return Scene(objects=objects, workspace=KITCHEN_TABLE.table)


def say(
    kind: str, thing: str, landmarks: list[str], random: Random, nouns: Mapping[str, str] = NOUNS
) -> str:
    first, *rest = (
        random.choice([word for word, named in nouns.items() if named == each])
        for each in (thing, *landmarks)
    )
    if kind == TAKE:
        return f"{random.choice(('take', 'pick up'))} the {first}"
    verb, place = random.choice(("put", "place", "move")), random.choice(_PLACES[kind])
    return f"{verb} the {first} {place.format(*rest)}"
