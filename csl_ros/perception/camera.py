"""Where a camera is, which way each of its pixels looks, and what it saw."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from csl_ros.errors import InputError

# The columns are the image's right, down and forward, in a body with x forward and z up.
_OPTICAL_AXES = np.array([[0.0, 0, 1], [-1, 0, 0], [0, -1, 0]])
_FISHEYE = "equidistant"
_COEFFICIENTS = {"plumb_bob": (4, 5), "rational_polynomial": (8, 12, 14), _FISHEYE: (4,)}


@dataclass(frozen=True)
class Lens:
    """As in `CameraInfo`: `matrix` is K, row by row."""

    width: int
    height: int
    matrix: tuple[float, ...]
    model: str = "plumb_bob"
    distortion: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        numbers = (*self.matrix, *self.distortion)
        if not all(map(math.isfinite, numbers)) or min(self.matrix[0], self.matrix[4]) <= 0:
            raise InputError("CameraInfo has no usable matrix K: calibrate the camera")
        if any(self.distortion) and len(self.distortion) not in _COEFFICIENTS.get(self.model, ()):
            raise InputError(
                f"unknown distortion model {self.model!r} with {len(self.distortion)} "
                f"coefficients: use one of {', '.join(_COEFFICIENTS)}"
            )

    @classmethod
    def from_message(cls, info: Any) -> "Lens":
        matrix, distortion = tuple(map(float, info.k)), tuple(map(float, info.d))
        return cls(info.width, info.height, matrix, info.distortion_model, distortion)


class Camera:
    """`position` and `rpy` are the pose of its body in the base frame, as in SDF and URDF."""

    def __init__(self, lens: Lens, position: Any, rpy: Any) -> None:
        self.lens = lens
        self.position = np.array(position, float)
        self._axes = Rotation.from_euler("xyz", rpy).as_matrix() @ _OPTICAL_AXES
        self._matrix = np.reshape(lens.matrix, (3, 3)).astype(float)
        is_fisheye = lens.model == _FISHEYE and len(lens.distortion) == 4
        self._optics: Any = cv2.fisheye if is_fisheye else cv2
        self._distortion = np.array(lens.distortion if any(lens.distortion) else [0] * 4, float)

    @property
    def pixel_angle(self) -> float:
        return 1 / self.lens.matrix[0]

    @cached_property
    def rays(self) -> np.ndarray:
        """A pixel shows the point `position + depth * rays[row, column]`."""
        pixels = np.dstack(np.meshgrid(range(self.lens.width), range(self.lens.height)))
        flat = self._optics.undistortPoints(
            pixels.reshape(-1, 1, 2).astype(float), self._matrix, self._distortion
        ).reshape(pixels.shape)
        return (flat @ self._axes[:, :2].T + self._axes[:, 2]).astype(np.float32)

    def depths(self, points: np.ndarray) -> np.ndarray:
        return (points - self.position) @ self._axes[:, 2]

    def project(self, points: np.ndarray) -> np.ndarray:
        """The nearest (column, row) of each point, which may be outside the image."""
        local = ((points - self.position) @ self._axes).reshape(-1, 1, 3)
        pixels, _ = self._optics.projectPoints(
            local, np.zeros(3), np.zeros(3), self._matrix, self._distortion
        )
        return np.nan_to_num(pixels).reshape(-1, 2).clip(-1e4, 1e4).round().astype(np.int32)


@dataclass(frozen=True, eq=False)
class View:
    """One RGB image. `depth` is registered to it, in metres, with NaN for its holes."""

    camera: Camera
    rgb: np.ndarray
    depth: np.ndarray | None = None

    def __post_init__(self) -> None:
        size, lens = _size(self.rgb), self.camera.lens
        if size != (calibrated := f"{lens.width}x{lens.height}"):
            raise InputError(f"the image is {size}, but CameraInfo is for {calibrated}")
        if self.depth is not None and _size(self.depth) != size:
            raise InputError(
                f"the depth image is {_size(self.depth)}, but the colour image is {size}: "
                "use depth that is registered to it"
            )


def _size(image: np.ndarray) -> str:
    return f"{image.shape[1]}x{image.shape[0]}"
