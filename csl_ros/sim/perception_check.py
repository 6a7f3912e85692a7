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

from csl_ros.datasets.lessons.tabletop import WIDTH, random_blocks, scene_of, uncovered
from csl_ros.errors import InputError
from csl_ros.perception.settings import BLOCKS, PerceptionSettings
from csl_ros.scene import Scene, SceneObject
from csl_ros.sim import kitchen, world
from csl_ros.sim.curriculum import KIT
from csl_ros.sim.gantry import Gantry
from csl_ros.sim.judge import meant_move
from csl_ros.sim.processes import Processes
from csl_ros.sim.rig import KITCHEN_TABLE
from csl_ros.sim.simulation import Simulation
from csl_ros.sim.syllabus import SYLLABI
from csl_ros.support.extras import require_extra

if TYPE_CHECKING:
    from csl_ros.perception.camera import Picture

SETTINGS = PerceptionSettings(**SYLLABI["blocks"].perception)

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
            # An apple may have the same centre as its bowl.
            near = [each for each in unmatched if _distance(each, block) <= _NEAR]
            alike = [each for each in near if each.attributes == block.attributes]
            nearest = min(alike or near, key=lambda each: _distance(each, block), default=None)
            if nearest is None:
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


def check_perception(count: int, seed: int = 0, name: str = "blocks") -> dict[str, Any]:
    """The figures of `score_views` for `count` tables."""
    require_extra("vision", "cv2")
    if count < 1:
        raise InputError(f"the check needs at least 1 scene, not {count}")
    with Processes() as processes:
        tables = rendered_tables(Simulation(processes, SYLLABI[name].rig), count, seed)
        return score_views(tables, PerceptionSettings(**SYLLABI[name].perception))


def score_views(
    tables: Iterable[tuple["Picture", Scene]], settings: PerceptionSettings = SETTINGS
) -> dict[str, Any]:
    """Each view is seen afresh. Without depth nothing tells a height, so none may hold a block."""
    from csl_ros.perception.perceiver import Perceiver

    scores = {"with_depth": Score()}
    if settings.backend == BLOCKS:
        scores["without_depth"] = Score()
    with threadpool_limits(limits=1):
        for view, truth in tables:
            views = {"with_depth": view}
            if "without_depth" in scores and not any(each.held for each in truth.objects):
                views["without_depth"] = replace(view, depth=None)
            for name, each in views.items():
                perceiver, start = Perceiver(settings), time.process_time()
                seen = perceiver.see(each)
                scores[name].add(truth, seen, time.process_time() - start)
    return {name: score.figures() for name, score in scores.items()}


def rendered_tables(
    simulation: Simulation, count: int, seed: int
) -> Iterator[tuple["Picture", Scene]]:
    """Each view with the truth. In every fifth, the gantry holds a block up."""
    from csl_ros.perception.camera import Camera, Lens, Picture

    random, gantry, camera = Random(f"perception {seed}"), Gantry(simulation), None
    rig = simulation.rig
    layouts = _kitchen_tables(count, seed) if rig == KITCHEN_TABLE else _block_tables(count, random)
    for number, (layout, free) in enumerate(layouts, start=1):
        gantry.reset()
        simulation.lay_out(layout, random)
        frame = simulation.step()
        if number % _HOLD_EVERY == 0:
            taken = random.choice(free)
            assert taken.position
            for _ in gantry.carry(taken.position, None, size=taken.size):
                frame = simulation.step()
        poses = simulation.poses()
        objects = tuple(
            replace(each, position=poses[each.id].position, held=each.id == gantry.held)
            for each in layout.objects
        )
        lens = Lens(world.IMAGE_WIDTH, world.IMAGE_HEIGHT, tuple(frame.intrinsics.flat))
        camera = camera or Camera(lens, rig.camera_position, rig.camera_rpy)
        depth = np.where(np.isfinite(frame.depth), frame.depth, np.float32(np.nan))
        yield Picture(camera, frame.rgb, depth), Scene(objects=objects)


def _block_tables(count: int, random: Random) -> Iterator[tuple[Scene, list[SceneObject]]]:
    """Each layout, with the things that can be taken."""
    for _ in range(count):
        blocks = random_blocks(random, random.randint(*_BLOCKS), KIT)
        layout = scene_of(blocks, random)
        by_place = {each.position: each for each in layout.objects}
        yield layout, [by_place[each.position] for each in uncovered(blocks)]


def _kitchen_tables(count: int, seed: int) -> Iterator[tuple[Scene, list[SceneObject]]]:
    for errand in kitchen.trials(count, seed, ()):
        yield errand.scene or Scene(), [meant_move(errand)[0]]


def _distance(one: SceneObject, other: SceneObject) -> float:
    return math.dist(one.position, other.position) if one.position and other.position else math.inf


def _spread(name: str, values: list[float]) -> dict[str, float]:
    """In thousandths."""
    points = np.percentile(values or [0.0], (50, 95, 100)) * 1000
    names = (f"median_{name}", f"p95_{name}", f"max_{name}")
    return dict(zip(names, points.round(1).tolist(), strict=True))
