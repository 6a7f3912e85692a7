import math
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the extra vision")

from csl_ros.perception.perceiver import Perceiver
from csl_ros.perception.settings import PerceptionSettings


def nearest(scene, block):
    return min(scene.objects, key=lambda each: math.dist(each.position, block["position"]))


@pytest.mark.parametrize("depth", [True, False])
@pytest.mark.parametrize("name", ["shapes", "colors", "stack"])
def test_every_block_is_named_and_placed(view, truth, name, depth):
    scene = Perceiver().see(view(name, depth=depth))
    assert len(scene.objects) == len(truth[name])
    for block in truth[name]:
        seen = nearest(scene, block)
        assert seen.attributes == {"type": block["type"], "color": block["color"]}
        assert math.dist(seen.position, block["position"]) < 0.012
        assert seen.size == pytest.approx([0.05] * 3, abs=0.008)


def test_ids_outlast_noise_and_a_covered_lens(view, truth):
    perceiver, clean, random = Perceiver(), view("stack"), np.random.default_rng(0)

    def ids(rgb, time):
        scene = perceiver.see(replace(clean, rgb=rgb), time)
        return [nearest(scene, block).id for block in truth["stack"]]

    first = ids(clean.rgb, 0.0)
    assert len(set(first)) == len(first)
    noisy = (clean.rgb + random.normal(0, 5, clean.rgb.shape)).clip(0, 255).astype(np.uint8)
    assert ids(noisy, 0.1) == first
    assert not perceiver.see(replace(clean, rgb=np.zeros_like(clean.rgb)), 0.2).objects
    assert ids(clean.rgb, 0.3) == first


def test_colours_and_the_workspace_come_from_the_settings(view):
    settings = PerceptionSettings(colors=("vert clair 0 255 0",), workspace=(0.4, -0.35, 0.8, 0.35))
    (seen,) = Perceiver(settings).see(view("shapes")).objects
    assert seen.attributes == {"type": "cone", "color": "vert clair"}


@pytest.mark.torch
def test_the_open_vocabulary_detector_places_what_it_is_asked_for(view, truth):
    pytest.importorskip("transformers", reason="needs the extra detector")
    settings = PerceptionSettings(backend="detector", labels=("ball", "cube", "cone"))
    scene = Perceiver(settings).see(view("shapes"))
    sphere = next(each for each in truth["shapes"] if each["type"] == "sphere")
    seen = nearest(scene, sphere)
    assert seen.attributes == {"type": "ball", "color": "green"}
    assert math.dist(seen.position, sphere["position"]) < 0.025
