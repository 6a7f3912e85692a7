"""Taking a camera's topic at best effort, unless nothing arrives that way."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy

_KEPT = 5
SILENCE = 3.0
"""Seconds after which a topic counts as silent."""


class CameraSubscription:
    """It turns reliable when its publishers are all reliable and silent, and back if one is not.

    A raw image overflows Fast DDS's default shared memory, so at best effort none may arrive.
    Reliable is the last resort, since Fast DDS 3.2 can hang on an image that is never completed.
    """

    def __init__(
        self, node: Any, kind: type, topic: str, callback: Callable[[Any], None], *, reliable: bool
    ) -> None:
        """With `reliable`, it stays so whatever is offered."""
        self._node, self._kind, self._topic, self._callback = node, kind, topic, callback
        self._is_fixed = reliable
        self._silent_since = time.monotonic()
        self._subscription = self._subscribe(reliable=reliable)

    def follow_publishers(self) -> None:
        if self._is_fixed:
            return
        publishers = self._node.get_publishers_info_by_topic(self._subscription.topic_name)
        if not publishers:
            self._silent_since = time.monotonic()
            return
        is_reliable = _is_reliable(self._subscription)
        is_silent = time.monotonic() - self._silent_since > SILENCE
        wanted = (is_reliable or is_silent) and all(map(_is_reliable, publishers))
        if wanted != is_reliable:
            self._node.destroy_subscription(self._subscription)
            self._subscription = self._subscribe(reliable=wanted)

    def _subscribe(self, *, reliable: bool) -> Any:
        policy = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        quality = QoSProfile(depth=_KEPT, reliability=policy)
        return self._node.create_subscription(self._kind, self._topic, self._receive, quality)

    def _receive(self, message: Any) -> None:
        self._silent_since = time.monotonic()
        self._callback(message)


def _is_reliable(endpoint: Any) -> bool:
    return bool(endpoint.qos_profile.reliability == ReliabilityPolicy.RELIABLE)
