"""How usual a sequence of steps is for these speakers.

Order, what may go unsaid and which concepts go together are all learned, as counts. The priors
only favour saying a thing in one go, saying all of it, and saying a relation between the two things
that it relates, as prepositions and postpositions both do. Speakers are expected to keep their
relations on one side of the landmark, whichever that is.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from csl_ros.frame import Frame
from csl_ros.hyperparameters import FormPriors, OrderPriors
from csl_ros.lexicon.concept import Concept, Kind, concept, kind_of, label_of, verb_label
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
from csl_ros.parsing.counts import DirichletCounts, Event, pair_events
from csl_ros.world import geometry as geo

_Forecast = tuple[str, str, float]
"""A context, an outcome, and the outcome's prior probability."""

_LARGEST_CACHE = 20_000
_TILE = concept(Kind.TYPE, geo.TILE)


class Grammar:
    def __init__(self, counts: DirichletCounts) -> None:
        self.counts, self._constants = counts, counts.constants
        self._orders: dict[tuple[int, Kind, bool, Kind], list[float]] = {}
        self._moves: dict[tuple[Filled, Kind], list[float | None]] = {}
        self._closings: dict[Clause, float] = {}

    def drop_cached_scores(self) -> None:
        for scores in (self._orders, self._moves, self._closings):
            scores.clear()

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
        """Equation 10 of docs/model.md."""
        key = _order_key(filled, kind)
        if key not in self._orders:
            priors = _order_priors(filled.slot, kind, self._constants.order)
            chances = self.counts.probabilities(_order_context(key), priors)
            self._orders[key] = [self._constants.order_weight * math.log(p) for p in chances]
        return self._orders[key]

    def closing_score(self, clause: Clause) -> float | None:
        """How usual the finished clause is (equation 11), or None if it is not well formed."""
        if not is_complete(clause.filled):
            return None
        if (score := self._closings.get(clause)) is None:
            if len(self._closings) > _LARGEST_CACHE:
                self._closings.clear()
            parts = _parts(clause)
            features = _form_features(clause, parts, self._constants.form)
            form = sum(self.counts.log_probability(*each) for each in features)
            fit = sum(self.counts.log_lift(*each) for each in _pairings(clause, parts))
            for side in _sides(clause, parts):
                form += min(math.log(2 * self.counts.probability(*side, 0.5)), 0.0)
            score = self._closings[clause] = form + self._constants.pairing_weight * fit
        return score

    def ending_score(self, clause: Clause) -> float | None:
        if not clause.steps:
            return 0.0
        if (closing := self.closing_score(clause)) is None:
            return None
        return closing + self.counts.log_probability(
            *_ending_event(clause), self._constants.form.last
        )

    def implied_relation(self, action: str | None, entity_type: str) -> str | None:
        usual = self.counts.usual(_link_context(action, entity_type))
        if usual is not None:
            return usual or None
        if entity_type == geo.TILE:
            return geo.BY
        return geo.WITHIN if entity_type in (geo.CORNER, geo.REGION) else geo.ABOVE

    def implied_type(self, said: str, attributes: Sequence[str]) -> str:
        """A "red and green block" is a group of blocks, if annotations have mostly had it so."""
        if len(attributes) < 2:
            return said
        usual = {self.counts.usual(each) for each in _mixed_contexts(said, attributes)}
        return said + geo.GROUP_SUFFIX * (usual == {said + geo.GROUP_SUFFIX})

    def action_bias(self, *, holding: bool) -> dict[Concept, float]:
        """Log-odds against the actions that are unusual with the hand as it is."""
        actions = self.counts.rows.get("hand", ())
        return {
            each: self._constants.hand_weight * self.counts.log_lift("hand", f"{holding:d}", each)
            for each in actions
        }


def hand_events(frame: Frame, *, holding: bool) -> Iterator[Event]:
    for action in frame.actions:
        verb = concept(Kind.ACTION, verb_label(action.label, action.relation))
        yield from pair_events("hand", f"{holding:d}", verb)


def link_events(frame: Frame) -> Iterator[Event]:
    """The relations and types that an annotation uses, for when no word gives one."""
    for entity in frame.entities:
        member = entity.type.removesuffix(geo.GROUP_SUFFIX)
        yield from (
            (each, entity.type) for each in _mixed_contexts(member, frame.attributes_of(entity))
        )
    for action in frame.actions:
        if action.target is not None:
            yield _link_context(action.label, action.target.type), action.relation or ""
    for relation in frame.relations:
        if relation.landmark is not None:
            yield _link_context(None, relation.landmark.type), relation.label


