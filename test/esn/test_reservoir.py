import numpy as np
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
