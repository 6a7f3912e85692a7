"""Measures rows over seeds, training once for all those that share a training run."""

import multiprocessing
import signal
from collections.abc import Iterator, Sequence
from dataclasses import replace

from csl_ros.experiments.figures import Figure, Figures, Spread
from csl_ros.experiments.rows import LOSS, ROWS
from csl_ros.experiments.trial import Training, Trial

_Run = tuple[Sequence[str], Trial]
_Measured = dict[tuple[str, int], Figures]


def measure(
    names: Sequence[str], trial: Trial, jobs: int = 1, seeds: int = 1
) -> Iterator[tuple[str, dict[str, Spread]]]:
    """Each row's name and figures, in the order asked for, as soon as they are known."""
    waiting, numbers = list(dict.fromkeys(names)), range(trial.seed, trial.seed + seeds)
    shared: dict[Training, list[str]] = {}
    for name in dict.fromkeys(needed for each in waiting for needed in _needs(each)):
        shared.setdefault(ROWS[name].training, []).append(name)
    runs = [(rows, replace(trial, seed=seed)) for rows in shared.values() for seed in numbers]
    known: _Measured = {}
    for measured in _run_all(runs, jobs):
        known |= measured
        while waiting and all((x, seed) in known for x in _needs(waiting[0]) for seed in numbers):
            name = waiting.pop(0)
            each_seed = [_with_loss(name, seed, known) for seed in numbers]
            yield name, {x: Spread(tuple(each[x] for each in each_seed)) for x in each_seed[0]}


def _needs(name: str) -> list[str]:
    return list(filter(None, (ROWS[name].baseline, name)))


def _with_loss(name: str, seed: int, known: _Measured) -> Figures:
    figures, baseline = known[name, seed], ROWS[name].baseline
    if baseline is None:
        return figures
    clean, noisy = known[baseline, seed]["right goal"], figures["right goal"]
    points = None if clean.value is None or noisy.value is None else clean.value - noisy.value
    return figures | {LOSS: Figure(points, " points", noisy.count, is_cost=True)}


def _run_all(runs: Sequence[_Run], jobs: int) -> Iterator[_Measured]:
    if min(jobs, len(runs)) <= 1:
        yield from map(_run, runs)
        return
    # The workers leave Ctrl-C to this process, which ends them as it leaves the block.
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(jobs, len(runs)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(_run, runs)


def _run(run: _Run) -> _Measured:
    names, trial = run
    pupil = ROWS[names[0]].training.run(trial)
    return {(name, trial.seed): ROWS[name].measure(trial, pupil) for name in names}
