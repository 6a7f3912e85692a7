"""A fixed recurrent network whose state echoes the words so far."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, kw_only=True)
class Reservoir:
    """Leaky tanh units. The matrices are stored with a model, so a seed need not be replayed."""

    recurrent: Floats
    input_weights: Floats
    bias: Floats
    leak: float

    @classmethod
    def build(
        cls, *, units: int, inputs: int, leak: float, radius: float, input_scale: float, seed: int
    ) -> "Reservoir":
        # Imported here: it is slow to import, and a loaded model does not need it.
        from reservoirpy import mat_gen

        random = np.random.default_rng(seed)
        recurrent = mat_gen.normal(units, units, seed=random)
        # reservoirpy's own rescaling starts ARPACK from a vector that varies between runs.
        recurrent *= radius / np.abs(np.linalg.eigvals(recurrent)).max()
        input_weights = mat_gen.bernoulli(units, inputs, input_scaling=input_scale, seed=random)
        return cls(
            recurrent=np.asarray(recurrent, dtype=np.float32),
            input_weights=np.asarray(input_weights, dtype=np.float32),
            bias=np.asarray(mat_gen.uniform(units, 1, seed=random), dtype=np.float32).ravel(),
            leak=leak,
        )

    def run(self, inputs: Floats) -> Floats:
        """The state after each row of `inputs`, from rest (Oota et al. 2022, equation 1)."""
        states: Floats = inputs @ self.input_weights.T + self.bias
        state = np.zeros_like(self.bias)
        for row in states:
            state = state + self.leak * (np.tanh(row + self.recurrent @ state) - state)
            row[:] = state
        return states
