import math
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the extra vision")

from csl_ros.errors import InputError
from csl_ros.perception.perceiver import Perceiver
from csl_ros.perception.settings import PerceptionSettings
from csl_ros.sim.syllabus import SYLLABI

SETTINGS = PerceptionSettings(**SYLLABI["kitchen"].perception)


@pytest.mark.parametrize("noise", [0.0, 0.002])
@pytest.mark.parametrize("name", ["bowl", "tray"])
def test_things_on_and_in_others_or_in_the_hand_are_named_and_placed(view, kitchen, name, noise):
    picture = view(name)
    errors = np.random.default_rng(0).normal(0, noise, picture.depth.shape).astype(np.float32)
    scene = Perceiver(SETTINGS).see(replace(picture, depth=picture.depth + errors))
    seen = {each.attributes["color"]: each for each in scene.objects}
    assert len(scene.objects) == len(kitchen[name])
    for thing in kitchen[name]:
        found = seen[thing["color"]]
        assert (found.attributes["type"], found.held) == (thing["type"], "held" in thing)
        assert math.dist(found.position, thing["position"]) < 0.01
        if found.size[0] != found.size[1]:
            assert abs(math.remainder(found.yaw - thing["yaw"], math.pi)) < 0.15


def test_a_thing_far_from_every_size_is_left_out(view):
    scene = Perceiver(replace(SETTINGS, things=("cup 0.09 0.09 0.1",))).see(view("bowl"))
    colors = {each.attributes["color"] for each in scene.objects}
    assert "blue" in colors
    assert not colors & {"green", "cyan"}  # the tray and the bowl


def test_it_says_that_it_needs_depth(view):
    with pytest.raises(InputError, match="needs a depth image"):
        Perceiver(SETTINGS).see(view("bowl", depth=False))


@pytest.mark.parametrize(
    "things",
    [
        (),
        ("cup",),
        ("0.1 0.1 0.1",),
        ("cup 0.1 0.1 nan",),
        ("cup 0,1 0,1 0,1",),
        ("cup 90 90 100",),
    ],
)
def test_a_bad_size_is_refused_with_an_example(things):
    with pytest.raises(InputError, match="in metres, like 'cup"):
        Perceiver(replace(SETTINGS, things=things))
