"""What a demonstration teaches the guesser: the gradient of the log chance of what was done."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from csl_ros.interpretation import PlanStep
from csl_ros.lexicon.concept import verb_label
from csl_ros.lexicon.cues import Floats
from csl_ros.parsing.guessing import Guessing, GuessedStep, Plan
from csl_ros.scene import TYPE
from csl_ros.world import actions
from csl_ros.world import geometry as geo
from csl_ros.world.change import Change, Effect

Alternatives = list[GuessedStep]
"""The moves of which any one would account for a part of the change."""


class Correction(NamedTuple):
    chance: float
    """That the guesser gave to what was done."""

    places: NDArray[np.intp]
    gradients: Floats


def correction(guessing: Guessing, change: Change) -> Correction:
    accounts = [each for each in _accounts(guessing, change) if all(each)]
    chances = [_follow(guessing, each, 0.0) for each in accounts]
    for account, chance in zip(accounts, chances, strict=True):
        if chance > 1e-30:
            _follow(guessing, account, chance / sum(chances))
    return Correction(sum(chances), *guessing.sheet.corrections())


def _follow(guessing: Guessing, account: Sequence[Alternatives], weight: float) -> float:
    """The chance of the account. With a weight, its errors are added to the gradients."""
    plan: Plan = ()
    chance = 1.0
    for moves in account:
        steps, wanted = np.exp(guessing.next_steps(plan)), {}
        heads = dict.fromkeys(GuessedStep(each.verb, each.theme) for each in moves)
        aims = {x: np.exp(guessing.targets(plan, x)) for x in heads if guessing.has_target(x.verb)}
        for move in moves:
            wanted[move] = steps[guessing.verbs.index(move.verb), move.theme]
            if move.target >= 0:
                wanted[move] *= aims[GuessedStep(*move[:2])][geo.RESTING.index(move.relation), move.target]
        if not (total := sum(wanted.values())):
            return 0.0
        if weight:
            errors, aim_errors = -steps, {x: np.zeros_like(aim) for x, aim in aims.items()}
            for move, each in wanted.items():
                errors[guessing.verbs.index(move.verb), move.theme] += each / total
                if move.target >= 0:
                    aimed = aim_errors[head := GuessedStep(*move[:2])]
                    aimed -= each / total * aims[head]
                    aimed[geo.RESTING.index(move.relation), move.target] += each / total
            guessing.correct_step(plan, weight * errors)
            for head, aimed in aim_errors.items():
                guessing.correct_target(plan, head, weight * aimed)
        plan, chance = (*plan, max(wanted, key=wanted.__getitem__)), chance * total
    errors = -np.exp(guessing.next_steps(plan))
    chance *= -errors[-1, 0]
    if weight:
        errors[-1, 0] += 1
        guessing.correct_step(plan, weight * errors)
    return float(chance)


def _accounts(guessing: Guessing, change: Change) -> Iterator[list[Alternatives]]:
    """As one step on a set, and as a step for each effect."""
    effects = [each for each in change.effects if not each.is_incidental]
    if len(effects) > 1:
        verbs = dict.fromkeys(_verb(way) for way in effects[0].ways)
        alike = (
            [next((x for x in each.ways if _verb(x) == verb), None) for each in effects]
            for verb in verbs
        )
        yield [[move for ways in alike if all(ways) for move in _moves(guessing, ways)]]  # type: ignore[arg-type]
    if len(effects) <= guessing.most_steps:
        effects.sort(key=lambda each: _turn(guessing, each, effects))
        yield [[x for way in each.ways for x in _moves(guessing, [way])] for each in effects]


def _verb(way: PlanStep) -> str:
    return verb_label(way.action, way.relation)


def _turn(guessing: Guessing, effect: Effect, effects: Sequence[Effect]) -> tuple[object, ...]:
    """A scene does not show the order, so one is fixed: carriers and the nearest first, states last."""
    world, way = guessing.world, effect.ways[0]
    is_a_load = any(each.ways[0].object == way.landmark for each in effects)
    index, robot = world.index_of.get(way.object), world.scene.robot
    is_placed = robot and index in world.located
    distance = math.dist(world.positions[index, :2], robot[:2]) if is_placed and robot else 0.0
    is_held = index in world.held
    is_a_state = bool(way.attributes) and not actions.BY_VERB[way.action].places
    return is_a_state, not is_held, is_a_load, way.attributes, distance


def _moves(guessing: Guessing, ways: Sequence[PlanStep]) -> Alternatives:
    """Those that do all of these steps, which have one verb."""
    world, first, verb = guessing.world, ways[0], _verb(ways[0])
    if verb not in guessing.verbs or len({(x.attributes, x.relation) for x in ways}) > 1:
        return []
    if guessing.model_of(verb).makes_theme:
        labels = frozenset(value for name, value in first.attributes if name != TYPE)
        kind = dict(first.attributes).get(TYPE, geo.ANY_OBJECT), labels
        made = (at for at, x in enumerate(guessing.options) if not x.members)
        themes = [
            x
            for x in made
            if (guessing.options[x].thing.type, guessing.options[x].thing.labels) == kind
        ]
        landmarks = [each.landmark for each in ways]
    else:
        themes = guessing.options_of(world.index_of[each.object] for each in ways)
        landmarks = list({each.landmark for each in ways})
    if not guessing.has_target(verb):
        return [GuessedStep(verb, each) for each in themes]
    if not all(landmarks) or first.relation not in geo.RESTING:
        return []
    targets = guessing.options_of(world.index_of[each] for each in landmarks)
    return [GuessedStep(verb, theme, first.relation, target) for theme in themes for target in targets]
