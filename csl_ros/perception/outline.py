"""Guessing solids from an outline.

A line that touches the outline is a plane through the camera that touches the solid. For a given
shape and yaw, that is one linear equation in the solid's direction and apparent width.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from csl_ros.perception.solids import Shape, Solid

_COUNT = 32
_ANGLES = np.arange(_COUNT) * 2 * np.pi / _COUNT
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_BEYOND_PIXEL_CENTRE = 0.4
_STEADYING = 1e-4  # keeps the equations solvable when few sides are seen

WHOLE = np.ones((1, _COUNT))
ARCS = np.array(
    [
        (np.arange(_COUNT) - start) % _COUNT < length
        for length, stride in ((19, 4), (14, 2))
        for start in range(0, _COUNT, stride)
    ],
    float,
)
"""Runs of sides. When solids share an outline, each has such a run to itself."""


class Outline:
    """`rays` go through the pixels of the edge; `is_cut` marks those where it may be hidden."""

    def __init__(self, rays: np.ndarray, is_cut: np.ndarray, pixel_angle: float) -> None:
        middle = rays.mean(axis=0, dtype=float)
        self._axis = middle / np.linalg.norm(middle)
        self._across = np.linalg.svd(self._axis[None])[2][1:]
        extents = (rays @ self._across.T / (rays @ self._axis)[:, None]) @ _DIRECTIONS.T
        self._reach = extents.max(axis=0) + _BEYOND_PIXEL_CENTRE * pixel_angle
        self._normals = _DIRECTIONS @ self._across - self._reach[:, None] * self._axis
        clear_reach = extents[~is_cut].max(axis=0, initial=-np.inf)
        self.clear_sides = (clear_reach > extents.max(axis=0) - 0.5 * pixel_angle)[None] * 1.0

    def guesses(
        self, shapes: Sequence[Shape], sides: np.ndarray, yaws_each: int
    ) -> Iterator[tuple[Shape, np.ndarray]]:
        """For each shape, the best poses for each choice of `sides`, at a distance of 1."""
        places, misfits = self._solve(np.vstack([self._spans(each) for each in shapes]), sides)
        yaws = np.broadcast_to(np.concatenate([each.yaws for each in shapes]), misfits.shape)
        poses = np.dstack([places, yaws])
        first = 0
        for shape in shapes:
            best = first + misfits[:, first : first + len(shape.yaws)].argsort()[:, :yaws_each]
            yield shape, poses[np.arange(len(sides))[:, None], best].reshape(-1, 5)
            first += len(shape.yaws)

    def stacks(self, base: Shape, top: Shape, count: int) -> Iterator[tuple[Solid, Solid]]:
        """The best guesses for one shape on another of the same width."""
        raised = self._spans(top) + self._normals[:, 2] * (base.tallness + top.tallness) / 2
        spans = np.maximum(self._spans(base)[:, None], raised)
        (places,), (misfits,) = self._solve(spans.reshape(-1, _COUNT), WHOLE)
        for best in misfits.argsort()[:count]:
            below, above = divmod(best, len(top.yaws))
            lower = Solid(base, places[best, :3], places[best, 3], base.yaws[below])
            yield lower, lower.topping(top, top.yaws[above])

    def _spans(self, shape: Shape) -> np.ndarray:
        """How far the shape reaches towards each side, at each yaw."""
        return (shape.turned_corners @ self._normals.T).max(axis=1)

    def _solve(self, spans: np.ndarray, sides: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Centre and width, and the misfit, for each choice of `sides` and each row of `spans`."""
        terms = np.dstack([np.broadcast_to(_DIRECTIONS, (*spans.shape, 2)), spans])
        weighted = terms.transpose(0, 2, 1) * (sides + _STEADYING)[:, None, None]
        solved = np.linalg.solve(weighted @ terms, weighted @ self._reach[:, None])
        misfits = (((terms @ solved)[..., 0] - self._reach) ** 2 * sides[:, None]).sum(axis=2)
        centres = self._axis + solved[..., :2, 0] @ self._across
        return np.dstack([centres, np.abs(solved[..., 2, 0])]), misfits
