"""Tables of many sizes, seen from any side, with things of unlike sizes, and commands at them."""

import math
from contextlib import suppress
from dataclasses import replace
from random import Random

from csl_ros.datasets.lessons.meaning import Construction, Deed, UnnumberedEntity, frame_of
from csl_ros.datasets.lessons.speaker import NothingToSayError
from csl_ros.datasets.lessons.tabletop import COLORS
from csl_ros.datasets.lessons.wording import Language
from csl_ros.episode import Episode
from csl_ros.interpretation import Goal
from csl_ros.scene import TYPE, Point, Scene, SceneObject
from csl_ros.world import geometry as geo
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World

TABLE, CONTAINER, SURFACE = "table", "basket", "mat"
_LOOSE = ("cube", "prism", "cylinder", "sphere", "cone")
_RELATIONS = {
    geo.ABOVE: 6,
    geo.WITHIN: 5,
    geo.OFF: 2,
    geo.ADJACENT: 4,
    geo.BETWEEN: 5,
    geo.FRONT: 3,
    geo.BACK: 3,
    geo.LEFT: 1,
    geo.RIGHT: 1,
}
_TRIES = 20


def example_kitchen() -> Scene:
    """A table to teach at. Its two cups differ in size, so that there is something to ask."""
    things = (
        ("table", "dining table", (0.8, 0, 0), (0.8, 1.4, 0.75)),
        ("tray", "tray", (0.9, 0.4, 0.75), (0.3, 0.4, 0.02)),
        ("bowl", "bowl", (0.9, -0.4, 0.75), (0.2, 0.2, 0.08)),
        ("cup1", "cup", (0.9, 0.45, 0.77), (0.07, 0.07, 0.08)),
        ("cup2", "cup", (0.9, -0.22, 0.75), (0.1, 0.1, 0.13)),
        ("apple", "apple", (0.6, 0.1, 0.75), (0.08, 0.08, 0.08)),
        ("spoon", "spoon", (0.6, -0.2, 0.75), (0.14, 0.03, 0.02)),
    )
    objects = (
        SceneObject(
            id=name, attributes={TYPE: kind}, position=(x, y, round(z + size[2] / 2, 3)), size=size
        )
        for name, kind, (x, y, z), size in things
    )
    return Scene(objects=tuple(objects), robot=(0, 0, 0), heading=0.0)


def random_room(random: Random) -> Scene:
    """In metres. No two things are of one type, and some are on the mat or in the basket."""
    length, width, height = (
        random.uniform(0.6, 1.2),
        random.uniform(0.8, 2),
        random.uniform(0.4, 1.1),
    )
    boxes: dict[str, tuple[Point, Point]] = {TABLE: ((0, 0, height / 2), (length, width, height))}
    sizes = {
        SURFACE: (
            random.uniform(0.22, 0.35),
            random.uniform(0.25, 0.45),
            random.uniform(0.005, 0.03),
        ),
        CONTAINER: (
            random.uniform(0.18, 0.3),
            random.uniform(0.18, 0.3),
            random.uniform(0.06, 0.2),
        ),
    }
    for name in random.sample(_LOOSE, random.randint(3, len(_LOOSE))):
        sizes[name] = (
            random.uniform(0.03, 0.12),
            random.uniform(0.03, 0.12),
            random.uniform(0.02, 0.2),
        )
    for name, size in sizes.items():
        holders = [each for each in (SURFACE, CONTAINER) if each in boxes and name in _LOOSE]
        support = random.choice(holders) if holders and random.random() < 0.25 else TABLE
        if centre := _free_centre(boxes, size, support, random):
            boxes[name] = centre, size
    turn = random.uniform(-math.pi, math.pi)
    cos, sin = math.cos(turn), math.sin(turn)
    objects = [
        SceneObject(
            id=f"o{number}",
            attributes={TYPE: name, "color": random.choice(COLORS)},
            position=(x * cos - y * sin, x * sin + y * cos, z),
            size=size,
            yaw=turn,
        )
        for number, (name, ((x, y, z), size)) in enumerate(
            random.sample([*boxes.items()], len(boxes))
        )
    ]
    return Scene(objects=tuple(objects), heading=turn + random.randrange(4) * math.pi / 2)


def _free_centre(
    boxes: dict[str, tuple[Point, Point]], size: Point, support: str, random: Random
) -> Point | None:
    centre, extent = boxes[support]
    level = centre[2] + extent[2] / 2 - (0.95 * extent[2] if support == CONTAINER else 0)
    others = [box for name, box in boxes.items() if name not in (TABLE, support)]
    for _ in range(_TRIES):
        x, y = (centre[at] + random.uniform(-0.45, 0.45) * (extent[at] - size[at]) for at in (0, 1))
        if all(
            abs(x - at[0]) > (size[0] + other[0]) / 2 or abs(y - at[1]) > (size[1] + other[1]) / 2
            for at, other in others
        ):
            return x, y, level + size[2] / 2
    return None


def room_lesson(language: Language, random: Random) -> Episode:
    """A command that can be carried out, with its frame and the scenes before and after."""
    relation = random.choices(list(_RELATIONS), list(_RELATIONS.values()))[0]
    form = random.choices(("move", "take_and_drop", "take"), (7, 2, 1))[0]
    while True:
        with suppress(NothingToSayError):
            return _lesson(form, relation, random_room(random), language, random)


def _lesson(form: str, relation: str, scene: Scene, language: Language, random: Random) -> Episode:
    colours = {each.attributes[TYPE]: each.attributes["color"] for each in scene.objects}
    loose = [each for each in colours if each in _LOOSE]
    if len(loose) < 3:
        raise NothingToSayError

    def mention(
        name: str, partner: UnnumberedEntity | None = None
    ) -> tuple[UnnumberedEntity, Construction]:
        said = (colours[name],) if name in colours and random.random() < 0.2 else ()
        thing = UnnumberedEntity(name, said, (geo.AND, partner) if partner else None)
        slots = {"color": Construction(said[0])} if said else {}
        return thing, Construction("colored" if said else "plain", slots, thing)

    moved, one, other = random.sample(loose, 3)
    named = {geo.ABOVE: (SURFACE, geo.BOARD), geo.WITHIN: (CONTAINER,), geo.OFF: (SURFACE,)}
    (theme, thing), (partner, second) = mention(moved), mention(other)
    target, first = mention(
        random.choice(named.get(relation, (one,))), partner if relation == geo.BETWEEN else None
    )
    name = f"{relation}_of" if relation in geo.SIDES else f"to_{relation}"
    slots = {"thing": thing, "goal": Construction(name, {"landmark": first, "other": second})}
    deeds = {
        "take": [Deed(geo.TAKE, theme)],
        "move": [Deed(geo.MOVE, theme, relation, target)],
        "take_and_drop": [Deed(geo.TAKE, theme), Deed(geo.DROP, theme, relation, target)],
    }[form]
    text, things = language.say(Construction(form, slots, theme), random)
    frame = frame_of(things, deeds)
    grounding = ground(frame, World(scene))
    if grounding.missing or grounding.cost or grounding.goal is None:
        raise NothingToSayError
    return Episode(text=text, scene=scene, after=_after(scene, grounding.goal), frame=frame)


def _after(scene: Scene, goal: Goal) -> Scene:
    def moved(thing: SceneObject) -> SceneObject:
        return replace(thing, position=goal.position or thing.position, held=goal.position is None)

    return replace(
        scene, objects=tuple(moved(x) if x.id == goal.object else x for x in scene.objects)
    )
