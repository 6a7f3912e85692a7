"""The grounder's subscriptions: messages in, events out."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rclpy.event_handler import SubscriptionEventCallbacks, UnsupportedEventTypeError
from std_msgs.msg import Bool, String

from csl_ros.errors import InputError
from csl_ros.interaction import Event
from csl_ros.interaction.dialogue.dialogue import Dialogue
from csl_ros.interaction.events import Utterance as Said
from csl_ros.interaction.messages import from_messages
from csl_ros.msg import Demonstration, Scene, Utterance
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.tally import Tally
from csl_ros.support.stamps import SECOND

_MAX_TAKEN_AT_ONCE = 10_000


class Inputs:
    """Feeds the dialogue, and calls `on_input` after each message.

    Utterances and demonstrations wait in the middleware until their turn, which is what holds a
    fast sender back. The executor takes one from each topic in turn, so a flood of
    demonstrations delays an utterance by one lesson at most.
    """

    def __init__(
        self,
        node: Any,
        dialogue: Dialogue,
        tally: Tally,
        *,
        action_labels: Callable[[], tuple[str, ...]],
        is_in_time: Callable[[str, float], bool],
        on_input: Callable[[], None],
    ) -> None:
        self._node = node
        self._dialogue = dialogue
        self._tally = tally
        self._on_input = on_input
        self._is_in_time = is_in_time
        self._action_labels = action_labels
        self.last_scene_at: float | None = None
        self._scenes = self._subscribe(Scene, topics.SCENE, self._add_scene, topics.SENSOR)
        self._busy = self._subscribe(Bool, topics.ROBOT_BUSY, self._add_busy, topics.LOSSLESS)
        self._speech = [
            self._subscribe(kind, topic, partial(self._add, topic, counter, read), topics.LOSSLESS)
            for kind, topic, counter, read in (
                (String, topics.TEXT, "utterances", from_messages.read_text),
                (Utterance, topics.UTTERANCE, "utterances", from_messages.read_utterance),
                (Demonstration, topics.DEMONSTRATION, "demonstrations", self._read_demonstration),
            )
        ]

    @property
    def subscriptions(self) -> list[Any]:
        return [self._scenes, self._busy, *self._speech]

    def take_scenes(self) -> None:
        """Adds the scenes and the robot's states that the executor has yet to deliver."""
        for message, info in _unread(self._busy, raw=False):
            self._add_busy(message, info)
        for message, info in _unread(self._scenes, raw=False):
            self._add_scene(message, info)

    def close(self) -> None:
        unread = sum(1 for each in self._speech for _ in _unread(each, raw=True))
        if unread:
            self._tally.fault("lost", f"stopped with {unread} messages unread", unread)
        for subscription in self.subscriptions:
            self._node.destroy_subscription(subscription)

    def _subscribe(self, kind: Any, topic: str, add: Callable[[Any, Any], None], qos: Any) -> Any:
        def on_message(message: Any, info: Any) -> None:
            add(message, info)
            self._on_input()

        def on_lost(status: Any) -> None:
            amount = status.total_count_change
            self._tally.fault("lost", f"messages on {topic} were lost in transport", amount)

        events = SubscriptionEventCallbacks(message_lost=on_lost)
        subscribe = partial(self._node.create_subscription, kind, topic, on_message, qos)
        try:
            return subscribe(event_callbacks=events)
        except UnsupportedEventTypeError:  # not every middleware reports losses
            return subscribe()

    def _add_scene(self, message: Any, info: Any) -> None:
        self.last_scene_at = time.monotonic()
        self._add(topics.SCENE, "scenes", self._read_scene, message, info)

    def _add_busy(self, message: Any, info: Any) -> None:
        self._add(topics.ROBOT_BUSY, "robot_states", from_messages.read_robot_busy, message, info)

    def _add(
        self, topic: str, counter: str, read: Callable[[Any, int], Event], message: Any, info: Any
    ) -> None:
        self._tally.counts[counter] += 1
        now = self._node.get_clock().now().nanoseconds
        with self._tally.refusing(f"a message on {topic}"):
            event = read(message, self._arrival(info, now))
            waited = (time.time_ns() - (info["received_timestamp"] or math.inf)) / SECOND
            if not isinstance(event, Said) or self._is_in_time(event.text, waited):
                self._dialogue.add(event, now=now)

    def _read_scene(self, message: Any, received: int) -> Event:
        try:
            return from_messages.read_observation(message, received)
        except InputError as error:
            self._tally.refuse(f"a message on {topics.SCENE}", error)
            return from_messages.refused_observation(message, received)

    def _read_demonstration(self, message: Any, received: int) -> Event:
        return from_messages.read_demonstration(message, received, self._action_labels())

    def _arrival(self, info: Any, now: int) -> int:
        """When the middleware got the message, which may be long before this node looked."""
        if self._node.get_clock().ros_time_is_active:
            return now
        return info["received_timestamp"] or now


def _unread(subscription: Any, *, raw: bool) -> Iterator[tuple[Any, Any]]:
    for _ in range(_MAX_TAKEN_AT_ONCE):
        with subscription.handle:
            taken = subscription.handle.take_message(subscription.msg_type, raw)
        if taken is None:
            return
        yield taken
