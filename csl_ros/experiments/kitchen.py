"""Measurements at a kitchen table of real height."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from csl_ros.episode import Episode
from csl_ros.experiments.alterations import reworded, scaled
from csl_ros.experiments.figures import Figure, Figures, share
from csl_ros.experiments.physical import Chore
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.interpretation import Goal
from csl_ros.scene import TYPE, Point, Scene, SceneObject

_TABLE = "dining table"
NOUNS = {"mug": "cup", "phone": "cell phone", "table": _TABLE} | {
    each: each for each in ("apple", "bottle", "bowl", "pot", "spoon", "tray")
}
_OTHER_NOUNS = {
    "mug": "jar",
    "phone": "sponge",
    "apple": "lemon",
    "bottle": "candle",
    "bowl": "colander",
    "pot": "bucket",
    "spoon": "pencil",
    "tray": "platter",
}
_SUPPORTS = (_TABLE, "bowl", "pot", "tray")


def demonstrations(trial: Trial) -> list[Episode]:
    return trial.lessons(trial.stream("kitchen-train"))


def goals(trial: Trial, pupil: Pupil) -> Figures:
    return _judged(pupil, [(x.text, x.scene or Scene(), _Move()) for x in _dev(trial)])


def goals_with_nouns_defined(trial: Trial, pupil: Pupil) -> Figures:
    """As they are; then in another place and unit, at another height, and with other objects."""
    pupil, random = pupil.copy(), trial.random("kitchens")
    meanings = NOUNS | {each: each for each in _OTHER_NOUNS.values()}
    pupil.listener.grounder.define((word, f"{TYPE}:{label}") for word, label in meanings.items())
    plain = goals(trial, pupil)
    cases = [
        (x.text, _refurnished(x.scene or Scene(), random), _Move.drawn(random)) for x in _dev(trial)
    ]
    altered = _judged(pupil, cases, _OTHER_NOUNS)
    before, after = plain["right goal"], altered["right goal"]
    loss = Figure((before.value or 0) - (after.value or 0), " points", after.count)
    return (
        plain
        | {f"{name}, altered": each for name, each in altered.items()}
        | {"loss when altered": loss}
    )


def _dev(trial: Trial) -> list[Episode]:
    return trial.episodes("kitchen-dev")


@dataclass(frozen=True)
class _Move:
    """A change of unit, then a turn about z, then a shift."""

    factor: float = 1.0
    turn: float = 0.0
    shift: Point = (0.0, 0.0, 0.0)

    @classmethod
    def drawn(cls, random: Random) -> "_Move":
        factor = random.choice((0.5, 1, 100, 1000))
        x, y, z = (factor * random.uniform(-20, 20) for _ in range(3))
        return cls(factor, random.uniform(-math.pi, math.pi), (x, y, z))

    def scene(self, scene: Scene) -> Scene:
        def moved(point: Point | None) -> Point | None:
            return point and _shifted(_turned(point, self.turn), self.shift, 1)

        scene = scaled(scene, self.factor)
        objects = (replace(x, position=moved(x.position), yaw=self.turn) for x in scene.objects)
        return replace(scene, objects=tuple(objects), robot=moved(scene.robot), heading=self.turn)

    def undone(self, goal: Goal | None) -> Goal | None:
        if goal is None or goal.position is None:
            return goal
        x, y, z = _turned(_shifted(goal.position, self.shift, -1), -self.turn)
        return Goal(goal.object, (x / self.factor, y / self.factor, z / self.factor))


def _turned(point: Point, angle: float) -> Point:
    (x, y, z), cos, sin = point, math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos, z


def _shifted(point: Point, by: Point, sign: int) -> Point:
    return point[0] + sign * by[0], point[1] + sign * by[1], point[2] + sign * by[2]


def _refurnished(scene: Scene, random: Random) -> Scene:
    """The table has another height. What is moved is slimmer, so that there is room, and taller."""
    rise = random.uniform(-0.35, 0.3)

    def changed(thing: SceneObject) -> SceneObject:
        assert thing.position is not None
        assert thing.size is not None
        (x, y, z), (length, width, height), label = (
            thing.position,
            thing.size,
            thing.attributes[TYPE],
        )
        if label == _TABLE:
            return replace(
                thing, position=(x, y, z + rise / 2), size=(length, width, height + rise)
            )
        if label not in NOUNS.values():
            return thing
        size = thing.size
        if label not in _SUPPORTS:
            size = (
                length * random.uniform(0.5, 1),
                width * random.uniform(0.5, 1),
                height * random.uniform(0.8, 2),
            )
        return replace(thing, position=(x, y, z + rise + (size[2] - height) / 2), size=size)

    return replace(scene, objects=tuple(map(changed, scene.objects)))


def _judged(
    pupil: Pupil, cases: list[tuple[str, Scene, _Move]], renamed: Mapping[str, str] | None = None
) -> Figures:
    verdicts = list(_verdicts(pupil, cases, renamed or {}))
    return {
        "right goal": share(is_right for is_right, _ in verdicts),
        "ok and right": share(is_right and is_ok for is_right, is_ok in verdicts),
        "wrong but ok": share(is_ok and not is_right for is_right, is_ok in verdicts),
    }


def _verdicts(
    pupil: Pupil, cases: list[tuple[str, Scene, _Move]], renamed: Mapping[str, str]
) -> Iterator[tuple[bool, bool]]:
    labels = {NOUNS[old]: new for old, new in renamed.items()}
    for text, scene, move in cases:
        objects = (
            replace(x, attributes={TYPE: labels.get(x.attributes[TYPE], x.attributes[TYPE])})
            for x in scene.objects
        )
        seen = move.scene(replace(scene, objects=tuple(objects)))
        meaning = pupil.parse(reworded(Episode(text=text), renamed).text, seen)
        yield task_of(text, scene).is_done_by(move.undone(meaning.goal)), bool(pupil.is_ok(meaning))


def task_of(text: str, scene: Scene) -> Chore:
    """The corpus's sentences name the theme, then a relation, then its landmarks."""
    things, words = {each.attributes[TYPE]: each for each in scene.objects}, text.split()
    theme, *landmarks = (things[NOUNS[each]] for each in words if each in NOUNS)
    kinds = ("table", "in", "on", "next", "behind", "between")
    kind = next((each for each in kinds if each in words), "take")
    others = tuple(each for each in scene.objects if each not in (theme, things[_TABLE]))
    return Chore(kind, theme, tuple(landmarks), things[_TABLE], others)
