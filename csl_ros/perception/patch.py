"""A patch of one colour, and how well a solid would explain it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from csl_ros.perception.camera import Picture
from csl_ros.perception.outline import Outline
from csl_ros.perception.solids import Shape, Solid, cast

MIN_PIXELS = 40
_MAX_PATCHES = 60
_SAMPLES = 220
_DEPTH_TOLERANCE = 0.005  # as a share of the depth
# What a pixel costs where the solid should show but does not, and where it might be hidden.
_ABSENT, _HIDDEN = 2.0, 0.05
_SPECK, _GAP = np.ones((3, 3), np.uint8), np.ones((7, 7), np.uint8)


@dataclass(frozen=True, eq=False)
class Patch:
    """The arrays cover `window`. `own` is what is left to explain, `others` any other colour."""

    color: str
    window: tuple[slice, slice]
    own: np.ndarray
    others: np.ndarray
    rays: np.ndarray
    depth: np.ndarray
    pixel_angle: float

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.own))

    @cached_property
    def has_depth(self) -> bool:
        return 4 * int(np.count_nonzero(self.depth[self.own] > 0)) > self.area

    @cached_property
    def outline(self) -> Outline:
        own = self.own.view(np.uint8)
        edge = self.own & ~cv2.erode(own, _SPECK, borderValue=0).view(bool)
        covers = self.others
        if self.has_depth:
            beside = cv2.erode(np.where(self.own & (self.depth > 0), self.depth, 1e6), _GAP)
            is_nearer = self.depth < beside * (1 - 4 * _DEPTH_TOLERANCE)
            is_behind = self.depth > beside * (1 + 4 * _DEPTH_TOLERANCE)
            covers = ~self.own & (is_nearer | (covers & ~is_behind))
        is_cut = cv2.dilate(covers.view(np.uint8), _SPECK, iterations=2, borderValue=1).view(bool)
        return Outline(self.rays[edge], is_cut[edge], self.pixel_angle)

    @cached_property
    def _samples(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
        """Rays, depths and whether another colour shows; the patch's own pixels come first."""
        count = min(self.own.size, self.own.size * _SAMPLES // self.area, 5 * _SAMPLES)
        # A slanted lattice, so that no straight edge falls between two of its rows.
        steps, (height, width) = np.arange(count), self.own.shape
        rows, columns = steps * height // count, (steps * 0.618034 % 1 * width).astype(int)
        order = np.argsort(~self.own[rows, columns], kind="stable")
        at = rows[order], columns[order]
        return self.rays[at], self.depth[at], self.others[at], max(1, int(self.own[at].sum()))

    @cached_property
    def _worths(self) -> np.ndarray:
        """What covering each sample adds to a score, where there is no depth."""
        _, _, others, count = self._samples
        worths = -np.where(others, _HIDDEN, _ABSENT)
        worths[:count] = 1
        return worths / count

    def judge_silhouette(self, solids: Sequence[Solid]) -> float:
        """As `judge` without depth, for solids that share the patch."""
        hits = [cast(each.shape, each.pose[None], self._samples[0])[0] > 0 for each in solids]
        return float(np.any(hits, axis=0) @ self._worths)

    def hides(self, point: np.ndarray) -> bool:
        """Whether another colour shows where the point would."""
        rays, _, others, _ = self._samples
        return bool(others[(rays @ point / np.linalg.norm(rays, axis=1)).argmax()])

    def judge(self, shape: Shape, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The share of the patch that each pose explains, less what speaks against it.

        With depth, each pose is first moved along its line of sight; those poses come back.
        """
        rays, depth, others, count = self._samples
        expected = cast(shape, poses, rays)
        hits = expected > 0
        if not self.has_depth:
            return hits @ self._worths, poses
        ratios = depth / expected
        ranked = np.sort(ratios[:, :count])
        scales = ranked[np.arange(len(poses)), (ranked > 0).sum(axis=1) // 2]
        scales[np.isnan(scales)] = 1
        beyond = (ratios / scales[:, None] - 1) / _DEPTH_TOLERANCE
        gains = np.where(beyond > 4, -_ABSENT, -_HIDDEN)
        gains[:, :count] /= 2
        gains[:, :count] += np.nan_to_num(1 / (1 + beyond[:, :count] ** 2), nan=0.7)
        gains[:, count:][(beyond[:, count:] > -1) & ~others[count:]] = -_ABSENT
        gains[:, count:][:, np.isnan(depth[count:]) & ~others[count:]] = -_ABSENT / 2
        placed = poses.copy()
        placed[:, :4] *= scales[:, None]
        return (gains * hits).sum(axis=1) / count, placed

    def without(self, solid: Solid) -> "Patch":
        """What is left to explain once the solid is there."""
        pose = solid.pose
        pose[3] += 2 * self.pixel_angle * np.linalg.norm(solid.centre)
        expected = cast(solid.shape, pose[None], self.rays[self.own])[0]
        left = self.own.copy()
        left[self.own] = np.isnan(expected)
        if self.has_depth:
            left[self.own] |= self.depth[self.own] < expected * (1 - 1.5 * _DEPTH_TOLERANCE)
        left = _without_specks(left)
        return replace(self, own=left, others=self.others | (self.own & ~left))

    def looks_like(self, earlier: "Patch") -> bool:
        """Whether no edge has moved by more than a pixel, and the depth is the same."""
        if self.color != earlier.color or self.has_depth != earlier.has_depth:
            return False
        rows, columns = (
            slice(max(one.start, other.start), min(one.stop, other.stop))
            for one, other in zip(self.window, earlier.window, strict=True)
        )
        if rows.start >= rows.stop or columns.start >= columns.stop:
            return False
        (now, depth), (then, old_depth) = self._crop(rows, columns), earlier._crop(rows, columns)
        if now.sum() < self.area or then.sum() < earlier.area:
            return False
        shifted = np.abs(depth / old_depth - 1)[now] > 3 * _DEPTH_TOLERANCE
        changed = cv2.erode((now ^ then).view(np.uint8), _SPECK[:2, :2])
        return changed.sum() < 3 and shifted.mean() < 0.1

    def _crop(self, rows: slice, columns: slice) -> tuple[np.ndarray, np.ndarray]:
        top, left = self.window[0].start, self.window[1].start
        at = np.s_[rows.start - top : rows.stop - top, columns.start - left : columns.stop - left]
        return self.own[at], self.depth[at]


def find_patches(view: Picture, labels: np.ndarray, names: tuple[str, ...]) -> Iterator[Patch]:
    """The largest patches. Pieces of one colour that nearly touch make one."""
    pieces = []
    for region in _contours(labels):
        if cv2.contourArea(region) < MIN_PIXELS / 2:
            continue
        left, top, width, height = cv2.boundingRect(region)
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [region], 0, 255, cv2.FILLED, offset=(-left, -top))
        inside &= labels[top : top + height, left : left + width]
        for number in np.flatnonzero(np.bincount(inside.ravel())[1:] >= MIN_PIXELS) + 1:
            own = _without_specks(inside == number)
            _, parts = cv2.connectedComponents(cv2.dilate(own.view(np.uint8), _GAP))
            parts *= own
            areas = np.bincount(parts.ravel())
            large = np.flatnonzero(areas[1:] >= MIN_PIXELS) + 1
            pieces += [(areas[part], names[number - 1], parts, part, top, left) for part in large]
    pieces.sort(key=lambda piece: -piece[0])
    for _, color, parts, part, top, left in pieces[:_MAX_PATCHES]:
        rows, columns = np.nonzero(parts == part)
        yield _patch(view, labels, color, rows + top, columns + left)


def _patch(
    view: Picture, labels: np.ndarray, color: str, rows: np.ndarray, columns: np.ndarray
) -> Patch:
    margin = 4 + round(math.sqrt(len(rows)) / 5)
    top, left = max(0, rows.min() - margin), max(0, columns.min() - margin)
    window = np.s_[top : rows.max() + margin + 1, left : columns.max() + margin + 1]
    own = np.zeros(labels[window].shape, bool)
    own[rows - top, columns - left] = True
    depth = np.full(own.shape, np.nan, np.float32)
    if view.depth is not None:
        depth = cv2.medianBlur(np.nan_to_num(view.depth[window]), 3)
        depth[depth == 0] = np.nan
    others = (labels[window] > 0) & ~own
    camera = view.camera
    return Patch(color, window, own, others, camera.rays[window], depth, camera.pixel_angle)


def _contours(labels: np.ndarray) -> Sequence[np.ndarray]:
    return cv2.findContours(cv2.dilate(labels, _GAP), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _without_specks(mask: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _SPECK).view(bool)
