"""Where things truly are, and which would touch. It shares nothing with the grounder's geometry."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from csl_ros.scene import Point
from csl_ros.sim.bodies import WALL, Body

GRAZE = 0.005
"""Footprints that overlap by less than this only touch."""

_TURNS = np.linspace(0, 2 * math.pi, 24, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


@dataclass(frozen=True)
class Placed:
    """A thing that stands upright. `tilt` is the angle by which it really does not."""

    body: Body
    position: Point
    yaw: float = 0.0
    tilt: float = 0.0
    color: str = ""

    @property
    def bottom(self) -> float:
        return self.position[2] - self.body.size[2] / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.body.size[2] / 2

    @cached_property
    def footprint(self) -> np.ndarray:
        """A convex polygon, anticlockwise."""
        corners = (_CIRCLE if self.body.is_round else _SQUARE) * self.body.size[:2] / 2
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return corners @ np.array([[cos, sin], [-sin, cos]]) + self.position[:2]

    def gap(self, other: "Placed") -> float:
        """The distance between the footprints, or minus the depth of their overlap."""
        pairs = (self.footprint, other.footprint), (other.footprint, self.footprint)
        apart = max(_beyond(*each).min(axis=0).max() for each in pairs)
        return float(apart if apart <= 0 else min(_nearest(*each) for each in pairs))

    def is_clear_of(self, other: "Placed", margin: float = -GRAZE) -> bool:
        """Whether the gap is at least `margin`. It is quick for things that are far apart."""
        reach = sum(math.hypot(*each.body.size[:2]) / 2 for each in (self, other))
        is_far = math.dist(self.position[:2], other.position[:2]) >= reach + margin
        return is_far or self.gap(other) >= margin

    def overhang(self, other: "Placed") -> float:
        """How far it reaches beyond the other's footprint; negative if it is inside."""
        return float(_beyond(self.footprint, other.footprint).max())

    def fits_in(self, other: "Placed") -> bool:
        return other.body.is_hollow and self.overhang(other) < GRAZE - WALL

    def landing(self, others: Iterable["Placed"], table_height: float) -> float:
        """The height of the first surface that it meets when it is lowered from above."""
        under = (each for each in others if not self.is_clear_of(each))
        levels = (each.bottom + WALL if self.fits_in(each) else each.top for each in under)
        return max(levels, default=table_height)

    def bears(self, other: "Placed") -> bool:
        is_level = self.bottom + WALL / 2 < other.bottom < self.top + GRAZE
        return is_level and not self.is_clear_of(other)


def _beyond(points: np.ndarray, polygon: np.ndarray) -> np.ndarray:
    """How far each point is outside the line of each edge: (points, edges)."""
    edges = np.roll(polygon, -1, axis=0) - polygon
    outward = edges[:, ::-1] * (1, -1) / np.linalg.norm(edges, axis=1, keepdims=True)
    return np.asarray(((points[:, None] - polygon) * outward).sum(axis=2))


def _nearest(points: np.ndarray, polygon: np.ndarray) -> float:
    edges, offsets = np.roll(polygon, -1, axis=0) - polygon, points[:, None] - polygon
    along = ((offsets * edges).sum(axis=2) / (edges**2).sum(axis=1)).clip(0, 1)
    return float(np.linalg.norm(offsets - along[..., None] * edges, axis=2).min())
