import json
import shutil
from contextlib import closing

import pytest

from csl_ros.cli.main import main
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.errors import InputError
from csl_ros.grounder import Grounder
from csl_ros.settings import Settings
from csl_ros.storage import history
from csl_ros.storage.history import Amendment
from csl_ros.storage.keeper import ModelKeeper

SMALL = Settings(units=20)
LESSONS = [each.keeping(("scene", "after")) for each in generate_lessons(11, seed=0)]
MUG = Amendment("mug", "type:cup")


@pytest.fixture(autouse=True)
def short_reach(monkeypatch):
    monkeypatch.setattr(history, "UNDO_REACH", 4)


def given(entries):
    grounder = Grounder(SMALL)
    for each in entries:
        each(grounder) if isinstance(each, Amendment) else grounder.learn_episode(each)
    return grounder


def teach(keeper, entries):
    for each in entries:
        if isinstance(each, Amendment):
            keeper.edit(each)
        else:
            assert keeper.accept(each)
            keeper.learn_next()


@pytest.mark.parametrize("number", [5, 8, 9, 11])
@pytest.mark.parametrize("ending", ["goes on", "saves", "crashes"])
def test_an_undone_lesson_was_never_given(tmp_path, same_model, number, ending):
    keeper = ModelKeeper.open(tmp_path, SMALL)
    teach(keeper, [*LESSONS[:9], MUG, *LESSONS[9:]])
    if ending == "saves":
        keeper.save()
    if ending != "goes on":
        keeper.close()
        keeper = ModelKeeper.open(tmp_path)
    with closing(keeper):
        assert keeper.undoable == list(range(5, 12))
        keeper.undo(number)
    expected = given(x for x in [*LESSONS[:9], MUG, *LESSONS[9:]] if x is not LESSONS[number - 1])
    assert same_model(keeper.grounder, expected)
    assert same_model(Grounder.load(tmp_path), expected)


def test_lessons_are_undone_one_after_another_with_no_folder(same_model):
    teach(keeper := ModelKeeper(Grounder(SMALL)), LESSONS[:7])
    for number in (2, 6, 1):
        keeper.undo(number)
    teach(keeper, LESSONS[7:])
    keeper.undo(7)
    assert same_model(keeper.grounder, given(LESSONS[at] for at in (2, 3, 4, 5, 7, 8, 10)))


def test_a_lesson_out_of_reach_is_refused_and_the_history_stays_small(tmp_path, same_model):
    for each in LESSONS:
        with closing(ModelKeeper.open(tmp_path, SMALL)) as keeper:
            teach(keeper, [each])
            keeper.save()
    assert sum(each.is_dir() for each in history.folder_of(tmp_path).iterdir()) == 2
    with closing(ModelKeeper.open(tmp_path)) as keeper:
        for number in (0, 4, 12):
            with pytest.raises(InputError, match="only 5 to 11 can"):
                keeper.undo(number)
    assert same_model(Grounder.load(tmp_path), given(LESSONS))


def test_removing_a_meaning_that_the_undone_lesson_gave_is_passed_over(same_model):
    teach(keeper := ModelKeeper(Grounder(SMALL)), LESSONS[:1])
    entry = keeper.grounder.lexicon()[0]
    keeper.edit(Amendment(entry.word, entry.concept, is_removed=True))
    keeper.undo(1)
    assert same_model(keeper.grounder, Grounder(SMALL))


def test_a_forgotten_word_leaves_no_history(tmp_path):
    with closing(ModelKeeper.open(tmp_path, SMALL)) as keeper:
        teach(keeper, [*LESSONS[:2], MUG, Amendment("mug", "", is_removed=True)])
        assert not keeper.undoable
    assert not history.folder_of(tmp_path).exists()


@pytest.mark.parametrize("damage", ["cut", "[]", "another model", "no copy"])
def test_a_damaged_history_costs_only_the_undoing(tmp_path, same_model, damage, capsys):
    with closing(ModelKeeper.open(model := tmp_path / "model", SMALL)) as keeper:
        teach(keeper, LESSONS[:2])
        keeper.save()
    stored = json.loads((path := history.folder_of(model) / "changes.json").read_text())
    if damage == "no copy":
        shutil.rmtree(path.parent / stored["stretches"][0]["start"])
    else:
        path.write_text(json.dumps(stored | {"leads_to": "0"}) if " " in damage else damage)
    assert main(["undo", "--model", str(model)]) == 1
    assert "csl: " in capsys.readouterr().err
    assert same_model(Grounder.load(model), given(LESSONS[:2]))


def test_the_command_undoes_the_last_lesson_or_any(tmp_path, same_model):
    with closing(ModelKeeper.open(tmp_path, SMALL)) as keeper:
        teach(keeper, LESSONS[:3])
    assert (
        main(["undo", "--model", str(tmp_path)])
        == main(["undo", "1", "--model", str(tmp_path)])
        == 0
    )
    assert same_model(Grounder.load(tmp_path), given(LESSONS[1:2]))
