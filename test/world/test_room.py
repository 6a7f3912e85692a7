"""Things of unlike sizes, at a table of real height."""

import math
from dataclasses import replace

import pytest

from csl_ros.errors import InputError
from csl_ros.grounder import Grounder
from csl_ros.interpretation import Goal, Reason
from csl_ros.notation import parse_frame
from csl_ros.settings import Settings
from csl_ros.world.change import find_change
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World

MUG, APPLE = (0.09, 0.09, 0.1), (0.08, 0.08, 0.08)
IN_THE_BOWL = {"apple": ((0.8, -0.3, 0.755), APPLE)}
SHELF = {"shelf": ((0.8, 0.9, 1.3), (0.8, 0.3, 0.03)), "jar": ((0.8, 0.9, 1.33), MUG)}
HELD_OUT = {"mug": ((1.3, 0.1, 1.1), MUG)}


def grounded(notation, scene):
    return ground(parse_frame(notation), World(scene))


def goal_of(notation, scene):
    grounding = grounded(notation, scene)
    assert (grounding.missing, grounding.ambiguous) == (None, None), grounding.obstacle
    return grounding.goal


def test_each_thing_rests_on_or_in_the_right_one(kitchen):
    more = {
        "spoon": ((0.6, 0.4, 0.76), (0.02, 0.02, 0.16)),
        "lamp": ((0.6, 0.4, 1.6), (0.2, 0.2, 0.2)),
        "plum": ((0.82, -0.3, 0.752), (0.04, 0.04, 0.04)),
        "card": ((0.88, 0.04, 0.768), (0.05, 0.05, 0.002)),
    }
    world = World(scene := kitchen(**more, **SHELF))
    ids = [each.id for each in scene.objects]
    assert {ids[upper]: ids[lower] for upper, lower in world.supports.of.items()} == {
        **dict.fromkeys(("mug", "bowl", "tray", "phone"), "table"),
        "apple": "tray",
        "card": "tray",
        "spoon": "mug",
        "plum": "bowl",
        "jar": "shelf",
    }
    assert {ids[each] for each in world.supports.contained} == {"spoon", "plum"}
    assert [ids[each] for each in world.tables] == ["table"]
    assert not world.piles


@pytest.mark.parametrize(
    ("notation", "changes", "bottom"),
    [
        ("move(mug_1, adjacent, bowl_2)", {}, 0.75),
        ("move(mug_1, adjacent, apple_2)", {}, 0.77),
        ("move(mug_1, adjacent, jar_2)", SHELF, 1.33),
        ("move(mug_1, above, tray_2)", {}, 0.77),
        ("move(mug_1, within, tray_2)", {}, 0.77),
        ("move(mug_1, within, bowl_2)", {}, 0.754),
        ("move(mug_1, above, shelf_2)", SHELF, 1.33),
        ("move(apple_1, above, table_2)", {}, 0.75),
        ("move(apple_1, above, board_2)", IN_THE_BOWL, 0.75),
        ("move(apple_1, off, tray_2)", {}, 0.75),
        ("move(apple_1, off, EEE)", {}, 0.75),
        ("move(apple_1, right, table_2)", {}, 0.75),
        ("move(apple_1, front, board_2)", {}, 0.75),
        ("move(apple_1, above, board_2)", {"table": None}, 0.75),
        ("move(mug_1, within, corner_2); back(corner_2); left(corner_2)", {}, 0.75),
        ("move(mug_1, between, bowl_2); is(bowl_2, and, phone_3)", {}, 0.75),
        ("move(tray_1, left, bowl_2)", {}, 0.75),
        ("drop(mug_1)", {"held": ["mug"], "mug": ((0.2, 0, 1.0), MUG)}, 0.75),
    ],
)
def test_a_goal_is_on_the_right_surface(kitchen, notation, changes, bottom):
    goal = goal_of(notation, scene := kitchen(**changes))
    moved = next(each for each in scene.objects if each.id == goal.object)
    assert goal.position[2] - moved.size[2] / 2 == pytest.approx(bottom)
    assert 0.4 < goal.position[0] < 1.2


