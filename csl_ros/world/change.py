"""What a person did between two scenes. Ids need not be kept, and positions may jitter."""

import math
from typing import NamedTuple

import numpy as np

from csl_ros.interpretation import Goal
from csl_ros.scene import Scene
from csl_ros.world.world import World

# An object that shifts by less than this, in tiles or in its own width, has only jittered.
STILL = 0.65
_TURN = 0.1  # radians


class Change(NamedTuple):
    """The one object that moved, by its index before and after. It may have left the view."""

    before: int
    after: int | None
    counterparts: dict[int, int]
    """For the objects that stayed, the index before of each index after."""


def detect_change(before: World, after: World) -> Change | None:
    """None unless exactly one object moved, was picked up or was put down.

    Objects that only appear or vanish are put down to flicker, unless one that vanishes is all
    that happened: a hand has then taken it out of view. A person who moves is no change, and
    what rides on the moved object is a part of its move.
    """
    # Imported here: it is slow to import, and most commands see no change.
    from scipy.optimize import linear_sum_assignment

    costs = _match_costs(before, after)
    # Staying put is worth far more than moving, so like objects do not swap roles.
    rows, columns = linear_sum_assignment(np.where(costs < STILL, costs, 10 + np.tanh(costs / 9)))
    pairs = [(int(row), int(column)) for row, column in zip(rows, columns, strict=True)]
    stayed = {column: row for row, column in pairs if costs[row, column] < STILL}
    moved = [(row, column) for row, column in pairs if STILL <= costs[row, column] < math.inf]
    if not moved:
        moved = _newly_related(before, after, stayed)
    moved = [pair for pair in moved if pair[0] not in before.people]
    moved = sorted(_carriers(moved, before, after), key=lambda pair: (-costs[pair], pair))
    if moved and all(costs[pair] < min(1.0, costs[moved[0]] / 2) for pair in moved[1:]):
        # If all that is in view has shifted, it is the camera that moved.
        return Change(*moved[0], stayed) if stayed or len(moved) == 1 else None
    gone = set(range(len(before.objects))).difference(stayed.values())
    gone.difference_update(*map(before.supports.cargo, gone))
    if moved or len(gone) != 1 or len(stayed) != len(after.objects) or before.held:
        return None
    lost = gone.pop()
    is_hidden = lost in before.people or lost in before.furniture or _has_turned(before, after)
    return None if is_hidden else Change(lost, None, stayed)


def _carriers(moved: list[tuple[int, int]], before: World, after: World) -> list[tuple[int, int]]:
    """Those that did not stay on another that moved."""
    if len(moved) < 2:
        return moved
    return [
        (row, column)
        for row, column in moved
        if row in before.supports.stacked
        or (before.supports.of.get(row), after.supports.of.get(column)) not in moved
    ]


def _has_turned(before: World, after: World) -> bool:
    """Whether the robot has turned or driven, and so may have lost sight of something."""
    here, there = before.scene.robot, after.scene.robot
    has_driven = bool(here and there and math.dist(here, there) >= STILL * before.tile)
    return has_driven or before.facing[0] @ after.facing[0] < math.cos(_TURN)


def is_still(before: World, after: World) -> bool:
    """Whether each object is where a like one was."""
    stayed = _match_costs(before, after) < STILL
    return bool(stayed.any(axis=0).all() and stayed.any(axis=1).all())


def describe_change(change: Change, before: World, after: World) -> str:
    was = before.scene.objects[change.before]
    name = f"{was.id} ({' '.join(was.attributes.values())})"
    if change.after is None:
        return f"{name} went out of view"
    if (now := after.scene.objects[change.after]).held:
        return f"{name} was picked up"
    place = " to {:.3g}, {:.3g}, {:.3g}".format(*now.position) if now.position else ""
    return f"{name} moved{place}"


def find_change(scene: Scene, after: Scene) -> Goal | None:
    """The goal that was brought about, by the object's id in `scene`."""
    change = detect_change(World(scene), World(after))
    if change is None:
        return None
    moved = None if change.after is None else after.objects[change.after]
    position = None if moved is None or moved.held else moved.position
    return Goal(scene.objects[change.before].id, position, scene.frame_id)


def is_right_goal(goal: Goal | None, demonstrated: Goal, scene: Scene) -> bool:
    """The same object, and held in both or at rest within half its width of the same place."""
    if goal is None or goal.object != demonstrated.object:
        return False
    if goal.position is None or demonstrated.position is None:
        return goal.position == demonstrated.position
    moved = next(each for each in scene.objects if each.id == goal.object)
    width = (moved.size and max(moved.size[:2])) or World(scene).tile
    return math.dist(goal.position, demonstrated.position) <= width / 2


def _match_costs(before: World, after: World) -> np.ndarray:
    """Widths between each pair of objects; infinite for two that look different."""
    kinds: dict[object, int] = {}
    looks = [
        np.array([kinds.setdefault((each.type, each.labels), len(kinds)) for each in side.objects])
        for side in (before, after)
    ]
    held = [np.array([each.held for each in side.scene.objects], bool) for side in (before, after)]
    ids = [np.array([each.id for each in side.scene.objects], object) for side in (before, after)]
    shifts = np.abs(before.positions[:, None] - after.positions[None]).max(axis=2)
    # A small thing is moved by small amounts. The centre of a large one is seen less surely.
    widths = np.maximum(before.widths, before.scene.tile or 0)
    shifts /= np.minimum(widths, np.sqrt(widths * before.tile))[:, None]
    unlocated = 0.1 * (ids[0][:, None] != ids[1][None])
    shifts = np.where(np.isnan(shifts) | (held[0][:, None] & held[1][None]), unlocated, shifts)
    shifts += 2.0 * (held[0][:, None] != held[1][None])
    return np.where(looks[0][:, None] == looks[1][None], shifts, math.inf)


def _newly_related(before: World, after: World, stayed: dict[int, int]) -> list[tuple[int, int]]:
    """Without positions, a move shows only in the relations that perception supplies."""
    subjects = {
        subject
        for label, pairs in after.supplied.items()
        for subject, landmark in pairs
        if subject in stayed
        and subject not in after.located
        and (stayed[subject], stayed.get(landmark)) not in before.supplied.get(label, ())
    }
    return [(stayed[subject], subject) for subject in sorted(subjects)]
