"""Detections as a scene."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from csl_ros.nodes.detections.locator import BadBoxError, Locator
from csl_ros.nodes.detections.reading import ReportedDetection
from csl_ros.scene import TYPE, Point, Scene, SceneObject, Workspace


def build_scene(
    detections: Sequence[ReportedDetection],
    locator: Locator,
    workspace: Workspace | None,
    complain: Callable[[str], None],
) -> Scene:
    objects = []
    for name, detection in zip(_unique_ids(detections), detections, strict=True):
        try:
            position, size = locator.locate(detection.box)
        except BadBoxError as error:
            # It stays: without it, it would seem taken, and its twin would seem the only one.
            complain(f"a detection of {detection.label!r} has no position: {error}")
            position = size = None
        if workspace is None or position is None or _is_over(workspace, position):
            attributes = {TYPE: detection.label}
            objects.append(
                SceneObject(id=name, attributes=attributes, position=position, size=size)
            )
    return Scene(objects=tuple(objects), workspace=workspace)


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
