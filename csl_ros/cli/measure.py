"""Train new models with the default settings, and measure rows of the table of results."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from csl_ros.cli.options import count
from csl_ros.cli.output import as_json, print_rows
from csl_ros.experiments.figures import Figure, Figures, Target
from csl_ros.experiments.rows import ROWS
from csl_ros.experiments.runner import measure
from csl_ros.experiments.trial import PARTS, Trial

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
    trial = Trial(data=arguments.data, without=tuple(arguments.without), limit=arguments.limit)
    results = measure(names, trial, arguments.jobs)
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


def _list_rows(in_json: bool) -> None:
    for name, row in ROWS.items():
        targets = {figure: str(target) for figure, target in row.targets.items()}
        if in_json:
            print(as_json({"row": name, "summary": row.summary, "targets": targets}))
        else:
            print(f"{name}: {row.summary}")
            print_rows(targets or {"no target": ""}, indent="  ")


def _to_json(name: str, figures: Figures, trial: Trial) -> dict[str, Any]:
    listed = {}
    for label, figure in figures.items():
        target = ROWS[name].targets.get(label)
        listed[label] = asdict(figure) | {
            "unit": figure.unit.strip(),
            "target": target and str(target),
            "met": target and target.is_met(figure.value),
        }
    return {"row": name, "without": trial.without, "limit": trial.limit, "figures": listed}


def _print_figures(name: str, figures: Figures, trial: Trial) -> None:
    notes = [f"without {part}" for part in trial.without]
    notes += [] if trial.limit is None else [f"limited to {trial.limit}"]
    print(f"{', '.join([name, *notes])}: {ROWS[name].summary}")
    targets = ROWS[name].targets
    print_rows({label: _cell(each, targets.get(label)) for label, each in figures.items()}, "  ")


def _cell(figure: Figure, target: Target | None) -> str:
    if figure.value is None:
        return "no figure"
    cell = f"{round(figure.value, 2 if figure.unit else 3):g}{figure.unit} (n={figure.count})"
    if target is None:
        return cell
    verdict = "met" if target.is_met(figure.value) else "missed"
    return f"{cell}, target {target}{figure.unit}: {verdict}"
