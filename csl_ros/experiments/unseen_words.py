"""Whether pretrained vectors help the default learner with words that it has never heard."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from csl_ros.episode import Episode
from csl_ros.experiments.bench import Bench, Result, Row, progress
from csl_ros.experiments.oota.cell import Cell
from csl_ros.experiments.oota.features import ONE_HOT
from csl_ros.experiments.oota.tables import obstacle
from csl_ros.experiments.oota.task import ROBOT
from csl_ros.grounder import Grounder
from csl_ros.interpretation import Status
from csl_ros.settings import BERT, GLOVE, Settings

_SYNONYMS = {
    "red": ("crimson", "scarlet"),
    "green": ("emerald", "olive"),
    "blue": ("navy", "azure"),
    "yellow": ("golden", "amber"),
    "white": ("ivory", "snowy"),
    "grey": ("silvery", "ashen"),
    "pyramid": ("wedge", "spire"),
    "put": ("lay", "deposit"),
}


def unseen_words(bench: Bench) -> Result:
    rows = []
    for encoder in progress((ONE_HOT, GLOVE, BERT), "encoders"):
        cell = Cell(ROBOT, encoder=encoder)
        run = {"unseen words": cell.circumstances(bench)}
        figures = obstacle(cell, bench) or bench.ledger.once(run, partial(_measure, cell, bench))
        rows.append({"encoder": encoder} | figures)
    return Result(rows, rows)


def _measure(cell: Cell, bench: Bench) -> Row:
    task, settings = cell.task(bench, seed=0), Settings(units=bench.units // 2)
    if cell.encoder != ONE_HOT:
        settings = replace(
            settings, encoder=cell.encoder, encoder_source=bench.source(cell.encoder)
        )
    grounder = Grounder(settings)
    for each, *_ in task.training:
        grounder.learn(each.text, frame=each.frame)
    heard = {word for each in task.training for word in each.words}
    cases = list(_reworded([each.episode for each in task.test], heard))
    answers = [grounder.parse(each.text, each.scene) for each in cases]
    wrong = sum(answer.frame != each.frame for answer, each in zip(answers, cases, strict=True))
    return {
        "commands": len(cases),
        "exact_error": round(100 * wrong / max(len(cases), 1), 1),
        "ok": sum(each.status is Status.OK for each in answers),
    }


def _reworded(episodes: Sequence[Episode], heard: set[str]) -> Iterator[Episode]:
    """Each command with one of its words replaced. The words take turns."""
    for at, each in enumerate(episodes):
        swaps = [
            (found, synonym)
            for word, synonyms in _SYNONYMS.items()
            if (found := re.search(rf"\b{word}\b", each.text))
            for synonym in synonyms
            if synonym not in heard
        ]
        if swaps:
            found, synonym = swaps[at % len(swaps)]
            yield replace(
                each, text=each.text[: found.start()] + synonym + each.text[found.end() :]
            )
