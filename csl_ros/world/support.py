"""What rests on or in what."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from csl_ros.world.footprints import Footprints, Lengths

# A centre may be off its support by this share of the smaller one's half width.
_OFF_CENTRE = 0.3
# Perception may miss a block of a stack. Over a greater gap, in tiles, a thing hangs free.
_WIDEST_GAP = 1.5
# A support with this many times the area of its load can be moved under it.
_ROOMY_AREA = 2.5

Resting = tuple[int, int, bool]
"""An object, its support, and whether it is inside it."""


class Supports:
    """`of` gives the object that each raised or contained one rests on or in."""

    def __init__(self, found: Iterable[Resting], held: Sequence[int]) -> None:
        self.of: dict[int, int] = {}
        self.contained: set[int] = set()
        self.load: dict[int, list[int]] = {}
        self.stacked: dict[int, int] = {}
        """Those that cover their support. The others ride along when it is moved."""

        for upper, lower, is_inside in found:
            is_free = upper not in held and upper not in self.of
            if is_free and upper != lower and upper not in self.beneath(lower):
                self.of[upper] = lower
                self.contained.update([upper] * is_inside)
                self.load.setdefault(lower, []).append(upper)

    @classmethod
    def of_boxes(
        cls,
        footprints: Footprints,
        bottoms: Lengths,
        tops: Lengths,
        *,
        located: Sequence[int],
        held: Sequence[int],
        tile: float,
    ) -> "Supports":
        at = np.array(located, dtype=int)
        found = _resting(footprints[located], bottoms[at], tops[at], tile) if located else ()
        supports = cls(((located[x], located[y], inside) for x, y, inside in found), held)
        sides = np.sort(footprints.halves).tolist()
        supports.stacked = {
            upper: lower
            for upper, lower in supports.of.items()
            if upper not in supports.contained and not _is_roomy(sides[lower], sides[upper])
        }
        return supports

    def beneath(self, index: int) -> Iterator[int]:
        """The objects under or around one, from the nearest down."""
        while index in self.of:
            index = self.of[index]
            yield index

    def cargo(self, index: int) -> list[int]:
        """All that rests on or in it, however high."""
        found = list(self.load.get(index, ()))
        for each in found:
            found += self.load.get(each, ())
        return found


def _is_roomy(lower: Sequence[float], upper: Sequence[float]) -> bool:
    is_wider = lower[0] >= upper[0] and lower[1] >= upper[1]
    return is_wider and lower[0] * lower[1] > _ROOMY_AREA * upper[0] * upper[1]


def _resting(
    footprints: Footprints, bottoms: Lengths, tops: Lengths, tile: float
) -> Iterator[Resting]:
    offsets, halves = footprints.offsets(footprints), footprints.halves
    reach, depth = footprints.reach(footprints.axes), np.minimum(tops - bottoms, tile) / 2
    gaps = bottoms[:, None] - tops
    limits = np.maximum(reach, halves) + _OFF_CENTRE * np.minimum(reach, halves)
    is_on = (offsets < limits).all(axis=2) & (gaps > -depth) & (gaps < _WIDEST_GAP * tile)
    is_in = ((offsets < halves) & (reach < halves)).all(axis=2) & (gaps <= -depth)
    is_in &= (bottoms[:, None] > bottoms - depth) & ~is_on.T
    np.fill_diagonal(is_in, False)
    levels = tops - depth * (offsets / (reach + halves)).max(axis=2)
    highest = np.where(is_on, levels, -np.inf).argmax(axis=1).tolist()
    narrowest = np.where(is_in, halves.prod(axis=1), np.inf).argmin(axis=1).tolist()
    for row, (under, around) in enumerate(zip(highest, narrowest, strict=True)):
        if is_in[row, around] and not (is_on[row, under] and is_in[under, around]):
            yield row, around, True
        elif is_on[row, under]:
            yield row, under, False
