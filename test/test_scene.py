from math import inf, nan

import pytest

from csl_ros.errors import InputError
from csl_ros.scene import Scene, SceneObject, Workspace

A, B = SceneObject(id="a"), SceneObject(id="b")


def test_attributes_are_a_read_only_copy_without_empty_labels():
    attributes = {"type": "cube", "color": ""}
    seen = SceneObject(id="a", attributes=attributes)
    attributes["type"] = "prism"
    assert seen.attributes == {"type": "cube"}
    with pytest.raises(TypeError):
        seen.attributes["type"] = "prism"


def test_scenes_are_values():
    def scene(color):
        return Scene(objects=(SceneObject(id="a", attributes={"color": color}),))

    assert len({scene("red"), scene("red"), scene("blue")}) == 2


@pytest.mark.parametrize("number", [nan, inf, -inf, 1e300])
@pytest.mark.parametrize(
    "build",
    [
        lambda number: SceneObject(id="a", position=(0, number, 0)),
        lambda number: SceneObject(id="a", size=(1, 1, number)),
        lambda number: Workspace((0, 0), (1, number)),
        lambda number: Scene(robot=(number, 0, 0)),
    ],
)
def test_numbers_that_would_poison_the_geometry_are_refused(build, number):
    with pytest.raises(InputError, match="finite"):
        build(number)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: SceneObject(id="a", position=(0, 0)), "3 finite numbers"),
        (lambda: SceneObject(id="a", size=(1, -1, 1)), "negative"),
        (lambda: Workspace((0, 1), (1, 1)), "must be below"),
        (lambda: Scene(objects=(A, B, A)), "'a' is used twice"),
        (lambda: Scene(objects=(A,), relations=(("a", "on", "b"),)), "absent object 'b'"),
        (lambda: Scene(objects=(A, B), relations=(("a", "", "b"),)), "no name"),
        (lambda: Scene(tile=0), "positive"),
        (lambda: Scene(tile=nan), "positive"),
    ],
)
def test_impossible_scene_is_refused_with_its_cause(build, cause):
    with pytest.raises(InputError, match=cause):
        build()
