"""The paper's LSTM and RandLSTM (sections 3.4, 3.5 and 4.2), in torch."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from csl_ros.esn.readout import Doubles
from csl_ros.esn.reservoir import Floats
from csl_ros.experiments.oota.esn import Sentences

_EPOCHS, _BATCH, _PATIENCE = 70, 8, 5
_RATE = 0.001
# Keras starts the forget gate at 1. A layer that never learns needs a longer memory than that.
_FORGET_BIAS, _FROZEN_FORGET_BIAS = 1.0, 3.0
_READING_BATCH = 128


class Lstm:
    """One layer, trained on its last state. If `frozen`, only the output layer learns."""

    def __init__(self, table: Floats, outputs: int, units: int, *, frozen: bool, seed: int) -> None:
        torch.manual_seed(seed)
        self._table, self._is_frozen = torch.from_numpy(table), frozen
        self._layer = torch.nn.LSTM(table.shape[1], units).requires_grad_(not frozen)
        self._head = torch.nn.Linear(units, outputs)
        self._layer.bias_ih_l0.data[units : 2 * units] += (
            _FROZEN_FORGET_BIAS if frozen else _FORGET_BIAS
        )
        # The inputs have length 1 whatever their number.
        torch.nn.init.uniform_(self._layer.weight_ih_l0, -1.0, 1.0)
        every = (*self._layer.parameters(), *self._head.parameters())
        self._trained = [each for each in every if each.requires_grad]
        self.parameters = sum(each.numel() for each in self._trained)

    def train(self, sentences: Sentences, targets: Doubles) -> None:
        """Stops once the loss has not fallen for five epochs."""
        states_of, wanted = self._reader(sentences), torch.tensor(targets, dtype=torch.float32)
        optimizer = torch.optim.Adam(self._trained, lr=_RATE, fused=True)
        best, waited = math.inf, 0
        for _ in range(_EPOCHS):
            total = 0.0
            for batch in torch.randperm(len(sentences)).split(_BATCH):
                outputs = self._head(states_of(batch))
                loss = torch.nn.functional.mse_loss(outputs, wanted[batch])
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                total += loss.item()
            best, waited = min(best, total), 0 if total < best else waited + 1
            if waited == _PATIENCE:
                return

    def predict(self, sentences: Sentences) -> Doubles:
        return self._outputs(self._read_all(sentences))

    def activations(self, sentence: NDArray[np.intp]) -> Doubles:
        return self._outputs(self._layer(self._table[sentence])[0])

    def _reader(self, sentences: Sentences) -> Callable[[Any], Any]:
        if self._is_frozen:
            return self._read_all(sentences).__getitem__
        return lambda batch: self._last_states([sentences[at] for at in batch.tolist()])

    def _read_all(self, sentences: Sentences) -> Any:
        order = torch.tensor([len(each) for each in sentences]).argsort()
        with torch.no_grad():
            batches = ([sentences[at] for at in each] for each in order.split(_READING_BATCH))
            return torch.cat([self._last_states(each) for each in batches])[order.argsort()]

    def _last_states(self, sentences: Sentences) -> Any:
        rows = torch.nn.utils.rnn.pad_sequence([torch.from_numpy(each) for each in sentences])
        states = self._layer(self._table[rows])[0]
        return states[[len(each) - 1 for each in sentences], range(len(sentences))]

    def _outputs(self, states: Any) -> Doubles:
        return self._head(states).detach().double().numpy()
