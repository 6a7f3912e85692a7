"""Naming the colours of pixels by their hue, which light and shade leave alone."""

import colorsys
import re
from collections.abc import Sequence

import cv2
import numpy as np

from csl_ros.errors import InputError

_HUE_STEPS = 256
_HUE_REACH = 1 / 9  # of the colour circle; a hue that is further from every colour has no name
_GRAYS = ("black", "gray", "white")
_GRAY_LIMITS = (60, 175)


class Palette:
    """Each entry is a label and an RGB sample, such as `red 255 0 0`. A label may have several."""

    def __init__(self, entries: Sequence[str], min_saturation: float, min_value: float) -> None:
        if not entries:
            raise InputError("colors is empty")
        names, hues = zip(*(_parse(each, min_saturation) for each in entries), strict=True)
        self.names: tuple[str, ...] = tuple(dict.fromkeys(names))
        numbers = np.array([self.names.index(name) + 1 for name in names])
        gaps = np.abs((np.arange(_HUE_STEPS)[:, None] / _HUE_STEPS - hues + 0.5) % 1 - 0.5)
        self._by_hue = (numbers[gaps.argmin(1)] * (gaps.min(1) <= _HUE_REACH)).astype(np.uint8)
        self._vivid = np.array([0, 255 * min_saturation, 255 * min_value]), np.full(3, 255.0)

    def label(self, rgb: np.ndarray) -> np.ndarray:
        """For each pixel, 1 + its colour's place in `names`, or 0."""
        hsv = cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV_FULL)
        return cv2.LUT(cv2.extractChannel(hsv, 0), self._by_hue) & cv2.inRange(hsv, *self._vivid)

    def commonest(self, pixels: np.ndarray) -> str:
        """The colour of most of these RGB pixels, black, gray and white included. May be empty."""
        labels = self.label(pixels[None])[0].astype(int)
        is_dull = cv2.inRange(cv2.cvtColor(pixels[None], cv2.COLOR_RGB2HSV), *self._vivid)[0] == 0
        votes = np.bincount(labels[~is_dull], minlength=1)
        if votes.max() > is_dull.sum():
            return ("", *self.names)[votes.argmax()]
        return _GRAYS[np.searchsorted(_GRAY_LIMITS, np.median(pixels[is_dull].max(axis=1)))]


def _parse(entry: str, min_saturation: float) -> tuple[str, float]:
    found = re.fullmatch(r"\s*(\S.*?)\s+(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})\s*", entry)
    if not found or max(rgb := [int(each) for each in found.groups()[1:]]) > 255:
        raise InputError(f"colors: write {entry!r} as a label and RGB values, like 'red 255 0 0'")
    hue, saturation, _ = colorsys.rgb_to_hsv(*rgb)
    if saturation < min_saturation:
        raise InputError(f"colors: {entry!r} is paler than min_saturation ({min_saturation})")
    return found[1], hue
