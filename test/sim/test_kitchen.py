"""The kitchen's tables and its judge, which need no Gazebo."""

import math
from dataclasses import replace
from itertools import combinations

import pytest

from csl_ros.scene import Scene, SceneObject
from csl_ros.sim import errands, kitchen
from csl_ros.sim.bodies import KITCHENWARE, WALL
from csl_ros.sim.errands import Errand, find_fault, placed_things

TOP = 0.75
PLACES = {"tray": (0.6, 0.3), "bowl": (0.6, -0.3), "apple": (1.1, 0.5), "cup": (1.1, -0.5)}
TABLE = Scene(
    objects=tuple(
        SceneObject(
            id=name,
            attributes={"type": name, "color": "red"},
            position=(*place, TOP + KITCHENWARE[name].size[2] / 2),
        )
        for name, place in PLACES.items()
    )
)


def test_each_errand_can_be_done_and_is_not_done_yet():
    trials = list(kitchen.trials(14, 0, ()))
    assert {each.kind for each in trials} == set(errands.KINDS)
    for errand in trials:
        before = placed_things(errand.scene)
        assert find_fault(errand, before, None)
        assert errand.kind == errands.TAKE or not find_fault(
            errand, placed_things(errand.after), None
        )
        for one, other in combinations(before.values(), 2):
            assert one.is_clear_of(other) or one.bears(other)


def fault(kind, landmarks, x, y, lift=0.0, *, held=None, tilt=0.0, **others):
    """Of the cup, if its bottom is `lift` over the table."""
    errand = Errand(
        text="", scene=TABLE, kind=kind, thing="cup", landmarks=tuple(landmarks.split())
    )
    things = placed_things(TABLE)
    things["cup"] = replace(things["cup"], position=(x, y, TOP + 0.05 + lift), tilt=tilt)
    things |= {name: replace(things[name], position=place) for name, place in others.items()}
    return find_fault(errand, things, held)


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (("in", "bowl", 0.6, -0.3, WALL), ""),
        (("in", "bowl", 0.68, -0.3, 0.08), "it does not rest in the bowl"),
        (("on", "tray", 0.6, 0.3, 0.02), ""),
        (("on", "tray", 0.79, 0.3, 0.02), "it does not rest on the tray"),
        (("on", "tray", 0.6, 0.3, 0.05), "it does not rest on the tray"),
        (("back", "", 1.0, 0.0), ""),
        (("back", "", 1.19, 0.0), "it does not rest on the table"),
        (("back", "", 1.0, 0.0, -TOP), "it does not rest on the table"),
        (("back", "", 0.6, 0.3, 0.02), "it overlaps the tray"),
        (("next_to", "bowl", 0.6, -0.5), ""),
        (("next_to", "bowl", 0.6, -0.42), "it overlaps the bowl"),
        (("next_to", "bowl", 1.0, -0.3), "it is in the wrong place"),
        (("behind", "bowl", 0.8, -0.3), ""),
        (("behind", "bowl", 0.45, -0.3), "it is in the wrong place"),
        (("behind", "bowl", 0.65, -0.5), "it is in the wrong place"),
        (("between", "tray bowl", 0.6, 0.0), ""),
        (("between", "tray bowl", 0.9, 0.0), "it is in the wrong place"),
        (("take", "", 1.0, 0.0, 0.3), "it is not held up"),
    ],
)
def test_the_judge_goes_by_where_the_thing_is(outcome, expected):
    assert fault(*outcome) == expected


def test_the_judge_also_looks_at_the_hand_and_the_other_things():
    assert fault("take", "", 1.0, 0.0, 0.3, held="cup") == ""
    assert fault("back", "", 1.0, 0.0, held="cup") == "it is still held"
    assert fault("back", "", 1.0, 0.0, tilt=math.pi / 2) == "it has tipped"
    assert fault("back", "", 1.0, 0.0, apple=(1.1, 0.45, 0.785)) == "the apple has moved"
