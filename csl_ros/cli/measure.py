"""Train new models and measure rows of the table of results."""

import argparse
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from csl_ros.cli.options import count, positive
from csl_ros.cli.output import as_json, print_rows
from csl_ros.experiments.figures import Spread, Target
from csl_ros.experiments.rows import ROWS
from csl_ros.experiments.runner import measure
from csl_ros.experiments.trial import PARTS, Trial
from csl_ros.hyperparameters import Hyperparameters

_ALL = "all"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("rows", nargs="*", default=[], type=_row, metavar="ROW", help="names, or all")
    what.add_argument("--list", action="store_true", help="list the rows and their targets")
    parser.add_argument(
        "--data", type=Path, default="data", metavar="DIR", help="the corpora (default: data)"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each row")
    parser.add_argument("--jobs", type=count, default=1, metavar="N", help="train N at a time")
    parser.add_argument(
        "--seeds", type=positive, default=1, metavar="N", help="give the median and the worst of N"
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=_assignment,
        metavar="NAME=X",
        help="change a hyperparameter, as in lexicon.hazard=0",
    )
    parser.add_argument(
        "--without", action="append", default=[], choices=PARTS, help="leave a part out"
    )
    parser.add_argument(
        "--limit", type=count, metavar="N", help="a quick try: train and test on N cases at most"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        _list_rows(arguments.json)
        return 0
    names = list(ROWS if _ALL in arguments.rows else dict.fromkeys(arguments.rows))
    trial = Trial(
        data=arguments.data,
        without=tuple(arguments.without),
        limit=arguments.limit,
        hyperparameters=Hyperparameters().with_values(dict(arguments.set)),
    )
    results = measure(names, trial, arguments.jobs, arguments.seeds)
    for name, figures in tqdm(results, total=len(names), unit=" rows", leave=False, disable=None):
        with tqdm.external_write_mode():
            if arguments.json:
                print(as_json(_to_json(name, figures, trial)))
            else:
                _print_figures(name, figures, trial)
            sys.stdout.flush()
    return 0


def _row(name: str) -> str:
    if name != _ALL and name not in ROWS:
        raise argparse.ArgumentTypeError(f"no row is named {name!r}; --list names them")
    return name


def _assignment(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, int(value) if value.isdecimal() else float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected NAME=NUMBER, not {text!r}") from None


def _list_rows(in_json: bool) -> None:
    for name, row in ROWS.items():
        targets = {figure: str(target) for figure, target in row.targets.items()}
        if in_json:
            print(as_json({"row": name, "summary": row.summary, "targets": targets}))
        else:
            print(f"{name}: {row.summary}")
            print_rows(targets or {"no target": ""}, indent="  ")


def _to_json(name: str, figures: dict[str, Spread], trial: Trial) -> dict[str, Any]:
    listed: dict[str, dict[str, Any]] = {}
    for label, spread in figures.items():
        target = ROWS[name].targets.get(label)
        listed[label] = {
            "value": spread.median,
            "unit": spread.runs[0].unit.strip(),
            "count": sum(each.count for each in spread.runs),
            "target": target and str(target),
            "met": target and target.is_met(spread.worst),
        }
        if len(spread.runs) > 1:
            listed[label] |= {"worst": spread.worst, "runs": [each.value for each in spread.runs]}
    conditions = {"without": trial.without, "limit": trial.limit, "set": _changed(trial)}
    return {"row": name, **conditions, "figures": listed}


def _changed(trial: Trial) -> dict[str, float]:
    usual, given = Hyperparameters().to_json(), trial.hyperparameters.to_json()
    return {name: value for name, value in given.items() if value != usual[name]}


def _print_figures(name: str, figures: dict[str, Spread], trial: Trial) -> None:
    notes = [f"without {part}" for part in trial.without]
    notes += [f"{constant}={value:g}" for constant, value in _changed(trial).items()]
    notes += [] if trial.limit is None else [f"limited to {trial.limit}"]
    print(f"{', '.join([name, *notes])}: {ROWS[name].summary}")
    targets = ROWS[name].targets
    print_rows({label: _cell(each, targets.get(label)) for label, each in figures.items()}, "  ")


def _cell(spread: Spread, target: Target | None) -> str:
    runs, unit = spread.runs, spread.runs[0].unit
    if all(each.value is None for each in runs):
        return "no figure"
    cell, cases = _number(spread.median, unit), sum(each.count for each in runs)
    if len(runs) > 1:
        cell = f"median {cell}, worst {_number(spread.worst, unit)} of {len(runs)} seeds"
    if target is None:
        return f"{cell} (n={cases})"
    missed = sum(not target.is_met(each.value) for each in runs)
    verdict = "met" if not missed else "missed" if len(runs) == 1 else f"missed by {missed}"
    return f"{cell} (n={cases}), target {target}{unit}: {verdict}"


def _number(value: float | None, unit: str) -> str:
    return "none" if value is None else f"{round(value, 2 if unit else 3):g}{unit}"
