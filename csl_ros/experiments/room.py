"""The starter in a room with people: what overhearing does to it, and what it then obeys."""

from collections.abc import Callable, Iterable
from itertools import cycle

from csl_ros.datasets.lessons import generate_lessons
from csl_ros.datasets.lessons.generator import DESCRIPTION
from csl_ros.episode import Episode
from csl_ros.experiments import robot, room_talk
from csl_ros.experiments.evaluation import Outcome
from csl_ros.experiments.figures import Figure, Figures, share
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.interaction.dialogue.mode import is_understood_command

_OVERHEARD = 2000
_NON_COMMANDS = 1000


def talk(trial: Trial) -> list[Episode]:
    """Each line is heard at a table of robot-train, where nothing moves."""
    random = trial.random("room talk")
    scenes = [each.scene for each in trial.stream("robot-train")]
    lines = (room_talk.chat(random) for _ in range(_OVERHEARD))
    return trial.limited(Episode(text=text, scene=random.choice(scenes)) for text in lines)


def descriptions(trial: Trial) -> list[Episode]:
    """Of blocks, and of another table with other things, in turn."""
    blocks = generate_lessons(_OVERHEARD // 2, seed=1000 + trial.seed, kinds=[DESCRIPTION])
    pairs = zip(blocks, cycle(trial.lessons(trial.stream("tabletop-train"))))
    return trial.limited(each for pair in pairs for each in pair)


def after_overhearing(
    trial: Trial, pupil: Pupil, stream: Callable[[Trial], Iterable[Episode]]
) -> Figures:
    later = pupil.copy()
    for each in stream(trial):
        later.learn(each, ["scene"])
    before, after = (each.in_scenes(robot.dev(trial)) for each in (pupil, later))
    right = [share(each.right_goal for each in outcomes) for outcomes in (before, after)]
    loss = (right[0].value or 0) - (right[1].value or 0)
    gain = _wrong_but_ok(after) - _wrong_but_ok(before)
    return {
        "right goal": right[1],
        "loss of right goals": Figure(loss, " points", right[1].count, is_cost=True),
        "more wrong but ok": Figure(gain, " commands", len(after), is_cost=True),
        "non-commands obeyed": _obeyed(trial, later),
    }


def _wrong_but_ok(outcomes: Iterable[Outcome]) -> int:
    return sum(
        is_understood_command(each.interpretation) and each.right_goal is False for each in outcomes
    )


def non_commands(trial: Trial) -> list[Episode]:
    """Each is about things that are on its table, so that only its words can give it away."""
    random = trial.random("non-commands")
    cases = (room_talk.non_command(random) for _ in range(_NON_COMMANDS))
    return trial.limited(Episode(text=text, scene=scene) for text, scene in cases)


def _obeyed(trial: Trial, pupil: Pupil) -> Figure:
    cases = non_commands(trial)
    count = sum(is_understood_command(pupil.parse(each.text, each.scene)) for each in cases)
    return Figure(count, " lines", len(cases), is_cost=True)
