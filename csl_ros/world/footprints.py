"""Rectangles on the ground, turned any way, and how they lie to each other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Lengths = NDArray[np.float64]


def axes_of(yaws: ArrayLike) -> Lengths:
    """For each angle, the unit vectors ahead and to the left. Quarter turns are exact."""
    cos, sin = np.cos(yaws).round(12), np.sin(yaws).round(12)
    return np.stack([cos, sin, -sin, cos], axis=-1).reshape(-1, 2, 2)


@dataclass(frozen=True)
class Footprints:
    """One row for each rectangle. A single row of `halves` and `axes` serves many centres."""

    centres: Lengths
    halves: Lengths
    axes: Lengths

    def __getitem__(self, rows: Sequence[int]) -> "Footprints":
        at = np.array(rows, dtype=int)
        return Footprints(self.centres[at], self.halves[at], self.axes[at])

    def reach(self, axes: Lengths) -> Lengths:
        """How far each extends from its centre along each of some pairs of axes."""
        cosines = np.abs(self.axes.reshape(-1, 2) @ axes.reshape(-1, 2).T)
        cosines = cosines.reshape(len(self.axes), 2, len(axes), 2)
        return cosines[:, 0] * self.halves[:, :1, None] + cosines[:, 1] * self.halves[:, 1:, None]

    def offsets(self, others: "Footprints") -> Lengths:
        """The distance of each centre from each other's, along that other's axes."""
        own = (self.centres @ others.axes.reshape(-1, 2).T).reshape(
            len(self.centres), len(others.axes), 2
        )
        return np.abs(own - (others.axes @ others.centres[:, :, None])[:, :, 0])

    def gaps(self, others: "Footprints") -> Lengths:
        """Between each and each other, along the axis that parts them most. Overlap is negative.

        >>> squares = Footprints(np.array([[0, 0], [3, 0.5]]), np.ones((2, 2)), axes_of([0, 0]))
        >>> squares.gaps(squares).tolist()
        [[-2.0, 1.0], [1.0, -2.0]]
        """
        theirs = self.offsets(others) - self.reach(others.axes) - others.halves
        apart = others.centres[None] - self.centres[:, None]
        along = np.abs(apart @ self.axes.transpose(0, 2, 1))
        own = along - others.reach(self.axes).transpose(1, 0, 2) - self.halves[:, None]
        return np.maximum(own, theirs).max(axis=2)

    def overhangs(self, others: "Footprints") -> Lengths:
        """How far each sticks out over the edges of each other. Inside, it is negative."""
        return (self.offsets(others) + self.reach(others.axes) - others.halves).max(axis=2)
