"""The messages of one fixed camera in, scenes out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from csl_ros.perception.camera import Camera, Lens, View
from csl_ros.perception.images import read_color, read_depth
from csl_ros.perception.pairing import Shot
from csl_ros.perception.perceiver import Perceiver
from csl_ros.perception.settings import PerceptionSettings
from csl_ros.scene import Scene


class CameraWatch:
    def __init__(
        self, settings: PerceptionSettings, position: Sequence[float], rpy: Sequence[float]
    ) -> None:
        self._perceiver = Perceiver(settings)
        self._pose = position, rpy
        self._camera: Camera | None = None

    def look(
        self, shot: Shot, info: Any, time: float, *, draw: bool
    ) -> tuple[Scene, np.ndarray | None]:
        """The scene, and the debug image if it is asked for. `info` is a `CameraInfo`."""
        lens = Lens.from_message(info)
        if self._camera is None or self._camera.lens != lens:
            self._camera = Camera(lens, *self._pose)
        depth = None if shot.depth is None else read_depth(shot.depth)
        view = View(self._camera, read_color(shot.image), depth)
        scene = self._perceiver.see(view, time)
        return scene, self._perceiver.draw(view) if draw else None
