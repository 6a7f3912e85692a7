"""What perception reports. x is forward, y is left and z is up, in any one unit."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

from csl_ros.errors import InputError
from csl_ros.support.limits import MAX_ATTRIBUTES, MAX_LABEL_CHARACTERS, MAX_OBJECTS, MAX_RELATIONS

Point = tuple[float, float, float]

TYPE = "type"
"""The attribute whose label names an object in a frame."""

_LARGEST = 1e12


def _require_finite(name: str, numbers: Sequence[float] | None, count: int) -> None:
    if numbers is None:
        return
    if len(numbers) != count or not all(abs(number) < _LARGEST for number in numbers):
        raise InputError(f"{name} must be {count} finite numbers, not {list(numbers)}")


def require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise InputError(f"there can be at most {most} {what}, not {count}")


@dataclass(frozen=True, kw_only=True)
class SceneObject:
    """One perceived object. `position` is its centre; None means unknown."""

    id: str
    attributes: Mapping[str, str] = field(default_factory=dict, hash=False)
    position: Point | None = None
    size: Point | None = None
    held: bool = False

    def __post_init__(self) -> None:
        require_at_most(MAX_ATTRIBUTES, len(self.attributes), "attributes of an object")
        longest = max(
            len(each or "") for each in (self.id, *self.attributes, *self.attributes.values())
        )
        require_at_most(MAX_LABEL_CHARACTERS, longest, "characters in an id or a label")
        _require_finite(f"position of object {self.id!r}", self.position, 3)
        _require_finite(f"size of object {self.id!r}", self.size, 3)
        if self.size is not None and min(self.size) < 0:
            raise InputError(f"size of object {self.id!r} is negative")
        known = {name: label for name, label in self.attributes.items() if label}
        object.__setattr__(self, "attributes", MappingProxyType(known))


@dataclass(frozen=True)
class Workspace:
    """Two opposite corners (x, y) of the table."""

    min: tuple[float, float]
    max: tuple[float, float]

    def __post_init__(self) -> None:
        _require_finite("workspace min", self.min, 2)
        _require_finite("workspace max", self.max, 2)
        if self.min[0] >= self.max[0] or self.min[1] >= self.max[1]:
            raise InputError(f"workspace min {self.min} must be below max {self.max}")


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Objects in no meaningful order, and `(id, relation, id)` triples that perception supplies.

    `robot` defaults to the middle of the back edge, and `tile` to the median object width.
    """

    objects: tuple[SceneObject, ...] = ()
    relations: tuple[tuple[str, str, str], ...] = ()
    workspace: Workspace | None = None
    robot: Point | None = None
    tile: float | None = None

    def __post_init__(self) -> None:
        require_at_most(MAX_OBJECTS, len(self.objects), "objects in a scene")
        require_at_most(MAX_RELATIONS, len(self.relations), "relations in a scene")
        ids = Counter(each.id for each in self.objects)
        if repeated := [name for name, count in ids.items() if count > 1]:
            raise InputError(f"object id {repeated[0]!r} is used twice")
        for subject, label, landmark in self.relations:
            if not label:
                raise InputError(f"the relation of {subject!r} to {landmark!r} has no name")
            require_at_most(MAX_LABEL_CHARACTERS, len(label), "characters in an id or a label")
            if missing := [each for each in (subject, landmark) if each not in ids]:
                raise InputError(f"relation {label!r} names an absent object {min(missing)!r}")
        _require_finite("robot", self.robot, 3)
        if self.tile is not None and not (math.isfinite(self.tile) and self.tile > 0):
            raise InputError(f"tile must be a positive length, not {self.tile}")
