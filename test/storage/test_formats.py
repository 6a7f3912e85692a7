"""Every later version must open these folders. They are never to be made again.

Each holds a model of 10 units after the first 40 of `generate_lessons(43, seed=0)`, learned with
their frames, and a journal of the last 3. `answers.json` has what each made of five sentences.
"""

import json
import shutil
from pathlib import Path

import pytest

from csl_ros.datasets.lessons import generate_lessons
from csl_ros.grounder import Grounder
from csl_ros.hyperparameters import Hyperparameters
from csl_ros.learners import JointLearner
from csl_ros.model_data import ModelData
from csl_ros.notation import format_frame
from csl_ros.settings import Settings
from csl_ros.storage.model import FORMAT_VERSION

HERE = Path(__file__).parent
ANSWERS = {
    f"{file.parent.name}/{learner}": answers
    for file in sorted(HERE.glob("format-*/answers.json"))
    for learner, answers in json.loads(file.read_text()).items()
}


def test_there_is_a_fixture_of_each_format():
    versions = {json.loads((HERE / each / "model.json").read_text())["version"] for each in ANSWERS}
    assert versions == set(range(1, FORMAT_VERSION + 1))


def test_a_model_keeps_the_constants_that_it_records():
    first, second = (Grounder.load(HERE / f"format-{n}/default").settings for n in (1, 2))
    assert first.hyperparameters == Hyperparameters()
    assert second.hyperparameters.lexicon.hazard == 0.01


def test_a_model_of_format_1_that_met_no_action_has_no_word_that_commands_may_pass_over():
    grounder = Grounder(Settings(units=10))
    for each in generate_lessons(30, seed=0, kinds=["description"]):
        grounder.learn(each.text, frame=each.frame)
    data = grounder.snapshot()
    document = {key: x for key, x in data.document.items() if key not in ("talk", "log")}
    for phrase in data.document["talk"]["lexicon"]["phrases"].values():
        del phrase["passed"]
    arrays = data.arrays | {x: data.arrays[f"talk_{x}"] for x in ("weights", "covariance")}
    old = JointLearner(grounder.settings, ModelData(document | data.document["talk"], arrays))
    assert old.lexicon() == grounder.lexicon()
    assert [each.is_harmless("is") for each in old.registers.lexicons] == [False, True]


@pytest.mark.parametrize("learner", ANSWERS)
def test_it_opens_answers_as_it_did_and_learns_on(learner, tmp_path):
    grounder = Grounder.load(copy := shutil.copytree(HERE / learner, tmp_path / "model"))
    assert grounder.pairs_learned == 43
    for text, frame in ANSWERS[learner].items():
        assert format_frame(grounder.parse(text).frame) == frame
    grounder.learn("a cube", frame="cube_1")
    grounder.save(copy)
    assert Grounder.load(copy).pairs_learned == 44
