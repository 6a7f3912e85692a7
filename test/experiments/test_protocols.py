"""What each measurement shows the learner, and how it counts."""

from collections import Counter
from difflib import SequenceMatcher
from random import Random
from statistics import mean, stdev

import pytest

from csl_ros.datasets.lessons import generate_lessons
from csl_ros.episode import Episode
from csl_ros.experiments import clutter, refusal, robot, speech, tabletop
from csl_ros.experiments.alterations import retyped
from csl_ros.experiments.languages import Course
from csl_ros.experiments.mishearing import Mishearer
from csl_ros.experiments.rows import ROWS
from csl_ros.experiments.trial import Training, Trial
from csl_ros.lexicon import LexiconEntry
from csl_ros.notation import parse_frame
from csl_ros.scene import Scene, SceneObject
from csl_ros.text import tokenize
from csl_ros.world.change import find_change


@pytest.fixture(scope="module")
def trial(shared_data):
    return Trial(data=shared_data, limit=100)


def test_jitter_is_a_tenth_of_a_block_and_forgets_ids(trial):
    errors = []
    for clean, noisy in zip(robot.commands(trial), robot.jittered_commands(trial), strict=True):
        assert not {each.id for each in noisy.scene.objects} & {e.id for e in noisy.after.objects}
        for block, seen in zip(clean.scene.objects, noisy.scene.objects, strict=True):
            assert seen.size == (0.05, 0.05, 0.05)
            errors += [b - 0.05 * a for a, b in zip(block.position, seen.position, strict=True)]
    assert mean(errors) == pytest.approx(0, abs=0.0005)
    assert stdev(errors) == pytest.approx(0.005, rel=0.1)


def test_chatter_is_a_third_of_the_stream_and_half_of_it_has_an_after(trial):
    stream = list(robot.commands_amid_chatter(trial))
    assert [each for each in stream if each.frame] == robot.commands(trial)
    assert Counter(bool(each.after) for each in stream if not each.frame) == {True: 25, False: 25}


def test_invented_words_leave_no_noun_or_colour_in_the_text(trial):
    pairs = zip(tabletop.descriptions(trial), tabletop.invented_descriptions(trial), strict=True)
    for plain, invented in pairs:
        seen = (each.attributes for each in plain.scene.objects)
        labels = {each[name] for each in seen for name in ("type", "color")}
        assert labels.isdisjoint(invented.text.split())
        assert invented.scene == plain.scene


def test_a_new_type_replaces_the_old_in_scene_and_frame():
    scene = Scene(objects=(SceneObject(id="a", attributes={"type": "cup", "color": "red"}),))
    old = Episode(text="a key and a red cup", scene=scene, frame=parse_frame("key_1; red(cup_2)"))
    new = retyped(old, "cup", "novelty")
    assert new.frame == parse_frame("key_1; red(novelty_2)")
    assert new.scene.objects[0].attributes == {"type": "novelty", "color": "red"}


def test_neither_id_nor_order_gives_away_the_described_object(shared_data):
    training, tests = speech.gold_split(Trial(data=shared_data))
    assert {each.text for each in training}.isdisjoint(each.text for each, _ in tests)
    places = Counter([o.id for o in each.scene.objects].index(meant) for each, meant in tests)
    for counts in (places, Counter(meant for _, meant in tests)):
        assert max(counts.values()) < 0.3 * len(tests)
    assert all(len({o.attributes["type"] for o in e.scene.objects}) == 4 for e in training)


def test_every_english_household_command_is_used(shared_data):
    assert len(refusal.household_commands(Trial(data=shared_data))) == 21 + 190


def test_lexicon_scores_count_phrases_and_never_split_a_tie():
    entries = [
        LexiconEntry("puppy", "type:dog", 0.9, True),
        LexiconEntry("the puppy", "type:dog", 0.8, True),
        LexiconEntry("mug", "type:cup", 0.4, False),
        LexiconEntry("hot", "type:cup", 0.4, False),
    ]
    scores = speech.lexicon_scores(entries, {("puppy", "dog"), ("mug", "cup")})
    assert scores["F as accepted"].value == 0.5
    assert scores["F at the best cut"].value == pytest.approx(2 / 3)


def test_lessons_are_tested_on_unseen_sentences(tmp_path):
    course, trial = Course("zh"), Trial(data=tmp_path, limit=200)
    assert len(tests := course.tests(trial)) == 200
    assert {each.text for each in course.lessons(trial)}.isdisjoint(each.text for each in tests)


def test_without_the_scene_the_frame_comes_from_the_text_and_is_then_grounded(tmp_path):
    lessons = list(generate_lessons(40, seed=0, kinds=["command"]))
    learner = Training(lambda _: lessons, ("frame",)).run(Trial(data=tmp_path, without=("scene",)))
    for lesson in lessons[:10]:
        assert (
            learner.parse(lesson.text, lessons[-1].scene).frame == learner.parse(lesson.text).frame
        )
    assert sum(each.right_goal for each in learner.in_scenes(lessons[-10:])) >= 5


@pytest.mark.parametrize("name", ["new-noun", "meaning-change"])
def test_rows_that_teach_leave_the_shared_model_alone(shared_data, name):
    trial, row = Trial(data=shared_data, limit=2), ROWS[name]
    learner = row.training.run(trial)
    before = learner.listener.grounder.lexicon()
    row.measure(trial, learner)
    assert learner.listener.grounder.lexicon() == before


def test_an_erring_tutor_shows_another_change_in_its_share_of_the_lessons(trial):
    pairs = zip(robot.commands(trial), robot.commands_of_an_erring_tutor(trial, 0.3), strict=True)
    goals = [[find_change(each.scene, each.after) for each in pair] for pair in pairs]
    wrong = [shown for meant, shown in goals if shown != meant]
    assert 20 <= len(wrong) <= 40
    assert sum(each is None for each in wrong) <= 2


def test_cluttered_scenes_have_other_objects_and_miss_some_that_are_named(shared_data):
    lessons = clutter.descriptions(Trial(data=shared_data))
    missed = [
        entity.type not in {each.attributes["type"] for each in lesson.scene.objects}
        for lesson in lessons
        for entity in lesson.frame.entities
    ]
    assert 0.03 < mean(missed) < 0.07
    assert {len(each.scene.objects) for each in lessons} == {4, 5}
    assert not any("the" in each.text.split() for each in lessons)


def test_a_recogniser_gets_about_one_word_in_seven_wrong():
    text = "This Is a hammer, with a handle; that hamper is candle-white."
    ear, random = Mishearer([text]), Random(0)
    said = [each.text for each in tokenize(text)]
    heard = [ear.transcribe(text, random) for _ in range(200)]
    assert all(each.replace(" ", "").isalpha() and each.islower() for each in heard)
    assert 0.85 < mean(SequenceMatcher(None, said, x.split()).ratio() for x in heard) < 0.96
