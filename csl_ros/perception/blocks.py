"""The back end for plain coloured blocks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from csl_ros.perception.camera import Camera, Picture
from csl_ros.perception.colors import Palette
from csl_ros.perception.detection import Detection, Table
from csl_ros.perception.fitting import explain
from csl_ros.perception.patch import Patch, find_patches
from csl_ros.perception.solids import Shape, Solid, cast
from csl_ros.perception.support import is_held, rested


class _Memory(NamedTuple):
    color: str
    solid: Solid
    time: float


class BlockFinder:
    """Remembers solids for `memory` seconds, so that one keeps its shape while partly hidden."""

    def __init__(
        self,
        table: Table,
        palette: Palette,
        shapes: Sequence[Shape],
        *,
        widths: tuple[float, float],
        memory: float,
    ) -> None:
        self._table, self._palette, self._shapes = table, palette, shapes
        self._widths, self._memory = widths, memory
        self._explained: dict[Patch, list[Solid]] = {}
        self._remembered: list[_Memory] = []
        self._camera: Camera | None = None

    def detect(self, view: Picture, time: float) -> list[Detection]:
        self._follow(view.camera)
        self._remembered = [e for e in self._remembered if 0 <= time - e.time <= self._memory]
        patches = find_patches(view, self._palette.label(view.rgb), self._palette.names)
        self._explained = dict(self._explain(each) for each in patches)
        found, seen = [], []
        for color, solid in self._placed(view.camera):
            detection = _detection(color, solid, view.camera)
            if self._widths[0] <= solid.width <= self._widths[1] and self._table.has(detection):
                found.append(detection)
                seen.append(_Memory(color, solid, time))
        self._remembered = seen + [
            old for old in self._remembered if not any(_replaces(new, old) for new in seen)
        ]
        return [replace(e, held=is_held(e, found, view, self._table.height)) for e in found]

    def _follow(self, camera: Camera) -> None:
        """Solids are placed from the camera, so they shift when it moves."""
        if self._camera and not camera.is_like(self._camera):
            shift = self._camera.position - camera.position
            self._explained = {}
            self._remembered = [
                each._replace(solid=replace(each.solid, centre=each.solid.centre + shift))
                for each in self._remembered
            ]
        self._camera = camera

    def _explain(self, patch: Patch) -> tuple[Patch, list[Solid]]:
        """A patch that has not changed keeps its solids, which is quick and steady."""
        for earlier, solids in self._explained.items():
            if patch.looks_like(earlier):
                return earlier, solids
        rays = patch.rays[patch.own][::7]
        known = [e.solid for e in self._remembered if e.color == patch.color]
        return patch, explain(patch, self._shapes, [e for e in known if _is_near(e, rays)])

    def _placed(self, camera: Camera) -> list[tuple[str, Solid]]:
        placed: list[tuple[str, Solid]] = []
        floating: list[tuple[str, Solid]] = []
        for patch, solids in self._explained.items():
            (placed if patch.has_depth else floating).extend((patch.color, e) for e in solids)
        # Of two in a stack, the camera looks down more steeply at the lower.
        floating.sort(key=lambda each: each[1].centre[2] / np.linalg.norm(each[1].centre))
        level = self._table.height - camera.position[2]
        for color, solid in floating:
            if at_rest := rested(solid, [each for _, each in placed], level):
                placed.append((color, at_rest))
        return placed


def _is_near(solid: Solid, rays: np.ndarray) -> bool:
    return bool((cast(solid.shape, solid.pose[None], rays) > 0).any())


def _replaces(new: _Memory, old: _Memory) -> bool:
    distance = np.linalg.norm(new.solid.centre - old.solid.centre)
    return bool(distance < 0.75 * old.solid.width)


def _detection(color: str, solid: Solid, camera: Camera) -> Detection:
    return Detection(
        type=solid.shape.name,
        color=color,
        position=camera.position + solid.centre,
        size=np.array([solid.width, solid.width, solid.height]),
        outline=cv2.convexHull(camera.project(camera.position + solid.corners))[:, 0],
    )
