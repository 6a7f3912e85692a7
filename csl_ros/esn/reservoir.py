"""A fixed recurrent network whose state echoes the words so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]

_SPARSE = 0.12


@dataclass(frozen=True, kw_only=True)
class Reservoir:
    """Leaky tanh units. The matrices are stored with a model, so a seed need not be replayed."""

    recurrent: Floats
    input_weights: Floats
    bias: Floats
    leak: float

    @classmethod
    def build(
        cls,
        *,
        units: int,
        inputs: int,
        leak: float,
        radius: float,
        input_scale: float,
        seed: int,
        density: float = 1.0,
    ) -> "Reservoir":
        # Imported here: it is slow to import, and a loaded model does not need it.
        from reservoirpy import mat_gen

        random = np.random.default_rng(seed)
        recurrent = mat_gen.normal(units, units, seed=random)
        if density < 1:
            recurrent *= random.random(recurrent.shape) < density
        # reservoirpy's own rescaling starts ARPACK from a vector that varies between runs.
        recurrent *= radius / np.abs(np.linalg.eigvals(recurrent)).max()
        input_weights = mat_gen.bernoulli(units, inputs, input_scaling=input_scale, seed=random)
        bias = mat_gen.uniform(units, 1, seed=random)
        return cls(
            recurrent=np.asarray(recurrent, dtype=np.float32),
            input_weights=np.asarray(input_weights, dtype=np.float32),
            bias=np.asarray(bias, dtype=np.float32).ravel(),
            leak=leak,
        )

    @classmethod
    def restore(
        cls, *stored: NDArray[np.floating], leak: float, shape: tuple[int, int]
    ) -> "Reservoir":
        """From its three arrays, which must fit the `shape`: units and inputs."""
        units = shape[0]
        if [each.shape for each in stored] != [(units, units), shape, (units,)]:
            raise ValueError("the reservoir does not fit the settings")
        recurrent, input_weights, bias = (each.astype(np.float32) for each in stored)
        return cls(recurrent=recurrent, input_weights=input_weights, bias=bias, leak=leak)

    def run(self, inputs: Floats) -> Floats:
        """The state after each row of `inputs`, from rest."""
        return self.echo(inputs @ self.input_weights.T)

    def echo(self, drive: Floats) -> Floats:
        """`run`, for inputs that are already weighted (Oota et al. 2022, equation 1)."""
        states: Floats = drive + self.bias
        state, recurrent = np.zeros_like(self.bias), self._quickest_recurrent
        for step, row in enumerate(states):
            target = np.tanh(row + recurrent @ state if step else row)
            row[:] = state = state + self.leak * (target - state)
        return states

    @cached_property
    def _quickest_recurrent(self) -> Any:
        if np.count_nonzero(self.recurrent) > _SPARSE * self.recurrent.size:
            return self.recurrent
        return csr_array(self.recurrent)

    def echo_all(self, drives: Sequence[Floats]) -> list[Floats]:
        """`echo` for many sentences side by side, which reads the weights once for each step."""
        if len(drives) == 1:
            return [self.echo(drives[0])]
        lengths = np.array([len(each) for each in drives])
        starts, states = np.cumsum(lengths) - lengths, np.vstack(drives)
        # Longest first, so the sentences still running are the first columns.
        order = np.argsort(-lengths, kind="stable")
        state = np.zeros((len(self.bias), len(drives)), np.float32)
        for step in range(lengths.max()):
            rows = starts[order[: np.count_nonzero(lengths > step)]] + step
            before = state[:, : len(rows)]
            state = self._quickest_recurrent @ before if step else np.zeros_like(before)
            state += (states[rows] + self.bias).T
            state = before + self.leak * (np.tanh(state, out=state) - before)
            states[rows] = state.T
        return np.split(states, starts[1:])
