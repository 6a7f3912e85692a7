"""Run a cell, a table or a figure of either paper. See docs/papers.md."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from csl_ros.cli.options import positive
from csl_ros.cli.results import add_result_options, add_study_options, deliver, storage_of
from csl_ros.errors import InputError
from csl_ros.experiments.bench import Bench, Result
from csl_ros.experiments.ledger import Ledger
from csl_ros.experiments.oota import inspection, tables
from csl_ros.experiments.oota.cell import LSTMS, METHODS, PAPER, SEARCHED, Cell
from csl_ros.experiments.oota.features import ENCODERS, ONE_HOT, TUNED_BERT
from csl_ros.experiments.oota.search import search
from csl_ros.experiments.oota.task import CORPORA
from csl_ros.experiments.sadeghi.protocols import Protocols
from csl_ros.experiments.unseen_words import unseen_words
from csl_ros.settings import FINAL, MAX_UNITS, MIN_UNITS


class _Experiment(NamedTuple):
    summary: str
    run: Callable[[Bench], Result]
    plot: str = ""


def _sadeghi(protocol: Callable[[Protocols], Result]) -> Callable[[Bench], Result]:
    return lambda bench: protocol(Protocols(bench))


_EXPERIMENTS = {
    "oota-table-2": _Experiment("errors with few objects", partial(tables.errors, tables.SMALL)),
    "oota-table-3": _Experiment("errors with many objects", partial(tables.errors, tables.LARGE)),
    "oota-table-4": _Experiment("training times", tables.latency),
    "oota-trade-off": _Experiment("Figs. 11 to 13", tables.trade_off, "trade_off"),
    "oota-statistics": _Experiment("Fig. A1", inspection.statistics),
    "unseen-words": _Experiment("the default learner with each encoder", unseen_words),
    "rollins": _Experiment("the incremental rows of Table 3", _sadeghi(Protocols.incremental)),
    "sadeghi-table-3": _Experiment("with the baselines", _sadeghi(Protocols.table_3)),
    "sadeghi-figure-2": _Experiment("the parameters", _sadeghi(Protocols.figure_2), "heat_maps"),
    "sadeghi-figures-3-4": _Experiment(
        "the order of the input", _sadeghi(Protocols.figures_3_and_4), "acquisition"
    ),
}
_SEARCH, _ACTIVATIONS = "oota-search", "oota-activations"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    choices = parser.add_subparsers(dest="what", metavar="WHAT", required=True)
    for corpus in CORPORA:
        cell = choices.add_parser(corpus, help="one cell of Oota et al.'s tables")
        _add_cell_options(cell)
        cell.add_argument(
            "--settings", choices=(SEARCHED, PAPER), default=SEARCHED, help="the ESN's"
        )
        cell.set_defaults(corpus=corpus)
    searching = choices.add_parser(_SEARCH, help="the ESN's hyper-parameters, Figs. 8 to 10")
    searching.add_argument("corpus", choices=CORPORA)
    searching.set_defaults(settings=SEARCHED)
    _add_cell_options(searching)
    add_study_options(searching, trials=100)
    inside = choices.add_parser(_ACTIVATIONS, help="Figs. 14 to 17")
    inside.add_argument("--encoder", choices=ENCODERS, default=TUNED_BERT)
    for name, experiment in _EXPERIMENTS.items():
        choices.add_parser(name, help=experiment.summary)
    for each in choices.choices.values():
        _add_bench_options(each)
        add_result_options(each)


def _add_cell_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--objects", type=positive, metavar="N", help="default: Juven 4, GoLD all")
    parser.add_argument("--method", choices=(*METHODS, "lstm"), default=FINAL)
    parser.add_argument("--encoder", choices=ENCODERS, default=ONE_HOT)


def _add_bench_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", type=Path, metavar="DIR", help="the corpus's folder, or the one above it")
    add("--glove", type=Path, metavar="FILE", help="GloVe's vectors, as text")
    add("--bert", default=Bench.bert, metavar="NAME", help="or a folder (default: %(default)s)")
    add("--runs", type=positive, metavar="N", help="default: as many as the paper's")
    add("--slow-runs", type=positive, metavar="N", help="fewer, for a table's cells that take long")
    add("--units", type=positive, default=Bench.units, metavar="N", help="default: %(default)s")
    add("--limit", type=positive, metavar="N", help="a quick try: train and test on N cases")


def run(arguments: argparse.Namespace) -> int:
    if not 2 * MIN_UNITS <= arguments.units <= 2 * MAX_UNITS:
        raise InputError(f"--units must be from {2 * MIN_UNITS} to {2 * MAX_UNITS}")
    names = ("data", "glove", "bert", "runs", "slow_runs", "units", "limit")
    given = {name: getattr(arguments, name) for name in names}
    bench = Bench(**given, ledger=Ledger(arguments.out and arguments.out / "runs"))
    if experiment := _EXPERIMENTS.get(arguments.what):
        deliver(experiment.run(bench), arguments, arguments.what, experiment.plot)
    elif arguments.what == _ACTIVATIONS:
        result = inspection.activations(arguments.encoder, bench)
        deliver(result, arguments, _ACTIVATIONS, "activations")
    else:
        method = LSTMS[0] if arguments.method == "lstm" else arguments.method
        cell = Cell(
            arguments.corpus, arguments.objects, method, arguments.encoder, arguments.settings
        )
        name = "-".join(str(each) for each in vars(cell).values() if each not in (None, SEARCHED))
        if arguments.what == _SEARCH:
            result = search(cell, bench, trials=arguments.trials, storage=storage_of(arguments))
            deliver(result, arguments, f"search-{name}", "dependence")
        else:
            deliver(tables.one_cell(cell, bench), arguments, name)
    return 0
