import pytest

from csl_ros.interaction import Demonstration, Observation, Session, Utterance
from csl_ros.interaction.segmentation.session import MAX_WAITING
from csl_ros.scene import Scene
from csl_ros.support.stamps import SECOND


def ticks(seconds):
    return None if seconds is None else round(seconds * SECOND)


def seen(name, at, stamp=None, *, readable=True):
    scene = Scene() if readable else None
    return Observation(scene=scene, frame_id=name, received=ticks(at), stamp=ticks(stamp))


def said(at, stamp=None):
    return Utterance(text="blick", received=ticks(at), stamp=ticks(stamp))


def situations(*events):
    session, result = Session(), []
    for event in events:
        session.add(event, now=event.received)
        result += session.poll(now=event.received)
    return result + session.flush()


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        pytest.param([seen("a", 1), said(1.001)], ["a"], id="scene first"),
        pytest.param(
            [seen("a", 1), said(1.001), said(1.002), seen("b", 1.02), seen("c", 1.03), said(1.04)],
            ["a", "b", "c"],
            id="sentence overtakes its scene",
        ),
        pytest.param([seen("a", 1), said(2), said(3)], ["a", "a"], id="one scene for several"),
        pytest.param([seen("a", 1), said(2), seen("b", 2.5)], ["a"], id="later scene is too late"),
        pytest.param(
            [seen("a", 1), seen("b", 2), seen("c", 9), said(10, stamp=1.5)],
            ["a"],
            id="slow recognition",
        ),
        pytest.param(
            [seen("b", 5, stamp=4), seen("a", 5.5, stamp=3), said(6, stamp=4.5)],
            ["b"],
            id="scenes out of order",
        ),
        pytest.param([seen("a", 5, stamp=4), said(5.01)], ["a"], id="slow perception"),
        pytest.param([seen("a", 1), said(5)], [None], id="stale"),
        pytest.param([seen("a", 50, stamp=1), said(50)], [None], id="stale on arrival"),
        pytest.param([seen("a", 1, stamp=900), said(9)], [None], id="future stamp goes stale"),
        pytest.param([seen("a", 1), seen("b", 99), said(99, stamp=1)], [None], id="forgotten"),
        pytest.param(
            [seen("a", 1), seen("b", 2, readable=False), said(2.5)], [None], id="refused scene"
        ),
        pytest.param([seen("a", 1), seen("b", 5), said(2)], [None], id="clock jumps back"),
        pytest.param([seen("a", 4), said(5), seen("b", 1)], ["a"], id="waiting during a jump"),
    ],
)
def test_pairing(events, expected):
    result = situations(*events)
    assert [each.observation and each.observation.frame_id for each in result] == expected
    assert [bool(each.unpaired) for each in result] == [name is None for name in expected]


def test_utterance_with_a_new_scene_does_not_wait():
    session = Session()
    for event in (seen("a", 1), said(1.01)):
        session.add(event, now=event.received)
    assert len(session.poll(now=ticks(1.01))) == 1


def test_utterance_waits_no_longer_than_scene_wait():
    session = Session()
    session.add(said(1), now=ticks(1))
    assert session.poll(now=ticks(1.09)) == []
    assert [each.unpaired for each in session.poll(now=ticks(1.1))] == ["no scene has arrived"]


def test_stopped_clock_holds_a_bounded_number():
    session = Session()
    for _ in range(MAX_WAITING + 5):
        session.add(said(1), now=ticks(1))
    assert len(session.poll(now=ticks(1))) == 5


def test_demonstration_is_not_paired_with_the_stream():
    session = Session()
    session.add(seen("a", 1), now=ticks(1))
    session.add(Demonstration(utterance=said(1)), now=ticks(1))
    (situation,) = session.poll(now=ticks(1))
    assert (situation.demonstrated, situation.episode.scene, situation.unpaired) == (True, None, "")


def test_an_utterance_waits_for_a_scene_that_is_owed_from_its_own_time_only():
    session = Session()
    session.add(Observation(scene=Scene(tile=1), received=SECOND), now=SECOND)
    session.owed_since = 2 * SECOND
    session.add(Utterance(text="a cup", received=2 * SECOND), now=2 * SECOND)
    assert not session.poll(now=3 * SECOND)
    session.add(Observation(scene=Scene(tile=2), received=2 * SECOND), now=3 * SECOND)
    session.add(Utterance(text="a mug", received=2 * SECOND), now=3 * SECOND)
    session.owed_since = 4 * SECOND
    assert [each.episode.scene.tile for each in session.poll(now=4 * SECOND)] == [2, 2]
