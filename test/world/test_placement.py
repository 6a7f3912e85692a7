"""In seeded random rooms, every goal rests on something and overlaps nothing."""

import math
from collections import Counter
from dataclasses import replace
from itertools import islice, permutations, product
from random import Random

import pytest

from csl_ros.datasets.lessons.room import random_room
from csl_ros.datasets.lessons.tabletop import Kit, random_blocks, scene_of
from csl_ros.frame import Action, Entity, Frame, Relation
from csl_ros.scene import Scene, SceneObject
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World

RELATIONS = ("above", "within", "adjacent", "nearest", "off", "between", "left", "front", "back")
ROUNDING = 5e-4


def local(thing, x, y):
    x, y = x - thing.position[0], y - thing.position[1]
    cos, sin = math.cos(thing.yaw), math.sin(thing.yaw)
    return x * cos + y * sin, y * cos - x * sin


def covers(thing, x, y, margin=0.0):
    return all(
        abs(at) < side / 2 + margin
        for at, side in zip(local(thing, x, y), thing.size, strict=False)
    )


def points_of(thing):
    """A grid over its footprint, out to the corners."""
    cos, sin = math.cos(thing.yaw), math.sin(thing.yaw)
    for along, across in product((-0.5, -0.25, 0, 0.25, 0.5), repeat=2):
        x, y = along * thing.size[0], across * thing.size[1]
        yield thing.position[0] + x * cos - y * sin, thing.position[1] + x * sin + y * cos


def bottom(thing):
    return thing.position[2] - thing.size[2] / 2


def top(thing):
    return thing.position[2] + thing.size[2] / 2


def overlap(one, other):
    is_level = min(top(one), top(other)) - max(bottom(one), bottom(other)) > ROUNDING
    pairs = permutations((one, other))
    return is_level and any(covers(a, *at, -ROUNDING) for a, b in pairs for at in points_of(b))


def surrounds(container, thing):
    is_open = container.attributes["type"] == "basket"
    return is_open and all(covers(container, *at, ROUNDING) for at in points_of(thing))


def holds(container, thing):
    is_inside = all(covers(container, *at, ROUNDING) for at in points_of(thing))
    return is_inside and 0 <= bottom(thing) - bottom(container) < 0.06 * container.size[2]


def carries(support, thing):
    """Wholly or, if the two are about as wide, by its centre."""
    is_narrow = any(a < b for a, b in zip(support.size[:2], thing.size[:2], strict=True))
    points = [thing.position[:2]] if is_narrow else points_of(thing)
    is_over = all(covers(support, *at, ROUNDING) for at in points)
    return is_over and abs(bottom(thing) - top(support)) < ROUNDING


def commands(scene, random):
    types = [each.attributes["type"] for each in scene.objects]
    for relation in RELATIONS * 6:
        moved, first, second = (Entity(x, at) for at, x in enumerate(random.sample(types, 3), 1))
        pair = (Relation(first, "and", second),) if relation == "between" else ()
        yield Frame(actions=(Action("move", moved, relation, first),), relations=pair)


def named_apart(scene):
    objects = (replace(each, attributes={"type": each.id}) for each in scene.objects)
    return replace(scene, objects=tuple(objects))


@pytest.mark.parametrize("kind", ["room", "room seen askew", "blocks"])
def test_every_goal_rests_on_something_and_overlaps_nothing(kind):
    random, placed = Random(kind), Counter()
    for _ in range(20):
        if kind == "blocks":
            scene = named_apart(scene_of(random_blocks(random, 12, Kit()), random))
        else:
            scene = random_room(random)
            scene = replace(scene, heading=random.uniform(-3, 3)) if "askew" in kind else scene
        world = World(scene)
        for frame in commands(scene, random):
            if (grounding := ground(frame, world)).missing:
                continue
            at = next(i for i, each in enumerate(scene.objects) if each.id == grounding.goal.object)
            thing = replace(scene.objects[at], position=grounding.goal.position)
            moving = (at, *world.supports.cargo(at))
            others = [each for i, each in enumerate(scene.objects) if i not in moving]
            is_on_the_plane = kind == "blocks" and abs(bottom(thing)) < ROUNDING
            is_on_the_floor = (
                abs(bottom(thing)) < ROUNDING and frame.actions[0].target.type == "table"
            )
            is_carried = any(carries(each, thing) or holds(each, thing) for each in others)
            assert is_carried or is_on_the_plane or is_on_the_floor, (frame, scene)
            is_put_in = frame.actions[0].relation == "within"
            around = [x for x in others if surrounds(x, thing) or (is_put_in and holds(x, thing))]
            assert not [x for x in others if overlap(thing, x) and x not in around], (frame, scene)
            placed[frame.actions[0].relation] += 1
    assert sum(placed.values()) > 400
    assert len(placed) >= len(RELATIONS) - 1


def test_any_boxes_at_all_give_a_finite_goal_or_a_reason():
    random, goals = Random(0), 0
    for _ in range(150):
        objects = [
            SceneObject(
                id=name,
                attributes={"type": name},
                position=random.choice([None, *[tuple(random.choices((0, 0.5, 1, 3), k=3))] * 5]),
                size=random.choice([None, *[tuple(random.choices((0, 0.01, 1, 1, 9), k=3))] * 5]),
                held=random.random() < 0.05,
                yaw=random.choice((0, 1)),
            )
            for name in random.sample(("a", "b", "c", "d", "e", "person"), random.randint(3, 6))
        ]
        world = World(scene := Scene(objects=tuple(objects)))
        for frame in islice(commands(scene, random), len(RELATIONS)):
            goal = ground(frame, world).goal
            if goal and goal.position:
                assert all(map(math.isfinite, goal.position))
                goals += 1
    assert goals > 100
