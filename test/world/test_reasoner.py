import pytest

from csl_ros.frame import Entity
from csl_ros.notation import parse_frame
from csl_ros.scene import Scene, SceneObject
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World

OBJECTS = {
    "corner": "red cube 7 7 0",
    "lone": "red cube 2.1 0.9 0.05",
    "base": "blue cube 4 4 0",
    "middle": "green cube 4.1 3.9 1",
    "top": "red cube 4 4 2",
    "prism": "yellow prism 1 5 0",
    "neighbour": "green cube 1 4 0",
}
TAKE_RED = "take(cube_1); red(cube_1); "


@pytest.mark.parametrize("scale", [1.0, 0.04, 40.0])
@pytest.mark.parametrize(
    ("notation", "moved", "position"),
    [
        (TAKE_RED + "is(cube_1, within, corner_2)", "corner", None),
        (TAKE_RED + "is(cube_1, above, cube_2); green(cube_2)", "top", None),
        (TAKE_RED + "is(cube_1, nearest, robot_2)", "lone", None),
        (TAKE_RED + "is(cube_1, nearest, edge_2); front(edge_2)", "corner", None),
        (TAKE_RED + "is(cube_1, within, region_2); center(region_2)", "top", None),
        (TAKE_RED + "is(cube_1, above, cube-group_2); blue(cube-group_2)", "top", None),
        (TAKE_RED + "leftmost(cube_1)", "corner", None),
        (TAKE_RED + "rightmost(cube_1)", "lone", None),
        ("take(cube_1); is(cube_1, adjacent, prism_2)", "neighbour", None),
        ("take(cube_1); is(cube_1, right, prism_2)", "neighbour", None),
        ("take(cube_1); green(cube_1); individual(cube_1)", "neighbour", None),
        ("move(prism_1, above, stack_2)", "prism", (4, 4, 3)),
        ("move(prism_1, above, cube_2); green(cube_2)", "prism", (1, 4, 1)),
        ("move(prism_1, front, cube_2); green(cube_2); individual(cube_2)", "prism", (2, 4, 0)),
        ("move(prism_1, within, corner_2); back(corner_2); right(corner_2)", "prism", (0, 0, 0)),
        ("move(prism_1, by, tile_2); is(tile_2, forward, EEE); 2(tile_2)", "prism", (3, 5, 0)),
        ("move(prism_1, above, region_2); left(region_2)", "prism", (1, 7, 0)),
    ],
)
def test_a_command_has_one_goal_in_any_unit(table, scale, notation, moved, position):
    grounding = ground(parse_frame(notation), World(table(scale, **OBJECTS)))
    assert (grounding.missing, grounding.ambiguous, grounding.goal.object) == (None, None, moved)
    wanted = position and pytest.approx([scale * each for each in position], abs=0.1 * scale)
    assert grounding.goal.position == wanted


def test_a_held_object_is_dropped_straight_down(table):
    world = World(table(held="red cube 4 4 6 held", base="red cube 4 4 0"))
    goal = ground(parse_frame("drop(cube_1)"), world).goal
    assert (goal.object, goal.position) == ("held", (4, 4, 1))


def test_several_fits_are_ambiguous_and_all_are_named(table):
    frame, world = parse_frame("take(cube_1); red(cube_1)"), World(table(**OBJECTS))
    grounding = ground(frame, world)
    assert grounding.ambiguous == Entity("cube", 1)
    assert set(grounding.referents(frame)[Entity("cube", 1)]) == {"corner", "lone", "top"}


@pytest.mark.parametrize(
    "notation",
    [
        "take(cube_1); white(cube_1)",
        "take(cube_1); blue(cube_1)",
        "drop(prism_1)",
        "move(prism_1)",
        "move(prism_1, above, cube_2); blue(cube_2)",
        "move(prism_1, above, prism_2)",
        "move(prism_1, within, cube_2); green(cube_2); individual(cube_2)",
        "move(prism_1, by, tile_2); is(tile_2, left, EEE); 5(tile_2)",
        "take(cube_1); is(cube_1, above, cube_1)",
    ],
)
def test_what_is_absent_buried_or_off_the_table_is_missing(table, notation):
    assert ground(parse_frame(notation), World(table(**OBJECTS))).missing


def test_relations_from_perception_work_under_any_name_without_positions():
    objects = tuple(
        SceneObject(id=name, attributes={"type": name[:3]}) for name in ("cup1", "cup2", "bag")
    )
    world = World(Scene(objects=objects, relations=(("cup2", "hooked on", "bag"),)))
    assert (
        ground(parse_frame('take(cup_1); is(cup_1, "hooked on", bag_2)'), world).goal.object
        == "cup2"
    )
