"""What the benchmarks share."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from threadpoolctl import threadpool_limits

from csl_ros.datasets.lessons import generate_lessons
from csl_ros.grounder import Grounder

CROWDED = 25


def milliseconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        with threadpool_limits(1):
            yield
    finally:
        os.sched_setaffinity(0, cores)


def taught(lessons: int) -> Grounder:
    """The default learner, after generated lessons with their frames."""
    grounder = Grounder()
    for each in generate_lessons(lessons, seed=0):
        grounder.learn(each.text, scene=each.scene, frame=each.frame)
    return grounder


def report(work: str, **figures: Any) -> None:
    """A line of JSON. All maths runs on one thread."""
    rounded = {k: float(f"{v:.3g}") if isinstance(v, float) else v for k, v in figures.items()}
    print(json.dumps({"work": work, **rounded, "threads": 1}), flush=True)
