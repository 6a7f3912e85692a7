import math

import pytest

from csl_ros.scene import Scene, SceneObject, View
from csl_ros.world.visibility import Sight, sights

ALONG_X = View(position=(0, 0, 1), orientation=(-0.5, 0.5, -0.5, 0.5), angles=(1.0, 0.8))


def box(position, size=(0.1, 0.1, 0.1), yaw=0.0):
    return SceneObject(id="box", position=position, size=size, yaw=yaw)


@pytest.mark.parametrize(
    ("place", "other", "sight"),
    [
        ((2, 1, 1), None, Sight.PLAIN),
        ((2, 1.07, 1), None, Sight.OUTSIDE),  # the edge of the image cuts it
        ((2, 0, 2), None, Sight.OUTSIDE),
        ((-2, 0, 1), None, Sight.OUTSIDE),
        ((2, 0, 1), box((1, 0, 1)), Sight.BEHIND),
        ((2, 0, 1), box((3, 0, 1)), Sight.PLAIN),
        ((2, 0, 1), box((-1, 0, 1)), Sight.PLAIN),
        ((2, 0, 1), box((1, 0.3, 1), (1, 0.1, 1)), Sight.PLAIN),
        ((2, 0, 1), box((1, 0.3, 1), (1, 0.1, 1), math.pi / 2), Sight.BEHIND),
        ((2, 0, 1), box((2, 0, 1), (0.3, 0.3, 0.3)), Sight.INSIDE),
        ((2, 0, 1), box((2, 0, 1)), Sight.PLAIN),  # its like has taken its place
        ((2, 0, 1), box((0, 0, 1), (9, 9, 3)), Sight.PLAIN),  # the room
        ((2, 0, 0.745), box((2, 0, 0.375), (1, 1, 0.75)), Sight.PLAIN),  # sunk into a table
        ((2, 0, 1), SceneObject(id="sizeless", position=(1, 0, 1)), Sight.PLAIN),
    ],
)
def test_what_the_camera_would_show(place, other, sight):
    scene = Scene(objects=(other,) if other else (), view=ALONG_X)
    assert sights([box(place)], scene) == [sight]


def test_with_no_view_nothing_is_hidden():
    assert sights([box((-2, 0, 1))], Scene()) == [Sight.PLAIN]
