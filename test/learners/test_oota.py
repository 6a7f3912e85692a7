import numpy as np
import pytest

from csl_ros.esn import Reservoir
from csl_ros.learners.oota.groups import Groups
from csl_ros.learners.oota.network import SentenceNetwork

RANDOM = np.random.default_rng(0)
RESERVOIR = Reservoir.build(units=30, inputs=1, leak=0.3, radius=0.9, input_scale=1, seed=0)
SENTENCES = [RANDOM.normal(size=(n, 30)).astype(np.float32) for n in RANDOM.integers(1, 9, 300)]
TARGETS = RANDOM.random((300, 4))


@pytest.mark.parametrize(
    "options", [{}, {"continual": True}, {"continual": True, "single_words": True}]
)
def test_blocks_single_pairs_and_ridge_regression_agree(options):
    blocks, singles, offline = (
        SentenceNetwork(RESERVOIR, outputs=4, ridge=0.1, **options) for _ in range(3)
    )
    blocks.learn(SENTENCES, TARGETS)
    offline.fit(SENTENCES, TARGETS)
    for sentence, target in zip(SENTENCES, TARGETS, strict=True):
        singles.learn([sentence], target[None])
    for other in (singles, offline):
        assert other.predict(SENTENCES) == pytest.approx(blocks.predict(SENTENCES), abs=1e-4)


def test_a_value_needs_a_chance_above_1_3_over_k():
    groups = Groups({"colour": ["red", "green", "blue", "grey"]})
    chances = np.array([[0.32, 0.28, 0.2, 0.2], [0.33, 0.27, 0.2, 0.2]])
    assert groups.decode(np.log(chances)) == [[""], ["red"]]
