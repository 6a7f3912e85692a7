"""Giving each colour image the depth image of the same moment."""

import math
from collections import deque
from typing import Any, NamedTuple

from csl_ros.support.stamps import SECOND, nanoseconds

_KEPT = 10


class Shot(NamedTuple):
    image: Any
    depth: Any = None


class Pairing:
    """Images wait for their depth, until `patience` has passed without a pair. All in seconds."""

    def __init__(self, tolerance: float, patience: float) -> None:
        self._tolerance, self._patience = tolerance, patience
        self._images: deque[Any] = deque(maxlen=_KEPT)
        self._depths: deque[Any] = deque(maxlen=_KEPT)
        self._waits_until = math.inf
        self._last_alone: Any = None

    def add_image(self, image: Any, now: float) -> None:
        self._images.append(image)
        self._waits_until = min(self._waits_until, now + self._patience)

    def add_depth(self, depth: Any) -> None:
        self._depths.append(depth)
        if self._last_alone is not None and _gap(depth, self._last_alone) <= self._tolerance:
            self._waits_until, self._last_alone = math.inf, None  # depth is back

    def take(self, now: float, *, expects_depth: bool) -> Shot | None:
        """The newest image that is ready. Older ones are dropped, so that no backlog builds up."""
        for age, image in enumerate(reversed(self._images)):
            if (depth := self._take_depth(image)) is not None:
                while len(self._images) > age:
                    self._images.popleft()
                self._waits_until, self._last_alone = math.inf, None
                return Shot(image, depth)
        if not self._images or (expects_depth and now < self._waits_until):
            return None
        self._last_alone = self._images.pop()
        self._images.clear()
        return Shot(self._last_alone)

    def _take_depth(self, image: Any) -> Any:
        nearest = min(reversed(self._depths), key=lambda each: _gap(each, image), default=None)
        if nearest is None or _gap(nearest, image) > self._tolerance:
            return None
        while self._depths.popleft() is not nearest:
            pass
        return nearest


def _gap(message: Any, other: Any) -> float:
    return abs(nanoseconds(message.header.stamp) - nanoseconds(other.header.stamp)) / SECOND
