"""Perception on random tables that Gazebo renders, judged by the simulator's poses."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from csl_ros.datasets.lessons.tabletop import TABLE, WIDTH, random_blocks, scene_of, uncovered
from csl_ros.errors import InputError
from csl_ros.perception.settings import PerceptionSettings
from csl_ros.scene import Scene, SceneObject
from csl_ros.sim import world
from csl_ros.sim.curriculum import KIT
from csl_ros.sim.gantry import Gantry
from csl_ros.sim.processes import Processes
from csl_ros.sim.simulation import Simulation
from csl_ros.support.extras import require_extra

if TYPE_CHECKING:
    from csl_ros.perception.camera import View

SETTINGS = PerceptionSettings(workspace=(*TABLE.min, *TABLE.max))

_BLOCKS = (3, 8)
_HOLD_EVERY = 5
_NEAR = WIDTH / 2


class Score:
    """Every block counts, however little of it shows."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._errors: list[float] = []
        self._seconds: list[float] = []

    def add(self, truth: Scene, seen: Scene, seconds: float) -> None:
        self._seconds.append(seconds)
        unmatched = list(seen.objects)
        for block in truth.objects:
            nearest = min(unmatched, key=lambda each: _distance(each, block), default=None)
            if nearest is None or _distance(nearest, block) > _NEAR:
                self._counts["missed"] += 1
                continue
            unmatched.remove(nearest)
            self._errors.append(_distance(nearest, block))
            self._counts["right" if nearest.attributes == block.attributes else "misnamed"] += 1
            self._counts["wrong_held"] += nearest.held != block.held
        self._counts["false"] += len(unmatched)

    def figures(self) -> dict[str, float]:
        counts = {name: self._counts[name] for name in ("right", "misnamed", "missed")}
        blocks = sum(counts.values())
        return {
            "scenes": len(self._seconds),
            "blocks": blocks,
            "percent_right": round(100 * counts["right"] / max(blocks, 1), 2),
            **counts,
            "false": self._counts["false"],
            "wrong_held": self._counts["wrong_held"],
            **_spread("error_mm", self._errors),
            **_spread("cpu_ms", self._seconds),
        }


def check_perception(count: int, seed: int = 0) -> dict[str, Any]:
    """The figures of `score_views` for `count` tables."""
    require_extra("vision", "cv2")
    if count < 1:
        raise InputError(f"the check needs at least 1 scene, not {count}")
    with Processes() as processes:
        return score_views(rendered_tables(Simulation(processes), count, seed))


def score_views(tables: Iterable[tuple["View", Scene]]) -> dict[str, Any]:
    """Each view is seen afresh. Without depth nothing tells a height, so none may hold a block."""
    from csl_ros.perception.perceiver import Perceiver

    scores = {"with_depth": Score(), "without_depth": Score()}
    with threadpool_limits(limits=1):
        for view, truth in tables:
            views = {"with_depth": view}
            if not any(each.held for each in truth.objects):
                views["without_depth"] = replace(view, depth=None)
            for name, each in views.items():
                perceiver, start = Perceiver(SETTINGS), time.process_time()
                seen = perceiver.see(each)
                scores[name].add(truth, seen, time.process_time() - start)
    return {name: score.figures() for name, score in scores.items()}


def rendered_tables(
    simulation: Simulation, count: int, seed: int
) -> Iterator[tuple["View", Scene]]:
    """Each view with the truth. In every fifth, the gantry holds a block up."""
    from csl_ros.perception.camera import Camera, Lens, View

    random, gantry, camera = Random(f"perception {seed}"), Gantry(simulation), None
    for number in range(1, count + 1):
        blocks = random_blocks(random, random.randint(*_BLOCKS), KIT)
        layout = scene_of(blocks, random)
        gantry.reset()
        simulation.lay_out(layout, random)
        frame = simulation.step()
        if number % _HOLD_EVERY == 0:
            for _ in gantry.carry(random.choice(uncovered(blocks)).position, None):
                frame = simulation.step()
        poses = simulation.poses()
        objects = tuple(
            replace(each, position=poses[each.id].position, held=each.id == gantry.held)
            for each in layout.objects
        )
        lens = Lens(world.IMAGE_WIDTH, world.IMAGE_HEIGHT, tuple(frame.intrinsics.flat))
        camera = camera or Camera(lens, world.CAMERA_POSITION, world.CAMERA_RPY)
        depth = np.where(np.isfinite(frame.depth), frame.depth, np.float32(np.nan))
        yield View(camera, frame.rgb, depth), Scene(objects=objects)


def _distance(one: SceneObject, other: SceneObject) -> float:
    return math.dist(one.position, other.position) if one.position and other.position else math.inf


def _spread(name: str, values: list[float]) -> dict[str, float]:
    """In thousandths."""
    points = np.percentile(values or [0.0], (50, 95, 100)) * 1000
    names = (f"median_{name}", f"p95_{name}", f"max_{name}")
    return dict(zip(names, points.round(1).tolist(), strict=True))
