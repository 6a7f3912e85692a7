"""The shapes that can be told apart, as convex polyhedra that stand upright."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.spatial import ConvexHull

from csl_ros.errors import InputError

_FLAT_TOPPED = ("cube", "cylinder")
_YAW_STEP = math.radians(7.5)


def _ring(radius: float, z: float, corners: int = 20) -> list[tuple[float, float, float]]:
    angles = np.arange(corners) * 2 * math.pi / corners
    return [(radius * math.cos(each), radius * math.sin(each), z) for each in angles]


_SIDES = (-0.5, 0.5)
_LATITUDES = np.linspace(-math.pi / 2, math.pi / 2, 9)
# The corners of each shape in a box of side 1, and the turn after which it looks the same.
_SHAPES = {
    "cube": (list(product(_SIDES, _SIDES, _SIDES)), math.pi / 2),
    "prism": ([*product(_SIDES, _SIDES, [-0.5]), *product(_SIDES, [0], [0.5])], math.pi),
    "cylinder": (_ring(0.5, -0.5) + _ring(0.5, 0.5), 0.0),
    "sphere": ([p for up in _LATITUDES for p in _ring(np.cos(up) / 2, np.sin(up) / 2, 14)], 0.0),
    "cone": ([*_ring(0.5, -0.5), (0, 0, 0.5)], 0.0),
}


def turned(points: np.ndarray, yaws: np.ndarray) -> np.ndarray:
    """The points (n, 3), turned about z by each yaw: (yaws, n, 3)."""
    matrices = np.zeros((len(yaws), 3, 3))
    matrices[:, 0, 0] = matrices[:, 1, 1] = np.cos(yaws)
    matrices[:, 0, 1] = np.sin(yaws)
    matrices[:, 1, 0] = -matrices[:, 0, 1]
    matrices[:, 2, 2] = 1
    return points @ matrices


class Shape:
    """A shape of width 1 about the origin. `tallness` is its height."""

    def __init__(self, name: str, tallness: float = 1.0) -> None:
        self.name, self.tallness = name, tallness
        self.can_carry = name in _FLAT_TOPPED
        corners, period = _SHAPES[name]
        self.corners = np.unique(np.round(corners, 9), axis=0) * (1, 1, tallness)
        faces = np.unique(ConvexHull(self.corners).equations.round(5), axis=0)
        self.normals, self.offsets = faces[:, :3], -faces[:, 3]
        self.yaws = np.arange(max(1, round(period / _YAW_STEP))) * _YAW_STEP
        self.turned_corners = turned(self.corners, self.yaws)


def read_shapes(entries: Sequence[str]) -> list[Shape]:
    """Each entry is a name, and may add the height in widths: `cylinder 2`."""
    shapes = []
    for entry in entries or [""]:
        found = re.fullmatch(r"(\w+)(?: +(\d+\.?\d*))?", entry.strip())
        if not found or found[1] not in _SHAPES or not 0.1 <= float(found[2] or 1) <= 10:
            raise InputError(
                f"shapes: {entry!r} is none of {', '.join(_SHAPES)}; "
                "a height of 0.1 to 10 widths may follow, as in 'cylinder 2'"
            )
        shapes.append(Shape(found[1], float(found[2] or 1)))
    return shapes


@dataclass(frozen=True, eq=False)
class Solid:
    """`centre` is the middle of its box, from the camera, along the axes of the base frame."""

    shape: Shape
    centre: np.ndarray
    width: float
    yaw: float

    @property
    def height(self) -> float:
        return self.width * self.shape.tallness

    @property
    def corners(self) -> np.ndarray:
        return self.centre + self.width * turned(self.shape.corners, np.array([self.yaw]))[0]

    @property
    def pose(self) -> np.ndarray:
        return np.array([*self.centre, self.width, self.yaw])

    def topping(self, shape: Shape, yaw: float) -> "Solid":
        """A solid of the same width that stands on this one."""
        rise = (self.height + self.width * shape.tallness) / 2
        return Solid(shape, self.centre + np.array([0, 0, rise]), self.width, yaw)

    def scaled(self, factor: float) -> "Solid":
        """Further off and larger, so that its outline in the image is the same."""
        return Solid(self.shape, self.centre * factor, self.width * factor, self.yaw)


def cast(shape: Shape, poses: np.ndarray, rays: np.ndarray) -> np.ndarray:
    """The depth at which each ray (n, 3) meets the shape in each pose, or NaN: (poses, n).

    A pose is x, y, z, width and yaw. A ray is inside a face's plane on one side of an inverse
    depth, so one product of matrices gives where it enters and leaves.
    """
    normals = turned(shape.normals, poses[:, 4])
    reach = normals @ poses[:, :3, None] + poses[:, 3, None, None] * shape.offsets[:, None]
    reach[reach == 0] = 1e-9
    planes = (normals / reach).astype(np.float32)
    crossings = (planes.reshape(-1, 3) @ rays.T).reshape(*planes.shape[:2], -1)
    is_front = reach[..., 0] < 0
    front = crossings[is_front]
    crossings[is_front] = 1e-6
    leaves = crossings.max(axis=1)
    crossings.fill(1e6)
    crossings[is_front] = front
    enters = crossings.min(axis=1)
    return 1 / np.where(enters >= leaves, enters, np.float32(np.nan))
