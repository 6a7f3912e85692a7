"""Colour settings for one camera and light, from pictures in which each colour is shown."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from csl_ros.errors import InputError
from csl_ros.perception.colors import Palette
from csl_ros.perception.patch import MIN_PIXELS
from csl_ros.perception.settings import PerceptionSettings

_CHANGE = 30  # of 255, in any channel; less is noise
_SAME_HUE = 16  # of 256
_PALEST = 0.15
_SATURATIONS = np.arange(_PALEST, 0.9, 0.05).round(2)
_SAMPLES = (0.05, 0.5, 0.95)
_MIN_VALUE = PerceptionSettings.min_value


@dataclass(frozen=True, kw_only=True)
class Calibration:
    colors: tuple[str, ...]
    min_saturation: float
    named: Mapping[str, float]
    """For each label, the share of its pixels that now get it."""

    background: float
    """The share of the empty table's pixels that get any label."""


def calibrate(empty: np.ndarray, shown: Mapping[str, np.ndarray]) -> Calibration:
    """`empty` is an RGB picture of the table. Each of `shown` adds things of one colour to it."""
    pixels = {label: _new_pixels(label, picture, empty) for label, picture in shown.items()}
    options = [x for least in _SATURATIONS if (x := _with_limit(float(least), pixels, empty))]
    errors = np.array([1 - min(each.named.values()) + each.background for each in options])
    # Of the limits that do about as well, the middle one has the most room for a change of light.
    best = np.flatnonzero(errors <= errors.min() + 0.01)
    return options[best[len(best) // 2]]


def _new_pixels(label: str, picture: np.ndarray, empty: np.ndarray) -> np.ndarray:
    """Those of the commonest hue among what was added, in the order of their hues."""
    if picture.shape != empty.shape:
        raise InputError(f"the picture of {label} has another size than that of the empty table")
    differs = (cv2.absdiff(picture, empty).max(axis=2) > _CHANGE).view(np.uint8)
    hsv = cv2.cvtColor(picture, cv2.COLOR_RGB2HSV_FULL).astype(int)
    old = cv2.cvtColor(empty, cv2.COLOR_RGB2HSV_FULL).astype(int)
    is_shadow = np.abs(_turn(hsv[..., 0], old[..., 0])) < _SAME_HUE
    is_shadow &= np.abs(hsv[..., 1] - old[..., 1]) < _CHANGE
    is_vivid = (hsv[..., 1] > 255 * _PALEST + 1) & (hsv[..., 2] > 255 * _MIN_VALUE)
    is_new = cv2.erode(differs, np.ones((3, 3), np.uint8)).view(bool) & is_vivid & ~is_shadow
    hues = hsv[is_new, 0]
    is_alike = np.abs(_turn(np.arange(256)[:, None], np.arange(256))) < _SAME_HUE
    offsets = _turn(hues, (is_alike @ np.bincount(hues, minlength=256)).argmax())
    order = np.argsort(offsets, kind="stable")
    own = picture[is_new][order[np.abs(offsets[order]) < _SAME_HUE]]
    if len(own) < MIN_PIXELS:
        raise InputError(
            f"the picture of {label} adds nothing coloured to the empty table; "
            "white, grey and black have no hue"
        )
    return own


def _with_limit(
    least: float, pixels: Mapping[str, np.ndarray], empty: np.ndarray
) -> Calibration | None:
    """None if a colour is paler than `least` all over."""
    entries = []
    for label, own in pixels.items():
        vivid = own[np.ptp(own, axis=1) > least * own.max(axis=1)]
        if not len(vivid):
            return None
        samples = (vivid[int(share * len(vivid))] for share in _SAMPLES)
        entries += [f"{label} {red} {green} {blue}" for red, green, blue in samples]
    palette = Palette(entries, least, _MIN_VALUE)
    return Calibration(
        colors=tuple(dict.fromkeys(entries)),
        min_saturation=least,
        named={
            label: float((palette.label(own[None]) == number).mean())
            for number, (label, own) in enumerate(pixels.items(), start=1)
        },
        background=float((palette.label(empty) > 0).mean()),
    )


def _turn(hue: np.ndarray, other: np.ndarray | np.integer) -> np.ndarray:
    """The shorter way round the circle of hues, with its sign."""
    return (hue - other + 128) % 256 - 128
