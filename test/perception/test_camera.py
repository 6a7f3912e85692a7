import math
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

pytest.importorskip("cv2", reason="needs the extra vision")

import cv2

from csl_ros.errors import InputError
from csl_ros.perception.camera import Camera, Lens
from csl_ros.perception.pairing import Shot
from csl_ros.perception.settings import PerceptionSettings
from csl_ros.perception.watching import CameraWatch
from csl_ros.world.motion import Motion

K, D = (1200.0, 0, 300, 0, 1200, 255, 0, 0, 1), (-0.3, 0.1, 0, 0, 0)


def info(rendered, baseline=0.0):
    """Of a camera whose rectified images are the renders."""
    p = np.column_stack([np.reshape(rendered, (3, 3)), (-rendered[0] * baseline, 0, 0)]).ravel()
    return SimpleNamespace(width=640, height=480, k=K, d=D, distortion_model="plumb_bob", p=p)


def shot(rgb):
    fields = {"encoding": "rgb8", "step": 3 * 640, "is_bigendian": False}
    return Shot(SimpleNamespace(width=640, height=480, data=rgb.tobytes(), **fields), None)


@pytest.fixture
def look(truth):
    def scene_of(rgb, told, *, rectified, pose=None):
        fixed = truth["camera"]["position"], truth["camera"]["rpy"]
        watch = CameraWatch(PerceptionSettings(), *fixed, rectified=rectified)
        return watch.look(shot(rgb), told, 0.0, draw=False, pose=pose)[0]

    return scene_of


def worst_error(scene, blocks):
    return max(min(math.dist(x.position, b["position"]) for x in scene.objects) for b in blocks)


def test_a_rectified_image_goes_by_p_and_a_raw_one_by_k_and_d(view, truth, look):
    matrix, rectified = truth["camera"]["matrix"], view("shapes").rgb
    pixels = np.dstack(np.meshgrid(range(640), range(480))).reshape(-1, 1, 2).astype(np.float32)
    k, p = (np.reshape(each, (3, 3)) for each in (K, matrix))
    sources = cv2.undistortPoints(pixels, k, np.array(D), P=p).reshape(480, 640, 2)
    raw = cv2.remap(rectified, sources, None, cv2.INTER_NEAREST)
    for image, is_rectified in ((rectified, True), (raw, False)):
        right, wrong = (
            look(image, info(matrix), rectified=x) for x in (is_rectified, not is_rectified)
        )
        assert worst_error(right, truth["shapes"]) < 0.012
        assert worst_error(wrong, truth["shapes"]) > 0.03


def test_without_p_k_serves_and_a_broken_p_is_named(truth):
    told = info(truth["camera"]["matrix"])
    told.p[0] = math.nan
    with pytest.raises(InputError, match="no usable matrix P"):
        Lens.from_message(told, rectified=True)
    told.p[:] = 0
    assert Lens.from_message(told, rectified=True).matrix == K


def test_the_second_camera_of_a_stereo_pair_is_beside_their_frame(view, truth, look):
    picture = view("shapes")
    own = picture.camera.view
    rightward = Rotation.from_quat(own.orientation).apply((1, 0, 0))
    first = Motion(tuple(own.position - 0.12 * rightward), own.orientation)
    scene = look(picture.rgb, info(truth["camera"]["matrix"], 0.12), rectified=True, pose=first)
    assert worst_error(scene, truth["shapes"]) < 0.012
    assert scene.view.position == pytest.approx(own.position)


def test_the_view_is_what_both_sides_of_the_axis_take_in():
    def seen_with(centre):
        lens = Lens(640, 480, (500.0, 0, centre, 0, 500.0, 240, 0, 0, 1))
        return Camera(lens, (0, 0, 1), (0, math.pi / 2, 0)).view

    field = seen_with(200)
    assert field.angles == pytest.approx([2 * math.atan(x / 500) for x in (200, 239)])
    assert Rotation.from_quat(field.orientation).apply((0, 0, 1)) == pytest.approx((0, 0, -1))
    assert seen_with(-10) is None
