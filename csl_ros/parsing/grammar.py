"""How usual a sequence of steps is for these speakers.

Order, what may go unsaid and which concepts go together are all learned, as habits. The priors
only favour saying a thing in one go, saying all of it, and saying a relation between the two things
that it relates, as prepositions and postpositions both do.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from csl_ros.frame import Frame
from csl_ros.lexicon.concept import Concept, Kind, concept, kind_of, label_of
from csl_ros.parsing.clause import (
    PARENT,
    ROLES,
    SECOND_LANDMARKS,
    TARGET,
    THEME,
    Clause,
    Filled,
    Step,
    is_complete,
    open_roles,
)
from csl_ros.parsing.counts import DirichletCounts
from csl_ros.world import geometry as geo

Event = tuple[str, str, float]
"""A context, an outcome, and the outcome's prior probability."""

_ORDER_WEIGHT = 0.7
_FIT_WEIGHT = 0.7
_HAND_WEIGHT = 1.5
_LARGEST_CACHE = 20_000
_TILE = concept(Kind.TYPE, geo.TILE)


class Grammar:
    def __init__(self, habits: DirichletCounts) -> None:
        self.habits = habits
        self._orders: dict[tuple[int, Kind, bool, Kind], list[float]] = {}
        self._moves: dict[tuple[Filled, Kind], list[float | None]] = {}
        self._closings: dict[Clause, float] = {}

    def moves(self, clause: Clause, kind: Kind) -> list[float | None]:
        """How usual each of `ROLES` is for a concept of this kind; None if it is closed."""
        filled = clause.filled
        if (moves := self._moves.get((filled, kind))) is None:
            if len(self._moves) > _LARGEST_CACHE:
                self._moves.clear()
            usual = zip(self._order_scores(filled, kind), open_roles(filled, kind), strict=True)
            moves = self._moves[filled, kind] = [score if free else None for score, free in usual]
        return moves

    def _order_scores(self, filled: Filled, kind: Kind) -> list[float]:
        key = _order_key(filled, kind)
        if key not in self._orders:
            chances = self.habits.probabilities(_order_context(key), _order_priors(key[0], kind))
            self._orders[key] = [_ORDER_WEIGHT * math.log(each) for each in chances]
        return self._orders[key]

    def closing_score(self, clause: Clause) -> float | None:
        """How usual the finished clause is, or None if it is not well formed."""
        if not is_complete(clause.filled):
            return None
        if (score := self._closings.get(clause)) is None:
            if len(self._closings) > _LARGEST_CACHE:
                self._closings.clear()
            parts = _parts(clause)
            form = sum(self.habits.log_probability(*each) for each in _form_events(clause, parts))
            fit = sum(self.habits.log_lift(*each) for each in _pairings(clause, parts))
            score = self._closings[clause] = form + _FIT_WEIGHT * fit
        return score

    def ending_score(self, clause: Clause) -> float | None:
        if not clause.steps:
            return 0.0
        if (closing := self.closing_score(clause)) is None:
            return None
        return closing + self.habits.log_probability(*_ending_event(clause))

    def implied_relation(self, action: str | None, entity_type: str) -> str | None:
        usual = self.habits.usual(_link_context(action, entity_type))
        if usual is not None:
            return usual or None
        if entity_type == geo.TILE:
            return geo.BY
        return geo.WITHIN if entity_type in (geo.CORNER, geo.REGION) else geo.ABOVE

    def action_bias(self, *, holding: bool) -> dict[Concept, float]:
        """Log-odds against the actions that are unusual with the hand as it is."""
        actions = self.habits.counts.get("hand", ())
        return {
            each: _HAND_WEIGHT * self.habits.log_lift("hand", f"{holding:d}", each)
            for each in actions
        }

    def note_hand(self, frame: Frame, *, holding: bool) -> None:
        for action in frame.actions:
            self.habits.observe_pair("hand", f"{holding:d}", concept(Kind.ACTION, action.label), 1)

    def note_links(self, frame: Frame) -> None:
        """Counts the relations that an annotation uses, for when no word gives one."""
        for action in frame.actions:
            if action.target is not None:
                context = _link_context(action.label, action.target.type)
                self.habits.observe(context, action.relation or "", 1)
        for relation in frame.relations:
            if relation.landmark is not None:
                self.habits.observe(_link_context(None, relation.landmark.type), relation.label, 1)

    def learn(self, steps: Sequence[Step], weight: float) -> None:
        clause = Clause()
        for step in steps:
            context = _order_context(_order_key(clause.filled, kind_of(step.concept)))
            self.habits.observe(context, str(ROLES.index(step[:2])), weight)
            if step.opens:
                self._learn_clause(clause, weight)
            clause = clause.after(step) or clause
        self._learn_clause(clause, weight)
        self.habits.observe(*_ending_event(clause)[:2], weight)
        for scores in (self._orders, self._moves, self._closings):
            scores.clear()

    def _learn_clause(self, clause: Clause, weight: float) -> None:
        parts = _parts(clause)
        for context, outcome, _ in _form_events(clause, parts):
            self.habits.observe(context, outcome, weight)
        for pairing in _pairings(clause, parts):
            self.habits.observe_pair(*pairing, weight)


