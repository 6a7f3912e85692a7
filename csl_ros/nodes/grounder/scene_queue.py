"""The scenes of the stream that wait for their transforms."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from csl_ros.errors import InputError
from csl_ros.interaction import Observation
from csl_ros.interaction.dialogue.dialogue import Dialogue
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.runtime import steady_timer
from csl_ros.nodes.common.tally import Tally
from csl_ros.nodes.common.transforms import NoTransformError
from csl_ros.nodes.grounder.reframing import RETRY_SECONDS, Reframing

_WHAT = f"a message on {topics.SCENE}"


class SceneQueue:
    """Passes scenes to the dialogue in their order, and calls `on_late` after those that waited."""

    def __init__(
        self,
        node: Any,
        reframing: Reframing,
        dialogue: Dialogue,
        tally: Tally,
        on_late: Callable[[], None],
    ) -> None:
        self._node, self._reframing, self._dialogue = node, reframing, dialogue
        self._tally, self._on_late = tally, on_late
        self._waiting: deque[tuple[Observation, float]] = deque()
        self._timer = steady_timer(node, RETRY_SECONDS, self._retry)
        self._timer.cancel()

    def add(self, seen: Observation) -> None:
        self._waiting.append((seen, time.monotonic() + self._reframing.patience))
        self._pass_on()

    def close(self) -> None:
        self._node.destroy_timer(self._timer)

    def _retry(self) -> None:
        if self._pass_on():
            self._on_late()

    def _pass_on(self) -> bool:
        count = len(self._waiting)
        while self._waiting and (seen := self._reframed(*self._waiting[0])):
            self._waiting.popleft()
            now = self._node.get_clock().now().nanoseconds
            if seen.received > now and self._node.get_clock().ros_time_is_active:
                continue  # it is from before the clock jumped back
            with self._tally.refusing(_WHAT):
                self._dialogue.add(seen, now=now)
        self._dialogue.session.owed_since = self._waiting[0][0].received if self._waiting else None
        if not self._waiting:
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._timer.reset()
        return len(self._waiting) < count

    def _reframed(self, seen: Observation, deadline: float) -> Observation | None:
        """None while it may wait. One that is refused still outdates those before it."""
        try:
            return self._reframing.observation(seen)
        except InputError as error:
            if isinstance(error, NoTransformError) and time.monotonic() < deadline:
                return None
            self._tally.refuse(_WHAT, error)
            return replace(seen, scene=None)
