"""A look inside the corpora (Fig. A1) and inside the trained models (Figs. 14 to 17)."""

from dataclasses import replace

from csl_ros.episode import Episode
from csl_ros.experiments.bench import Bench, Result, Row, progress
from csl_ros.experiments.oota.cell import LSTMS, Cell
from csl_ros.experiments.oota.esn import OFFLINE, SINGLE_WORDS
from csl_ros.experiments.oota.features import encode
from csl_ros.experiments.oota.tables import LARGE, name_of, published
from csl_ros.experiments.oota.task import JUVEN, Case
from csl_ros.settings import FINAL

_SENTENCE = "this is the orange orange and on the middle there is the green cup"
_STATISTICS = ("training", "test", "words", "hearings in training", "hearings in test")


def statistics(bench: Bench) -> Result:
    data, table = {}, []
    for cell in LARGE:
        task = cell.task(bench, seed=0)
        sets = [[w for each in cases for w in each.words] for cases in (task.training, task.test)]
        hearings = (round(len(words) / len(set(words)), 1) for words in sets)
        figures = (len(task.training), len(task.test), len({*sets[0], *sets[1]}), *hearings)
        data[cell.corpus] = dict(zip(_STATISTICS, figures, strict=True))
        both = zip(_STATISTICS, figures, published("statistics")[cell.corpus], strict=True)
        table.append({"Corpus": name_of(cell)} | {name: f"{a} ({b})" for name, a, b in both})
    return Result(data, table)


def activations(encoder: str, bench: Bench) -> Result:
    """Each output after each word of a sentence with a homonym."""
    cell, probe = Cell(JUVEN, 4, encoder=encoder), Case(Episode(text=_SENTENCE), (), ())
    task = replace(cell.task(bench, seed=0), test=[probe])
    features = encode(task, encoder, bench.source(encoder), seed=0)
    outputs, table = {}, list[Row]()
    for method in progress((OFFLINE, FINAL, SINGLE_WORDS, LSTMS[0]), "models"):
        model = replace(cell, method=method).untrained(task, features, bench, seed=0)
        model.train(features.training, task.targets(task.training))
        values = model.activations(features.test[0])
        outputs[method] = dict(zip(task.groups.labels, values.T.round(4).tolist(), strict=True))
        (answer,) = task.groups.decode(values[-1:])
        table.append({"Method": method, "Answer": " ".join(each or "EEE" for each in answer)})
    return Result({"words": ["BEGIN", *probe.words, "END"], "outputs": outputs}, table)
