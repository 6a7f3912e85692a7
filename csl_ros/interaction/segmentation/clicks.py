"""Points that a person has clicked, as in RViz, in place of a pointing hand."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from csl_ros.errors import InputError
from csl_ros.interaction.events import Click
from csl_ros.scene import Point, Scene
from csl_ros.world.world import World

# In tiles: a click this near to an object's box is on it.
_SLACK = 0.3


def with_clicks(scene: Scene, clicks: Sequence[Click]) -> Scene:
    """The last click on a loose thing points at it, and the last elsewhere at a spot.

    So two clicks go with "put this there". A click in another frame of reference is passed over.
    """
    if not clicks:
        return scene
    world, pointed, spot = World(scene), None, scene.spot
    for click in clicks:
        if len({click.frame_id, scene.frame_id} - {""}) > 1:
            continue
        index = _hit(world, click.point)
        if index is None or index in world.furniture:
            spot = click.point
            pointed = index if pointed is None or pointed in world.furniture else pointed
        else:
            pointed = index
    objects = scene.objects
    if pointed is not None:
        objects = tuple(replace(each, pointed=at == pointed) for at, each in enumerate(objects))
    return replace(scene, objects=objects, spot=spot)


def click_for(scene: Scene, name: str) -> Point:
    """A point that stands for that object: its centre or, if another is there, a corner."""
    world = World(scene)
    if (index := world.index_of[name]) in world.located:
        axes = np.eye(3)
        axes[:2, :2] = world.footprints.axes[index]
        for way in ((0, 0, 0), *product((0.5, -0.5), repeat=3)):
            x, y, z = (world.positions[index] + (way * world.sizes[index]) @ axes).tolist()
            if _hit(world, (x, y, z)) == index:
                return x, y, z
    raise InputError(f"{name} has no place of its own to point at")


def _hit(world: World, point: Point) -> int | None:
    """Of the boxes that it touches, the smallest: an apple, and not the bowl around it."""
    boxes, offsets = world.footprints, point - world.positions
    local = np.einsum("nij,nj->ni", boxes.axes, offsets[:, :2])
    beyond = np.abs(np.column_stack([local, offsets[:, 2]])) - world.sizes / 2
    touched = np.flatnonzero(np.linalg.norm(beyond.clip(0), axis=1) < _SLACK * world.tile)
    return min(touched.tolist(), key=lambda at: world.sizes[at].prod(), default=None)
