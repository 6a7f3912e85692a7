"""The back end for everyday objects: OWL-ViT's boxes, placed over the table."""

from dataclasses import replace

import numpy as np

from csl_ros.perception.camera import Picture
from csl_ros.perception.colors import Palette
from csl_ros.perception.detection import Detection, Table
from csl_ros.perception.owl import Box, Owl
from csl_ros.perception.support import is_held

_BEHIND_SURFACE = 0.4  # in widths: how far the centre of a roundish thing is from its near side
_SPAN_OF_A_ROUND_THING = 1.1  # in widths, if it is as tall as it is wide


class Detector:
    def __init__(self, table: Table, palette: Palette, owl: Owl) -> None:
        self._table, self._palette, self._owl = table, palette, owl

    def detect(self, view: Picture, time: float) -> list[Detection]:  # noqa: ARG002
        placed = (self._place(box, view) for box in self._owl.find(view.rgb))
        found = [each for each in placed if each and self._table.has(each)]
        return [replace(e, held=is_held(e, found, view, self._table.height)) for e in found]

    def _place(self, box: Box, view: Picture) -> Detection | None:
        """Takes the object for an upright one that is as deep as it is wide."""
        camera, (label, left, top, right, bottom) = view.camera, box
        row, column = (top + bottom) // 2, (left + right) // 2
        ray = camera.rays[row, column].astype(float)
        reach = float(np.linalg.norm(ray))
        # Lengths are for a depth of 1 until the depth is known.
        width = float(np.linalg.norm(camera.rays[row, right] - camera.rays[row, left]))
        span = float(np.linalg.norm(camera.rays[bottom, column] - camera.rays[top, column]))
        # From above, the box spans the object's depth too, and says ever less of its height.
        slope = max(float(np.hypot(*ray[:2])) / reach, 0.3)
        height = max(width + (span - width * _SPAN_OF_A_ROUND_THING) / slope, width / 4)
        rows, columns = (bottom - top) // 4, (right - left) // 4
        middle = np.s_[row - rows : row + rows + 1, column - columns : column + columns + 1]
        if view.depth is not None and (view.depth[middle] > 0).any():
            depth = np.nanmedian(view.depth[middle]) * (1 + _BEHIND_SURFACE * width / reach)
        elif (descent := height / 2 - ray[2]) > 0:
            depth = (camera.position[2] - self._table.height) / descent
        else:
            return None
        return Detection(
            type=label,
            color=self._palette.commonest(view.rgb[middle].reshape(-1, 3)),
            position=camera.position + depth * ray,
            size=depth * np.array([width, width, height]),
            outline=np.array(
                [(left, top), (right, top), (right, bottom), (left, bottom)], np.int32
            ),
        )
