"""Tables 2 to 4 and the trade-off of Figs. 11 to 13, with the paper's figures beside ours."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import product
from typing import Any

import yaml

from csl_ros.experiments.bench import Bench, Result, Row, progress
from csl_ros.experiments.oota.cell import LSTMS, PAPER, RANDOM_LSTM, RUNS, Cell
from csl_ros.experiments.oota.esn import ESNS, OFFLINE, SINGLE_WORDS
from csl_ros.experiments.oota.features import ENCODERS, IN_CONTEXT, ONE_HOT
from csl_ros.experiments.oota.task import GOLD, JUVEN, ROBOT
from csl_ros.settings import BERT, CONTINUAL, DEFAULT, FINAL, GLOVE

SMALL = (Cell(JUVEN, 4), Cell(GOLD, 10))
LARGE = (Cell(JUVEN, 50), Cell(GOLD), Cell(ROBOT))

_COLUMNS = [
    (task, error)
    for task in (*SMALL, *LARGE)
    for error in ("valid", "exact")
    if (task.corpus, error) != (ROBOT, "valid")
]
_PUBLISHED_ROWS = product((OFFLINE, FINAL, CONTINUAL, RANDOM_LSTM, LSTMS[0]), ENCODERS)
_ROWS: list[Row] = [
    *({"method": method, "encoder": encoder} for method, encoder in _PUBLISHED_ROWS),
    {"method": FINAL, "settings": PAPER},
    {"method": SINGLE_WORDS},
    {"method": DEFAULT},
]


@cache
def published(part: str) -> dict[str, Any]:
    return yaml.safe_load((files(__package__) / "published.yaml").read_bytes())[part]


def one_cell(cell: Cell, bench: Bench) -> Result:
    runs = [cell.run(bench, seed) for seed in progress(range(bench.runs or RUNS), "runs")]
    figures = cell.summary(runs)
    return Result(figures, [{key: value for key, value in figures.items() if value is not None}])


def errors(tasks: Sequence[Cell], bench: Bench) -> Result:
    measured, table = _measure(tasks, _ROWS, bench), []
    for row in _ROWS:
        line: Row = {"Method": _title(row)}
        encoder = row.get("encoder", ONE_HOT)
        paper = published("errors").get(f"{row['method']} {IN_CONTEXT.get(encoder, encoder)}")
        for at, (task, error) in enumerate(_COLUMNS):
            if task in tasks:
                ours = _text(measured[replace(task, **row)], f"{error}_error")
                line[f"{name_of(task)}, {error}"] = f"{ours} ({paper[at]:g})" if paper else ours
        table.append(line)
    return Result(list(measured.values()), table)


def latency(bench: Bench) -> Result:
    """CPU seconds to train, once the words are encoded."""
    pairs = product((FINAL, CONTINUAL, RANDOM_LSTM), (ONE_HOT, GLOVE, BERT))
    rows: list[Row] = [*({"method": a, "encoder": b} for a, b in pairs), {"method": DEFAULT}]
    measured, table = _measure(LARGE, rows, bench), []
    for row in rows:
        line: Row = {"Method": _title(row)}
        paper = published("seconds").get(f"{row['method']} {row.get('encoder')}", [None] * 3)
        for task, theirs in zip(LARGE, paper, strict=True):
            ours = _text(measured[replace(task, **row)], "seconds")
            line[name_of(task)] = f"{ours} ({theirs})" if theirs else ours
        table.append(line)
    return Result(list(measured.values()), table)


def trade_off(bench: Bench) -> Result:
    rows: list[Row] = [
        {"method": each} for each in (OFFLINE, FINAL, CONTINUAL, RANDOM_LSTM, *LSTMS, DEFAULT)
    ]
    measured = _measure(LARGE, rows, bench)
    table = [
        {"Method": row["method"]}
        | {
            f"{name_of(task)}, {title}": _text(measured[replace(task, **row)], figure)
            for task in LARGE
            for title, figure in (("exact", "exact_error"), ("weights", "parameters"))
        }
        for row in rows
    ]
    return Result(list(measured.values()), table)


def _measure(tasks: Sequence[Cell], rows: Sequence[Row], bench: Bench) -> dict[Cell, Row]:
    """Every cell is run once before any is run twice, and encodings are made once for all."""
    cells = [replace(task, **row) for task in tasks for row in rows]
    runs: dict[Cell, list[Row]] = {cell: [] for cell in cells if not obstacle(cell, bench)}
    order = sorted(runs, key=lambda cell: (cell.corpus, ENCODERS.index(cell.encoder)))
    for seed, cell in progress(list(product(range(bench.runs or RUNS), order)), "runs"):
        if not (cell.is_slow and bench.slow_runs and seed >= bench.slow_runs):
            runs[cell].append(cell.run(bench, seed))
    return {
        cell: cell.summary(runs[cell]) if cell in runs else vars(cell) | obstacle(cell, bench)
        for cell in cells
    }


def obstacle(cell: Cell, bench: Bench) -> Row:
    if cell.encoder == GLOVE and bench.glove is None:
        return {"not_run": "needs --glove"}
    needs_torch = cell.method not in (*ESNS, DEFAULT) or cell.encoder not in (ONE_HOT, GLOVE)
    if needs_torch and not all(map(find_spec, ("torch", "transformers"))):
        return {"not_run": "needs the extra papers"}
    return {}


def name_of(task: Cell) -> str:
    name = {JUVEN: "Juven", GOLD: "GoLD", ROBOT: "Robot"}[task.corpus]
    return f"{name} {task.objects}" if task.objects else name


def _title(row: Row) -> str:
    return ", ".join("the paper's settings" if each == PAPER else each for each in row.values())


def _text(figures: Row, name: str) -> str:
    if name not in figures:
        return figures["not_run"]
    text = f"{figures[name]:.{0 if name == 'parameters' else 1}f}"
    return f"{text} ±{spread:.1f}" if (spread := figures.get(f"{name}_spread")) else text
