"""Measures rows, training once for all those that share a training run."""

import multiprocessing
import signal
from collections.abc import Iterator, Sequence
from functools import partial

from csl_ros.experiments.figures import Figure, Figures
from csl_ros.experiments.rows import LOSS, ROWS
from csl_ros.experiments.trial import Training, Trial


def measure(names: Sequence[str], trial: Trial, jobs: int = 1) -> Iterator[tuple[str, Figures]]:
    """Each row's name and figures, in the order asked for, as soon as they are known."""
    waiting = list(dict.fromkeys(names))
    runs: dict[Training, list[str]] = {}
    for name in dict.fromkeys(needed for each in waiting for needed in _needs(each)):
        runs.setdefault(ROWS[name].training, []).append(name)
    known: dict[str, Figures] = {}
    for measured in _run_all(list(runs.values()), trial, jobs):
        known |= measured
        while waiting and known.keys() >= set(_needs(waiting[0])):
            name = waiting.pop(0)
            baseline = ROWS[name].baseline
            yield (
                name,
                known[name] | ({LOSS: _loss(known[baseline], known[name])} if baseline else {}),
            )


def _needs(name: str) -> list[str]:
    return list(filter(None, (ROWS[name].baseline, name)))


def _loss(baseline: Figures, figures: Figures) -> Figure:
    clean, noisy = baseline["right goal"], figures["right goal"]
    points = None if clean.value is None or noisy.value is None else clean.value - noisy.value
    return Figure(points, " points", noisy.count)


def _run_all(runs: list[list[str]], trial: Trial, jobs: int) -> Iterator[dict[str, Figures]]:
    work = partial(_run, trial=trial)
    if min(jobs, len(runs)) <= 1:
        yield from map(work, runs)
        return
    # The workers leave Ctrl-C to this process, which ends them as it leaves the block.
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(jobs, len(runs)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(work, runs)


def _run(names: Sequence[str], trial: Trial) -> dict[str, Figures]:
    learner = ROWS[names[0]].training.run(trial)
    return {name: ROWS[name].measure(trial, learner) for name in names}
