"""The paper's three ways to train its echo state network."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from csl_ros.esn.readout import Doubles
from csl_ros.esn.reservoir import Floats, Reservoir
from csl_ros.learners.oota.network import NetworkSettings, SentenceNetwork
from csl_ros.settings import CONTINUAL, FINAL

OFFLINE, SINGLE_WORDS = "esn-offline", "esn-cl-words"
ESNS = (OFFLINE, FINAL, CONTINUAL, SINGLE_WORDS)

_RIDGES = tuple(10.0**power for power in range(-8, 3))

Sentences = Sequence[NDArray[np.intp]]


class Esn:
    """Offline, it is fitted to the state after every word, as reservoirpy fits a sequence."""

    def __init__(
        self,
        method: str,
        table: Floats,
        outputs: int,
        units: int,
        chosen: NetworkSettings,
        seed: int,
    ) -> None:
        plain = _reservoir(units, table.shape[1], chosen.density, seed)
        self._drives = chosen.input_scale * (table @ plain.input_weights.T)
        self._is_offline = method == OFFLINE
        self._network = SentenceNetwork(
            replace(
                plain,
                recurrent=chosen.radius * plain.recurrent,
                leak=chosen.leak,
                bias=chosen.bias_scale * plain.bias,
            ),
            outputs=outputs,
            ridge=chosen.ridge,
            continual=method != FINAL,
            single_words=method == SINGLE_WORDS,
        )
        self.parameters = self._network.readout.weights.size

    def train(self, sentences: Sentences, targets: Doubles) -> None:
        train = self._network.fit if self._is_offline else self._network.learn
        train([self._drives[each] for each in sentences], targets)

    def best_ridge(
        self, sentences: Sentences, targets: Doubles, cut: int, error: Callable[[Doubles], float]
    ) -> float:
        """Fits the sentences before `cut`, and goes by the `error` of the outputs for the rest."""
        drives = [self._drives[each] for each in sentences]
        states = self._network.final_states(drives[cut:])
        path = self._network.ridge_path(drives[:cut], targets[:cut], _RIDGES)
        errors = [error(states @ weights.T) for weights in path]
        return _RIDGES[min(reversed(range(len(errors))), key=errors.__getitem__)]

    def predict(self, sentences: Sentences) -> Doubles:
        return self._network.predict([self._drives[each] for each in sentences])

    def activations(self, sentence: NDArray[np.intp]) -> Doubles:
        return self._network.activations(self._drives[sentence])


@lru_cache(maxsize=4)
def _reservoir(units: int, inputs: int, density: float, seed: int) -> Reservoir:
    """Finding the spectral radius takes longer than training does."""
    return Reservoir.build(
        units=units,
        inputs=inputs,
        leak=1.0,
        radius=1.0,
        input_scale=1.0,
        seed=seed,
        density=density,
    )
