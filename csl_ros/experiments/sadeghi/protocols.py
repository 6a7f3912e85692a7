"""Table 3 and Figures 2 to 4."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from csl_ros.experiments.bench import Bench, Result, Row, progress
from csl_ros.experiments.ledger import fingerprint
from csl_ros.experiments.sadeghi.baselines import BASELINES
from csl_ros.experiments.sadeghi.batch import batch_lexicon
from csl_ros.experiments.sadeghi.corpus import Corpus, CorpusSituation, LexiconScore, Link
from csl_ros.grounder import Grounder
from csl_ros.learners.sadeghi.lexicon import SadeghiLexicon, SadeghiParameters
from csl_ros.lexicon.concept import label_of
from csl_ros.settings import Settings

DATA_SETS = ("D-di-me", "D-me-di", "D-diRef-meRef")
FIGURE_3 = ("D-diRef-meRef", "ascending ambiguity", "descending ambiguity")
FIGURE_4 = ("misleading last", "misleading first")
ALPHAS, GAMMAS, KAPPAS = (1.0, 3.0, 5.0), (0.1, 0.3, 0.6, 0.9), (0.005, 0.05, 0.5)

_RUNS_IN_A_FIGURE, _RUNS_IN_THE_GRID = 50, 3
_FRANK = SadeghiParameters(alpha=7.0, gamma=0.1, kappa=0.05)
_PUBLISHED = {
    "D-di-me": (0.259, 0.617, 0.365),
    "D-me-di": (0.204, 0.558, 0.299),
    "D-diRef-meRef": (0.415, 0.647, 0.505),
    "batch model": (0.67, 0.47, 0.55),
    "association frequency": (0.06, 0.26, 0.1),
    "P(object given word)": (0.07, 0.21, 0.1),
    "P(word given object)": (0.07, 0.32, 0.11),
    "pointwise mutual information": (0.06, 0.47, 0.11),
    "translation, P(object given word)": (0.07, 0.32, 0.12),
    "translation, P(word given object)": (0.15, 0.38, 0.22),
}


class Protocols:
    def __init__(self, bench: Bench) -> None:
        folder = bench.folder("rollins")
        corpus = Corpus.read(folder)
        self._corpus = replace(corpus, situations=corpus.situations[: bench.limit])
        self._bench, self._given = bench, {"rollins": fingerprint(folder), "limit": bench.limit}

    def incremental(self) -> Result:
        """The best lexicon over the grid, as in the paper."""
        return _scores(self._best_of_the_grid())

    def table_3(self) -> Result:
        corpus, scores = self._corpus, self._best_of_the_grid()
        scores["batch model"] = LexiconScore(
            *self._once("batch", lambda: corpus.score(batch_lexicon(corpus.situations, _FRANK)))
        )
        for name, strengths in BASELINES.items():
            ranked = strengths(corpus.situations).items()
            scores[name] = corpus.best_cut((strength, link) for link, strength in ranked)
        for name in progress(DATA_SETS, "orders"):
            score = self._once(f"default {name}", partial(self._default, corpus.order(name)))
            scores[f"default learner, {name}"] = LexiconScore(*score)
        return _scores(scores)

    def figure_2(self) -> Result:
        """The mean F-score for each gamma and kappa."""
        runs = range(self._bench.runs or _RUNS_IN_A_FIGURE)
        grid = self._grid([3.0], runs)
        means = {
            name: np.reshape([each.f_score for each in scores], (len(GAMMAS), len(KAPPAS), -1))
            .mean(axis=2)
            .round(3)
            for name, scores in grid.items()
        }
        table = [{"Data": k, "Least F": v.min(), "Greatest F": v.max()} for k, v in means.items()]
        heat = {name: each.tolist() for name, each in means.items()}
        return Result({"gamma": GAMMAS, "kappa": KAPPAS, "runs": len(runs), "f_score": heat}, table)

    def figures_3_and_4(self) -> Result:
        """The mean word acquisition score after each situation, beside that of an ideal learner."""
        runs, curves = range(self._bench.runs or _RUNS_IN_A_FIGURE), {}
        for name in progress((*FIGURE_3, *FIGURE_4), "orders"):
            order = self._corpus.order(name)
            each_run = [
                self._once(f"curve {name} {n}", partial(self._curve, order, n)) for n in runs
            ]
            shown: set[Link] = set()
            ideal = [
                self._corpus.acquisition(shown := shown | self._corpus.shown(x)) for x in order
            ]
            curves[name] = {"model": np.mean(each_run, axis=0).round(4).tolist(), "ideal": ideal}
        table = [
            {"Order": name} | {who: f"{(curve or [0])[-1]:.3f}" for who, curve in both.items()}
            for name, both in curves.items()
        ]
        return Result({"runs": len(runs), "curves": curves}, table)

    def _best_of_the_grid(self) -> dict[str, LexiconScore]:
        grid = self._grid(ALPHAS, range(self._bench.runs or _RUNS_IN_THE_GRID))
        return {name: max(each, key=lambda score: score.f_score) for name, each in grid.items()}

    def _grid(self, alphas: Sequence[float], runs: range) -> dict[str, list[LexiconScore]]:
        scores: dict[str, list[LexiconScore]] = {name: [] for name in DATA_SETS}
        points = list(product(alphas, GAMMAS, KAPPAS, runs))
        for alpha, gamma, kappa, run in progress(points, "runs"):
            parameters = SadeghiParameters(alpha=alpha, gamma=gamma, kappa=kappa)
            # With one seed for the whole grid, its points would all make the same proposals.
            seed = list(product(range(run + 1), ALPHAS, GAMMAS, KAPPAS)).index(
                (run, alpha, gamma, kappa)
            )
            point = self._once(
                f"{asdict(parameters)} {seed}", partial(self._point, parameters, seed)
            )
            for name, score in zip(DATA_SETS, point, strict=True):
                scores[name].append(LexiconScore(*score))
        return scores

    def _point(self, parameters: SadeghiParameters, seed: int) -> list[LexiconScore]:
        scores = []
        for name in DATA_SETS:
            lexicon = SadeghiLexicon(parameters, seed)
            for each in self._corpus.order(name):
                lexicon.learn(each.words, each.objects)
            scores.append(self._corpus.score(lexicon.pairs()))
        return scores

    def _curve(self, order: Iterable[CorpusSituation], seed: int) -> list[float]:
        lexicon, curve = SadeghiLexicon(seed=seed), []
        for each in order:
            lexicon.learn(each.words, each.objects)
            curve.append(round(self._corpus.acquisition(lexicon.pairs()), 4))
        return curve

    def _default(self, order: Iterable[CorpusSituation]) -> LexiconScore:
        """Its accepted pairs, with no search."""
        grounder = Grounder(Settings(units=self._bench.units // 2))
        for each in order:
            grounder.learn(each.episode.text, scene=each.episode.scene)
        accepted = (each for each in grounder.lexicon() if each.accepted)
        return self._corpus.score({(each.word, label_of(each.concept)) for each in accepted})

    def _once(self, name: str, compute: Any) -> Any:
        run = self._given | {"run": name, "units": self._bench.units}
        return self._bench.ledger.once(run, compute)


def _scores(scores: dict[str, LexiconScore]) -> Result:
    table: list[Row] = []
    for name, score in scores.items():
        paper = [f" ({each:g})" for each in _PUBLISHED.get(name, ())] or [""] * len(score)
        cells = (f"{ours:.3f}{theirs}" for ours, theirs in zip(score, paper, strict=True))
        table.append({"Model": name} | dict(zip(("Precision", "Recall", "F"), cells, strict=True)))
    return Result({name: score._asdict() for name, score in scores.items()}, table)
