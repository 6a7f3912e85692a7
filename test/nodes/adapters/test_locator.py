import math
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from csl_ros.errors import InputError
from csl_ros.nodes.detections.locator import BadBoxError, Locator
from csl_ros.nodes.detections.parameters import DetectionsParameters
from csl_ros.nodes.detections.reading import MetricBox, PixelBox


def locator(*rpy):
    values = DetectionsParameters(
        camera_position=(0.0, 0.0, 1.0), camera_rpy=rpy, camera_frame="eye"
    )
    made = Locator(values)
    made.intrinsics = (500.0, 0.0, 320.0, 0.0, 500.0, 240.0, 0.0, 0.0, 1.0)
    return made


def test_a_camera_that_faces_the_robot_swaps_left_and_right():
    facing = locator(0.0, math.pi / 4, math.pi)
    expected = pytest.approx((-1.0, 0.2 * math.sqrt(2), 0.0))
    assert facing.locate(PixelBox((420.0, 240.0), (0.0, 0.0))) == (expected, None)
    in_metres = MetricBox("eye", (0.2 * math.sqrt(2), 0.0, math.sqrt(2)), (0, 0, 0, 0), (1, 1, 1))
    assert facing.locate(in_metres) == (expected, (1, 1, 1))


@pytest.mark.parametrize(
    ("box", "words"),
    [
        (PixelBox((320.0, 100.0), (10.0, 10.0)), "table is not behind it"),
        (PixelBox((320.0, math.inf), (10.0, 10.0)), "not finite"),
        (PixelBox((320.0, 400.0), (-10.0, 10.0)), "negative size"),
        (MetricBox("eye", (0, 0, 1), (math.nan, 0, 0, 1), (1, 1, 1)), "not finite"),
    ],
)
def test_a_bad_box_is_named(box, words):
    with pytest.raises(BadBoxError, match=words):
        locator(0.0, 0.0, 0.0).locate(box)


def test_half_a_camera_pose_is_refused():
    with pytest.raises(InputError, match="camera_position"):
        Locator(DetectionsParameters(camera_frame="eye"))


@pytest.mark.parametrize("turn", [0.0, 0.5, -0.7, 1.2, math.pi / 2, 2.9, -2.0])
@pytest.mark.parametrize("frame_id", ["base_link", "eye"])
def test_an_upright_box_keeps_its_corners(turn, frame_id):
    rpy, size = (0.1, 0.8, 2.0), np.array([0.3, 0.2, 0.1])
    upright = seen = Rotation.from_euler("z", turn)
    if frame_id == "eye":
        optical = Rotation.from_euler("xyz", rpy) * Rotation.from_quat((-0.5, 0.5, -0.5, 0.5))
        seen = optical.inv() * upright
    box = MetricBox(frame_id, (0, 0, 1), tuple(seen.as_quat()), tuple(size))
    corners = np.array(list(product((-1, 1), repeat=3)))
    found = locator(*rpy)
    given = Rotation.from_euler("z", found.yaw(box)).apply(corners * found.locate(box)[1])
    assert cdist(given, upright.apply(corners * size)).min(axis=0).max() < 1e-9


@pytest.mark.parametrize(("frame_id", "words"), [("", "no frame_id"), ("map", "the workspace is")])
def test_a_frame_that_cannot_be_passed_on_is_refused(frame_id, words):
    at_a_table = Locator(DetectionsParameters(workspace=(0.0, 0.0, 1.0, 1.0)))
    with pytest.raises(InputError, match=words):
        at_a_table.locate(MetricBox(frame_id, (0, 0, 1), (0, 0, 0, 1), (1, 1, 1)))
