"""Reference against brute force, on random grids where whole numbers settle every relation."""

import math
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from csl_ros.frame import Attribute, Entity, Frame, Relation
from csl_ros.world.reference import Resolver
from csl_ros.world.world import World

COLOURS, SHAPES = ("red", "blue"), ("cube", "prism")
LOOKS = list(product((None, *COLOURS), SHAPES))
STEPS = {"left": (0, 1), "right": (0, -1), "front": (1, 0), "back": (-1, 0)}
SUBJECT, LANDMARK = 1, 2


class Block(NamedTuple):
    colour: str
    shape: str
    x: int
    y: int
    z: int


def random_blocks(seed):
    random, blocks = Random(seed), []
    for _ in range(9):
        x, y = random.randrange(3), random.randrange(4)
        z = sum((each.x, each.y) == (x, y) for each in blocks)
        blocks.append(Block(random.choice(COLOURS), random.choice(SHAPES), x, y, z))
    return blocks


def holds_exactly(one, label, other):
    apart = (one.x - other.x, one.y - other.y)
    if label == "above":
        return apart == (0, 0) and one.z == other.z + 1
    return apart in STEPS.values() if label == "adjacent" else apart == STEPS[label]


def that_look(blocks, colour, shape):
    return [each for each in blocks if each.shape == shape and colour in (None, each.colour)]


@pytest.fixture(params=range(6))
def grid(request, table):
    """The blocks, and a function that gives those which fit a description without strain."""
    blocks = random_blocks(request.param)
    world = World(table(**{f"b{at}": " ".join(map(str, each)) for at, each in enumerate(blocks)}))

    def resolve(looks, label=None, landmark_looks=None):
        subject = Entity(looks[1], SUBJECT)
        landmark = landmark_looks and Entity(landmark_looks[1], LANDMARK)
        said = ((looks[0], subject), (landmark_looks and landmark_looks[0], landmark))
        frame = Frame(
            entities=(subject,),
            attributes=tuple(Attribute(*each) for each in said if each[0]),
            relations=(Relation(subject, label, landmark),) if label else (),
        )
        costs = Resolver(world, frame).resolve(subject)
        return {blocks[thing.members[0]] for thing, cost in costs.items() if cost == 0}

    return blocks, resolve


def test_a_type_and_a_colour_fit_all_that_have_them(grid):
    blocks, resolve = grid
    for looks in LOOKS:
        assert resolve(looks) == set(that_look(blocks, *looks))


def test_a_relation_fits_those_that_stand_in_it_to_some_landmark(grid):
    (blocks, resolve), found = grid, 0
    for looks, label, other in product(LOOKS, ("above", "adjacent", *STEPS), LOOKS):
        pairs = product(that_look(blocks, *looks), that_look(blocks, *other))
        expected = {one for one, landmark in pairs if holds_exactly(one, label, landmark)}
        assert resolve(looks, label, other) == expected, (looks, label, other)
        found += bool(expected)
    assert found > 30


def test_a_direction_with_no_landmark_fits_the_furthest_that_way(grid):
    blocks, resolve = grid
    for looks, (label, (x, y)) in product(LOOKS, STEPS.items()):
        reach = {each: each.x * x + each.y * y for each in that_look(blocks, *looks)}
        assert resolve(looks, label) == {e for e in reach if reach[e] == max(reach.values())}


def test_nearest_fits_the_closest_to_any_other_landmark(grid):
    blocks, resolve = grid
    for looks, other in product(LOOKS, LOOKS):
        gaps = {
            one: min(math.dist(one[2:4], each[2:4]) for each in landmarks)
            for one in that_look(blocks, *looks)
            if (landmarks := set(that_look(blocks, *other)) - {one})
        }
        closest = {each for each in gaps if gaps[each] < min(gaps.values()) + 0.2}
        assert resolve(looks, "nearest", other) == closest
