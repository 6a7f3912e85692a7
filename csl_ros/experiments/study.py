"""A hyper-parameter search with Optuna, which any number of workers can share."""

import os
import socket
from collections.abc import Callable, Mapping

from tqdm import tqdm

from csl_ros.errors import InputError
from csl_ros.experiments.bench import Result, Row
from csl_ros.support.extras import require_extra

Space = Mapping[str, tuple[float, float]]
"""Each parameter's range. It is drawn on a logarithmic scale, as an integer if its ends are."""

Scores = dict[str, float]
"""The first is minimised."""

_SHOWN = 5


def search(
    name: str, space: Space, score: Callable[[Row], Scores], *, trials: int, storage: str | None
) -> Result:
    """Runs until the study has `trials`, whoever ran them. The first half are drawn at random.

    `storage` is a database URL or a journal file.
    """
    require_extra("papers", "optuna")
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        study_name=name,
        storage=_open(storage),
        load_if_exists=True,
        sampler=optuna.samplers.TPESampler(n_startup_trials=trials // 2),
    )

    def objective(trial: optuna.Trial) -> float:
        chosen = {}
        for key, (low, high) in space.items():
            draw = trial.suggest_int if isinstance(low, int) else trial.suggest_float
            chosen[key] = draw(key, low, high, log=True)
        trial.set_user_attr("scores", scores := score(chosen))
        trial.set_user_attr("worker", f"{socket.gethostname()}:{os.getpid()}")
        return next(iter(scores.values()))

    def finished() -> list[optuna.trial.FrozenTrial]:
        return study.get_trials(states=[optuna.trial.TrialState.COMPLETE])

    with tqdm(total=trials, unit=" trials", leave=False, disable=None) as bar:
        while (count := len(finished())) < trials:
            bar.update(count - bar.n)
            study.optimize(objective, n_trials=1)
    rows = [
        {"parameters": each.params, **each.user_attrs}
        for each in sorted(finished(), key=lambda each: each.value)
    ]
    best = [row["parameters"] | row["scores"] for row in rows[:_SHOWN]]
    table = [{key: f"{value:.4g}" for key, value in row.items()} for row in best]
    return Result({"study": name, "best": rows[0]["parameters"], "trials": rows}, table)


def _open(storage: str | None) -> object:
    import optuna
    from optuna.storages import journal

    if storage is None:
        return None
    if "://" not in storage:
        return journal.JournalStorage(journal.JournalFileBackend(storage))
    try:
        return optuna.storages.RDBStorage(storage)
    except Exception as error:  # each database driver has errors of its own
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot open the study's storage: {cause}") from error
