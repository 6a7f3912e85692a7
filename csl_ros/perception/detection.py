"""What a back end finds in one view, and the table that it looks at."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from csl_ros.perception.camera import Picture
from csl_ros.scene import Workspace


@dataclass(frozen=True, eq=False, kw_only=True)
class Detection:
    """`position` is the centre in the base frame, and `outline` a polygon in the image."""

    type: str
    color: str
    position: np.ndarray
    size: np.ndarray
    outline: np.ndarray
    held: bool = False
    yaw: float = 0.0

    @property
    def width(self) -> float:
        return float(self.size[:2].max())

    @property
    def bottom(self) -> float:
        return float(self.position[2] - self.size[2] / 2)


@dataclass(frozen=True)
class Table:
    workspace: Workspace
    height: float

    def has(self, found: Detection) -> bool:
        """Whether the object is over the workspace, at least in part."""
        reach, place = found.width / 2, found.position[:2]
        is_over = (place + reach >= self.workspace.min) & (place - reach <= self.workspace.max)
        return bool(is_over.all() and found.position[2] > self.height)


class Backend(Protocol):
    def detect(self, view: Picture, time: float) -> list[Detection]:
        """The objects on or over the table. `time` is in seconds."""
