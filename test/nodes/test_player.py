import time
from pathlib import Path

from rclpy.qos import DurabilityPolicy, QoSProfile

from csl_ros.datasets.bag_format import BagTopics
from csl_ros.datasets.bag_writer import write_bag
from csl_ros.datasets.episodes import read_episodes
from csl_ros.episode import Episode
from csl_ros.interaction.messages.from_messages import read_scene
from csl_ros.msg import Demonstration, Scene, Utterance
from csl_ros.nodes.common.topics import LOSSLESS

RELEASE = Path(__file__).parents[1] / "release/c356115"


def test_player_names_a_missing_bag(client, tmp_path):
    player = client.start("player", bag=tmp_path / "absent")
    assert player.wait() == 1
    assert "absent is not a bag" in player.output


def test_player_gives_up_when_nothing_listens(client, tmp_path, commands):
    write_bag(tmp_path / "bag", commands, topics=BagTopics(demonstration="/lessons"))
    player = client.start("player", bag=tmp_path / "bag", match_timeout=0.2)
    assert player.wait() == 1
    assert f"nothing subscribes to {client.namespace}/lessons" in player.output


def test_full_queues_hold_the_player_back_and_nothing_is_lost(client, tmp_path):
    count = 10_500  # Fast DDS queues 5000 at each end
    write_bag(tmp_path / "bag", [Episode(text="blick")] * count)
    taken = []

    def take(message):
        taken.append(message)

    client.node.create_subscription(Demonstration, "csl/demonstration", take, LOSSLESS, raw=True)
    options = {"rate": 0.0, "publish_clock": False, "match_timeout": 300.0}
    player = client.start("player", bag=tmp_path / "bag", **options)
    client.until(lambda: taken)
    time.sleep(2)  # a listener that stalls, while the queues fill
    for part in range(500, count + 1, 500):
        client.until(lambda part=part: len(taken) >= part)
    assert len(taken) == count
    assert player.wait() == 0


def test_a_bag_of_the_release_is_played_as_todays_types(client):
    taken = []

    def take(message):
        taken.append((message.utterance.text, read_scene(message.scene), read_scene(message.after)))

    client.node.create_subscription(Demonstration, "csl/demonstration", take, LOSSLESS)
    player = client.start("player", bag=RELEASE / "bag", rate=0.0, publish_clock=False)
    episodes = list(read_episodes(RELEASE / "episodes.jsonl"))
    client.until(lambda: len(taken) == len(episodes))
    for (text, scene, after), each in zip(taken, episodes, strict=True):
        assert (text, scene) == (each.text, each.scene)
        assert each.after in (after, None)
    assert player.wait() == 0


def test_a_topic_that_reaches_nobody_is_named(client, tmp_path, commands, blocks):
    episodes = [commands[0], Episode(text="a cube", scene=blocks("red"))]
    write_bag(tmp_path / "bag", episodes, streams=True)
    latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    client.node.create_subscription(Scene, "csl/scene", lambda _: None, latched)
    client.node.create_subscription(Utterance, "csl/utterance", lambda _: None, LOSSLESS)
    player = client.start("player", bag=tmp_path / "bag", rate=0.0, publish_clock=False)
    client.until(lambda: "played 3 messages" in player.output)
    assert f"client will get nothing on {client.namespace}/csl/scene: its QoS" in player.output
    assert f"nothing subscribes to {client.namespace}/csl/demonstration" in player.output
    assert "csl/utterance" not in player.output
