"""Judges a goal at the kitchen table by the boxes alone, with none of the learner's geometry."""

import math
from dataclasses import dataclass, replace

from csl_ros.interpretation import Goal
from csl_ros.scene import SceneObject

# All in metres.
_AT_REST, _OVERLAP = 0.015, 0.005
_NEXT_TO, _BEHIND = 0.15, 0.25
_MIDWAY = 0.3


@dataclass(frozen=True)
class Chore:
    """What was asked for, in a scene whose boxes are square to a robot that faces along x."""

    kind: str
    theme: SceneObject
    landmarks: tuple[SceneObject, ...]
    table: SceneObject
    others: tuple[SceneObject, ...]
    """All but the theme and the table."""

    def is_done_by(self, goal: Goal | None) -> bool:
        if goal is None or goal.object != self.theme.id:
            return False
        if self.kind == "take" or goal.position is None:
            return self.kind == "take" and goal.position is None
        placed = replace(self.theme, position=goal.position)
        support = self.landmarks[0] if self.kind in ("in", "on") else self.table
        level = _span(support, 2)[self.kind != "in"]
        is_clear = all(_gap(placed, x) >= -_OVERLAP for x in self.others if x is not support)
        is_at_rest = abs(_span(placed, 2)[0] - level) <= _AT_REST
        return is_at_rest and is_clear and _is_inside(placed, support) and self._is_related(placed)

    def _is_related(self, placed: SceneObject) -> bool:
        (x, y), *marks = (_centre(each) for each in (placed, *self.landmarks))
        if self.kind == "next":
            return _gap(placed, self.landmarks[0]) < _NEXT_TO
        if self.kind == "behind":
            is_beyond = x - marks[0][0] > abs(y - marks[0][1])
            return is_beyond and _gap(placed, self.landmarks[0]) < _BEHIND
        if self.kind == "between":
            middle = [(one + other) / 2 for one, other in zip(*marks, strict=True)]
            return math.dist((x, y), middle) < _MIDWAY * math.dist(*marks)
        return True


def _centre(thing: SceneObject) -> tuple[float, float]:
    assert thing.position is not None
    return thing.position[:2]


def _span(thing: SceneObject, axis: int) -> tuple[float, float]:
    assert thing.position is not None
    assert thing.size is not None
    return thing.position[axis] - thing.size[axis] / 2, thing.position[axis] + thing.size[axis] / 2


def _gap(one: SceneObject, other: SceneObject) -> float:
    spans = ((_span(one, axis), _span(other, axis)) for axis in (0, 1))
    gaps = [max(a[0] - b[1], b[0] - a[1]) for a, b in spans]
    return math.hypot(*gaps) if min(gaps) > 0 else max(gaps)


def _is_inside(thing: SceneObject, support: SceneObject) -> bool:
    spans = ((_span(thing, axis), _span(support, axis)) for axis in (0, 1))
    return all(a[0] > b[0] - _OVERLAP and a[1] < b[1] + _OVERLAP for a, b in spans)
