"""The back end for plain coloured things of known sizes, which it measures by depth."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from csl_ros.errors import InputError
from csl_ros.perception.camera import Camera, Picture
from csl_ros.perception.colors import Palette
from csl_ros.perception.detection import Detection, Table
from csl_ros.perception.patch import MIN_PIXELS, find_patches

_LARGEST = 10.0
_MISSING = 0.25  # what a length that is not seen costs, beside one that is too much
_IN_THE_AIR = 0.03  # metres from any support, beyond which a thing is held
_WORST_MISFIT = 0.5  # in the thing's own lengths
_AS_TIGHT = 1.12  # the area of the unturned box, over that of the tightest


class KnownSize(NamedTuple):
    type: str
    size: np.ndarray
    """Its length, which is no less than its width, then its width and height."""


class _Extent(NamedTuple):
    """The upright box about what shows of a thing."""

    centre: np.ndarray
    size: np.ndarray
    yaw: float
    top: float


class _Piece(NamedTuple):
    color: str
    points: np.ndarray
    extent: _Extent


def read_things(entries: Sequence[str]) -> list[KnownSize]:
    """Each entry is a type and three lengths: `cell phone 0.14 0.07 0.01`."""
    things = []
    for entry in entries or [""]:
        try:
            name, *numbers = entry.strip().rsplit(maxsplit=3)
            *sides, height = lengths = [float(each) for each in numbers]
        except ValueError:
            lengths = []
        if len(lengths) != 3 or not all(0 < each <= _LARGEST for each in lengths):
            raise InputError(
                f"things: write {entry!r} as a type, then its length, width and height in metres, "
                "like 'cup 0.09 0.09 0.1'"
            )
        things.append(KnownSize(name, np.array([max(sides), min(sides), height])))
    return things


class SizeFinder:
    def __init__(self, table: Table, palette: Palette, things: Sequence[KnownSize]) -> None:
        self._table, self._palette, self._things = table, palette, things

    def detect(self, view: Picture, time: float) -> list[Detection]:  # noqa: ARG002
        if view.depth is None:
            raise InputError("the back end sizes needs a depth image")
        pieces = self._joined(self._pieces(view))
        found: list[Detection] = []
        # The large come first, since the small may rest on or in them.
        for piece in sorted(pieces, key=lambda each: -each.extent.size[:2].prod()):
            named = self._name(piece, found, view.camera)
            if named and self._table.has(named):
                found.append(named)
        return found

    def _pieces(self, view: Picture) -> Iterator[_Piece]:
        assert view.depth is not None
        for patch in find_patches(view, self._palette.label(view.rgb), self._palette.names):
            # A pixel at an edge may have the depth of what lies behind.
            inner = cv2.erode(patch.own.view(np.uint8), np.ones((2, 2), np.uint8)).view(bool)
            inner &= patch.depth > 0
            if inner.sum() >= MIN_PIXELS / 2:
                points = view.camera.position + patch.rays[inner] * patch.depth[inner, None]
                yield _Piece(patch.color, points, _extent(points))

    def _joined(self, pieces: Iterator[_Piece]) -> list[_Piece]:
        """What is before a thing can cut it in two. The parts then fit worse than the whole."""

        def misfit(extent: _Extent) -> float:
            return min(_misfit(extent, each) for each in self._things)

        joined: list[_Piece] = []
        for piece in pieces:
            for at, other in enumerate(joined):
                if other.color != piece.color:
                    continue
                whole = _extent(points := np.vstack([other.points, piece.points]))
                if misfit(whole) < misfit(other.extent) + misfit(piece.extent):
                    joined[at] = _Piece(piece.color, points, whole)
                    break
            else:
                joined.append(piece)
        return joined

    def _name(self, piece: _Piece, others: Sequence[Detection], camera: Camera) -> Detection | None:
        """Of things that fit alike, it takes the one whose height lets it rest on something."""
        extent = piece.extent
        levels = np.array(list(self._supports(extent, others)))

        def gap(thing: KnownSize) -> float:
            return float(np.abs(extent.top - thing.size[2] - levels).min())

        thing = min(self._things, key=lambda x: _misfit(extent, x) + min(gap(x), _IN_THE_AIR))
        if _misfit(extent, thing) > _WORST_MISFIT * thing.size.mean():
            return None
        position = np.array([*extent.centre, extent.top - thing.size[2] / 2])
        return Detection(
            type=thing.type,
            color=piece.color,
            position=position,
            size=thing.size,
            yaw=extent.yaw,
            outline=cv2.convexHull(camera.project(_thinned(piece.points)))[:, 0],
            held=gap(thing) > _IN_THE_AIR and bool(extent.top - thing.size[2] > self._table.height),
        )

    def _supports(self, extent: _Extent, others: Sequence[Detection]) -> Iterator[float]:
        """The heights at which it could rest: the table, and on or in what is around it."""
        yield self._table.height
        for other in others:
            cos, sin = math.cos(other.yaw), math.sin(other.yaw)
            offset = np.array([[cos, sin], [-sin, cos]]) @ (extent.centre - other.position[:2])
            if (np.abs(offset) < other.size[:2] / 2).all():
                yield from (other.bottom, other.bottom + other.size[2])


def _misfit(extent: _Extent, thing: KnownSize) -> float:
    """Part of a thing may be hidden, but none of it shows outside its box."""
    excess = extent.size - thing.size
    return float(excess.clip(min=0).sum() - _MISSING * excess[:2].clip(max=0).sum())


def _extent(points: np.ndarray) -> _Extent:
    flat = points[:, :2].astype(np.float32)
    corners = cv2.boxPoints(cv2.minAreaRect(flat))
    short, long = sorted(np.diff(corners[:3], axis=0), key=lambda side: math.hypot(*side))
    centre, sides = corners.mean(axis=0), [math.hypot(*long), math.hypot(*short)]
    yaw = math.remainder(math.atan2(long[1], long[0]), math.pi)
    # Any turn fits a round thing, and it should not seem to spin.
    spans = np.ptp(flat, axis=0)
    if spans.prod() < _AS_TIGHT * sides[0] * sides[1] and sides[0] < _AS_TIGHT * sides[1]:
        centre, sides, yaw = flat.min(axis=0) + spans / 2, sorted(spans, reverse=True), 0.0
    bottom, top = np.percentile(points[:, 2], (1, 99))
    return _Extent(centre.astype(float), np.array([*sides, top - bottom]), yaw, float(top))


def _thinned(points: np.ndarray) -> np.ndarray:
    return points[:: max(1, len(points) // 1500)]
