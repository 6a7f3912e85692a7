"""A nested command among many like cubes, against the same among a tenth as many."""

import argparse
import math
from functools import partial
from statistics import median

from benchmarks.timing import milliseconds, one_core, report
from csl_ros.cli.options import positive
from csl_ros.datasets.lessons.starter import starter_lessons
from csl_ros.grounder import Grounder
from csl_ros.notation import format_frame
from csl_ros.scene import Scene, SceneObject
from csl_ros.support.limits import MAX_OBJECTS

COMMANDS = (
    "put the red cube left of the red cube next to the red cube on the red cube behind the cube",
    "move the cube on the red cube nearest to the red cube to the left of the cube on the cube",
)
LAYOUTS = {"apart": (2, 1), "edge to edge": (1, 1), "in piles": (1, 2)}
"""The distance from one to the next, and how many are piled up."""

REPEATS = 3


def cubes(count: int, pitch: int, height: int) -> Scene:
    side = math.ceil(math.sqrt(count / height))
    return Scene(
        objects=tuple(
            SceneObject(
                id=f"o{at}",
                attributes={"type": "cube", "color": "red"},
                position=(
                    pitch * (at // height // side),
                    pitch * (at // height % side),
                    at % height,
                ),
                size=(1, 1, 1),
            )
            for at in range(count)
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=positive, default=2000, help="default: %(default)s")
    parser.add_argument("--cubes", type=positive, default=MAX_OBJECTS, help="default: %(default)s")
    arguments = parser.parse_args()
    counts = arguments.cubes, math.ceil(arguments.cubes / 10)
    with one_core():
        grounder = Grounder()
        for each in starter_lessons(arguments.lessons, seed=0):
            grounder.learn(each.text, scene=each.scene, frame=each.frame)
        for name, layout in LAYOUTS.items():
            cases = []
            for text in COMMANDS:
                # The sizes take turns, so nothing is left of the scene from the last parse.
                scenes = [cubes(count, *layout) for count in counts]
                parses = [partial(grounder.parse, text, each) for each in scenes]
                times = [list(map(milliseconds, parses)) for _ in range(REPEATS)]
                many, few = map(median, zip(*times, strict=True))
                answer, _ = (each() for each in parses)
                if len(answer.frame.relations) < 2:
                    raise RuntimeError(f"{format_frame(answer.frame)!r} is not nested")
                cases.append((many / few, many, few))
            ratio, many, few = max(cases)
            work = f"a command of 21 words among {counts[0]} like cubes, {name}"
            report(work, ms=many, **{f"among_{counts[1]}_ms": few}, times_as_long=ratio)


if __name__ == "__main__":
    main()
