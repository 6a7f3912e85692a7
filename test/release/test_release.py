"""What was made with the release c356115 keeps working. Its files are never to be made again.

That release wrote everything in `c356115/`. `model` has 20 units and has learned
`generate_lessons(250, seed=0)` from scenes and frames. `answers.jsonl` is what its `csl parse` made
of `episodes.jsonl`, and `bag` holds the same episodes. `api.json` has the signatures of all that
its docs name or a package lists in `__all__`.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from csl_ros.datasets.bag import read_bag
from csl_ros.datasets.episodes import read_episodes
from csl_ros.grounder import Grounder
from forked import call
from signatures import signatures

HERE = Path(__file__).parent
RELEASE = HERE / "c356115"
API = json.loads((RELEASE / "api.json").read_text())


def test_a_program_that_uses_its_documented_imports_runs(tmp_path):
    output = subprocess.check_output([sys.executable, HERE / "program.py"], cwd=tmp_path)
    assert output == b"done\n"


@pytest.mark.parametrize("name", API)
def test_a_public_name_takes_the_calls_that_it_took(name):
    members = signatures(resolve_name(name))
    for member, before in API[name].items():
        now = members[member]
        positional = [each for each in before if not each.startswith("*")]
        assert [x.rstrip("=") for x in now[: len(positional)]] == [
            x.rstrip("=") for x in positional
        ]
        assert {x.strip("*=") for x in before} <= {x.strip("*=") for x in now}
        required = ({x.lstrip("*") for x in each if x[-1] != "="} for each in (now, before))
        assert set.issubset(*required), member


def test_its_model_answers_as_it_did():
    arguments = ("--model", RELEASE / "model", "--input", RELEASE / "episodes.jsonl", "--json")
    answers = map(json.loads, call("parse", *arguments).stdout.splitlines())
    expected = map(json.loads, (RELEASE / "answers.jsonl").read_text().splitlines())
    for answer, then in zip(answers, expected, strict=True):
        then["confidence"] = pytest.approx(then["confidence"], abs=1e-3)
        if then["goal"]:
            then["goal"]["position"] = pytest.approx(then["goal"]["position"], abs=1e-12)
        assert {key: answer[key] for key in then} == then


def holds(later, earlier):
    """A later format may add keys at any depth."""
    if isinstance(earlier, dict):
        return all(holds(later[key], each) for key, each in earlier.items())
    return json.dumps(later) == json.dumps(earlier)


def test_its_model_learns_on_and_is_saved_whole(tmp_path, same_model):
    stored = json.loads((RELEASE / "model/model.json").read_text())["document"]
    grounder = Grounder.load(folder := shutil.copytree(RELEASE / "model", tmp_path / "model"))
    document = grounder.snapshot().document
    assert holds(document, stored)
    for each in read_episodes(RELEASE / "episodes.jsonl"):
        grounder.learn(each.text, scene=each.scene, after=each.after)
    grounder.save(folder)
    assert same_model(Grounder.load(folder), grounder)


def test_its_bag_holds_its_episodes():
    recorded, written = read_bag(RELEASE / "bag"), read_episodes(RELEASE / "episodes.jsonl")
    assert list(recorded) == list(written)
