"""A film of the run: the robot on the left, what perception sees on the right."""

import textwrap
from contextlib import AbstractContextManager
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from csl_ros.errors import InputError
from csl_ros.sim import world

_WIDTH, _CAPTION_HEIGHT = 2 * world.IMAGE_WIDTH, 64
_LINE_LENGTH, _LINE_HEIGHT = 100, 26
_INK, _PAPER = (245, 245, 245), 40


class Video(AbstractContextManager["Video"]):
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".mp4":
            raise InputError(f"the video's name must end in .mp4, not {path.name!r}")
        path.write_bytes(b"")  # OpenCV would not say why it cannot write
        size = (_WIDTH, world.IMAGE_HEIGHT + _CAPTION_HEIGHT)
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        self._writer = cv2.VideoWriter(str(path.absolute()), codec, world.FRAME_RATE, size)
        if not self._writer.isOpened():
            raise InputError(f"cannot write {path}: this OpenCV has no MPEG-4 encoder")
        self._last: NDArray[np.uint8] | None = None

    def __exit__(self, *_: object) -> None:
        self._writer.release()

    def add(self, left: NDArray[np.uint8], right: NDArray[np.uint8], caption: str) -> None:
        strip = np.full((_CAPTION_HEIGHT, _WIDTH, 3), _PAPER, np.uint8)
        for row, line in enumerate(textwrap.wrap(caption, _LINE_LENGTH), start=1):
            origin = (16, row * _LINE_HEIGHT)
            cv2.putText(strip, line, origin, cv2.FONT_HERSHEY_SIMPLEX, 0.7, _INK, 1, cv2.LINE_AA)
        self._last = cv2.cvtColor(np.vstack([np.hstack([left, right]), strip]), cv2.COLOR_RGB2BGR)
        self._writer.write(self._last)

    def linger(self) -> None:
        """Holds the last picture for a second, so that its caption can be read."""
        if self._last is not None:
            for _ in range(world.FRAME_RATE):
                self._writer.write(self._last)
