import pytest

from csl_ros.interaction import Demonstration, Mode, Observation, Utterance
from csl_ros.notation import parse_frame

AMBIGUOUS = "take the red cube"
ANSWER = "the one in the corner"


def test_answer_completes_the_command_under_its_id(room, table):
    asked = room.ask(AMBIGUOUS, table())
    assert (asked.meaning.question, asked.actionable) == ("which red cube?", False)
    room.ask("um", table())
    done = room.ask(ANSWER, table())
    assert (done.command_id, done.actionable) == (asked.command_id, True)
    assert (done.meaning.text, done.meaning.goal.object) == (ANSWER, "red2")
    room.dialogue.catch_up()
    assert ANSWER not in dict(room.lessons)
    assert room.ask(ANSWER, table()).command_id != asked.command_id


def test_answer_that_is_still_ambiguous_is_asked_about_again(room, table):
    asked = room.ask("take the cube", table())
    again = room.ask("the red one", table())
    assert (again.meaning.status, again.command_id) == ("ambiguous", asked.command_id)
    assert "red" in again.meaning.question
    done = room.ask(ANSWER, table())
    assert (done.command_id, done.meaning.goal.object) == (asked.command_id, "red2")


@pytest.mark.parametrize(("text", "seconds"), [("stop", 0), ("take the blue cube", 0), ("um", 21)])
def test_stop_a_new_command_or_time_ends_the_wait(room, table, text, seconds):
    asked = room.ask(AMBIGUOUS, table())
    assert room.ask(text, table()).command_id != asked.command_id
    room.wait(seconds)
    assert room.ask(ANSWER, table()).command_id != asked.command_id


@pytest.mark.parametrize("texts", [(f"don't {AMBIGUOUS}", ANSWER), (AMBIGUOUS, f"not {ANSWER}")])
def test_negation_in_command_or_answer_takes_no_red_cube(room, table, texts):
    replies = [room.ask(text, table()) for text in texts]
    assert not any(each.actionable for each in replies)


@pytest.mark.parametrize("mode", Mode)
def test_stop_cancels_before_pairing(room, mode):
    room.dialogue.configure(mode, learning=True)
    room.add(Utterance, text="No, STOP!")
    assert (room.cancels, room.replies) == ([room.now], [])


def test_command_that_a_stop_overtakes_is_not_actionable(room, table):
    room.add(Observation, scene=table())
    room.wait(1)
    for text in ("take the blue cube", "stop"):
        room.add(Utterance, text=text)
    room.wait(0.2)
    assert (room.replies[0].meaning.status, room.replies[0].actionable) == ("ok", False)
    assert room.ask("take the blue cube", table()).actionable


def test_correction_shows_in_the_very_next_parse(room, table):
    text, meant = "take the blue cube", parse_frame("take(cube_1); green(cube_1)")
    assert room.ask(text, table()).meaning.frame != meant
    said = Utterance(text=text, received=room.now)
    room.dialogue.add(Demonstration(utterance=said, frame=meant), now=room.now)
    assert room.ask(text, table()).meaning.frame == meant
