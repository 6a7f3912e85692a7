"""Time parsing and learning on one core, and report peak memory.

Each case learns its episodes in order, from nothing, and parses each before learning it. Ratios
are to a reference timed in the same run, so they compare across machines: one RLS update by
reservoirpy, with as many inputs as the two reservoirs have units.
"""

import argparse
import json
import resource
import statistics
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from reservoirpy.nodes import RLS

from benchmarks.timing import milliseconds, one_core
from csl_ros.cli.options import count
from csl_ros.datasets.episodes import read_episodes
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.episode import Episode
from csl_ros.errors import CslError, InputError
from csl_ros.grounder import Grounder
from csl_ros.settings import Settings

REFERENCE_UPDATES = 50
REFERENCE_OUTPUTS = 50


def generated_cases(number: int) -> dict[str, Iterable[Episode]]:
    def lessons(kind: str, *, annotated: bool = False, **options: Any) -> Iterable[Episode]:
        for each in generate_lessons(number, seed=0, kinds=[kind], **options):
            yield replace(each, after=None) if annotated else replace(each, frame=None)

    return {
        "descriptions": lessons("description"),
        "annotated commands": lessons("command", annotated=True),
        "demonstrations": lessons("command"),
        "demonstrations, 25 objects": lessons("command", objects=25),
    }


def time_case(name: str, episodes: Iterable[Episode]) -> dict[str, list[float]]:
    grounder = Grounder()
    times: dict[str, list[float]] = {"parse": [], "learn": []}
    for each in episodes:
        times["parse"].append(milliseconds(partial(grounder.parse, each.text, each.scene)))
        times["learn"].append(milliseconds(partial(grounder.learn_episode, each)))
    if not times["parse"]:
        raise InputError(f"no episodes to time in {name}")
    return times


def time_reference() -> float:
    random = np.random.default_rng(0)
    states = random.standard_normal((REFERENCE_UPDATES, 1, 2 * Settings().units))
    target = random.standard_normal((1, REFERENCE_OUTPUTS))
    readout = RLS()
    return statistics.median(
        milliseconds(partial(readout.partial_fit, state, target)) for state in states
    )


def measure(cases: dict[str, Iterable[Episode]]) -> dict[str, Any]:
    times = {name: time_case(name, episodes) for name, episodes in cases.items()}
    # Read before the reference runs, whose memory is not the grounder's.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    reference = time_reference()
    rows = [
        {
            "case": name,
            "operation": verb,
            # The first half warms up: a model that knows no words has little to search.
            "median_ms": (median := statistics.median(taken[len(taken) // 2 :])),
            "p95_ms": float(np.percentile(taken[len(taken) // 2 :], 95)),
            "ratio": median / reference,
            "all_s": sum(taken) / 1000,
        }
        for name, verbs in times.items()
        for verb, taken in verbs.items()
    ]
    return {"timings": rows, "reference_ms": reference, "peak_memory_mb": peak}


def print_table(result: dict[str, Any]) -> None:
    print(f"{'':34}{'median ms':>10}{'95% ms':>10}{'x reference':>13}{'all, s':>9}")
    for row in result["timings"]:
        line = "{operation} {case:28}{median_ms:10.2f}{p95_ms:10.2f}{ratio:13.2f}{all_s:9.1f}"
        print(line.format_map(row))
    print(f"reference: {result['reference_ms']:.2f} ms for one reservoirpy RLS update")
    print(f"peak memory: {result['peak_memory_mb']:.0f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="episodes (default: generated lessons)")
    parser.add_argument("--episodes", type=count, default=400, help="per case (default: 400)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    arguments = parser.parse_args()
    cases = generated_cases(arguments.episodes)
    if arguments.file:
        cases = {arguments.file.name: islice(read_episodes(arguments.file), arguments.episodes)}
    try:
        with one_core():
            result = measure(cases)
    except CslError as error:
        print(error, file=sys.stderr)
        return 1
    if arguments.json:
        print(json.dumps(result))
    else:
        print_table(result)
    return 0


if __name__ == "__main__":
    sys.exit(main())
