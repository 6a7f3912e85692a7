"""The debug image."""

from collections.abc import Mapping

import cv2
import numpy as np

from csl_ros.perception.camera import Picture
from csl_ros.perception.detection import Detection, Table

_WHITE, _BLACK, _FONT = (255, 255, 255), (0, 0, 0), cv2.FONT_HERSHEY_SIMPLEX
_POINTS_PER_EDGE = 12


def annotate(view: Picture, table: Table, objects: Mapping[str, Detection]) -> np.ndarray:
    """The workspace's edge is drawn too: it lies on the table if the camera's pose is right."""
    image = view.rgb.copy()
    (back, right), (front, left) = table.workspace.min, table.workspace.max
    corners = [(back, right), (front, right), (front, left), (back, left)]
    edge = np.linspace(corners, np.roll(corners, -1, axis=0), _POINTS_PER_EDGE, axis=1)
    points = np.insert(edge.reshape(-1, 2), 2, table.height, axis=1)
    if (points := points[view.camera.depths(points) > 0]).size:
        cv2.polylines(image, [view.camera.project(points)], True, _BLACK, 1, cv2.LINE_AA)
    for each in objects.values():
        cv2.polylines(image, [each.outline], True, _WHITE, 1, cv2.LINE_AA)
    for name, each in objects.items():
        text = " ".join(filter(None, [name, each.color, each.type, "held" * each.held]))
        (width, height), _ = cv2.getTextSize(text, _FONT, 0.4, 1)
        x = min(int(each.outline[:, 0].max()) + 3, image.shape[1] - width)
        y = int(each.outline[:, 1].mean())
        cv2.rectangle(image, (x, y - height), (x + width, y + 3), _BLACK, cv2.FILLED)
        cv2.putText(image, text, (x, y), _FONT, 0.4, _WHITE, 1, cv2.LINE_AA)
    return image
