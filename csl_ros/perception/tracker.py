"""Ids that stay with their objects from one view to the next."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from csl_ros.perception.detection import Detection

_SAME_PLACE = 0.6  # in widths
_MOVED, _RELABELLED, _UNRELATED = 3.0, 2.0, 100.0


class _Track(NamedTuple):
    last: Detection
    time: float


class Tracker:
    """An object that is out of sight keeps its id for `memory` seconds, wherever it turns up."""

    def __init__(self, memory: float) -> None:
        self._memory = memory
        self._tracks: dict[str, _Track] = {}
        self._numbers = count(1)

    def identify(self, found: Sequence[Detection], time: float) -> dict[str, Detection]:
        latest = max((track.time for track in self._tracks.values()), default=time)
        # However slow the camera, what the last view showed has not been out of sight.
        self._tracks = {
            name: track
            for name, track in self._tracks.items()
            if track.time == latest or 0 <= time - track.time <= self._memory
        }
        names = list(self._tracks)
        costs = [[_cost(self._tracks[name], each, latest) for name in names] for each in found]
        matches = {
            row: names[column]
            for row, column in zip(
                *linear_sum_assignment(np.reshape(costs, (len(found), len(names)))), strict=True
            )
            if costs[row][column] < _UNRELATED
        }
        seen = {
            matches.get(row) or f"o{next(self._numbers)}": each for row, each in enumerate(found)
        }
        self._tracks.update({name: _Track(each, time) for name, each in seen.items()})
        return seen


def _cost(track: _Track, found: Detection, latest: float) -> float:
    """Staying put is worth far more than moving, so like objects do not swap ids."""
    last = track.last
    if last.color != found.color:
        return _UNRELATED
    distance = float(np.linalg.norm(found.position - last.position)) / last.width
    if distance < _SAME_PLACE:
        return distance + _RELABELLED * (last.type != found.type)
    if last.type != found.type:
        return _UNRELATED
    return _MOVED + distance / (distance + 5) + 0.1 * (track.time < latest)
