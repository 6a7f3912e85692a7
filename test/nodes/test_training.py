"""The topics teach exactly what `csl train` does: the model files are the same, byte for byte."""

import os
from itertools import islice

import pytest

from csl_ros.datasets.episodes import read_episodes, write_episodes
from csl_ros.datasets.lessons import generate_lessons

PAIRS = int(os.environ.get("CSL_TEST_PAIRS", "40"))
"""How many episodes of each real corpus to use. The documented check takes 1000."""


def assert_all_taken(client, count):
    status = client.status()
    assert (status["frames"], status["pairs_learned"]) == (str(count), str(count))
    assert (status["lost"], status["refused"], status["unpaired"]) == ("0", "0", "0")


def test_outside_client_teaches_descriptions(client, shared_data, tmp_path, contents):
    corpus = shared_data / "episodes/tabletop-train.jsonl"
    train = [
        "train",
        corpus,
        "--model",
        tmp_path / "direct",
        "--limit",
        str(PAIRS),
        "--units",
        "50",
    ]
    direct = client.spawn([*client.csl, *train])
    node = client.grounder(model_dir=tmp_path / "node")
    for episode in islice(read_episodes(corpus), PAIRS):
        client.ask(episode.text, episode.scene)
    assert_all_taken(client, PAIRS)
    assert (node.stop(), direct.wait()) == (0, 0)
    assert contents(tmp_path / "node") == contents(tmp_path / "direct")


def replay(client, csl, corpus, folder, *, count, use, bag_options=(), **player):
    chosen = ["--limit", str(count), "--use", use]
    csl("bag", corpus, "--output", folder / "bag", *chosen, *bag_options)
    direct = client.spawn(
        [*client.csl, "train", corpus, "--model", folder / "direct", "--units", "50", *chosen]
    )
    # The player goes first: it must wait for its subscriber.
    playing = client.start("player", bag=folder / "bag", **player)
    node = client.start(model_dir=folder / "node", use_sim_time=True)
    assert playing.wait() == 0, playing.output
    assert "; 0 got no frame" in playing.output
    client.until(lambda: client.status()["pairs_learned"] == str(count))
    assert_all_taken(client, count)
    assert (node.stop(), direct.wait()) == (0, 0)


def test_replay_of_real_commands_loses_none(client, shared_data, tmp_path, csl, contents):
    corpus = shared_data / "episodes/robot-train.jsonl"
    replay(client, csl, corpus, tmp_path, count=PAIRS, use="frame", rate=0.0)
    assert contents(tmp_path / "node") == contents(tmp_path / "direct")


@pytest.mark.parametrize(
    ("kind", "use", "options", "player"),
    [
        ("command", "scene,after,frame", [], {"rate": 0.0, "answer_timeout": 0.0}),
        ("description", "scene", ["--streams", "--storage", "sqlite3"], {"rate": 5.0}),
    ],
    ids=["flood of demonstrations", "timed streams"],
)
def test_replay_of_generated_lessons(client, tmp_path, csl, contents, kind, use, options, player):
    corpus = tmp_path / "lessons.jsonl"
    write_episodes(corpus, generate_lessons(12, seed=1, kinds=[kind]))
    replay(client, csl, corpus, tmp_path, count=12, use=use, bag_options=options, **player)
    assert contents(tmp_path / "node") == contents(tmp_path / "direct")
