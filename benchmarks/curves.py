"""Plot how many kitchen commands are obeyed rightly after so many demonstrations.

It compares this checkout with another, such as one of the release c356115. It needs matplotlib.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from csl_ros.cli.options import positive
from csl_ros.datasets.episodes import write_episodes
from csl_ros.episode import Episode
from csl_ros.experiments import kitchen
from csl_ros.experiments.trial import Trial
from csl_ros.interpretation import Goal
from csl_ros.scene import Scene

COUNTS = {"After the starter": (2, 5, 10, 20, 30), "From nothing": (10, 20, 40, 80, 120)}
TESTS = 100
_HERE = Path(__file__).parent


def run(checkout: Path, *arguments: object) -> str:
    environment = {**os.environ, "PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, cwd=checkout, env=environment, text=True)


def shares(answers: Sequence[dict[str, Any]], tests: Sequence[Episode]) -> list[float]:
    """The percentages that are `ok` and right, and `ok` and wrong."""
    verdicts = []
    for answer, test in zip(answers, tests, strict=True):
        if answer["status"] == "ok":
            goal = answer["goal"] and Goal(answer["goal"]["object"], answer["goal"]["position"])
            verdicts.append(kitchen.task_of(test.text, test.scene or Scene()).is_done_by(goal))
    return [100 * verdicts.count(each) / len(tests) for each in (True, False)]


def curves(checkout: Path, data: Path, seeds: int, folder: Path) -> dict[str, np.ndarray]:
    """For each start, an array by seed, number of lessons and share. A seed orders the lessons."""
    starter, lessons, dev = (folder / each for each in ("starter", "lessons.jsonl", "dev.jsonl"))
    run(checkout, "-m", "csl_ros.cli.main", "starter", "--model", starter)
    write_episodes(dev, tests := Trial(data=data, limit=TESTS).episodes("kitchen-dev"))
    found: dict[str, list[list[list[float]]]] = {start: [] for start in COUNTS}
    for seed in range(seeds):
        for (start, counts), model in zip(COUNTS.items(), (starter, ""), strict=True):
            write_episodes(
                lessons, kitchen.demonstrations(Trial(data=data, seed=seed))[: counts[-1]]
            )
            printed = run(checkout, _HERE / "curve_pupil.py", model, lessons, dev, *counts)
            found[start].append([shares(json.loads(x), tests) for x in printed.splitlines()])
    return {start: np.array(each) for start, each in found.items()}


def plot(measured: dict[str, dict[str, np.ndarray]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for panel, (start, counts) in zip(
        figure.subplots(1, 2, sharey=True), COUNTS.items(), strict=True
    ):
        for at, (name, found) in enumerate(measured.items()):
            right, wrong = np.median(found[start], axis=0).T
            panel.plot(counts, right, f"C{at}o-", label=f"{name}: ok and right")
            panel.plot(counts, wrong, f"C{at}x--", label=f"{name}: ok and wrong")
            low, high = found[start][..., 0].min(axis=0), found[start][..., 0].max(axis=0)
            panel.fill_between(counts, low, high, color=f"C{at}", alpha=0.15)
        panel.set(title=start, xlabel="demonstrations", ylabel="% of commands", ylim=(-2, 102))
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR", help="the corpora")
    parser.add_argument("--other", type=Path, metavar="DIR", help="its name goes into the legend")
    parser.add_argument("--seeds", type=positive, default=5, metavar="N")
    parser.add_argument("--out", type=Path, default=Path("curves.png"), metavar="FILE")
    arguments = parser.parse_args()
    checkouts = {"today": _HERE.parent} | {x.name: x for x in [arguments.other] if x}
    measured = {}
    for name, checkout in checkouts.items():
        with TemporaryDirectory() as folder:
            measured[name] = curves(
                checkout.resolve(), arguments.data, arguments.seeds, Path(folder)
            )
        for start, found in measured[name].items():
            print(
                name,
                start,
                dict(zip(COUNTS[start], np.median(found, axis=0).tolist(), strict=True)),
            )
    plot(measured, arguments.out)


if __name__ == "__main__":
    main()
