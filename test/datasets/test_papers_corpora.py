import pytest

from csl_ros.cli.main import main
from csl_ros.datasets import juven
from csl_ros.datasets.episodes import read_episodes
from csl_ros.datasets.gold import read_gold
from csl_ros.datasets.mentions import Mention
from csl_ros.datasets.rollins import read_rollins
from csl_ros.errors import InputError


@pytest.mark.parametrize("objects", [4, 50])
def test_juvens_sets_share_no_sentence_and_targets_hold_what_was_said(objects):
    training, test = juven.generate(objects, (1000, 1000), seed=0)
    assert len({each.text for each in training + test}) == 2000
    assert sum(len(each.said) == 1 for each in training) == 300
    assert len({mention.object for each in training for mention in each.said}) == objects
    for each in training:
        for said, seen in zip(each.said, each.seen, strict=False):
            assert all(seen)
            assert all(a in ("", b) for a, b in zip(said, seen, strict=True))


@pytest.mark.parametrize("objects", [3, 51])
def test_juven_has_4_to_50_objects(objects):
    with pytest.raises(InputError, match="4 to 50"):
        juven.generate(objects, (10,), seed=0)


def test_golds_colour_and_place_are_the_first_that_a_text_names(tmp_path):
    (path := tmp_path / "descriptions.tsv").write_text(
        "item_id\ttext\nmug_1_1\tA Blue and red mug, handle left\nmug_1_2\ta mug\npen_1_1\ta pen\n"
    )
    vocabulary, pairs = read_gold(path, 1, seed=0)
    assert vocabulary.objects == ("mug",)
    assert [each.said for each in pairs] == [(Mention("mug", "blue", "left"),), (Mention("mug"),)]
    with pytest.raises(InputError, match="2 kinds of object, not 3"):
        read_gold(path, 3, seed=0)


def test_rollins_lines_are_paired_and_a_missing_one_is_named(tmp_path):
    (tmp_path / "words.txt").write_text("a bear\t\t\r\nhello\r\na pig\r\n", "utf-8-sig")
    (tmp_path / "objects.txt").write_text("bear hat\nNA\npig\n")
    assert [(e.text, len(e.scene.objects)) for e in read_rollins(tmp_path)] == [
        ("a bear", 2),
        ("a pig", 1),
    ]
    (tmp_path / "objects.txt").write_text("bear hat\nNA\n")
    with pytest.raises(InputError, match=r"objects\.txt:3: empty"):
        read_rollins(tmp_path)


@pytest.mark.parametrize(
    ("corpus", "source", "count"),
    [
        ("robot", "robot", 2500),
        ("rollins", "rollins", 619),
        ("gold", "gold/descriptions.tsv", 8000),
    ],
)
def test_convert_writes_episodes(shared_data, tmp_path, corpus, source, count):
    output = tmp_path / "episodes.jsonl"
    assert main(["convert", corpus, str(shared_data / source), "--output", str(output)]) == 0
    assert sum(bool(each.scene) for each in read_episodes(output)) >= count


def test_convert_never_overwrites(tmp_path, capsys):
    arguments = ["convert", "juven", "--count", "20", "--output", str(tmp_path / "juven.jsonl")]
    assert (main(arguments), main([*arguments, "--count", "5"])) == (0, 1)
    assert "exists" in capsys.readouterr().err
    assert len(list(read_episodes(tmp_path / "juven.jsonl"))) == 20
