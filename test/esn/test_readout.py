import numpy as np
import pytest
from reservoirpy.nodes import RLS

from csl_ros.errors import InputError
from csl_ros.esn import ForceReadout


@pytest.mark.parametrize("block", [1, 7, 60])
def test_block_updates_equal_reservoirpys_rls(block):
    random = np.random.default_rng(0)
    states, targets = random.normal(size=(60, 20)), random.normal(size=(60, 3))
    oracle = RLS(alpha=0.5, fit_bias=False)
    oracle.partial_fit(states, targets)
    readout = ForceReadout(features=20, outputs=3, ridge=0.5)
    for start in range(0, 60, block):
        readout.learn(states[start : start + block], targets[start : start + block])
    np.testing.assert_allclose(readout.weights.T, oracle.Wout, atol=1e-9)


def test_importance_two_equals_seeing_a_sample_twice():
    random = np.random.default_rng(1)
    states, targets = random.normal(size=(4, 6)), random.normal(size=(4, 2))
    once, twice = (ForceReadout(features=6, outputs=2, ridge=1.0) for _ in range(2))
    once.learn(states, targets, np.full(4, 2.0))
    for _ in range(2):
        twice.learn(states, targets)
    np.testing.assert_allclose(once.weights, twice.weights)


def test_drift_follows_a_change_and_keeps_the_covariance_bounded():
    states = np.random.default_rng(2).normal(size=(3, 12))
    readout = ForceReadout(features=12, outputs=1, ridge=1.0, drift=0.01)
    for step in range(3000):
        readout.learn(states, np.full((3, 1), 1.0 if step < 2900 else -1.0))
    np.testing.assert_allclose(readout.predict(states), -1.0, atol=0.01)
    spectrum = np.linalg.eigvalsh(readout.covariance, UPLO="L")
    assert spectrum.min() > 0
    assert spectrum.max() < 1.0 + 1e-9


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_value_that_is_not_finite_changes_nothing(bad):
    readout = ForceReadout(features=2, outputs=1, ridge=1.0)
    with pytest.raises(InputError, match="not finite"):
        readout.learn(np.ones((1, 2)), np.array([[bad]]))
    assert not readout.weights.any()
    np.testing.assert_array_equal(readout.covariance, np.eye(2))


def test_saving_between_samples_changes_no_bit():
    random = np.random.default_rng(3)
    straight, resumed = (ForceReadout(features=37, outputs=2, ridge=1.0) for _ in range(2))
    for state, target in zip(random.normal(size=(9, 1, 37)), np.ones((9, 1, 2)), strict=True):
        straight.learn(state, target)
        resumed.learn(state, target)
        resumed.restore(resumed.weights, resumed.packed_covariance())
    np.testing.assert_array_equal(straight.weights, resumed.weights)
    np.testing.assert_array_equal(straight.packed_covariance(), resumed.packed_covariance())
