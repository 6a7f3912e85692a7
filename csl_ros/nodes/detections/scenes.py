"""Detections as a scene."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from csl_ros.errors import InputError
from csl_ros.nodes.detections.locator import BadBoxError, Locator
from csl_ros.nodes.detections.reading import ReportedDetection
from csl_ros.scene import TYPE, Point, Scene, SceneObject, Workspace


def build_scene(
    detections: Sequence[ReportedDetection],
    locator: Locator,
    workspace: Workspace | None,
    complain: Callable[[str], None],
) -> Scene:
    """Its `frame_id` is empty if no object has a position."""
    objects, frames = [], set()
    for name, detection in zip(_unique_ids(detections), detections, strict=True):
        try:
            position, size = locator.locate(detection.box)
        except BadBoxError as error:
            # It stays: without it, it would seem taken, and its twin would seem the only one.
            complain(f"a detection of {detection.label!r} has no position: {error}")
            position = size = None
        if workspace is None or position is None or _is_over(workspace, position):
            attributes = {TYPE: detection.label}
            yaw = locator.yaw(detection.box) if size else 0.0
            objects.append(
                SceneObject(id=name, attributes=attributes, position=position, size=size, yaw=yaw)
            )
        if position is not None:
            frames.add(locator.frame_of(detection.box))
    if len(frames) > 1:
        raise InputError(f"its positions are in several frames: {', '.join(sorted(frames))}")
    return Scene(objects=tuple(objects), workspace=workspace, frame_id=min(frames, default=""))


def _is_over(table: Workspace, position: Point) -> bool:
    return all(table.min[axis] <= position[axis] <= table.max[axis] for axis in (0, 1))


def _unique_ids(detections: Sequence[ReportedDetection]) -> Iterator[str]:
    """An empty or repeated id is numbered, as in cup#1."""
    given = Counter(each.id for each in detections)
    taken = set(given)
    for each in detections:
        name = each.id
        if not name or given[name] > 1:
            numbered = (f"{each.id or each.label}#{number}" for number in count(1))
            name = next(candidate for candidate in numbered if candidate not in taken)
            taken.add(name)
        yield name
