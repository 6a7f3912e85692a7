import math
from dataclasses import replace

import pytest

from csl_ros.errors import InputError
from csl_ros.scene import Scene, SceneObject, View, Workspace
from csl_ros.world.motion import Motion

QUARTER_TURN = Motion((1, 0, 0.5), (0, 0, 1, 1))
# An optical frame that looks along x: its z is ahead, and its y is down.
OPTICAL = Motion((0, 0, 1), (-0.5, 0.5, -0.5, 0.5))
BOX = SceneObject(id="box", position=(2, 0, 1), size=(0.1, 0.2, 0.3))


def nodded(angle):
    return OPTICAL.after(Motion(rotation=(-math.sin(angle / 2), 0, 0, math.cos(angle / 2))))


def test_all_that_has_a_place_or_a_direction_moves():
    scene = Scene(
        objects=(replace(BOX, yaw=0.25), SceneObject(id="nowhere")),
        workspace=Workspace((1, -1), (2, 1)),
        robot=(0, 0, 0),
        heading=0.0,
        view=View(position=(1, 0, 1), orientation=OPTICAL.rotation, angles=(1, 1)),
    )
    moved = QUARTER_TURN.scene(scene, "odom")
    box, nowhere = moved.objects
    assert (*box.position, *box.size) == pytest.approx((1, 2, 1.5, 0.1, 0.2, 0.3))
    assert (box.yaw, moved.heading) == pytest.approx((0.25 + math.pi / 2, math.pi / 2))
    assert (nowhere.position, nowhere.size, moved.frame_id) == (None, None, "odom")
    table = moved.workspace
    assert (*table.min, *table.max, table.yaw) == pytest.approx((0.5, 0.5, 1.5, 2.5, math.pi / 2))
    assert moved.robot == pytest.approx((1, 0, 0.5))
    assert Motion(moved.view.position, moved.view.orientation).point((0, 0, 2)) == pytest.approx(
        (1, 3, 1.5)
    )


@pytest.mark.parametrize(("nod", "height"), [(0, 0.2), (0.5, 0.2), (1.2, 0.3), (math.pi / 2, 0.3)])
def test_a_box_from_an_optical_frame_stands_upright_and_does_not_grow(nod, height):
    (box,) = nodded(nod).scene(Scene(objects=(BOX,))).objects
    assert (box.size[0], box.size[2], sorted(box.size)) == (0.1, height, [0.1, 0.2, 0.3])
    assert box.yaw == pytest.approx(-math.pi / 2)


def test_a_motion_and_its_inverse_undo_each_other():
    motion = QUARTER_TURN.after(nodded(0.7))
    assert motion.point((1, 2, 3)) == pytest.approx(
        QUARTER_TURN.point(nodded(0.7).point((1, 2, 3)))
    )
    assert motion.inverse().point(motion.point((1, 2, 3))) == pytest.approx((1, 2, 3))


def test_a_direction_that_points_down_is_no_heading():
    assert OPTICAL.heading(math.pi / 2) is None


def test_a_workspace_in_a_tilted_frame_is_refused():
    with pytest.raises(InputError, match="tilted frame"):
        nodded(0.7).scene(Scene(workspace=Workspace((0, 0), (1, 1))))


@pytest.mark.parametrize("bad", [{"rotation": (0, 0, 0, 0)}, {"translation": (0, math.nan, 0)}])
def test_what_is_no_pose_is_refused(bad):
    with pytest.raises(InputError, match="no position with a quaternion"):
        Motion(**bad)
