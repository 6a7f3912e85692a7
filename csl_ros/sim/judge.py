"""Whether a command was carried out, by the simulator's own poses."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from csl_ros.datasets.lessons.tabletop import WIDTH
from csl_ros.episode import Episode
from csl_ros.scene import Point, SceneObject

TOLERANCE = WIDTH / 2


@dataclass(frozen=True, kw_only=True)
class Verdict:
    object: str
    wanted: Point
    reached: Point
    right: bool
    """That block is where it was wanted, and every other is where it was."""


def meant_move(command: Episode) -> tuple[SceneObject, SceneObject]:
    """The block that the tutor means, before and after."""
    assert command.scene is not None
    assert command.after is not None
    before = {each.id: each for each in command.scene.objects}
    (moved,) = (each for each in command.after.objects if each != before[each.id])
    return before[moved.id], moved


def judge(command: Episode, positions: Mapping[str, Point]) -> Verdict:
    assert command.after is not None
    wanted = {each.id: each.position for each in command.after.objects if each.position}
    block = meant_move(command)[0].id
    x, y, z = (round(each, 4) for each in positions[block])
    return Verdict(
        object=block,
        wanted=wanted[block],
        reached=(x, y, z),
        right=all(math.dist(positions[each], wanted[each]) <= TOLERANCE for each in wanted),
    )