def _link_context(action: str | None, entity_type: str) -> str:
    return f"link|{action or ''}|{entity_type}"


def _order_key(filled: Filled, kind: Kind) -> tuple[int, Kind, bool, Kind]:
    return (
        filled.slot,
        filled.last,
        filled.slot >= 0 and bool(filled.typed >> filled.slot & 1),
        kind,
    )


def _order_context(key: tuple[int, Kind, bool, Kind]) -> str:
    return "order|{:d}|{:d}|{:d}|{:d}".format(*key)


@cache
def _order_priors(current: int, kind: Kind) -> dict[str, float]:
    return {str(at): _order_prior(current, *role, kind) for at, role in enumerate(ROLES)}


def _order_prior(current: int, opens: bool, slot: int, kind: Kind) -> float:
    if opens:
        return 0.1 if slot == THEME else 0.003
    if kind == Kind.ACTION or slot == max(current, THEME):
        return 0.6
    if slot in SECOND_LANDMARKS:
        return 0.001
    if current < 0:
        return 0.05
    return 0.2 if current == PARENT[slot] or slot in (PARENT[current], TARGET) else 0.02


def _ending_event(clause: Clause) -> Event:
    return f"clause|{clause.shape}", "end", 0.6


class _Part(NamedTuple):
    """What was said in one slot."""

    relation: Concept
    head: Concept
    attributes: list[Concept]


def _parts(clause: Clause) -> dict[int, _Part]:
    parts: dict[int, _Part] = {}
    for _, slot, meaning in clause.steps:
        kind = kind_of(meaning)
        if kind != Kind.ACTION:
            relation, head, attributes = parts.get(slot) or ("", "", [])
            if kind == Kind.ATTRIBUTE:
                attributes.append(meaning)
            elif kind == Kind.RELATION:
                relation = meaning
            else:
                head = meaning
            parts[slot] = _Part(relation, head, attributes)
    return parts


def _form_events(clause: Clause, parts: dict[int, _Part]) -> Iterator[Event]:
    has_theme = clause.filled.named & 1
    prior = 0.05 if has_theme else 0.03 if clause.previous else 0.002
    yield f"clause|{clause.previous}", clause.shape, prior
    for slot, (relation, head, attributes) in parts.items():
        if head:
            naming, prior = "typed", 0.9
        elif not attributes:
            naming, prior = "unnamed", 0.01
        elif slot != THEME and all(label_of(each) in geo.AREAS for each in attributes):
            naming, prior = "area", 0.1
        else:
            naming, prior = "untyped", 0.01
        parent = parts.get(slot - 1) if PARENT[slot] == slot - 1 else None
        measured = parent is not None and parent.head == _TILE
        yield f"naming|{min(slot, 1)}|{measured:d}", naming, 0.4 if measured else prior
        if slot != THEME:
            prior = 0.5 if head == _TILE else 0.95 if relation else 0.05
            yield f"relation|{slot == TARGET:d}|{head == _TILE:d}", f"{bool(relation):d}", prior
        if head == _TILE:
            yield "measure", f"{slot + 1 in parts:d}", 0.5
        elif relation and head:
            between = _is_between(clause, slot, relation, head)
            yield f"between|{slot == TARGET:d}", f"{between:d}", 0.98 if between else 0.02


def _is_between(clause: Clause, slot: int, relation: Concept, head: Concept) -> bool:
    """Whether the relation is said nearer than its landmark to the thing that they locate."""
    at = {(step.slot, step.concept): place for place, step in enumerate(clause.steps)}
    located = min((place for (each, _), place in at.items() if each == PARENT[slot]), default=-1)
    return abs(at[slot, relation] - located) < abs(at[slot, head] - located)


def _pairings(clause: Clause, parts: dict[int, _Part]) -> Iterator[tuple[str, str, str]]:
    """Which concepts go together: a family of pairs, a context and an outcome."""
    for slot, (relation, head, attributes) in parts.items():
        for attribute in attributes:
            yield "attribute", head, attribute
        if clause.action or slot != THEME:
            yield "count", head, str(min(len(attributes), 3))
            yield "head", f"{min(slot, 1) + (slot == TARGET)}{relation}", head
            if relation:
                yield "relation", f"{slot == TARGET:d}", relation
