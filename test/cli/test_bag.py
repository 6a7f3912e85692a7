import json

from csl_ros.cli.main import main
from csl_ros.datasets.episodes import write_episodes
from csl_ros.datasets.lessons import generate_lessons


def test_bag_trains_the_same_model_as_its_episodes(tmp_path, capsys, contents):
    file, bag = str(tmp_path / "lessons.jsonl"), str(tmp_path / "bag")
    write_episodes(tmp_path / "lessons.jsonl", generate_lessons(15, seed=0))
    assert main(["bag", file, "--output", bag, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"bag": bag, "episodes": 15}
    for source in (file, bag):
        assert main(["train", source, "--model", f"{source}.model", "--units", "50"]) == 0
    assert contents(tmp_path / "bag.model") == contents(tmp_path / "lessons.jsonl.model")


def test_malformed_line_is_named_and_leaves_no_bag(tmp_path, capsys):
    file = tmp_path / "lessons.jsonl"
    file.write_text('{"text": "a cup"}\n{"text":\n')
    assert main(["bag", str(file), "--output", str(tmp_path / "bag")]) == 1
    assert "lessons.jsonl:2" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [file]
