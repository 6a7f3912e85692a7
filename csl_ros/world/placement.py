"""Where an object comes to rest when it is put somewhere."""

import math

import numpy as np

from csl_ros.scene import Point
from csl_ros.world import geometry as geo
from csl_ros.world.relations import EXACT, relation_fit
from csl_ros.world.world import Thing, World

# A container is at least this much wider than what goes into it.
_ROOMY = 1.15
# Free spots are looked for this many tiles around the ideal one.
_SEARCH_RADIUS = 4
_STEPS = sorted(
    (
        (x, y)
        for x in range(-_SEARCH_RADIUS, _SEARCH_RADIUS + 1)
        for y in range(-_SEARCH_RADIUS, _SEARCH_RADIUS + 1)
    ),
    key=lambda step: math.hypot(*step),
)


def has_geometry(relation: str) -> bool:
    return relation in (geo.ABOVE, geo.WITHIN, geo.ADJACENT, geo.NEAREST, *geo.DIRECTIONS)


def place(world: World, theme: Thing, relation: str, target: Thing) -> Point | None:
    """None where the spot is off the table, or there is no room."""
    index = theme.members[0]
    x = target.x if target.x is not None else theme.x
    y = target.y if target.y is not None else theme.y
    if x is None or y is None:
        return None
    if relation in geo.DIRECTIONS:
        widths = world.sizes[[index, *target.members[:1]], 0 if geo.DIRECTIONS[relation][0] else 1]
        return step_from(world, theme, target, relation, max(widths.mean() / world.tile, 1.0))
    if relation == geo.WITHIN and target.members:
        if (world.sizes[target.members[0], :2] < _ROOMY * world.sizes[index, :2]).any():
            return None
        return x, y, float(world.bottoms[target.members[0]] + world.sizes[index, 2] / 2)
    if relation in (geo.ABOVE, geo.WITHIN) and (target.members or target.type == geo.CORNER):
        return world.resting_position(index, x, y)
    return _free_spot(world, theme, relation, target, x, y)


def step_from(
    world: World, theme: Thing, origin: Thing, direction: str, tiles: float
) -> Point | None:
    x = origin.x if origin.x is not None else theme.x
    y = origin.y if origin.y is not None else theme.y
    if x is None or y is None or direction not in geo.DIRECTIONS:
        return None
    step_x, step_y = geo.DIRECTIONS[direction]
    x, y = float(x + step_x * tiles * world.tile), float(y + step_y * tiles * world.tile)
    return world.resting_position(theme.members[0], x, y) if _on_table(world, x, y) else None


def _on_table(world: World, x: float, y: float) -> bool:
    table = world.scene.workspace
    return table is None or (table.min[0] < x < table.max[0] and table.min[1] < y < table.max[1])


def _free_spot(
    world: World, theme: Thing, relation: str, target: Thing, x: float, y: float
) -> Point | None:
    index = theme.members[0]
    others = [each for each in world.standing if each != index]
    reach = (world.sizes[others, :2] + world.sizes[index, :2]) / 2
    inside = relation in (geo.ABOVE, geo.WITHIN) and target.type != geo.BOARD
    for step_x, step_y in _STEPS:
        spot = x + step_x * world.tile, y + step_y * world.tile
        taken = (np.abs(world.positions[others, :2] - spot) < 0.8 * reach).all(axis=1).any()
        if taken or not _on_table(world, *spot):
            continue
        there = Thing(type=theme.type, labels=theme.labels, members=(-1,), x=spot[0], y=spot[1])
        if not inside or relation_fit(world, there, relation, target) == EXACT:
            return world.resting_position(index, *spot)
    return None
