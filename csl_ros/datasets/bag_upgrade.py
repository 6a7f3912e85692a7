"""A bag written again with today's types, for `ros2 bag play`."""

from pathlib import Path
from typing import NamedTuple

from rosbags.interfaces import Connection
from rosbags.rosbag2 import ReaderError, Writer
from rosbags.rosbag2.metadata import parse_qos

from csl_ros.datasets.bag_migration import current_messages, migration_of, recorded_types
from csl_ros.datasets.bag_storage.recording import open_recording
from csl_ros.datasets.bag_storage.topic import RecordedTopic
from csl_ros.datasets.bag_writer import new_bag
from csl_ros.errors import InputError

_UNKNOWN_HASH = "RIHS00_" + "0" * 64  # rosbags writes no topic without one


class UpgradeSummary(NamedTuple):
    messages: int
    upgraded: list[str]
    """The topics whose type has changed."""


def upgrade_bag(source: Path | str, path: Path | str, *, storage: str = "mcap") -> UpgradeSummary:
    """Every topic keeps its name, times and QoS, and all but the upgraded ones their bytes."""
    with open_recording(source) as recording, new_bag(path, storage) as writer:
        connections: dict[tuple[str, str], Connection] = {}
        for each in recording.topics:
            if (each.name, each.type) not in connections:
                connections[each.name, each.type] = _connect(writer, each)
        count = 0
        for topic, time, data in current_messages(recording, {name for name, _ in connections}):
            writer.write(connections[topic.name, topic.type], time, data)
            count += 1
        upgraded = {each.name for each in recording.topics if migration_of(each)}
    return UpgradeSummary(count, sorted(upgraded))


def _connect(writer: Writer, topic: RecordedTopic) -> Connection:
    try:
        qos = parse_qos(topic.qos)
    except (ReaderError, KeyError, TypeError) as error:
        raise InputError(f"the QoS recorded for {topic.name} is unreadable: {error!r}") from error
    if migration := migration_of(topic):
        return writer.add_connection(
            topic.name, topic.type, typestore=migration.today, offered_qos_profiles=qos
        )
    return writer.add_connection(
        topic.name,
        topic.type,
        msgdef=topic.definition,
        rihs01=topic.type_hash or _hash_of(topic),
        serialization_format=topic.serialization,
        offered_qos_profiles=qos,
    )


def _hash_of(topic: RecordedTopic) -> str:
    types = recorded_types(topic)
    return types.hash_rihs01(topic.type) if types else _UNKNOWN_HASH
