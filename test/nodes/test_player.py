import time

from csl_ros.datasets.bag_format import BagTopics
from csl_ros.datasets.bag_writer import write_bag
from csl_ros.episode import Episode
from csl_ros.msg import Demonstration
from csl_ros.nodes.common.topics import LOSSLESS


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
