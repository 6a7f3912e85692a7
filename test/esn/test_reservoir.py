import numpy as np
import pytest
from reservoirpy import nodes

from csl_ros.esn import Reservoir


def build(seed=0):
    return Reservoir.build(units=40, inputs=5, leak=0.7, radius=0.8, input_scale=0.5, seed=seed)


def test_states_equal_reservoirpys():
    ours = build()
    oracle = nodes.Reservoir(W=ours.recurrent, Win=ours.input_weights, bias=ours.bias, lr=0.7)
    inputs = np.random.default_rng(0).normal(size=(12, 5)).astype(np.float32)
    np.testing.assert_allclose(ours.run(inputs), oracle.run(inputs), atol=1e-5)


def test_the_seed_decides_the_matrices():
    np.testing.assert_array_equal(build().recurrent, build().recurrent)
    assert not np.array_equal(build().recurrent, build(seed=1).recurrent)


@pytest.mark.parametrize("units", [3, 48, 70])
@pytest.mark.parametrize("density", [0.1, 1.0])
def test_one_sentence_or_many_give_the_states_of_the_equation(units, density):
    random = np.random.default_rng(units)
    weights = random.normal(scale=0.1, size=(units, units)) * (
        random.random((units,) * 2) < density
    )
    ours = Reservoir.restore(
        weights, np.eye(units), random.normal(size=units), leak=0.6, shape=(units, units)
    )
    lengths = random.integers(1, 6, size=70)
    drives = [random.normal(size=(each, units)).astype(np.float32) for each in lengths]
    for drive, together in zip(drives, ours.echo_all(drives), strict=True):
        states = [np.zeros(units)]
        for row in drive:
            states.append(0.4 * states[-1] + 0.6 * np.tanh(row + weights @ states[-1] + ours.bias))
        np.testing.assert_allclose(ours.echo(drive), states[1:], atol=1e-5)
        np.testing.assert_allclose(together, states[1:], atol=1e-5)
