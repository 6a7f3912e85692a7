"""What the simulated tutor lays out, says and shows, and the commands that it then sets.

Each is an `Episode`: `scene` is the layout, and `after` is where things belong once a command has
been carried out. They are the tutor's intent, which the grounder never sees.
"""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from csl_ros.datasets.lessons.generator import DESCRIPTION, draw_lesson
from csl_ros.datasets.lessons.tabletop import Kit
from csl_ros.datasets.lessons.wording import Language
from csl_ros.episode import Episode

KIT = Kit(
    shapes=("cube", "prism", "cylinder", "sphere", "cone"),
    shares=(0.4, 0.15, 0.15, 0.15, 0.15),
    colors=("red", "green", "blue", "yellow", "magenta", "cyan"),
)

_MOVES = ("move", "take_and_drop")
_FULL_TABLE = (4, 6)


class _Stage(NamedTuple):
    until: float
    """The share of the course after which it ends."""

    forms: tuple[str, ...]
    objects: tuple[int, int]


# As a person would, the tutor names things on a bare table before asking for anything.
# The forms are then mixed: in a long run of one form, all its words seem to mean the same.
_STAGES = (
    _Stage(0.1, (DESCRIPTION,), (1, 2)),
    _Stage(0.6, (DESCRIPTION, "take", "move", "move", "move", "take_and_drop"), (2, 3)),
    _Stage(1.0, (*_MOVES * 3, "take"), _FULL_TABLE),
)


def lessons(count: int, seed: int) -> Iterator[Episode]:
    """Descriptions, which have no `after`, then mostly demonstrations, on ever fuller tables."""
    random, language = Random(f"lessons {seed}"), Language.load("en")
    for at in range(count):
        stage = next(each for each in _STAGES if at < each.until * count)
        yield draw_lesson(random.choice(stage.forms), language, KIT, stage.objects, random)


def trials(count: int, seed: int, heard: Collection[str]) -> Iterator[Episode]:
    """Commands on full tables, each of which puts an object down. None is among those `heard`."""
    return islice(_fresh_commands(Random(f"trials {seed}"), set(heard)), count)


def _fresh_commands(random: Random, said: set[str]) -> Iterator[Episode]:
    language = Language.load("en")
    while True:
        trial = draw_lesson(random.choice(_MOVES), language, KIT, _FULL_TABLE, random)
        if trial.text not in said:
            said.add(trial.text)
            yield trial
