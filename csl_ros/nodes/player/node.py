"""Replays a bag's inputs to the grounder where rosbag2 is not installed."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

from rclpy.duration import Duration
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node
from rclpy.qos import QoSCompatibility, qos_check_compatible
from rosgraph_msgs.msg import Clock

from csl_ros.datasets import bag_format
from csl_ros.datasets.bag_migration import current_messages
from csl_ros.datasets.bag_storage.recording import Recording, open_recording
from csl_ros.errors import CslError, InputError
from csl_ros.msg import Frame
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node
from csl_ros.nodes.player.parameters import PlayerParameters
from csl_ros.support.stamps import SECOND

_SPEECH = (bag_format.TEXT, bag_format.UTTERANCE, bag_format.DEMONSTRATION)
# Nothing else is replayed: a recorded frame or joint command would move the robot again.
_PLAYED = (*_SPEECH, bag_format.SCENE, bag_format.ROBOT_BUSY)
_ACK_WAIT = Duration(seconds=0.5)
_CLOCK_PERIOD = 0.02
_OPENING_TICKS = 25
_SCENE_LAG = SECOND // 20  # a scene recorded this soon after an utterance may be what it waits for


class PlayerNode(Node):
    def __init__(self) -> None:
        super().__init__("player")
        self._values = Parameters(self, PlayerParameters).values
        if not self._values.bag:
            raise InputError("name a bag: --ros-args -p bag:=PATH")
        self._bag_clock = None
        if self._values.publish_clock:
            self._bag_clock = self.create_publisher(Clock, "/clock", 10)
        self._answers = self.create_subscription(
            Frame, topics.FRAMES, self._on_answer, topics.ANSWERS, raw=True
        )
        self._name = (self.get_namespace(), self.get_name())
        self._asked_at: int | None = None
        self._unanswered = 0

    def run(self, spinner: Spinner) -> None:
        with open_recording(self._values.bag) as recording:
            kinds = {each.name: each.type for each in recording.topics if each.type in _PLAYED}
            if not kinds:
                raise InputError(f"{self._values.bag} holds no utterance, scene or demonstration")
            outlets = {
                # Relative, so that the node's namespace applies as it does to the grounder.
                topic: self.create_publisher(
                    topics.message_type(kind), topic.lstrip("/"), topics.LOSSLESS
                )
                for topic, kind in kinds.items()
            }
            self._await_subscriber(spinner, list(outlets.values()))
            self._play(spinner, recording, outlets)
        for outlet in outlets.values():
            self._persist(spinner, outlet, partial(outlet.wait_for_all_acked, _ACK_WAIT))

    def _persist(self, spinner: Spinner, outlet: Any, attempt: Callable[[], bool]) -> None:
        if not spinner.until(attempt, self._values.match_timeout):
            raise CslError(f"a subscriber of {outlet.topic_name} has stopped taking messages")

    def _await_subscriber(self, spinner: Spinner, outlets: list[Any]) -> None:
        is_heard = spinner.until_heard(self, outlets, self._values.match_timeout)
        self._name_unheard(outlets)
        if not is_heard:
            names = ", ".join(each.topic_name for each in outlets)
            raise CslError(f"nothing subscribes to {names}; is the grounder active?")

    def _name_unheard(self, outlets: list[Any]) -> None:
        """One subscriber is enough to start, so the other topics may be played to nobody."""
        for outlet in outlets:
            listening = self.get_subscriptions_info_by_topic(outlet.topic_name)
            if not listening:
                self.get_logger().warning(f"nothing subscribes to {outlet.topic_name}")
            # The graph's profile has the middleware's defaults filled in, as the subscribers' have.
            offers = self.get_publishers_info_by_topic(outlet.topic_name)
            own = (each for each in offers if _node_names([each]) == {self._name})
            for offer, each in product(own, listening):
                verdict, reason = qos_check_compatible(offer.qos_profile, each.qos_profile)
                if verdict == QoSCompatibility.ERROR:
                    reason = reason.removeprefix("ERROR: ").rstrip("; ")
                    deaf = f"{each.node_name} will get nothing on {outlet.topic_name}"
                    self.get_logger().warning(f"{deaf}: its QoS does not match ({reason})")

    def _play(self, spinner: Spinner, recording: Recording, outlets: dict[str, Any]) -> None:
        count, position = 0, None
        for topic, recorded, data in current_messages(recording, outlets):
            if topic.type not in _PLAYED:  # one name can carry two types
                continue
            started = time.monotonic()
            is_speech = topic.type in _SPEECH and self._is_answered(topic.name)
            if self._asked_at is not None and (is_speech or recorded > self._asked_at + _SCENE_LAG):
                self._await_answer(spinner)
            if position is None:
                self._announce_time(spinner, position := recorded)
            self._advance(spinner, position, recorded, started)
            outlet = outlets[topic.name]
            self._persist(spinner, outlet, partial(_try_publish, outlet, data))
            if is_speech:
                self._asked_at = recorded
            count, position = count + 1, recorded
        self._await_answer(spinner)
        self.get_logger().info(f"played {count} messages; {self._unanswered} got no frame in time")

    def _is_answered(self, topic: str) -> bool:
        """Whether a grounder listens to this topic, which may be one of other text."""
        if not self._values.answer_timeout:
            return False
        answering = self.get_publishers_info_by_topic(self._answers.topic_name)
        listening = self.get_subscriptions_info_by_topic(self.resolve_topic_name(topic.lstrip("/")))
        return bool(_node_names(answering) & _node_names(listening))

    def _advance(self, spinner: Spinner, start: int, end: int, started: float) -> None:
        """Lets the bag's time pass from `start` to `end`."""
        speed = self._values.rate * SECOND
        while speed and (position := start + round((time.monotonic() - started) * speed)) < end:
            self._publish_time(position)
            spinner.pause(min(_CLOCK_PERIOD, (end - position) / speed))
        self._publish_time(end)

    def _announce_time(self, spinner: Spinner, position: int) -> None:
        """Topics keep no order, and a node drops the scenes that it got before a jump back."""
        for _ in range(_OPENING_TICKS if self._bag_clock else 0):
            self._publish_time(position)
            spinner.pause(_CLOCK_PERIOD)

    def _publish_time(self, position: int) -> None:
        if self._bag_clock is not None:
            self._bag_clock.publish(Clock(clock=topics.BUILD.time(position)))

    def _await_answer(self, spinner: Spinner) -> None:
        if not spinner.until(lambda: self._asked_at is None, self._values.answer_timeout):
            self._unanswered += 1
            self._asked_at = None

    def _on_answer(self, _frame: bytes) -> None:
        self._asked_at = None


def _try_publish(outlet: Any, data: bytes) -> bool:
    try:
        outlet.publish(data)
    except rclpy_implementation.RCLError:  # the subscriber's queue is full, and now ours is too
        return False
    return True


def _node_names(endpoints: list[Any]) -> set[tuple[str, str]]:
    return {(each.node_namespace, each.node_name) for each in endpoints}


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(PlayerNode, arguments)
