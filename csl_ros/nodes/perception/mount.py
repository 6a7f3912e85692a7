"""Where a camera that moves was when it took an image, by tf."""

import time
from collections.abc import Callable
from typing import Any

from csl_ros.errors import InputError
from csl_ros.nodes.common.runtime import steady_timer
from csl_ros.nodes.common.transforms import NoTransformError, Transforms
from csl_ros.perception.pairing import Shot
from csl_ros.support.stamps import nanoseconds
from csl_ros.world.motion import Motion

_PATIENCE, _RETRY = 1.0, 0.02  # seconds


class Mount:
    """An image often arrives before its transform. It then waits, and `retry` is called."""

    def __init__(self, node: Any, base_frame: str, retry: Callable[[], None]) -> None:
        self._transforms, self._base_frame = Transforms(node), base_frame
        self._timer = steady_timer(node, _RETRY, retry)
        self._timer.cancel()
        self._waiting: tuple[Shot, float] | None = None

    def locate(self, next_shot: Callable[[], Shot | None]) -> tuple[Shot | None, Motion | None]:
        """A shot with the pose of its optical frame, or neither if none is ready.

        One that waits goes first, since a newer one would have to wait still longer.
        """
        shot, deadline = self._waiting or (next_shot(), time.monotonic() + _PATIENCE)
        self._waiting = None
        self._timer.cancel()
        if shot is None:
            return None, None
        header = shot.image.header
        if not header.frame_id:
            raise InputError("use_tf needs the image's frame_id, which is empty")
        try:
            stamp = nanoseconds(header.stamp)
            return shot, self._transforms.pose(header.frame_id, self._base_frame, stamp)
        except NoTransformError:
            self._timer.reset()
            if time.monotonic() > deadline:
                raise
        self._waiting = shot, deadline
        return None, None