def derivation_events(steps: Sequence[Step]) -> Iterator[Event]:
    """Everything that `moves`, `closing_score` and `ending_score` would look up for it."""
    clause = Clause()
    for step in steps:
        context = _order_context(_order_key(clause.filled, kind_of(step.concept)))
        yield context, str(ROLES.index(step[:2]))
        if step.opens:
            yield from _clause_events(clause)
        clause = clause.after(step) or clause
    yield from _clause_events(clause)
    yield _ending_event(clause)


def _clause_events(clause: Clause) -> Iterator[Event]:
    parts = _parts(clause)
    yield from (feature[:2] for feature in _form_features(clause, parts, FormPriors()))
    yield from _sides(clause, parts)
    for pairing in _pairings(clause, parts):
        yield from pair_events(*pairing)


def _link_context(action: str | None, entity_type: str) -> str:
    return f"link|{action or ''}|{entity_type}"


def _mixed_contexts(entity_type: str, attributes: Sequence[str]) -> list[str]:
    """One for each perceived attribute, if there are several."""
    labels = [each for each in attributes if each not in geo.LABELS]
    return [f"mixed|{entity_type}|{each}" for each in labels if len(labels) > 1]


def _order_key(filled: Filled, kind: Kind) -> tuple[int, Kind, bool, Kind]:
    return (
        filled.slot,
        filled.last,
        filled.slot >= 0 and bool(filled.typed >> filled.slot & 1),
        kind,
    )


def _order_context(key: tuple[int, Kind, bool, Kind]) -> str:
    return "order|{:d}|{:d}|{:d}|{:d}".format(*key)


@lru_cache(maxsize=256)
def _order_priors(current: int, kind: Kind, priors: OrderPriors) -> dict[str, float]:
    return {str(at): _order_prior(current, *role, kind, priors) for at, role in enumerate(ROLES)}


def _order_prior(current: int, opens: bool, slot: int, kind: Kind, priors: OrderPriors) -> float:
    if opens:
        return priors.opens_with_theme if slot == THEME else priors.opens_otherwise
    if kind == Kind.ACTION or slot == max(current, THEME):
        return priors.same
    if slot in SECOND_LANDMARKS:
        return priors.second_landmark
    if current < 0:
        return priors.first
    is_neighbour = current == PARENT[slot] or slot in (PARENT[current], TARGET)
    return priors.neighbour if is_neighbour else priors.other


def _ending_event(clause: Clause) -> Event:
    return f"clause|{clause.shape}", "end"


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


def _form_features(
    clause: Clause, parts: dict[int, _Part], priors: FormPriors
) -> Iterator[_Forecast]:
    themeless = priors.theme_carried_over if clause.previous else priors.without_theme
    prior = priors.with_theme if clause.filled.named & 1 else themeless
    yield f"clause|{clause.previous}", clause.shape, prior
    for slot, (relation, head, attributes) in parts.items():
        if head:
            naming, prior = "typed", priors.typed
        elif not attributes:
            naming, prior = "unnamed", priors.untyped
        elif slot != THEME and all(label_of(each) in geo.AREAS for each in attributes):
            naming, prior = "area", priors.area
        else:
            naming, prior = "untyped", priors.untyped
        parent = parts.get(slot - 1) if PARENT[slot] == slot - 1 else None
        measured = parent is not None and parent.head == _TILE
        yield (
            f"naming|{min(slot, 1)}|{measured:d}",
            naming,
            priors.after_measure if measured else prior,
        )
        if slot != THEME:
            prior = priors.relation_said if relation else priors.relation_unsaid
            prior = 0.5 if head == _TILE else prior
            yield f"relation|{slot == TARGET:d}|{head == _TILE:d}", f"{bool(relation):d}", prior
        if head == _TILE:
            yield "measure", f"{slot + 1 in parts:d}", 0.5
        elif relation and head:
            between = _is_between(clause, slot, relation, head)
            prior = priors.relation_between if between else priors.relation_outside
            # A verb may come last, and then the target's relation need not be between.
            prior = prior if clause.action and slot != TARGET else 0.5
            yield f"between|{slot == TARGET:d}", f"{between:d}", prior


def _places(clause: Clause) -> dict[tuple[int, Concept], int]:
    return {(step.slot, step.concept): place for place, step in enumerate(clause.steps)}


def _is_between(clause: Clause, slot: int, relation: Concept, head: Concept) -> bool:
    """Whether the relation is said nearer than its landmark to the thing that they locate."""
    at = _places(clause)
    located = min((place for (each, _), place in at.items() if each == PARENT[slot]), default=-1)
    return abs(at[slot, relation] - located) < abs(at[slot, head] - located)


def _sides(clause: Clause, parts: dict[int, _Part]) -> Iterator[Event]:
    """Whether each relation comes before its landmark. A language tends to keep to one side."""
    at = _places(clause)
    for slot, (relation, head, _) in parts.items():
        if relation and head and head != _TILE:
            yield "side", f"{at[slot, relation] < at[slot, head]:d}"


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
