"""A room with other people, a loudspeaker, a recogniser that errs and a camera that blinks."""

from dataclasses import replace

import pytest

from csl_ros.errors import InputError
from csl_ros.interaction import Observation, Utterance
from csl_ros.interaction.listener import Listener
from csl_ros.interaction.segmentation.flicker import with_flickering
from csl_ros.scene import Scene, SceneObject

AMBIGUOUS, ANSWER, COMMAND = "take the red cube", "the one in the corner", "take the blue cube"


def say(room, text, scene, **fields):
    room.add(Observation, scene=scene)
    room.add(Utterance, text=text, **fields)
    return room.replies[-1]


def learned(room):
    room.dialogue.catch_up()
    return [text for text, _ in room.lessons]


def test_one_persons_answer_does_not_complete_anothers_command(room, table):
    asked = say(room, AMBIGUOUS, table(), speaker="ann")
    other = say(room, ANSWER, table(), speaker="bob")
    assert (other.actionable, other.command_id == asked.command_id) == (False, False)
    own = say(room, ANSWER, table(), speaker="ann")
    assert (own.actionable, own.command_id) == (True, asked.command_id)


@pytest.mark.parametrize("text", [COMMAND, "stop"])
def test_another_persons_command_or_stop_ends_the_wait(room, table, text):
    say(room, AMBIGUOUS, table(), speaker="ann")
    say(room, text, table(), speaker="bob")
    assert not say(room, ANSWER, table(), speaker="ann").actionable


@pytest.mark.parametrize(
    ("text", "echo"),
    [(AMBIGUOUS, "Which red cube"), ("take the wug cube", "what do you mean by walk")],
)
def test_the_robots_own_question_is_neither_answered_nor_learned(room, table, text, echo):
    assert room.ask(text, table()).meaning.question
    heard = room.ask(echo, table())
    assert (heard.actionable, heard.meaning.question, bool(heard.meaning.frame)) == (
        False,
        "",
        False,
    )
    assert learned(room) == [text]
    room.wait(21)
    later = room.ask(echo, table()).meaning
    assert later.question or later.reply


def test_the_real_answer_still_counts_after_the_echo(room, table):
    asked = room.ask("take the cube", table(red2=None))
    room.ask(asked.meaning.question, table(red2=None))
    done = room.ask("the red cube", table(red2=None))
    assert (done.command_id, done.actionable) == (asked.command_id, True)


@pytest.mark.parametrize("confidence", [0.1, float("nan"), -1.0])
def test_doubtful_words_are_not_obeyed_or_learned_but_a_doubtful_stop_stops(
    room, table, confidence
):
    asked = room.ask(AMBIGUOUS, table())
    for text in (COMMAND, ANSWER, "blick"):
        doubted = say(room, text, table(), confidence=confidence)
        assert (doubted.actionable, doubted.meaning.status) == (False, "not_understood")
        assert doubted.meaning.question
    assert say(room, ANSWER, table(), confidence=0.9).command_id == asked.command_id
    assert learned(room) == [AMBIGUOUS]
    say(room, "stop", table(), confidence=confidence)
    assert len(room.cancels) == 1


@pytest.mark.parametrize("lost", ["red", "red2"])
def test_an_object_that_flickers_out_still_makes_a_command_ambiguous(room, table, lost):
    room.film(table(), repeat=5)
    assert room.ask(COMMAND, table(**{lost: None})).actionable
    reply = room.ask(AMBIGUOUS, table(**{lost: None}))
    assert (reply.meaning.status, reply.actionable) == ("ambiguous", False)
    room.film(table(**{lost: None}), repeat=12)
    assert room.ask(AMBIGUOUS, table(**{lost: None})).actionable


def test_an_object_that_has_flickered_out_is_not_taken(room, table):
    room.film(table(), repeat=5)
    assert not room.ask(COMMAND, table(blue=None)).actionable


def test_neither_a_move_nor_new_ids_nor_one_false_detection_is_a_lost_object(table):
    scene = table()
    renamed = replace(scene, objects=tuple(replace(e, id=f"{e.id}'") for e in scene.objects))
    assert with_flickering(scene, [table(green=(7, 7)), renamed] * 2) is None
    assert with_flickering(scene, [table(green2=(7, 7)), scene]) is None


def test_a_lost_object_whose_id_has_passed_to_another_gets_a_new_one():
    def cups(*places):
        cup = {"type": "cup"}
        named = (
            SceneObject(id=str(n), attributes=cup, position=(x, 0, 0)) for n, x in enumerate(places)
        )
        return Scene(objects=tuple(named))

    restored = with_flickering(cups(5), [cups(1, 5)] * 2)
    assert [each.position[0] for each in restored.objects] == [5, 1]


@pytest.mark.parametrize(
    ("text", "is_stop"),
    [
        ("take the stop sign", False),
        ("Take the Stop-Sign!", False),
        ("stop", True),
        ("stop taking the stop sign", True),
        ("take the stop sign, stop", True),
        ("take the bus stop", True),
    ],
)
def test_stop_inside_a_known_name_does_not_cancel(room, table, text, is_stop):
    room.listener.grounder.define([("stop sign", "type:sign")])
    sign = SceneObject(id="s", attributes={"type": "sign"}, position=(6, 6, 0))
    reply = room.ask(text, replace(table(), objects=(*table().objects, sign)))
    assert (bool(room.cancels), reply.actionable) == (is_stop, not is_stop)


def test_a_stop_word_that_is_itself_made_a_name_still_stops(listener):
    listener.grounder.define([("stop", "type:sign"), ("never mind", "type:album")])
    assert listener.is_stop("stop")
    assert listener.is_stop("never mind")


def test_a_negation_inside_a_known_name_forbids_nothing(listener):
    assert listener.forbids("take the forget-me-not")
    listener.grounder.define([("forget me not", "type:flower")])
    assert not listener.forbids("take the forget-me-not")
    assert listener.forbids("do not take the forget-me-not")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (f"Mr Jarvis, {COMMAND}", "ok"),
        (f"um mr jarvis {COMMAND}", "ok"),
        (f"{COMMAND}, Mr. Jarvis.", "ok"),
        (f"{COMMAND} mr jarvis", "unknown_words"),
        ("take the mr jarvis cube", "unknown_words"),
        ("Mr Jarvis!", "not_understood"),
    ],
)
def test_the_robots_name_is_an_address_only_at_the_edge(listener, table, text, status):
    named = Listener(listener.grounder, listener.phrasebook.for_robot("Mr Jarvis"))
    assert named.parse(text, table()).status == status
    assert listener.parse(text, table()).status != "ok"


def test_a_name_needs_a_letter(listener):
    with pytest.raises(InputError, match="no letter or digit"):
        listener.phrasebook.for_robot("?!")
