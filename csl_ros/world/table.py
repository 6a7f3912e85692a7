"""The table as its viewer sees it: its sides, corners and middle."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from csl_ros.scene import Point
from csl_ros.world import geometry as geo
from csl_ros.world.footprints import Footprints, Lengths
from csl_ros.world.thing import Thing


@dataclass(frozen=True)
class TableTop:
    """`axes` run along its edges, the first as near as can be to where the viewer faces."""

    centre: Lengths
    axes: Lengths
    halves: Lengths
    """How far an object's centre can be from the middle."""

    has_edges: bool

    @classmethod
    def of(cls, top: Footprints, facing: Lengths, tile: float) -> "TableTop":
        ways = np.vstack([top.axes[0], -top.axes[0]])
        ahead = ways[nearest := int((ways @ facing[0]).round(6).argmax())]
        halves = top.halves[0, ::-1] if nearest % 2 else top.halves[0]
        return cls(
            top.centres[0], np.array([ahead, [-ahead[1], ahead[0]]]), halves - tile / 2, True
        )

    @classmethod
    def spanning(cls, points: Lengths, facing: Lengths) -> "TableTop":
        """For a table of which nothing is known but what is on it."""
        seen = points @ facing.T
        low, high = seen.min(axis=0), seen.max(axis=0)
        return cls((low + high) / 2 @ facing, facing, (high - low) / 2, False)

    @cached_property
    def measures(self) -> tuple[list[list[float]], list[float]]:
        """`axes` and twice the `halves`, as plain numbers."""
        return self.axes.tolist(), (2 * self.halves).tolist()

    def places(self, robot: Point | None, tile: float) -> list[Thing]:
        x, y = (robot or self.centre - (self.halves[0] + tile / 2) * self.axes[0])[:2]
        places = [
            Thing(type=geo.ROBOT, labels=frozenset(), x=float(x), y=float(y)),
            self._place(geo.REGION, geo.CENTER),
        ]
        ends, sides = (geo.BACK, geo.FRONT), (geo.RIGHT, geo.LEFT)
        for name in (geo.REGION, geo.EDGE) if self.has_edges else (geo.REGION,):
            places += [self._place(name, each) for each in (*ends, *sides)]
        if self.has_edges:
            places += [self._place(geo.CORNER, end, side) for end in ends for side in sides]
        return places

    def _place(self, name: str, *labels: str) -> Thing:
        (axes, sides), (x, y) = self.measures, self.centre.tolist()
        step = [sum(geo.SIDES.get(each, (0, 0))[axis] for each in labels) for axis in (0, 1)]
        ahead, left = step[0] * sides[0] / 2, step[1] * sides[1] / 2
        x, y = (
            x + (ahead * axes[0][0] + left * axes[1][0]),
            y + (ahead * axes[0][1] + left * axes[1][1]),
        )
        along = axes[step.index(0)] if step.count(0) == 1 else None
        runs = (along[0], along[1]) if along else None
        return Thing(type=name, labels=frozenset(labels), x=x, y=y, runs=runs)
