"""Whether a scene's camera would show a thing, if it were there."""

from collections.abc import Sequence
from enum import Enum
from itertools import product

import numpy as np

from csl_ros.scene import Scene, SceneObject, View
from csl_ros.world.motion import Motion

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
# The share of a box that hides. Noise may sink a flat thing into the rest, as into a table's top.
_CORE = 0.95
# A box within these factors of a thing's volume has not covered it, but has taken its place.
_ALIKE = (0.5, 1.3)


class Sight(Enum):
    PLAIN = "plain"
    OUTSIDE = "outside"
    """Of the field, wholly or in part. Perception may drop what the image's edge cuts."""

    BEHIND = "behind"
    INSIDE = "inside"


def sights(things: Sequence[SceneObject], scene: Scene) -> list[Sight]:
    """For things with positions that the scene lacks. With no view, all is in plain sight."""
    if not things or scene.view is None:
        return [Sight.PLAIN] * len(things)
    centres, halves, _ = _boxes(things)
    solids = [each for each in scene.objects if each.position and each.size and all(each.size)]
    middles, reach, axes = _boxes(solids)
    # The eye and the things, in each solid's own coordinates, in which it spans -1 to 1.
    scaled = axes / (_CORE * reach[:, :, None])
    eye = np.einsum("sij,sj->si", scaled, scene.view.position - middles)
    ends = np.einsum("sij,tsj->tsi", scaled, centres[:, None] - middles, optimize=True)
    hides = np.abs(eye).max(axis=1) > 1  # a box around the camera, such as a room, does not
    within = (np.abs(ends).max(axis=2) <= 1) & hides
    volumes, rooms = halves.prod(axis=1)[:, None], reach.prod(axis=1)
    covered = within & (rooms > _ALIKE[1] * volumes)
    ousted = within & ~covered & (rooms > _ALIKE[0] * volumes)
    cases = (
        (ousted.any(axis=1), Sight.PLAIN),
        (covered.any(axis=1), Sight.INSIDE),
        (~in_field(things, scene.view), Sight.OUTSIDE),
        ((_crosses(eye, ends) & hides).any(axis=1), Sight.BEHIND),
    )
    return [next((x for has, x in cases if has[at]), Sight.PLAIN) for at in range(len(things))]


def in_field(things: Sequence[SceneObject], view: View) -> np.ndarray:
    """Whether all of each thing's box is within the camera's angles."""
    centres, halves, axes = _boxes(things)
    corners = centres[:, None] + (_CORNERS * halves[:, None]) @ axes
    optical = (corners - view.position) @ Motion(rotation=view.orientation).matrix
    edges = optical[..., 2:] * np.tan(np.array(view.angles) / 2)
    return (np.abs(optical[..., :2]) < edges).all(axis=(1, 2))


def _boxes(things: Sequence[SceneObject]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Their centres, their half sizes, and their axes as rows."""
    centres = np.array([each.position for each in things], float).reshape(-1, 3)
    sizes = np.array([each.size or (0, 0, 0) for each in things], float).reshape(-1, 3)
    yaws = np.array([each.yaw for each in things], float)
    cos, sin, zero = np.cos(yaws), np.sin(yaws), np.zeros_like(yaws)
    axes = np.stack([cos, sin, zero, -sin, cos, zero, zero, zero, zero + 1], axis=1)
    return centres, sizes / 2, axes.reshape(-1, 3, 3)


def _crosses(start: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Whether each segment meets the cube from -1 to 1: its spans between the faces overlap."""
    steps = np.where(ends == start, 1e-12, ends - start)
    one, other = (-1 - start) / steps, (1 - start) / steps
    enters, leaves = np.minimum(one, other).max(axis=2), np.maximum(one, other).min(axis=2)
    return np.maximum(enters, 0) < np.minimum(leaves, 1)
