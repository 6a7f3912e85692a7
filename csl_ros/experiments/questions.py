"""Questions about generated rooms, whose answers are known from how the rooms were laid out.

A language model wrote the wordings, after the phrasebook was settled on others.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from csl_ros.datasets.lessons.room import CONTAINER, SURFACE, random_room
from csl_ros.experiments.figures import Figures, share
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.scene import TYPE, Scene, SceneObject

QUESTIONS = 200

_WORDINGS = {
    "where": (
        "where is the {}?",
        "where has the {} got to?",
        "any idea where the {} is?",
        "could you please tell me where I put the {}",
        "hey, where's that {}?",
        "I am looking for the {}, where is it?",
        "where can the {} be found?",
        "do you happen to know where the {} is",
        "where exactly is my {} at the moment?",
        "what's the position of the {}?",
    ),
    "contents": (
        "what is there {}?",
        "so what's lying {}?",
        "what did I put {}?",
        "tell me what you see {}",
        "which items are {} right now?",
        "what has been left {}?",
        "can you list the things {}?",
        "what's currently {}",
    ),
    "count": (
        "how many {} can you see?",
        "how many {} have we got?",
        "please count all the {}",
        "do you know how many {} there are",
        "how many {} are in the room?",
        "give me the number of {}",
        "how many {} are left?",
        "I wonder how many {} there are altogether",
    ),
    "name": (
        "what is that?",
        "what's this one called?",
        "do you know what this is?",
        "tell me what that thing is",
        "what would you call this?",
        "and what is this one?",
        "what kind of object is this",
        "can you identify this item?",
    ),
}
_NOUNS = {
    "cube": ("cube", "block", "brick", "box"),
    "prism": ("prism", "pyramid", "tetrahedron", "triangle"),
    "sphere": ("sphere", "ball"),
    CONTAINER: ("basket", "bin"),
    **{each: (each,) for each in ("cylinder", "cone", SURFACE)},
}
_LOOSE = [each for each in _NOUNS if each not in (CONTAINER, SURFACE)]


class Question(NamedTuple):
    text: str
    scene: Scene
    answer: frozenset[str]
    """The types that the reply must name, or the number. It must name no others."""


def replies(trial: Trial, pupil: Pupil) -> Figures:
    verdicts = []
    for question in trial.limited(questions(trial.random("questions"))):
        meaning = pupil.parse(question.text, question.scene)
        verdicts.append(
            (
                named_in(meaning.reply) == question.answer,
                bool(pupil.is_ok(meaning) and meaning.frame.actions),
            )
        )
    return {
        "right reply": share(is_right for is_right, _ in verdicts),
        "actionable": share((not is_obeyed for _, is_obeyed in verdicts), of=False),
    }


def named_in(reply: str) -> frozenset[str]:
    words = set(re.findall(r"\w+", reply))
    return frozenset(
        (*(x for x, nouns in _NOUNS.items() if words & {*nouns}), *filter(str.isdecimal, words))
    )


def questions(random: Random) -> Iterator[Question]:
    for at in range(QUESTIONS):
        kind = list(_WORDINGS)[at % len(_WORDINGS)]
        yield next(filter(None, iter(lambda: _draw(kind, random), False)))  # noqa: B023


def _draw(kind: str, random: Random) -> Question | None:
    """None if the room that was drawn does not suit."""
    scene, wording = random_room(random), random.choice(_WORDINGS[kind])
    things = {each.attributes[TYPE]: each for each in scene.objects}
    if not (
        (loose := [each for each in _LOOSE if each in things]) and {CONTAINER, SURFACE} <= {*things}
    ):
        return None
    name, holder = random.choice(loose), random.choice((CONTAINER, SURFACE))
    load = {each for each in loose if _is_over(things[each], things[holder])}
    if kind == "name":
        objects = tuple(replace(x, pointed=x is things[name]) for x in scene.objects)
        return Question(wording, replace(scene, objects=objects), frozenset({name}))
    if kind == "count":
        alike = random.sample(loose, random.randint(1, len(loose)))
        objects = tuple(
            replace(x, attributes={**x.attributes, TYPE: name})
            if x.attributes[TYPE] in alike
            else x
            for x in scene.objects
        )
        count = frozenset({str(len({name, *alike}))})
        return Question(wording.format(f"{name}s"), replace(scene, objects=objects), count)
    if kind == "where":
        said = f"{things[name].attributes['color']} " * (random.random() < 0.5) + random.choice(
            _NOUNS[name]
        )
        return (
            Question(wording.format(said), scene, frozenset({name, holder}))
            if name in load
            else None
        )
    place = f"{'in' if holder == CONTAINER else 'on'} the {holder}"
    return Question(wording.format(place), scene, frozenset(load)) if load else None


def _is_over(thing: SceneObject, holder: SceneObject) -> bool:
    assert thing.position is not None
    assert holder.position is not None
    assert holder.size is not None
    turn = complex(math.cos(holder.yaw), -math.sin(holder.yaw))
    offset = (complex(*thing.position[:2]) - complex(*holder.position[:2])) * turn
    return abs(offset.real) < holder.size[0] / 2 and abs(offset.imag) < holder.size[1] / 2
