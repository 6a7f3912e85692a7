"""The messages of one camera in, scenes out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from csl_ros.perception.camera import Camera, Lens, Picture
from csl_ros.perception.images import read_color, read_depth
from csl_ros.perception.pairing import Shot
from csl_ros.perception.perceiver import Perceiver
from csl_ros.perception.settings import PerceptionSettings
from csl_ros.scene import Scene
from csl_ros.world.motion import Motion


class CameraWatch:
    """`position` and `rpy` are those of the camera's body, for the images that bring no pose."""

    def __init__(
        self,
        settings: PerceptionSettings,
        position: Sequence[float],
        rpy: Sequence[float],
        *,
        rectified: bool = False,
    ) -> None:
        self._perceiver = Perceiver(settings)
        self._pose, self._rectified = (position, rpy), rectified
        self._camera: Camera | None = None

    def look(
        self, shot: Shot, info: Any, time: float, *, draw: bool, pose: Motion | None = None
    ) -> tuple[Scene, np.ndarray | None]:
        """The scene, and the debug image if it is asked for.

        `info` is a `CameraInfo`, and `pose` that of the image's optical frame.
        """
        lens = Lens.from_message(info, rectified=self._rectified)
        if pose is None:
            camera = Camera(lens, *self._pose)
        else:
            camera = Camera.in_frame(lens, pose.translation, pose.rotation)
        if self._camera is None or not camera.is_like(self._camera):
            self._camera = camera  # else the old one has its rays ready
        depth = None if shot.depth is None else read_depth(shot.depth)
        view = Picture(self._camera, read_color(shot.image), depth)
        scene = self._perceiver.see(view, time)
        return scene, self._perceiver.draw(view) if draw else None
