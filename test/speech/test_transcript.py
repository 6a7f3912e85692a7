import pytest

from csl_ros.speech.transcript import Transcript, Word, ends_in_a_loop


def test_confidence_is_the_geometric_mean():
    assert Transcript((Word(" a", 0.25), Word(" b", 1.0))).confidence == pytest.approx(0.5)
    assert Transcript().confidence == 0


@pytest.mark.parametrize(
    ("tokens", "loops"),
    [
        ([9, *[1] * 16], True),
        ([*range(10)] * 2, True),
        ([1, 2, 3] * 2, False),
        ([*range(40)], False),
    ],
)
def test_only_a_long_repetition_is_a_loop(tokens, loops):
    assert ends_in_a_loop(tokens) == loops
