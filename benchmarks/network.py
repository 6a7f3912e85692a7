"""The paper's network against reservoirpy, and one RLS update against the memory that it touches.

Both sides get the same matrices and Juven's sentences about 50 objects, and must agree.
"""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from reservoirpy import nodes
from scipy.linalg import blas
from scipy.sparse import csr_array

from benchmarks.timing import milliseconds, one_core, report
from csl_ros.cli.options import positive
from csl_ros.datasets import juven
from csl_ros.datasets.episodes import read_episodes, write_episodes
from csl_ros.episode import Episode
from csl_ros.esn import ForceReadout
from csl_ros.grounder import Grounder
from csl_ros.learners import SentenceLearner
from csl_ros.learners.oota.slots import commonest_first
from csl_ros.settings import FINAL, Settings
from csl_ros.text import tokenize
from csl_ros.text.vectors import symbol_signs

TOLERANCE = 1e-3
RLS_OUTPUTS = 22  # Juven's task with four objects


class Reference:
    """reservoirpy with the matrices of one of our networks, sparse where ours is."""

    def __init__(self, settings: Settings, episodes: list[Episode]) -> None:
        self._ours = SentenceLearner(settings)
        words = sorted({token.text for each in episodes for token in tokenize(each.text)})
        self._places = {word: at for at, word in enumerate(["BEGIN", "END", *words])}
        signs = [symbol_signs(word, settings.seed, 2 * settings.units) for word in self._places]
        matrices = self._ours.network.reservoir
        self._reservoir = nodes.Reservoir(
            W=csr_array(matrices.recurrent.astype(float)),
            Win=settings.input_scale * np.array(signs, float).T,
            bias=matrices.bias.astype(float),
            lr=settings.leak,
        )
        self._reservoir.initialize(np.zeros((1, len(self._places))))
        self._readout = nodes.RLS(alpha=settings.ridge, fit_bias=False)

    def state(self, text: str) -> np.ndarray:
        words = ["BEGIN", *(token.text for token in tokenize(text)), "END"]
        self._reservoir.reset()
        states = self._reservoir.run(np.eye(len(self._places))[[self._places[w] for w in words]])
        return np.append(1.0, states[-1])[None]

    def learn(self, episode: Episode) -> None:
        assert episode.frame is not None
        self._readout.partial_fit(self.state(episode.text), self._ours.target(episode.frame)[None])

    def difference(self, grounder: Grounder, episodes: list[Episode]) -> float:
        ours = grounder.learner
        assert isinstance(ours, SentenceLearner)
        outputs = np.array([ours.outputs(tokenize(each.text))[-1] for each in episodes])
        theirs = np.vstack([self.state(each.text) for each in episodes]) @ self._readout.Wout
        if (difference := float(np.abs(outputs - theirs).max())) > TOLERANCE:
            raise RuntimeError(f"the outputs differ from reservoirpy's by {difference}")
        return difference


def compare_learning(pairs: int, units: int, folder: Path) -> None:
    episodes = [each.episode() for each in juven.generate(50, (pairs,), seed=0)[0]]
    concepts = commonest_first(each.frame for each in episodes if each.frame)
    settings = Settings(learner=FINAL, units=units // 2, concepts=concepts)
    write_episodes(file := folder / "pairs.jsonl", episodes)
    reference, singly, in_blocks = (
        Reference(settings, episodes),
        Grounder(settings),
        Grounder(settings),
    )

    def train() -> None:
        with in_blocks.in_blocks():
            for each in read_episodes(file, fields=["frame"]):
                in_blocks.learn(each.text, frame=each.frame)

    theirs = [milliseconds(partial(reference.learn, each)) for each in episodes]
    ours = [milliseconds(partial(singly.learn, each.text, frame=each.frame)) for each in episodes]
    for work, grounder, our_time, their_time in (
        ("learning one pair", singly, median(ours), median(theirs)),
        (f"training on {pairs} pairs from a file", in_blocks, milliseconds(train), sum(theirs)),
    ):
        report(
            work,
            ms=our_time,
            reservoirpy_ms=their_time,
            times_as_fast=their_time / our_time,
            difference=reference.difference(grounder, episodes[:50]),
        )


def compare_update(units: int) -> None:
    readout = ForceReadout(features=units + 1, outputs=RLS_OUTPUTS, ridge=1.0)
    random, triangle = np.random.default_rng(0), np.ones((units + 1) * (units + 2) // 2)
    states, target = random.normal(size=(300, 1, units + 1)), np.ones((1, RLS_OUTPUTS))

    def passes(_: np.ndarray) -> None:
        blas.dasum(triangle)
        blas.dscal(-1.0, triangle)

    def timed(call: Callable[[np.ndarray], object]) -> float:
        return median(milliseconds(partial(call, state)) for state in states)

    ours, memory = timed(lambda state: readout.learn(state, target)), timed(passes)
    report("one RLS update", ms=ours, read_and_write_ms=memory, times_as_long=ours / memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=positive, default=1000, help="default: %(default)s")
    parser.add_argument("--units", type=positive, default=1000, help="default: %(default)s")
    arguments = parser.parse_args()
    with one_core(), tempfile.TemporaryDirectory() as folder:
        compare_learning(arguments.pairs, arguments.units, Path(folder))
        compare_update(arguments.units)


if __name__ == "__main__":
    main()
