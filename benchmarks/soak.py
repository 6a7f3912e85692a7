"""Learn for a long time, and check the model and its cost after each twentieth of the way.

The stream has short descriptions and annotated commands. In its second fifth the same 20 recur.
Halfway, two nouns swap their meanings. A new idle word turns up in every tenth pair.
"""

import argparse
import json
import resource
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from string import ascii_lowercase
from typing import Any

import numpy as np
from scipy.linalg import lapack
from threadpoolctl import threadpool_limits

from csl_ros.cli.options import positive
from csl_ros.episode import Episode
from csl_ros.grounder import Grounder
from csl_ros.notation import parse_frame
from csl_ros.scene import Scene, SceneObject
from csl_ros.settings import Settings

STAGES = 20
RECURRING = range(4, 8)
NOUNS = ("cup", "box", "ball", "key", "pen", "jar", "hat", "fork", "book", "shoe")
COLOURS = ("red", "green", "blue", "black", "white")
SWAPPED = {"cup": "box", "box": "cup"}


def pairs(random: Random, *, swapped: bool) -> Iterator[Episode]:
    while True:
        things = [(noun, random.choice(COLOURS)) for noun in random.sample(NOUNS, 3)]
        (noun, colour), meaning = things[0], f"{things[0][1]}({things[0][0]}_1)"
        text = f"{colour} {SWAPPED.get(noun, noun) if swapped else noun}"
        if random.random() < 0.5:
            yield Episode(text=f"take {text}", frame=parse_frame(f"take({noun}_1); {meaning}"))
        else:
            seen = (
                SceneObject(id=n, attributes={"type": n, "color": c}) for n, c in sorted(things)
            )
            yield Episode(text=text, scene=Scene(objects=tuple(seen)), frame=parse_frame(meaning))


def stage_pairs(stage: int, count: int) -> Iterator[Episode]:
    if stage in RECURRING:
        yield from islice(cycle(list(islice(pairs(Random(0), swapped=False), 20))), count)
        return
    random = Random(stage)
    for at, each in enumerate(islice(pairs(random, swapped=stage >= STAGES // 2), count)):
        idle = "".join(random.choices(ascii_lowercase, k=7))
        yield each if at % 10 else replace(each, text=f"{idle} {each.text}")


def least_eigenvalue(packed: np.ndarray) -> float:
    size = int((2 * len(packed)) ** 0.5)
    return float(np.linalg.eigvalsh(lapack.dtpttr(size, packed, uplo="L")[0], UPLO="L")[0])


def reference_time() -> float:
    """Fixed work in Python, since the machine's own speed drifts over an hour."""
    started = time.process_time()
    sorted({str(number): number for number in range(2000)})
    return time.process_time() - started


def learn(grounder: Grounder, pair: Episode) -> float:
    started = time.process_time()
    grounder.learn(pair.text, scene=pair.scene, frame=None if pair.scene else pair.frame)
    return time.process_time() - started


def run_stage(grounder: Grounder, stage: int, count: int, test_count: int) -> dict[str, Any]:
    times, references = [], []
    for at, each in enumerate(stage_pairs(stage, count)):
        times.append(learn(grounder, each))
        if at % 50 == 0:
            references.append(reference_time())
    tests = list(islice(pairs(Random(-1), swapped=stage >= STAGES // 2), test_count))
    arrays = grounder.snapshot().arrays
    return {
        "pairs": grounder.pairs_learned,
        "right": 100
        * sum(grounder.parse(each.text).frame == each.frame for each in tests)
        / test_count,
        "finite": all(bool(np.isfinite(each).all()) for each in arrays.values()),
        "least_eigenvalue": least_eigenvalue(arrays["covariance"]),
        "median_ms": round(1000 * statistics.median(times), 2),
        "ratio": round(statistics.median(times) / statistics.median(references), 2),
        "words": grounder.vocabulary_size,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000,
    }


def compare_ages(old: Grounder, count: int) -> dict[str, Any]:
    """Its next lessons, in turns with the same as the second `count` of a new model."""
    young, times = Grounder(old.settings), ([], [])
    for each in stage_pairs(STAGES + 1, count):
        learn(young, each)
    for each in stage_pairs(STAGES, count):
        for grounder, own in zip((old, young), times, strict=True):
            own.append(learn(grounder, each))
    last, second = map(statistics.mean, times)
    return {"last_ms": 1000 * last, "second_ms": 1000 * second, "times_as_long": last / second}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=positive, default=100_000, help="default: %(default)s")
    parser.add_argument("--units", type=positive, default=Settings.units)
    parser.add_argument("--max-words", type=positive, default=Settings.max_words)
    parser.add_argument("--tests", type=positive, default=200, help="after each stage")
    arguments = parser.parse_args()
    with threadpool_limits(1):
        grounder = Grounder(Settings(units=arguments.units, max_words=arguments.max_words))
        for stage in range(STAGES):
            row = run_stage(grounder, stage, max(arguments.pairs // STAGES, 1), arguments.tests)
            print(json.dumps(row), flush=True)
        print(json.dumps(compare_ages(grounder, max(arguments.pairs // 100, 1))))
    return 0


if __name__ == "__main__":
    sys.exit(main())
