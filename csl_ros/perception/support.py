"""What each object rests on: the table, another object, or nothing."""

from collections.abc import Sequence

import numpy as np

from csl_ros.perception.camera import Picture
from csl_ros.perception.detection import Detection
from csl_ros.perception.solids import Solid

_LEAST_LIFT = 0.4  # in widths
_PROBES = np.array([0.35, 0.5, 0.7])  # widths under an object, at which to look for free space


def rested(solid: Solid, others: Sequence[Solid], table_level: float) -> Solid | None:
    """A solid whose distance is unknown, put on one of `others` if it is over it, or on the table.

    Levels are from the camera. None if its line of sight meets neither.
    """

    def on(level: float) -> Solid | None:
        bottom = solid.centre[2] - solid.height / 2
        return solid.scaled(level / bottom) if level * bottom > 0 else None

    for base in sorted(others, key=lambda each: -each.centre[2]):
        placed = on(base.centre[2] + base.height / 2)
        if placed and base.shape.can_carry:
            offset = np.linalg.norm((placed.centre - base.centre)[:2])
            if offset < 0.4 * base.width:
                return placed
    return on(table_level)


def is_held(
    found: Detection, others: Sequence[Detection], view: Picture, table_height: float
) -> bool:
    """In the air, with no object under it, and the camera sees through the space beneath."""
    if view.depth is None or found.bottom - table_height < _LEAST_LIFT * found.width:
        return False
    if any(_carries(each, found) for each in others if each is not found):
        return False
    towards_camera = (view.camera.position - found.position)[:2]
    towards_camera *= 0.3 * found.width / max(float(np.linalg.norm(towards_camera)), 1e-9)
    levels = found.bottom - _PROBES * found.width
    probes = np.array([(*(found.position[:2] + towards_camera), level) for level in levels])
    columns, rows = view.camera.project(probes).T
    height, width = view.depth.shape
    seen = view.depth[rows.clip(0, height - 1), columns.clip(0, width - 1)]
    # Something hidden may carry it, though hardly a tower of several.
    is_high = found.bottom - table_height > 2.5 * found.width
    return is_high or bool((seen > view.camera.depths(probes)).any())


def _carries(lower: Detection, upper: Detection) -> bool:
    offset = np.linalg.norm((upper.position - lower.position)[:2])
    gap = upper.bottom - lower.bottom - lower.size[2]
    is_under = offset < (lower.width + upper.width) / 2 and lower.bottom < upper.bottom
    return bool(is_under and abs(gap) < _LEAST_LIFT * upper.width)
