"""Printing an experiment's result, and keeping it as JSON, Markdown and a plot."""

import argparse
import json
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from csl_ros.cli.options import positive
from csl_ros.cli.output import as_json
from csl_ros.experiments.bench import Result, markdown


def add_result_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="write JSON, Markdown and plots here, and keep each run, so as to resume",
    )


def add_study_options(parser: argparse.ArgumentParser, trials: int) -> None:
    parser.add_argument(
        "--trials", type=positive, default=trials, metavar="N", help="in all (default: %(default)s)"
    )
    parser.add_argument(
        "--storage",
        metavar="URL|FILE",
        help="the database or file through which workers share the study (default: in --out)",
    )


def storage_of(arguments: argparse.Namespace) -> str | None:
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
    return arguments.storage or (arguments.out and str(arguments.out / "studies.log"))


def deliver(result: Result, arguments: argparse.Namespace, name: str, plot: str = "") -> None:
    """`plot` names a function of `csl_ros.experiments.plots`."""
    print(as_json(result.data) if arguments.json else markdown(result.table), flush=True)
    if not (folder := arguments.out):
        return
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps(result.data, indent=1) + "\n", "utf-8")
    (folder / f"{name}.md").write_text(markdown(result.table) + "\n", "utf-8")
    if plot and find_spec("matplotlib"):
        draw = getattr(import_module("csl_ros.experiments.plots"), plot)
        draw(result.data).savefig(folder / f"{name}.png", dpi=80)
    elif plot:
        print("csl: for the plot, run pip install '.[papers]' and this again", file=sys.stderr)
