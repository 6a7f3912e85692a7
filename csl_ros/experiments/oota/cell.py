"""One cell of the paper's tables: a task, a method and an encoder, over several runs."""

import time
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any

import numpy as np
import yaml

from csl_ros.errors import InputError
from csl_ros.experiments.bench import Bench, Row
from csl_ros.experiments.ledger import fingerprint
from csl_ros.experiments.oota.default_learner import default_errors
from csl_ros.experiments.oota.esn import ESNS, Esn
from csl_ros.experiments.oota.features import ONE_HOT, Features, encode
from csl_ros.experiments.oota.task import JUVEN, ROBOT, Task, load_task
from csl_ros.learners.oota.network import NetworkSettings
from csl_ros.settings import DEFAULT, FINAL, GLOVE
from csl_ros.support.extras import require_extra

RANDOM_LSTM = "rand-lstm"
LSTMS = ("lstm-20", "lstm-40", "lstm-80")
METHODS = (*ESNS, RANDOM_LSTM, *LSTMS, DEFAULT)
SEARCHED, PAPER = "searched", "paper"
RUNS = 5

_LARGE_CORPUS = 20


@cache
def _settings() -> dict[str, Any]:
    return yaml.safe_load((files(__package__) / "settings.yaml").read_bytes())


@dataclass(frozen=True)
class Cell:
    corpus: str
    objects: int | None = None
    method: str = FINAL
    encoder: str = ONE_HOT
    settings: str = SEARCHED

    def __post_init__(self) -> None:
        if self.corpus == ROBOT and self.objects is not None:
            raise InputError("robot takes no --objects")
        if self.method == DEFAULT and self.encoder != ONE_HOT:
            raise InputError("for the default learner with an encoder, reproduce unseen-words")

    @property
    def is_slow(self) -> bool:
        return self.method not in ESNS or self.encoder not in (ONE_HOT, GLOVE)

    @property
    def _chooses_its_ridge(self) -> bool:
        """The ridge that was searched for one-hot words is far off for dense vectors."""
        return self.method in ESNS and self.settings == SEARCHED and self.encoder != ONE_HOT

    @property
    def hyperparameters(self) -> NetworkSettings:
        if self.settings == PAPER:
            return NetworkSettings(**_settings()[PAPER][self.corpus])
        is_large = self.objects > _LARGE_CORPUS if self.objects else self.corpus != JUVEN
        sizes = _settings()[SEARCHED][self.corpus]
        learning = "final" if self.method == FINAL else "continual"
        return NetworkSettings(**sizes["large" if is_large else "small"][learning])

    def task(self, bench: Bench, seed: int) -> Task:
        folder = None if self.corpus == JUVEN else bench.folder(self.corpus)
        return load_task(self.corpus, self.objects, folder, seed, bench.limit)

    def circumstances(self, bench: Bench) -> Row:
        """All that a result depends on, but for the seed and the hyper-parameters."""
        given = asdict(self) | {"units": bench.units, "limit": bench.limit}
        if self.corpus != JUVEN:
            given["data"] = fingerprint(bench.folder(self.corpus))
        if self.encoder != ONE_HOT:
            given["source"] = fingerprint(bench.glove) if self.encoder == GLOVE else bench.bert
        return given

    def untrained(self, task: Task, features: Features, bench: Bench, seed: int) -> Any:
        outputs = len(task.groups.labels)
        if self.method in ESNS:
            create = partial(Esn, self.method, features.table, outputs, bench.units, seed=seed)
            chosen = self.hyperparameters
            if self._chooses_its_ridge:
                part = task.holding_out()
                ridge = create(chosen).best_ridge(
                    features.training,
                    task.targets(task.training),
                    len(part.training),
                    lambda outputs: part.errors(outputs)["exact_error"],
                )
                chosen = replace(chosen, ridge=ridge)
            return create(chosen)
        require_extra("papers", "torch")
        from csl_ros.experiments.oota.lstm import Lstm

        frozen = self.method == RANDOM_LSTM
        units = bench.units if frozen else int(self.method.removeprefix("lstm-"))
        return Lstm(features.table, outputs, units, frozen=frozen, seed=seed)

    def run(self, bench: Bench, seed: int) -> Row:
        chosen = asdict(self.hyperparameters) if self.method in ESNS else {}
        chosen |= {"ridge": "held out"} if self._chooses_its_ridge else {}
        description = self.circumstances(bench) | chosen | {"seed": seed}
        return bench.ledger.once(description, partial(self._run, bench, seed))

    def _run(self, bench: Bench, seed: int) -> Row:
        if self.method == DEFAULT:
            return default_errors(self.task(bench, seed), bench.units, seed)
        task, features = prepared(
            Cell(self.corpus, self.objects, encoder=self.encoder), bench, seed
        )
        model, targets = self.untrained(task, features, bench, seed), task.targets(task.training)
        started = time.process_time()
        model.train(features.training, targets)
        cost = {"seconds": time.process_time() - started, "parameters": model.parameters}
        return task.errors(model.predict(features.test)) | cost

    def summary(self, runs: list[Row]) -> Row:
        """Each figure's mean, and its standard deviation as `_spread`."""
        figures: Row = {}
        for name in runs[0]:
            values = [run[name] for run in runs]
            figures[name] = round(float(np.mean(values)), 2)
            if name.endswith("error") and len(runs) > 1:
                figures[f"{name}_spread"] = round(float(np.std(values, ddof=1)), 2)
        return asdict(self) | {"runs": len(runs)} | figures


@lru_cache(maxsize=1)
def prepared(cell: Cell, bench: Bench, seed: int) -> tuple[Task, Features]:
    task = cell.task(bench, seed)
    return task, encode(task, cell.encoder, bench.source(cell.encoder), seed)
