from pathlib import Path

import pytest
from rclpy.serialization import deserialize_message
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import Writer
from rosbags.typesys import get_types_from_msg

from csl_ros.datasets.bag import read_bag
from csl_ros.datasets.bag_format import DEMONSTRATION, SCENE, typestore
from csl_ros.datasets.bag_upgrade import upgrade_bag
from csl_ros.datasets.bag_writer import STORAGES
from csl_ros.datasets.episodes import read_episodes
from csl_ros.errors import InputError
from csl_ros.interaction.messages.from_messages import read_scene
from csl_ros.msg import Demonstration

RELEASE = Path(__file__).parents[1] / "release/c356115"
EPISODES = list(read_episodes(RELEASE / "episodes.jsonl"))
NOTE, SNAPSHOT = "lab/msg/Note", "lab/msg/Snapshot"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The release's bag, with a user's own types beside it, one of which holds a scene."""
    path = tmp_path_factory.mktemp("old") / "bag"
    with AnyReader([RELEASE / "bag"]) as reader, Writer(path, version=9) as writer:
        store, qos = reader.typestore, reader.connections[0].ext.offered_qos_profiles
        store.register(get_types_from_msg("int32 number", NOTE))
        store.register(get_types_from_msg("csl_ros/Scene scene\nint32 number", SNAPSHOT))
        kinds = {"/csl/demonstration": DEMONSTRATION, "/silent": SCENE}
        kinds |= {"/notes": NOTE, "/snapshots": SNAPSHOT}
        lessons, _, notes, snapshots = (
            writer.add_connection(*each, typestore=store, offered_qos_profiles=qos)
            for each in kinds.items()
        )
        for number, (_, time, data) in enumerate(reader.messages()):
            snapshot = store.types[SNAPSHOT](reader.deserialize(data, DEMONSTRATION).scene, number)
            writer.write(lessons, time, data)
            writer.write(notes, time + 1, store.serialize_cdr(store.types[NOTE](number), NOTE))
            writer.write(snapshots, time + 2, store.serialize_cdr(snapshot, SNAPSHOT))
    return path


def listing(reader):
    return [(each.topic, each.msgtype, each.msgcount, each.ext) for each in reader.connections]


def on(reader, topic):
    return [(time, data) for _, time, data in reader.messages(reader.topics[topic].connections)]


@pytest.mark.parametrize("storage", STORAGES)
def test_an_upgrade_has_todays_types_and_keeps_every_topic(old, tmp_path, storage):
    done = upgrade_bag(old, new := tmp_path / "new", storage=storage)
    assert done == (30, ["/csl/demonstration", "/silent", "/snapshots"])
    assert list(read_bag(new)) == EPISODES
    with AnyReader([old]) as before, AnyReader([new]) as after:
        assert listing(after) == listing(before)
        assert [each[1] for each in after.messages()] == [each[1] for each in before.messages()]
        assert on(after, "/notes") == on(before, "/notes")
        assert after.connections[0].digest == typestore().hash_rihs01(DEMONSTRATION)
        assert after.typestore.hash_rihs01(SCENE) == typestore().hash_rihs01(SCENE)
        # `ros2 bag play` sends the bytes as they are, to subscribers of today's type.
        played = [deserialize_message(x, Demonstration) for _, x in on(after, "/csl/demonstration")]
        snapshots = [after.deserialize(x, SNAPSHOT) for _, x in on(after, "/snapshots")]
    for messages in (played, snapshots):
        assert [read_scene(each.scene) for each in messages] == [each.scene for each in EPISODES]
    assert [each.number for each in snapshots] == list(range(10))
    assert upgrade_bag(new, tmp_path / "again") == (30, [])


def test_an_unreadable_definition_is_named_and_leaves_no_bag(tmp_path):
    with Writer(tmp_path / "old", version=9) as writer:
        writer.add_connection("/csl/scene", SCENE, msgdef="Absent part", rihs01="RIHS01_0")
    with pytest.raises(InputError, match="definition of csl_ros/msg/Scene, on /csl/scene"):
        upgrade_bag(tmp_path / "old", tmp_path / "new")
    assert list(tmp_path.iterdir()) == [tmp_path / "old"]
