"""Commands in a kitchen that has a lamp: to switch it, and to do two things in turn."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from csl_ros.episode import Episode
from csl_ros.scene import Scene
from csl_ros.sim import kitchen
from csl_ros.sim.bodies import COLORS, KITCHENWARE, LAMP, LAMP_BODY, LAMP_COLORS
from csl_ros.sim.contact import Placed
from csl_ros.sim.errands import AT_REST, IN, NEXT_TO, ON, Errand, find_fault, placed_things

NOUNS = kitchen.NOUNS | {LAMP: LAMP}

_SWITCH = "switch"
_LESSONS = ((_SWITCH,),) * 4 + ((IN, _SWITCH), (_SWITCH, ON), (ON, IN))
_TRIALS = ((_SWITCH,), (IN, ON), (_SWITCH, IN), (ON, NEXT_TO), (ON, _SWITCH))
_SWITCHES = ("switch {} the lamp", "turn {} the lamp", "turn the lamp {}")
_JOINS = ("{} and then {}", "{}, then {}", "{} and {}")
_SMALL = ("cup", "apple", "sponge", "phone", "spoon")


@dataclass(frozen=True, kw_only=True)
class Assignment(Episode):
    kind: str
    errands: tuple[Errand, ...]
    """Its moves, each as a command of its own."""

    order: tuple[str, ...]
    """The ids of the things that it acts on, in turn."""


@dataclass(frozen=True, kw_only=True)
class Report:
    kind: str
    right: bool
    fault: str


def lessons(count: int, seed: int) -> Iterator[Assignment]:
    return itertools.islice(_chores(_LESSONS, Random(f"chore lessons {seed}")), count)


def trials(count: int, seed: int, _heard: Collection[str]) -> Iterator[Assignment]:
    return itertools.islice(_chores(_TRIALS, Random(f"chore trials {seed}")), count)


def judge_chore(chore: Assignment, things: Mapping[str, Placed], held: str | None) -> Report:
    assert chore.scene is not None
    assert chore.after is not None
    moved = {each.thing for each in chore.errands}
    faults = [
        f"the {name} has moved"
        for name, was in placed_things(chore.scene).items()
        if name not in moved and math.dist(was.position, things[name].position) > AT_REST
    ]
    faults += [find_fault(replace(each, scene=Scene()), things, held) for each in chore.errands]
    wanted = next(each.attributes["color"] for each in chore.after.objects if each.id == LAMP)
    faults += ["the lamp is not as it should be"] * (things[LAMP].color != wanted)
    fault = next(filter(None, faults), "")
    return Report(kind=chore.kind, right=not fault, fault=fault)


def _chores(forms: tuple[tuple[str, ...], ...], random: Random) -> Iterator[Assignment]:
    states = itertools.cycle(LAMP_COLORS)
    for kinds in itertools.cycle(forms):
        state = next(states) if _SWITCH in kinds else random.choice(list(LAMP_COLORS))
        yield next(filter(None, (_draw(kinds, state, random) for _ in itertools.count())))


def _draw(kinds: tuple[str, ...], state: str, random: Random) -> Assignment | None:
    """The lamp is to end in that state. None if the table that was drawn does not suit."""
    small = random.sample(_SMALL, 2)
    things: dict[str, Placed] = {}
    for name in ("tray", "bowl", LAMP, *small):
        new = Placed(KITCHENWARE.get(name, LAMP_BODY), (0, 0, 0), random.uniform(-math.pi, math.pi))
        if (place := next(kitchen.free_places(new, things, None, random), None)) is None:
            return None
        things[name] = place
    plain = random.sample([each for each in COLORS if each not in LAMP_COLORS.values()], 4)
    colors = dict(zip(("tray", "bowl", *small), plain, strict=True))
    start = next(x for x in LAMP_COLORS if (x != state) == (_SWITCH in kinds))
    scene = kitchen.scene_of(things, colors | {LAMP: LAMP_COLORS[start]})
    texts, errands, order = [], list[Errand](), []
    for kind in kinds:
        order.append(thing := LAMP if kind == _SWITCH else small.pop())
        if kind == _SWITCH:
            texts.append(random.choice(_SWITCHES).format(state))
            continue
        landmark = {IN: "bowl", ON: "tray"}.get(kind) or random.choice(("bowl", LAMP))
        texts.append(kitchen.say(kind, thing, [landmark], random, NOUNS))
        errand = Errand(
            text=texts[-1], scene=Scene(), kind=kind, thing=thing, landmarks=(landmark,)
        )
        if (done := kitchen.carried_out(errand, things, random)) is None:
            return None
        things, errands = done, [*errands, errand]
    return Assignment(
        text=random.choice(_JOINS).format(*texts) if len(texts) > 1 else texts[0],
        scene=scene,
        after=kitchen.scene_of(things, colors | {LAMP: LAMP_COLORS[state]}),
        kind=", ".join(kinds),
        errands=tuple(errands),
        order=tuple(order),
    )
