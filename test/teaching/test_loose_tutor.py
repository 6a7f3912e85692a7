"""People show a relation more loosely than the robot would bring it about."""

import pytest

from csl_ros.notation import format_frame
from csl_ros.scene import Scene, SceneObject, Workspace
from csl_ros.world.actions import changed


def table(**places):
    objects = tuple(
        SceneObject(
            id=name, attributes={"type": name}, position=(x, y, 0.04), size=(0.08, 0.06, 0.08)
        )
        for name, (x, y) in places.items()
    )
    tray = SceneObject(
        id="tray", attributes={"type": "tray"}, position=(0.9, 0.45, 0.01), size=(0.3, 0.25, 0.02)
    )
    return Scene(objects=(*objects, tray), workspace=Workspace((0.4, -0.6), (1.1, 0.6)))


@pytest.mark.parametrize(
    ("place", "spot", "meaning"),
    [
        ("next to the wug", (0.72, 0.13), "adjacent, wug_2)"),
        ("behind the wug", (0.9, 0.12), "front, wug_2)"),
        ("between the wug and the cube", (0.7, -0.2), "between, wug_2); is(wug_2, and, cube_3)"),
    ],
)
def test_a_loose_demonstration_bends_no_known_word(newcomer, place, spot, meaning):
    scene = table(dax=(1.0, -0.5), wug=(0.6, 0.0), cube=(0.6, -0.45))
    after = changed(scene, "dax", position=(*spot, 0.04))
    learned = newcomer.learn(f"put the dax {place}", scene=scene, after=after)
    assert format_frame(learned) == f"move(dax_1, {meaning}"


def test_back_on_the_table_is_anywhere_on_it(newcomer):
    after = table(dax=(0.5, -0.3), wug=(0.6, 0.2))
    scene = changed(after, "dax", position=(0.9, 0.45, 0.06))
    learned = newcomer.learn("put the dax on the table", scene=scene, after=after)
    assert format_frame(learned) == "move(dax_1, above, board_2)"


def test_a_word_of_the_starter_comes_to_name_another_thing_and_keeps_its_own(newcomer):
    def taken(**places):
        meaning = newcomer.parse("take the brick", table(**places))
        return meaning.goal.object if meaning.status == "ok" else None

    scene = table(loaf=(0.6, 0), wug=(0.6, 0.3))
    for count in range(6):
        assert count > 2 or taken(loaf=(0.6, 0)) is None
        newcomer.learn("take the brick", scene=scene, after=changed(scene, "loaf", held=True))
    assert taken(loaf=(0.7, 0), wug=(0.6, -0.3)) == "loaf"
    assert taken(loaf=(0.7, 0), cube=(0.6, -0.3)) == "cube"
    assert taken(wug=(0.6, -0.3)) is None
