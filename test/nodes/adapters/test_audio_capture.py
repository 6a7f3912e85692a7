"""The speech node's subscription, in the client's own node: Whisper plays no part in it."""

import pytest
from rclpy.qos import DurabilityPolicy, QoSProfile

from csl_ros.nodes.common.tally import Tally
from csl_ros.nodes.common.topics import message_type
from csl_ros.nodes.speech.parameters import AUDIO, AUDIO_DATA_STAMPED
from csl_ros.nodes.speech.topic import AudioTopic


@pytest.mark.parametrize("durability", ["VOLATILE", "TRANSIENT_LOCAL"])
def test_the_format_may_be_repeated_or_latched(client, interfaces, durability):
    node, heard = client.node, []
    kind, info_kind = map(message_type, (AUDIO_DATA_STAMPED, "audio_common_msgs/msg/AudioInfo"))
    info = info_kind(channels=1, sample_rate=16000, sample_format="S16LE", coding_format="wave")
    qos = QoSProfile(depth=1, durability=DurabilityPolicy[durability])
    formats = node.create_publisher(info_kind, "csl/audio_info", qos)
    formats.publish(info)
    if durability == "VOLATILE":  # as audio_capture does
        node.create_timer(0.05, lambda: formats.publish(info))
    topic = AudioTopic(node, AUDIO_DATA_STAMPED, Tally(node.get_logger()))
    topic.subscribe(heard.append, reliable=False)
    sound, sounds = kind(), node.create_publisher(kind, "csl/audio", 10)
    sound.audio.data = b"\x00\x40" * 160
    node.create_timer(0.05, lambda: sounds.publish(sound))
    client.until(lambda: heard)
    assert (heard[0].rate, list(heard[0].samples)) == (16000, [0.5] * 160)


def test_sound_of_another_type_is_named(client, interfaces):
    topic = AudioTopic(client.node, AUDIO, Tally(client.node.get_logger()))
    assert topic.silence() == f"no sound has arrived on {client.namespace}/csl/audio"
    client.node.create_publisher(message_type(AUDIO_DATA_STAMPED), "csl/audio", 10)
    client.until(
        lambda: f"has {AUDIO_DATA_STAMPED}, but message_type is {AUDIO}" in topic.silence()
    )
