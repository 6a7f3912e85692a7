"""Explaining a patch of one colour by one solid after another."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from csl_ros.perception.outline import ARCS, WHOLE
from csl_ros.perception.patch import MIN_PIXELS, Patch
from csl_ros.perception.solids import Shape, Solid

_MAX_SOLIDS = 6
_CONVINCING = 0.8
_LEAST_SCORE = 0.12
_LEAST_SHARE = 0.08  # of a whole solid's pixels; less than this is left over from another
_LOYALTY = 0.05
_CARRYING = 0.15
_CLEARLY = 0.04
_NUDGES = np.random.default_rng(0).normal(size=(16, 5)) * (0.04, 0.04, 0.04, 0.04, 0.1)
_NUDGES = np.vstack([np.zeros(5), _NUDGES, -_NUDGES])


class _Fit(NamedTuple):
    score: float
    solid: Solid


def explain(patch: Patch, shapes: Sequence[Shape], known: Sequence[Solid]) -> list[Solid]:
    """`known` solids were near here before, and win when the pixels leave it open.

    Without depth, a solid's distance is arbitrary.
    """
    solids: list[Solid] = []
    rest = patch
    while rest.area >= MIN_PIXELS and len(solids) < _MAX_SOLIDS:
        score, solid = _best_fit(rest, shapes, known)
        if rest is patch and not patch.has_depth and (stack := _stack(patch, shapes, score)):
            return list(stack)
        left = rest.without(solid)
        is_left_over = solids and rest.area - left.area < _LEAST_SHARE * _pixels(patch, solids[0])
        if score < _LEAST_SCORE or is_left_over:
            break
        solids.append(solid)
        rest = left
    if len(solids) > 1:
        # The first were fitted to an outline that was not theirs alone.
        for _ in range(len(solids)):
            solid = solids.pop(0)
            own = reduce(Patch.without, solids, patch)
            if own.area >= MIN_PIXELS:
                solids.append(_best_fit(own, shapes, known, solid).solid)
    return solids


def _stack(patch: Patch, shapes: Sequence[Shape], rival: float) -> tuple[Solid, ...]:
    """Two of one colour, where a silhouette is all there is and they explain it clearly better."""
    if rival + _CLEARLY >= 1:
        return ()
    pairs = [(base, top) for base in shapes if base.can_carry for top in shapes]
    guesses = [each for pair in pairs for each in patch.outline.stacks(*pair, 3)]
    best = max(guesses, key=patch.judge_silhouette, default=())
    return (
        best if best and patch.judge_silhouette(best) > max(rival + _CLEARLY, _CONVINCING) else ()
    )


def _seems_to_carry(patch: Patch, solid: Solid) -> bool:
    """Without depth, a cube whose top is covered looks much like a prism."""
    top = solid.centre + np.array([0, 0, 0.4 * solid.height])
    return solid.shape.can_carry and not patch.has_depth and patch.hides(top)


def _pixels(patch: Patch, solid: Solid) -> float:
    return float(solid.width / np.linalg.norm(solid.centre) / patch.pixel_angle) ** 2


def _best_fit(patch: Patch, shapes: Sequence[Shape], known: Sequence[Solid], *more: Solid) -> _Fit:
    def favoured(fit: _Fit) -> float:
        bonus = max(
            (_pixels(patch, each) for each in known if each.shape is fit.solid.shape), default=0
        )
        loyalty = _LOYALTY * min(bonus / patch.area, 4)
        return fit.score + loyalty + _CARRYING * _seems_to_carry(patch, fit.solid)

    outline = patch.outline
    fits = [_judge(patch, each.shape, each.pose[None]) for each in (*known, *more)]
    sides = np.vstack([WHOLE, outline.clear_sides])
    fits += [_judge(patch, *each) for each in outline.guesses(shapes, sides, 2)]
    best = max(fits, key=favoured)
    is_doubtful = not (patch.has_depth or outline.clear_sides.all())
    if best.score >= _CONVINCING and not is_doubtful:
        return best
    fits += [_judge(patch, *each) for each in outline.guesses(shapes, ARCS, 1)]
    finalists: dict[Shape, _Fit] = {}
    for fit in sorted(fits, key=favoured, reverse=True):
        finalists.setdefault(fit.solid.shape, fit)
    return max((_polish(patch, fit) for fit in list(finalists.values())[:2]), key=favoured)


def _polish(patch: Patch, fit: _Fit) -> _Fit:
    for stride in (2, 1, 0.5):
        solid = fit.solid
        steps = _NUDGES * stride * (*[solid.width] * 4, 1)
        fit = _judge(patch, solid.shape, solid.pose + steps)
    return fit


def _judge(patch: Patch, shape: Shape, poses: np.ndarray) -> _Fit:
    scores, poses = patch.judge(shape, poses)
    best = poses[scores.argmax()]
    return _Fit(float(scores.max()), Solid(shape, best[:3], float(best[3]), float(best[4])))
