from dataclasses import replace

from csl_ros.interpretation import Goal
from csl_ros.world.change import find_change

BEFORE = {"a": "red cube 1 1 0", "b": "red cube 2 1 0", "c": "blue cube 5 5 0"}


def test_the_move_is_found_among_like_objects_with_new_ids_and_jitter(table):
    after = table(x="blue cube 5.1 4.9 0", y="red cube 3 1 0", z="red cube 2.1 1.1 0.1")
    assert find_change(table(**BEFORE), after) == Goal("a", (3, 1, 0))


def test_jitter_alone_is_no_change(table):
    assert find_change(table(**BEFORE), table(**BEFORE | {"a": "red cube 1.2 0.8 0"})) is None


def test_two_moves_are_not_explained(table):
    after = table(**BEFORE | {"a": "red cube 7 1 0", "c": "blue cube 0 5 0"})
    assert find_change(table(**BEFORE), after) is None


def test_an_object_that_is_held_or_leaves_the_view_was_taken(table):
    held = table(**BEFORE | {"c": "blue cube 5 5 0 held"})
    assert find_change(table(**BEFORE), held) == Goal("c", None)
    assert find_change(table(**BEFORE), table(a=BEFORE["a"], b=BEFORE["b"])) == Goal("c", None)


def test_a_false_detection_does_not_hide_the_move(table):
    after = table(**BEFORE | {"c": "blue cube 1 1 1", "ghost": "white prism 6 0 0"})
    assert find_change(table(**BEFORE), after) == Goal("c", (1, 1, 1))


def test_empty_scenes_have_no_change(table):
    assert find_change(table(), table()) is None
    assert find_change(table(), table(**BEFORE)) is None


def test_a_person_who_walks_by_or_away_is_no_change_and_hides_none(table):
    before = table(**BEFORE, someone="tall person 0 0 0")
    assert find_change(before, table(**BEFORE, someone="tall person 0 7 0")) is None
    assert find_change(before, table(**BEFORE)) is None
    assert find_change(before, table(a=BEFORE["a"], b=BEFORE["b"], x="tall person 4 4 0")) is None
    after = table(**BEFORE | {"c": "blue cube 1 1 1"}, someone="tall person 0 7 0")
    assert find_change(before, after) == Goal("c", (1, 1, 1))


def test_a_view_that_shifts_is_no_change(table):
    before = table(near="red cube 1 0 0", far="blue cube 5 0 0")
    assert find_change(before, table(near="red cube 1 0.8 0", far="blue cube 5 4 0")) is None
    here, there = replace(before, robot=(0, 0, 0)), table(near="red cube 1 0 0")
    assert find_change(here, replace(there, robot=(0, 3, 0))) is None
