"""A kinematic gantry. Its parts are placed frame by frame, and push nothing out of their way."""

import math
from collections.abc import Iterator

from csl_ros.datasets.lessons.tabletop import TABLE, WIDTH
from csl_ros.scene import Point
from csl_ros.sim import world
from csl_ros.sim.simulation import Pose, Simulation

Motion = Iterator[None]
"""Each item asks for one step of the simulation."""

_TRAVEL_HEIGHT = 0.2
# Beyond the far edge, and just inside it, the gantry hides nothing on the table from the camera.
_PARKED = (TABLE.max[0] + 0.12, 0.0, _TRAVEL_HEIGHT)
_SHOWN = (TABLE.max[0] - 0.04, 0.0, _TRAVEL_HEIGHT)
_AWAY = (0.0, 0.0, -1.0)
_OPEN, _CLOSED = 0.042, WIDTH / 2 + 0.002
_REACH = 0.6 * WIDTH
_DROP = 0.002


class Gantry:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._stride = math.inf
        self._grip = _PARKED
        self._load: dict[str, Pose] = {}
        self.reset()

    @property
    def held(self) -> str | None:
        return next(iter(self._load), None)

    def reset(self) -> None:
        """Parks at once, with an empty hand."""
        self._grip, self._load = _PARKED, {}
        self._place_parts()

    def carry(self, source: Point, target: Point | None, stride: float = math.inf) -> Motion:
        """Takes whatever is at `source`, and lets go of it at `target` or else holds it up.

        `stride` is the most that it travels in one frame, in metres.
        """
        self._stride = stride
        if not (self._load and math.dist(source, self._grip) < _REACH):
            yield from self._pick(source)
        if target is None:
            yield from self._travel(_SHOWN if self._load else _PARKED)
            return
        if self._load:
            yield from self._put(target)
        yield from self._travel(_PARKED)

    def _pick(self, source: Point) -> Motion:
        if self.held:  # it goes back to where it was taken from
            yield from self._put(self._load[self.held].position)
        yield from self._travel(source)
        poses = self._simulation.poses()
        nearest = min(poses, key=lambda each: math.dist(poses[each].position, source), default=None)
        if nearest and math.dist(poses[nearest].position, source) < _REACH:
            self._load = {nearest: poses[nearest]}

    def _put(self, target: Point) -> Motion:
        """The hand stops above whatever is in the way, as if by touch."""
        x, y, z = target
        others = [v.position for k, v in self._simulation.poses().items() if k not in self._load]
        tops = [each[2] + WIDTH for each in others if math.dist(each[:2], (x, y)) < WIDTH]
        yield from self._travel((x, y, max(z, WIDTH / 2, *tops) + _DROP), letting_go=True)

    def _travel(self, goal: Point, *, letting_go: bool = False) -> Motion:
        """Up, across and down."""
        corners = [(*self._grip[:2], _TRAVEL_HEIGHT), (*goal[:2], _TRAVEL_HEIGHT), goal]
        path = _along(self._grip, corners, self._stride)
        for self._grip in path:
            self._place_parts(letting_go=letting_go and self._grip is path[-1])
            yield

    def _place_parts(self, *, letting_go: bool = False) -> None:
        x, y, z = self._grip
        blocks = {block: pose._replace(position=self._grip) for block, pose in self._load.items()}
        if letting_go:
            self._load = {}
        spread = _CLOSED if self._load else _OPEN
        parts = {
            world.BEAM: (x, 0.0, world.BEAM_HEIGHT),
            world.CARRIAGE: (x, y, world.BEAM_HEIGHT),
            world.HAND: self._grip,
            world.LEFT_FINGER: (x, y + spread, z),
            world.RIGHT_FINGER: (x, y - spread, z),
            world.SHELF: self._grip if self._load else _AWAY,
        }
        self._simulation.move(parts, blocks)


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
