import pytest

from csl_ros.interaction import Mode, Observation, Situation, Utterance
from csl_ros.interpretation import Interpretation, Status
from csl_ros.notation import parse_frame
from csl_ros.scene import Scene

SAID = Utterance(text="blick", received=1)
SEEN = Observation(scene=Scene(), received=1)
STREAMED = Situation(utterance=SAID, observation=SEEN)
SHOWN = Situation(utterance=SAID, observation=SEEN, demonstrated=True)


@pytest.mark.parametrize(
    ("situation", "notation", "status", "acting", "learning"),
    [
        (STREAMED, "take(cup_1)", Status.OK, ["act", "both"], ["teach"]),
        (STREAMED, "take(cup_1)", Status.AMBIGUOUS, [], ["teach", "both"]),
        (STREAMED, "red(cup_1)", Status.OK, [], ["teach", "both"]),
        (Situation(utterance=SAID), "take(cup_1)", Status.OK, [], []),
        (SHOWN, "take(cup_1)", Status.OK, [], ["teach", "act", "both"]),
    ],
)
def test_modes_that_act_and_learn(situation, notation, status, acting, learning):
    meaning = Interpretation(text="blick", frame=parse_frame(notation), status=status, confidence=1)
    assert [mode.value for mode in Mode if mode.acts_on(situation, meaning)] == acting
    assert [mode.value for mode in Mode if mode.learns_from(situation, meaning)] == learning
