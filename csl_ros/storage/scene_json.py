"""Scenes to and from the JSON of an episode."""

from collections.abc import Mapping
from typing import Any

from csl_ros.errors import InputError
from csl_ros.scene import Point, Scene, SceneObject, View, Workspace
from csl_ros.storage.json_values import (
    as_label,
    as_list,
    as_number,
    as_numbers,
    as_object,
    as_text,
    wrong,
)


def scene_from_json(value: object, where: str = "scene") -> Scene:
    """Build a scene from decoded JSON. Unknown keys are ignored, and null means absent.

    >>> scene_from_json({"objects": [{"id": 7}], "robot": [0, 1]}).objects[0].id
    '7'
    """
    members = as_object(value, where)
    objects = as_list(members.get("objects", []), f"{where}.objects")
    relations = as_list(members.get("relations", []), f"{where}.relations")
    workspace, robot, view = map(members.get, ("workspace", "robot", "view"))
    return Scene(
        objects=tuple(_object(each, f"{where}.objects[{at}]") for at, each in enumerate(objects)),
        relations=tuple(
            _relation(each, f"{where}.relations[{at}]") for at, each in enumerate(relations)
        ),
        workspace=None if workspace is None else _workspace(workspace, f"{where}.workspace"),
        robot=_point(robot, f"{where}.robot", 2, 3),
        tile=_number(members, "tile", where),
        heading=_number(members, "heading", where),
        view=None if view is None else _view(view, f"{where}.view"),
        frame_id=as_text(members.get("frame_id", ""), f"{where}.frame_id"),
        spot=_point(members.get("spot"), f"{where}.spot", 2, 3),
    )


def scene_to_json(scene: Scene) -> dict[str, Any]:
    """The inverse of `scene_from_json`."""
    return scene.to_json()


def _object(value: object, where: str) -> SceneObject:
    members = as_object(value, where)
    if "id" not in members:
        raise InputError(f"{where} has no id")
    attributes = as_object(members.get("attributes", {}), f"{where}.attributes")
    features = as_object(members.get("features", {}), f"{where}.features")
    return SceneObject(
        id=as_label(members["id"], f"{where}.id"),
        attributes={
            as_text(name, f"a name in {where}.attributes"): as_label(
                label, f"{where}.attributes[{name!r}]"
            )
            for name, label in attributes.items()
        },
        position=_point(members.get("position"), f"{where}.position", 3),
        size=_point(members.get("size"), f"{where}.size", 3),
        held=_flag(members, "held", where),
        yaw=_number(members, "yaw", where) or 0.0,
        pointed=_flag(members, "pointed", where),
        features={
            as_text(name, f"a name in {where}.features"): _vector(x, f"{where}.features[{name!r}]")
            for name, x in features.items()
        },
    )


def _flag(members: Mapping[str, object], name: str, where: str) -> bool:
    if (value := members.get(name, False)) not in (True, False):
        raise wrong(value, f"{where}.{name}", "true or false")
    return bool(value)


def _vector(value: object, where: str) -> list[float]:
    return as_numbers(value, where, len(as_list(value, where)))


def _number(members: Mapping[str, object], name: str, where: str) -> float | None:
    return as_number(members[name], f"{where}.{name}") if name in members else None


def _view(value: object, where: str) -> View:
    members = as_object(value, where)
    position, (x, y, z, w), (width, height) = (
        as_numbers(members.get(name), f"{where}.{name}", count)
        for name, count in (("position", 3), ("orientation", 4), ("angles", 2))
    )
    return View(
        position=(position[0], position[1], position[2]),
        orientation=(x, y, z, w),
        angles=(width, height),
    )


def _point(value: object, where: str, *counts: int) -> Point | None:
    if value is None:
        return None
    x, y, z = [*as_numbers(value, where, *counts), 0.0][:3]
    return x, y, z


def _relation(value: object, where: str) -> tuple[str, str, str]:
    if not isinstance(value, list) or len(value) != 3:
        raise wrong(value, where, "[id, relation, id]")
    subject, label, landmark = (as_label(each, where) for each in value)
    return subject, label, landmark


def _workspace(value: object, where: str) -> Workspace:
    members = as_object(value, where)
    low, high = (as_numbers(members.get(end), f"{where}.{end}", 2) for end in ("min", "max"))
    return Workspace((low[0], low[1]), (high[0], high[1]), _number(members, "yaw", where) or 0.0)
