"""Every later version must open these folders. They are never to be made again.

Each holds a model of 10 units after the first 40 of `generate_lessons(43, seed=0)`, learned with
their frames, and a journal of the last 3. `answers.json` has what each made of five sentences.
"""

import json
import shutil
from pathlib import Path

import pytest

from csl_ros.grounder import Grounder
from csl_ros.notation import format_frame

FOLDER = Path(__file__).with_name("format-1")
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


@pytest.mark.parametrize("learner", ANSWERS)
def test_it_opens_answers_as_it_did_and_learns_on(learner, tmp_path):
    grounder = Grounder.load(copy := shutil.copytree(FOLDER / learner, tmp_path / "model"))
    assert grounder.pairs_learned == 43
    for text, frame in ANSWERS[learner].items():
        assert format_frame(grounder.parse(text).frame) == frame
    grounder.learn("a cube", frame="cube_1")
    grounder.save(copy)
    assert Grounder.load(copy).pairs_learned == 44
