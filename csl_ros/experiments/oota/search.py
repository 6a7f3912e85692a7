"""The search for the network's hyper-parameters (Figs. 8 to 10, and Appendix B)."""

import numpy as np
from scipy.special import expit

from csl_ros.errors import InputError
from csl_ros.experiments import study
from csl_ros.experiments.bench import Bench, Result, Row
from csl_ros.experiments.oota.cell import Cell
from csl_ros.experiments.oota.esn import ESNS, Esn
from csl_ros.experiments.oota.features import encode
from csl_ros.learners.oota.network import NetworkSettings

# The paper searches the first four.
_SPACE = {
    "radius": (0.02, 4.0),
    "leak": (0.003, 0.5),
    "density": (0.05, 1.0),
    "ridge": (1e-8, 10.0),
    "input_scale": (0.1, 4.0),
    "bias_scale": (0.1, 4.0),
}
_SEED = 1000  # unlike that of any run that is reported


def search(cell: Cell, bench: Bench, *, trials: int, storage: str | None) -> Result:
    if cell.method not in ESNS:
        raise InputError(f"only {', '.join(ESNS)} can be searched, not {cell.method}")
    task = cell.task(bench, _SEED).for_search()
    features = encode(task, cell.encoder, bench.source(cell.encoder), _SEED)
    taught, said = task.targets(task.training), task.targets(task.test)

    def score(chosen: Row) -> study.Scores:
        settings = NetworkSettings(**chosen)
        network = Esn(cell.method, features.table, taught.shape[1], bench.units, settings, _SEED)
        network.train(features.training, taught)
        outputs = network.predict(features.test)
        entropy = -np.log(expit(np.where(said > 0, outputs, -outputs)) + 1e-12).mean()
        errors = task.errors(outputs)
        return {"exact_error": errors["exact_error"], **errors, "cross_entropy": float(entropy)}

    name = " ".join(f"{key}={value}" for key, value in cell.circumstances(bench).items())
    return study.search(name, _SPACE, score, trials=trials, storage=storage)
