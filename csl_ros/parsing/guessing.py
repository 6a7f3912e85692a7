"""Guesses at a command from all of its words at once, one step after another."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from csl_ros.frame import GO, SET, Action, Entity
from csl_ros.lexicon.concept import verb_and_value
from csl_ros.lexicon.cues import Floats
from csl_ros.parsing.guess_scores import LINK, RELATION, SEVERAL, VERB, Facts, Sheet, Term
from csl_ros.parsing.model import Model
from csl_ros.parsing.scorer import Encoded
from csl_ros.world import actions, options
from csl_ros.world import geometry as geo
from csl_ros.world.relations import BLOCKED
from csl_ros.world.world import World

END = ""
"""In place of a verb: there are no more steps."""

_ANY = Entity(geo.ANY_OBJECT, 1)
_LINKS = ("same", "same type", "was theme", "was target", "like target", "carries theme", "is done", "far")
_LINK_FACTS = [(LINK, each) for each in _LINKS]


class GuessedStep(NamedTuple):
    """One guessed step. The things are indices of options, and -1 is none."""

    verb: str
    theme: int = -1
    relation: str = ""
    target: int = -1


Plan = tuple[GuessedStep, ...]


class Guess(NamedTuple):
    """With its log chance, and that of all the plans that differ from it only in like things."""

    plan: Plan
    own: float
    pooled: float


class Part(NamedTuple):
    """What a term adds to some scores: its value, taken through `matrix`."""

    term: Term
    matrix: Floats


class Guessing:
    def __init__(self, model: Model, encoded: Encoded, world: World) -> None:
        self.world, self._constants = world, model.constants.guess
        self.sheet, background = Sheet(model, encoded, world), world.background
        known = (each for each in sorted(background.verbs) if actions.model_of(world, each))
        self.verbs = [
            each
            for verb in known
            for each in ([f"{SET}:{x}" for x in background.values] if verb == SET else [verb])
        ]
        self.options = options.single_objects(world)
        self._singles = len(self.options)
        self.options += options.named_sets(world) if background.set_verbs else []
        is_made = any(self.model_of(each).makes_theme for each in self.verbs)
        self.options += options.new_things(world) if is_made else []
        self._facts = Facts.of([each.facts for each in self.options])
        self._verb_facts = Facts.of([_facts_of(each) for each in (*self.verbs, END)])
        self._relation_facts = Facts.of([[(RELATION, each)] for each in geo.RESTING])
        self._link_facts = Facts.of([_LINK_FACTS])
        self._classes = [
            world.looks_of(at) if at < self._singles else at for at in range(len(self.options))
        ]
        self.most_steps = self._constants.most_steps
        self._types = np.unique([x.thing.type for x in self.options], return_inverse=True)[1]
        self._fits = [np.array(self._fit(each)) for each in self.verbs]

    def model_of(self, verb: str) -> actions.ActionModel:
        return actions.BY_VERB[verb_and_value(verb)[0]]

    def options_of(self, objects: Iterable[int]) -> list[int]:
        members = tuple(sorted(objects))
        return [at for at, each in enumerate(self.options) if each.members == members]

    def has_target(self, verb: str) -> bool:
        return self.model_of(verb).places and verb != geo.TAKE

    def _fit(self, verb: str) -> list[float]:
        """For each option: zero, `BLOCKED` if an earlier step may free it, or else infinity."""
        model, (label, value) = self.model_of(verb), verb_and_value(verb)
        if model.makes_theme:
            return [np.inf if each.members else 0 for each in self.options]
        action = Action(label, _ANY, value, _ANY if self.has_target(verb) else None)
        fits = (model.fit(self.world, action, each) for each in self.world.objects)
        worst = BLOCKED if model.places else np.inf
        costs = [np.inf if each is None else worst if each >= BLOCKED else 0 for each in fits]
        takes_sets = label in self.world.background.set_verbs
        others = self.options[self._singles :]
        return costs + [
            max(map(costs.__getitem__, x.members)) if takes_sets and x.members else np.inf
            for x in others
        ]

    def _links(self, plan: Plan, theme: int = -1) -> Floats:
        """How each option stands to the earlier steps and, for a target, to its own theme."""
        links = np.zeros((len(self.options), len(_LINKS)), dtype=np.float32)
        for move in plan:
            links[move.theme, 2] = 1
            links[move.theme, 6] = self.has_target(move.verb)
            if move.target >= 0:
                links[move.target, 3] = 1
                links[self._types == self._types[move.target], 4] = 1
        if (last := theme if theme >= 0 else plan[-1].theme if plan else -1) >= 0:
            links[last, 0] = 1
            links[self._types == self._types[last], 1] = 1
            members = self.options[last].members
            links[: self._singles, 7] = self._distances(members[0]) if members else 0
            links[list(self.world.supports.beneath(members[0])) if members else [], 5] = 1
        return links

    def _distances(self, index: int) -> Floats:
        gaps = np.hypot(*(self.world.positions[:, :2] - self.world.positions[index, :2]).T)
        return np.nan_to_num(np.log1p(gaps / self.world.tile) / 2 - 1)

    def theme_parts(self, plan: Plan, verb: str, links: Floats) -> list[Part]:
        sheet, facts, family = self.sheet, self._facts, self.model_of(verb).verbs[0]
        terms = [
            sheet.by_words(facts, "any"),
            sheet.by_words(facts, family, "theme"),
            sheet.by_names(facts, "any"),
            sheet.by_names(facts, family, "theme"),
            sheet.by_habit(facts, verb, "theme"),
            sheet.by_habit(facts, "theme", str(verb == GO)),
        ]
        parts = [Part(each, facts.has) for each in terms]
        if plan:
            parts.append(Part(sheet.by_habit(self._link_facts, plan[-1].verb, verb), links))
            parts.append(Part(sheet.by_words(self._link_facts, family, "theme"), links))
        return parts

    def verb_parts(self, plan: Plan) -> list[Part]:
        sheet, facts = self.sheet, self._verb_facts
        roles = [("first",)] if not plan else [("later",), ("after", plan[-1].verb)]
        terms = [x(facts, *role) for role in roles for x in (sheet.by_words, sheet.by_habit)]
        terms += [sheet.by_words(facts, "any"), sheet.by_names(facts, str(min(len(plan), 2)))]
        situation = f"{bool(self.world.held)} {bool(self.world.context.text)}"
        terms += [sheet.by_habit(facts, *(each.verb for each in plan), situation)]
        terms += [sheet.by_words(facts, roles[0][0], situation)]
        return [Part(each, facts.has) for each in terms]

    def next_steps(self, plan: Plan) -> Floats:
        """The log chance of each verb (a row) for each theme. The last row's first cell is `END`."""
        links, scores = (
            self._links(plan),
            np.full((len(self.verbs) + 1, len(self.options)), -np.inf),
        )
        for at, verb in enumerate(self.verbs):
            is_open = self._fits[at] < (np.inf if plan else BLOCKED)
            scores[at, is_open] = _total(self.theme_parts(plan, verb, links))[is_open]
        for move in plan:
            scores[self.verbs.index(move.verb), move.theme] = -np.inf
        scores[-1, 0] = 0.0 if plan else -np.inf
        return _normalised(scores + _total(self.verb_parts(plan))[:, None])

    def correct_step(self, plan: Plan, errors: Floats) -> None:
        links = self._links(plan)
        _correct(self.verb_parts(plan), errors.sum(axis=1))
        for verb, row in zip(self.verbs, errors, strict=False):
            if np.abs(row).max() > self._constants.least_gradient / 10:
                _correct(self.theme_parts(plan, verb, links), row)

    def _target_parts(self, plan: Plan, move: GuessedStep) -> tuple[list[Part], list[Part], list[Part]]:
        sheet, facts, family = self.sheet, self._facts, self.model_of(move.verb).verbs[0]
        links, before = self._links(plan, move.theme), plan[-1].verb if plan else END
        terms = [
            sheet.by_words(facts, "any"),
            sheet.by_words(facts, family, "target"),
            sheet.by_names(facts, "any"),
            sheet.by_names(facts, family, "target"),
            sheet.by_habit(facts, move.verb, "target"),
            sheet.by_habit(facts, self.options[move.theme].thing.type, "goes to"),
        ]
        parts = [Part(each, facts.has) for each in terms]
        parts.append(Part(sheet.by_habit(self._link_facts, before, move.verb, "target"), links))
        parts.append(Part(sheet.by_words(self._link_facts, family, "target"), links))
        by_relation = [
            Part(sheet.by_habit(facts, each, "landmark"), facts.has) for each in geo.RESTING
        ]
        relations = self._relation_facts
        return parts, by_relation, [Part(sheet.by_words(relations, "relation"), relations.has)]

    def targets(self, plan: Plan, move: GuessedStep) -> Floats:
        """The log chance of each relation (a row) to each target."""
        shared, by_relation, of_relations = self._target_parts(plan, move)
        scores = np.array([_total([each]) for each in by_relation], dtype=float)
        scores += _total(shared) + _total(of_relations)[:, None]
        world, own = self.world, {*self.options[move.theme].members}
        is_spread = self.model_of(move.verb).makes_theme and move.verb in world.background.set_verbs
        is_open = [
            own.isdisjoint(each.members) and world.is_clear(each.thing)
            if at < self._singles
            else is_spread and bool(each.members)
            for at, each in enumerate(self.options)
        ]
        return _normalised(np.where(is_open, scores, -np.inf))

    def correct_target(self, plan: Plan, move: GuessedStep, errors: Floats) -> None:
        shared, by_relation, of_relations = self._target_parts(plan, move)
        _correct(shared, errors.sum(axis=0))
        _correct(of_relations, errors.sum(axis=1))
        for part, row in zip(by_relation, errors, strict=True):
            _correct([part], row)

    def best_plans(self) -> list[Guess]:
        """The likeliest first."""
        constants = self._constants
        ended: list[Guess] = []
        beam = [Guess((), 0.0, 0.0)] if self.verbs else []
        for _ in range(constants.most_steps + 1):
            longer: list[Guess] = []
            for plan, own, pooled in beam:
                steps = self.next_steps(plan)
                ended += [Guess(plan, own + steps[-1, 0], pooled + steps[-1, 0])] * bool(plan)
                least = max((each.pooled for each in ended), default=-np.inf) - constants.depth
                walks = [each == GO for each in self.verbs]
                for row, theme, more, alike in self._best(steps[:-1], walks, least - pooled):
                    move = GuessedStep(self.verbs[row], theme)
                    longer += self._aimed(Guess(plan, own + more, pooled + alike), move)
            longer.sort(key=lambda each: -each.pooled)
            beam = [x for x in longer if x.pooled > longer[0].pooled - constants.depth]
            del beam[constants.width :]
        return sorted(ended, key=lambda each: -each.pooled)[: constants.width]

    def _aimed(self, guess: Guess, move: GuessedStep) -> list[Guess]:
        plan, own, pooled = guess
        if not self.has_target(move.verb):
            return [Guess((*plan, move), own, pooled)]
        return [
            Guess((*plan, GuessedStep(*move[:2], geo.RESTING[row], target)), own + more, pooled + alike)
            for row, target, more, alike in self._best(self.targets(plan, move), [False] * 2)
        ]

    def _best(
        self, scores: Floats, is_apart: Sequence[bool], least: float = -np.inf
    ) -> Iterator[tuple[int, int, float, float]]:
        """The best cell of each class of like things, its score, and that of the whole class."""
        cells: dict[tuple[int, object], list[tuple[float, int]]] = {}
        for row, at in np.argwhere(scores > scores.max() - 2 * self._constants.depth).tolist():
            kind = at if is_apart[row] else self._classes[at]
            cells.setdefault((row, kind), []).append((float(scores[row, at]), at))
        found = [
            (row, max(each)[1], max(each)[0], math.log(sum(math.exp(x) for x, _ in each) + 1e-300))
            for (row, _), each in cells.items()
        ]
        found.sort(key=lambda each: -each[3])
        least = max(least, scores.max() - self._constants.depth)
        return (each for each in found[: self._constants.width] if each[3] > least)


def _facts_of(verb: str) -> list[options.Fact]:
    """A word for a state may ask for it, as a word for the verb does."""
    value = verb_and_value(verb)[1]
    if verb == END:
        return [(VERB, verb), (options.PICK, SEVERAL)]
    return [(VERB, verb), *([(options.LABEL, value)] if value else [])]


def _total(parts: Sequence[Part]) -> Floats:
    return sum(each.matrix @ each.term.value for each in parts)  # type: ignore[return-value]


def _correct(parts: Sequence[Part], errors: Floats) -> None:
    for term, matrix in parts:
        term.gradient = errors @ matrix + (0 if term.gradient is None else term.gradient)


def _normalised(scores: Floats) -> Floats:
    if (top := scores.max()) == -np.inf:
        return scores
    return scores - top - np.log(np.exp(scores - top).sum())
