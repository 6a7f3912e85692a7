from types import SimpleNamespace

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the extra vision")

from csl_ros.errors import InputError
from csl_ros.perception.images import read_color, read_depth


def image(encoding, data, *, width=1, height=1, big=False):
    step = len(data) // height
    return SimpleNamespace(
        encoding=encoding, data=bytes(data), width=width, height=height, step=step, is_bigendian=big
    )


@pytest.mark.parametrize(
    "message",
    [
        image("rgb8", [1, 2, 3]),
        image("bgra8", [3, 2, 1, 9]),
        image("rgb16", [1, 0, 2, 0, 3, 0], big=True),
        image("bgr8", [3, 2, 1, 0, 3, 2, 1, 0], height=2),  # rows with padding
    ],
)
def test_encodings_give_the_same_colour(message):
    assert read_color(message)[-1, -1].tolist() == [1, 2, 3]


def test_depth_is_in_metres_and_zero_is_unknown():
    depth = read_depth(image("16UC1", np.array([1500, 0], "<u2").tobytes(), width=2))
    np.testing.assert_allclose(depth, [[1.5, np.nan]], rtol=1e-6)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (image("rgb8", [1, 2, 3], width=2), "a row takes 6"),
        (image("rgb8", [], width=0), "is empty"),
        (SimpleNamespace(format="jpeg", data=b"\xff\xd8"), "no whole JPEG"),
    ],
)
def test_a_broken_image_is_refused(message, cause):
    with pytest.raises(InputError, match=cause):
        read_color(message)
