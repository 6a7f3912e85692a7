"""Taking a camera's topic as reliably as it is offered."""

from collections.abc import Callable
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy

_KEPT = 5


class CameraSubscription:
    """Reliable while all the topic's publishers are, and otherwise best effort, which suits any.

    A raw image overflows Fast DDS's default shared memory, so at best effort none may arrive.
    """

    def __init__(
        self, node: Any, kind: type, topic: str, callback: Callable[[Any], None], *, reliable: bool
    ) -> None:
        """With `reliable`, it stays so whatever is offered."""
        self._node, self._kind, self._topic, self._callback = node, kind, topic, callback
        self._is_fixed = reliable
        self._subscription = self._subscribe(reliable=reliable)

    def follow_publishers(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self._subscription.topic_name)
        if self._is_fixed or not publishers:
            return
        offered = all(map(_is_reliable, publishers))
        if offered != _is_reliable(self._subscription):
            self._node.destroy_subscription(self._subscription)
            self._subscription = self._subscribe(reliable=offered)

    def _subscribe(self, *, reliable: bool) -> Any:
        policy = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        quality = QoSProfile(depth=_KEPT, reliability=policy)
        return self._node.create_subscription(self._kind, self._topic, self._callback, quality)


def _is_reliable(endpoint: Any) -> bool:
    return bool(endpoint.qos_profile.reliability == ReliabilityPolicy.RELIABLE)
