"""`csl colors`, on a render that is repainted as dull blocks on a wooden table, with noise."""

import math
from dataclasses import replace

import numpy as np
import pytest
import yaml

pytest.importorskip("cv2", reason="needs the extra vision")

import cv2

from csl_ros.cli.main import main
from csl_ros.perception.colors import Palette
from csl_ros.perception.perceiver import Perceiver
from csl_ros.perception.settings import PerceptionSettings

USUAL = PerceptionSettings()
WOOD = (190, 160, 105)
PAINTS = {
    "red": (200, 60, 55),
    "green": (70, 160, 60),
    "blue": (45, 135, 200),
    "yellow": (225, 205, 50),
    "magenta": (170, 55, 150),
    "cyan": (55, 190, 170),
}


@pytest.fixture
def photograph(view):
    rgb, random = view("colors").rgb, np.random.default_rng(0)
    palette = Palette(USUAL.colors, USUAL.min_saturation, USUAL.min_value)
    labels, light = palette.label(rgb), rgb.max(axis=2, keepdims=True) / 255

    def take(**paints):
        picture = np.full(rgb.shape, WOOD, float)
        for name, paint in paints.items():
            own = labels == palette.names.index(name) + 1
            picture[own] = (light * paint)[own]
        return (picture + random.normal(0, 2, rgb.shape)).clip(0, 255).astype(np.uint8)

    return take


@pytest.fixture
def calibrate(photograph, tmp_path, capsys):
    def save(name, picture):
        cv2.imwrite(str(path := tmp_path / f"{name}.png"), picture[..., ::-1])
        return path

    def run(**pictures):
        shown = (f"{name}={save(name, each)}" for name, each in pictures.items())
        status = main(["colors", str(save("empty", photograph())), *shown])
        return status, *capsys.readouterr()

    return run


def test_shown_colours_are_named_where_the_usual_ones_fail(view, truth, photograph, calibrate):
    picture = replace(view("colors"), rgb=photograph(**PAINTS))

    def named(settings):
        seen = Perceiver(settings).see(picture).objects
        return {
            block["color"]: each.attributes["color"]
            for block in truth["colors"]
            for each in seen
            if math.dist(each.position, block["position"]) < 0.012
        }

    assert named(USUAL)["blue"] == "cyan"
    status, output, warnings = calibrate(**{x: photograph(**{x: PAINTS[x]}) for x in PAINTS})
    assert (status, warnings) == (0, "")
    values = yaml.safe_load(output)["/**"]["ros__parameters"]
    assert named(replace(USUAL, **values)) == {name: name for name in PAINTS}


def test_two_colours_of_one_hue_get_a_warning(photograph, calibrate):
    navy = tuple(0.6 * each for each in PAINTS["blue"])
    status, _, warnings = calibrate(blue=photograph(blue=PAINTS["blue"]), navy=photograph(red=navy))
    assert status == 0
    assert "too like another colour" in warnings


def test_pictures_that_show_no_colour_are_refused(photograph, calibrate):
    for picture, cause in (
        (photograph(red=(250, 250, 250)), "white, grey and black have no hue"),
        (photograph(), "adds nothing coloured"),
        (photograph(red=PAINTS["red"])[:100], "another size"),
    ):
        status, output, errors = calibrate(white=picture)
        assert (status, output, errors.count("\n")) == (1, "", 1)
        assert cause in errors


@pytest.mark.parametrize("content", [None, b"", b"GIF89a"])
def test_a_file_that_is_no_picture_is_named(tmp_path, capsys, content):
    path = tmp_path / "table.png"
    if content is not None:
        path.write_bytes(content)
    assert main(["colors", str(path), f"red={path}"]) == 1
    assert str(path) in capsys.readouterr().err
