from csl_ros.datasets.bag_format import BagTopics
from csl_ros.datasets.bag_writer import write_bag


def test_player_names_a_missing_bag(client, tmp_path):
    player = client.start("player", bag=tmp_path / "absent")
    assert player.wait() == 1
    assert "absent is not a bag" in player.output


def test_player_gives_up_when_nothing_listens(client, tmp_path, commands):
    write_bag(tmp_path / "bag", commands, topics=BagTopics(demonstration="/lessons"))
    player = client.start("player", bag=tmp_path / "bag", match_timeout=0.2)
    assert player.wait() == 1
    assert f"nothing subscribes to {client.namespace}/lessons" in player.output