@pytest.mark.parametrize(
    ("notation", "changes", "reason"),
    [
        ("move(bowl_1, within, mug_2)", {}, Reason.TOO_LARGE),
        ("move(tray_1, above, mug_2)", {}, Reason.TOO_LARGE),
        ("take(table_1)", {}, Reason.TOO_LARGE),
        ("take(person_1)", {}, Reason.NOT_MOVABLE),
        ("move(mug_1, within, bowl_2)", IN_THE_BOWL, Reason.NO_ROOM),
        ("move(mug_1, back, phone_2)", {}, Reason.NO_ROOM),
        ("move(mug_1, above, person_2)", {}, Reason.NO_ROOM),
        ("move(mug_1, between, bowl_2)", {}, Reason.NO_ROOM),
        ("move(mug_1, within, table_2)", {}, Reason.NO_ROOM),
        ("move(mug_1, and, tray_2)", {}, Reason.NO_DESTINATION),
        ("take(phone_1)", {"mug": ((0.5, -0.6, 0.76), MUG)}, Reason.COVERED),
        (
            "take(apple_1)",
            IN_THE_BOWL | {"lid": ((0.8, -0.3, 0.83), (0.2, 0.2, 0.01))},
            Reason.COVERED,
        ),
        ("take(mug_1)", HELD_OUT, Reason.HELD_BY_ANOTHER),
        ("take(mug_1)", {"relations": (("mug", "held_by", "person"),)}, Reason.HELD_BY_ANOTHER),
        ("move(apple_1, within, mug_2)", HELD_OUT, Reason.HELD_BY_ANOTHER),
        ("move(tray_1, adjacent, apple_2)", {}, Reason.ABSENT),
        ("move(mug_1, off, tray_2)", {}, Reason.ABSENT),
        ("move(mug_1, above, tray_2); is(tray_2, and, bowl_3)", {}, Reason.ABSENT),
    ],
)
def test_what_cannot_be_done_has_its_true_reason(kitchen, notation, changes, reason):
    grounding = grounded(notation, kitchen(**changes))
    assert (bool(grounding.missing), grounding.obstacle) == (True, reason)


def test_a_thing_is_not_put_on_the_floor_beside_a_person(kitchen):
    goal = grounded("move(mug_1, adjacent, person_2)", kitchen()).goal
    assert goal is None or goal.position[2] == pytest.approx(0.8)


def test_a_person_beside_an_unseen_table_holds_nothing_that_lies_on_it(kitchen):
    assert goal_of("take(tray_1)", kitchen(table=None)) == Goal("tray", None)


def test_the_table_is_ambiguous_where_two_are_in_use(kitchen):
    counter = {"counter": ((0.8, 2, 0), (0.6, 1.2, 0.9)), "jar": ((0.8, 2, 0.9), MUG)}
    assert grounded("move(apple_1, above, board_2)", kitchen(**counter)).ambiguous


@pytest.mark.parametrize("heading", [0, 0.4, math.pi / 2, math.pi, -2])
@pytest.mark.parametrize(("side", "turn"), [("front", 0), ("left", 1), ("back", 2), ("right", 3)])
def test_the_sides_follow_the_heading(kitchen, heading, side, turn):
    scene = kitchen(heading=heading, tray=None, apple=None, phone=None)
    x, y, _ = goal_of(f"move(mug_1, {side}, bowl_2)", scene).position
    angle = math.atan2(y + 0.3, x - 0.8) - heading - turn * math.pi / 2
    assert math.cos(angle) == pytest.approx(1)
    moved = kitchen(heading=heading, mug2=((x, y, 0.75), MUG), tray=None, apple=None)
    assert goal_of(f"take(mug_1); is(mug_1, {side}, bowl_2)", moved).object == "mug2"


def test_corners_and_extremes_follow_the_heading(kitchen):
    scene = kitchen(heading=math.pi, mug2=((0.6, -0.1, 0.75), MUG))
    assert goal_of("take(mug_1); leftmost(mug_1)", scene).object == "mug2"
    corner = goal_of("move(apple_1, within, corner_2); back(corner_2); left(corner_2)", scene)
    assert corner.position[:2] == pytest.approx((1.13, -0.63), abs=0.03)


def test_what_rides_on_a_thing_is_a_part_of_its_move(kitchen):
    moved = {"tray": ((0.6, 0.05, 0.75), (0.3, 0.4, 0.02)), "apple": ((0.6, 0.05, 0.77), APPLE)}
    assert find_change(kitchen(), kitchen(**moved)) == Goal("tray", (0.6, 0.05, 0.76))
    assert find_change(kitchen(), kitchen(tray=None, apple=None)) == Goal("tray", None)


def test_a_small_thing_that_moves_a_little_is_a_change_and_a_table_that_jitters_is_not(kitchen):
    table = {"table": ((0.9, 0, 0), (0.8, 1.4, 0.75))}
    assert find_change(kitchen(), kitchen(**table)) is None
    assert find_change(kitchen(), kitchen(apple=((1.0, 0.26, 0.77), APPLE))).object == "apple"


def test_what_is_lost_from_sight_by_turning_was_not_taken(kitchen):
    assert find_change(kitchen(heading=0), kitchen(heading=0.5, mug=None)) is None


def test_a_goal_names_its_frame_and_mixed_frames_are_refused(kitchen):
    here, there = (replace(kitchen(), frame_id=each) for each in ("map", "base"))
    assert goal_of("take(mug_1)", here).to_json()["frame_id"] == "map"
    with pytest.raises(InputError, match="different frames, 'map' and 'base'"):
        Grounder(Settings(units=10)).learn("take the mug", scene=here, after=there)
