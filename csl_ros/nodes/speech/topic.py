"""The speech node's subscription to sound."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile

from csl_ros.errors import InputError
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.tally import Tally
from csl_ros.nodes.speech.parameters import AUDIO, AUDIO_DATA_STAMPED, AUDIO_STAMPED
from csl_ros.speech import messages
from csl_ros.speech.sound import Sound

AUDIO_TOPIC = "csl/audio"
INFO_TOPIC = "csl/audio_info"

# audio_capture repeats its format every 5 s and does not latch it. Other senders may latch it and
# say it once. No one QoS hears both.
_REPEATED = QoSProfile(depth=1)
_LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class AudioTopic:
    def __init__(self, node: Any, type_name: str, tally: Tally) -> None:
        self._node = node
        self._type_name = type_name
        self._tally = tally
        self._info: Any = None
        self._type = topics.message_type(type_name)

    def subscribe(self, hear: Callable[[Sound], None], *, reliable: bool) -> None:
        read = {
            AUDIO: messages.read_audio,
            AUDIO_STAMPED: messages.read_audio_stamped,
            AUDIO_DATA_STAMPED: self._read_with_info,
        }[self._type_name]

        def on_message(message: Any) -> None:
            with self._tally.refusing(f"a message on {AUDIO_TOPIC}"):
                hear(read(message))

        if self._type_name == AUDIO_DATA_STAMPED:
            info_type = topics.message_type("audio_common_msgs/msg/AudioInfo")
            quiet = SubscriptionEventCallbacks(use_default_callbacks=False)
            listen = partial(self._node.create_subscription, info_type, INFO_TOPIC, self._on_info)
            listen(_REPEATED)
            listen(_LATCHED, event_callbacks=quiet)
        qos = topics.LOSSLESS if reliable else topics.SENSOR
        self._node.create_subscription(self._type, AUDIO_TOPIC, on_message, qos)

    def silence(self) -> str:
        """Why no sound may have come. ROS passes over a publisher of another type in silence."""
        topic = self._node.resolve_topic_name(AUDIO_TOPIC)
        offered = {each.topic_type for each in self._node.get_publishers_info_by_topic(topic)}
        if offered and self._type_name not in offered:
            return f"{topic} has {min(offered)}, but message_type is {self._type_name}"
        return f"no sound has arrived on {topic}"

    def _on_info(self, info: Any) -> None:
        self._info = info

    def _read_with_info(self, message: Any) -> Sound:
        if self._info is None:
            raise InputError(f"its format is unknown until a message arrives on {INFO_TOPIC}")
        return messages.read_audio_data_stamped(message, self._info)
