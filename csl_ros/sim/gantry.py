"""A kinematic gantry. Its parts are placed frame by frame, and push nothing out of their way."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from csl_ros.datasets.lessons.tabletop import WIDTH
from csl_ros.errors import CslError
from csl_ros.scene import Point
from csl_ros.sim import world
from csl_ros.sim.bodies import LAMP_BODY
from csl_ros.sim.simulation import Pose, Simulation

# Each stage, with the share of a move that is done as it begins and as it ends.
_CLEARING, _REACHING = ("emptying the hand", 0.0, 0.1), ("reaching", 0.1, 0.4)
_CARRYING, _LIFTING = ("carrying", 0.4, 0.8), ("lifting", 0.4, 1.0)
_PRESSING, _PARKING = ("pressing", 0.0, 0.8), ("parking", 0.8, 1.0)
_Stage = tuple[str, float, float]

_AWAY = (0.0, 0.0, -1.0)
_OPEN = 0.042
_REACH = 0.6 * WIDTH
_DROP = 0.002


class Headway(NamedTuple):
    stage: str
    progress: float


Motion = Iterator[Headway]
"""Each item asks for one step of the simulation."""


class GripError(CslError):
    """The gantry could not take a thing, or not leave it where it should."""


class _Load(NamedTuple):
    id: str
    size: Point
    taken_from: Pose


class Gantry:
    """`grip` is where it holds the centre of a thing."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._rig = simulation, simulation.rig
        # Beyond the far edge, and just inside it, it hides nothing on the table from the camera.
        far, up = self._rig.table.max[0], self._rig.travel_height
        self._parked, self._shown = (far + 0.12, 0.0, up), (far - 0.04, 0.0, up)
        self._stride = math.inf
        self.grip = self._parked
        self._load: _Load | None = None
        self._last_taken = ""
        self.reset()

    @property
    def held(self) -> str | None:
        return self._load.id if self._load else None

    def reaches(self, point: Point) -> bool:
        """Whether it is over the table, or nearly, and under the beam."""
        table, (x, y, z) = self._rig.table, point
        spans = zip(table.min, (x, y), table.max, strict=True)
        is_over = all(low - WIDTH <= each <= high + WIDTH for low, each, high in spans)
        return is_over and -math.inf < z <= self._rig.beam_height

    def left_at(self) -> Point:
        """Where the thing that it took last is now."""
        return self._simulation.poses()[self._last_taken].position

    def reset(self) -> None:
        """Parks at once, with an empty hand."""
        self.grip, self._load = self._parked, None
        self._place_parts()

    def carry(
        self,
        source: Point,
        target: Point | None,
        stride: float = math.inf,
        size: Point | None = None,
    ) -> Motion:
        """Takes whatever is at `source`, and lets go of it at `target` or else holds it up.

        `stride` is the most that it travels in one frame, in metres. `size` tells a bowl from
        what is in it.
        """
        self._stride = stride
        if not (self._load and math.dist(source, self.grip) < _REACH):
            yield from self._pick(source, size)
        if target is None:
            yield from self._travel(self._shown, _LIFTING)
            return
        yield from self._put(target, _CARRYING)
        yield from self._travel(self._parked, _PARKING)

    def switch(self, place: Point, color: str, stride: float = math.inf) -> Motion:
        """Presses the top of the lamp that stands there."""
        self._stride, things = stride, self._simulation.things()
        near = (name for name, x in things.items() if math.dist(x.position, place) < _REACH)
        if (lamp := next((x for x in near if things[x].body is LAMP_BODY), None)) is None:
            raise GripError("there is no lamp where one was seen")
        yield from self._travel((*place[:2], things[lamp].top + WIDTH), _PRESSING)
        self._simulation.switch(lamp, color)
        yield from self._travel(self._parked, _PARKING)

    def _pick(self, source: Point, size: Point | None) -> Motion:
        if self._load:
            yield from self._put(self._load.taken_from.position, _CLEARING)
        yield from self._travel(source, _REACHING)
        things = self._simulation.things()

        def unlikeness(name: str) -> float:
            thing = things[name]
            return math.dist(thing.position, source) + math.dist(thing.body.size, size or (0, 0, 0))

        near = (name for name, x in things.items() if math.dist(x.position, source) < _REACH)
        name = min(near, key=unlikeness, default=None)
        if name is None or any(map(things[name].bears, things.values())):
            yield from self._travel(self._parked, _PARKING)
            raise GripError(
                "something lies on it or in it, and would fall"
                if name
                else "there is nothing to grip where it was seen"
            )
        self._load = _Load(name, things[name].body.size, self._simulation.poses()[name])
        self._last_taken = name

    def _put(self, target: Point, stage: _Stage) -> Motion:
        """The hand stops above whatever is in the way, as if by touch."""
        assert self._load
        others = self._simulation.things()
        lowered = replace(others.pop(self._load.id), position=target)
        lowest = lowered.landing(others.values(), self._rig.height) + self._load.size[2] / 2
        x, y, z = target
        yield from self._travel((x, y, max(z, lowest) + _DROP), stage, letting_go=True)

    def _travel(self, goal: Point, stage: _Stage, *, letting_go: bool = False) -> Motion:
        """Up, across and down."""
        up, (name, start, end) = self._rig.travel_height, stage
        path = _along(self.grip, [(*self.grip[:2], up), (*goal[:2], up), goal], self._stride)
        for number, self.grip in enumerate(path, start=1):
            self._place_parts(letting_go=letting_go and number == len(path))
            yield Headway(name, start + (end - start) * number / len(path))

    def _place_parts(self, *, letting_go: bool = False) -> None:
        (x, y, z), load = self.grip, self._load
        things = {load.id: load.taken_from._replace(position=self.grip)} if load else {}
        _, width, height = load.size if load else (WIDTH,) * 3
        if letting_go:
            self._load = None
        spread = width / 2 + 0.002 if self._load else max(_OPEN, width / 2 + 0.01)
        tips = z + (height - WIDTH) / 2  # it holds a thing by its top
        parts = {
            world.BEAM: (x, 0.0, self._rig.beam_height),
            world.CARRIAGE: (x, y, self._rig.beam_height),
            world.HAND: (x, y, tips),
            world.LEFT_FINGER: (x, y + spread, tips),
            world.RIGHT_FINGER: (x, y - spread, tips),
            world.SHELF: (x, y, z - height / 2) if self._load else _AWAY,
        }
        self._simulation.move(parts, things)


def _along(start: Point, corners: list[Point], stride: float) -> list[Point]:
    """Points a stride apart on the way through the corners, and its end.

    >>> _along((0, 0, 0), [(0, 0, 1), (4, 0, 1)], stride=2)
    [(1.0, 0.0, 1.0), (3.0, 0.0, 1.0), (4, 0, 1)]
    """
    points, ahead = [], stride
    for corner in corners:
        length = math.dist(start, corner)
        while ahead < length:
            x, y, z = (a + (b - a) * ahead / length for a, b in zip(start, corner, strict=True))
            points.append((x, y, z))
            ahead += stride
        start, ahead = corner, ahead - length
    return [*points, corners[-1]]
