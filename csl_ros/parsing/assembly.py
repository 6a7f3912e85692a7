"""Builds a well-formed frame from steps, supplying what speakers leave unsaid."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from csl_ros.frame import Action, Attribute, Entity, Frame, Relation
from csl_ros.lexicon.concept import SAME_ENTITY, SAME_GROUP, Kind, kind_of, label_of, verb_and_value
from csl_ros.parsing.clause import PARENT, TARGET, THEME, Step
from csl_ros.parsing.grammar import Grammar
from csl_ros.world import geometry as geo
from csl_ros.world.planning import without_echoes


@dataclass
class _Mention:
    order: int = 0
    type: str | None = None
    reference: str | None = None
    relation: str | None = None
    attributes: list[str] = field(default_factory=list)

    @property
    def is_named(self) -> bool:
        return bool(self.type or self.reference or self.attributes)


@dataclass
class _Clause:
    action: str | None = None
    mentions: dict[int, _Mention] = field(default_factory=dict)


def _clauses(steps: Sequence[Step]) -> list[_Clause]:
    clauses: list[_Clause] = []
    for order, (opens, slot, meaning) in enumerate(steps):
        if opens or not clauses:
            clauses.append(_Clause())
        kind, label = kind_of(meaning), label_of(meaning)
        if kind == Kind.ACTION:
            clauses[-1].action = label
            continue
        mention = clauses[-1].mentions.setdefault(slot, _Mention(order))
        if kind == Kind.RELATION:
            mention.relation = label
            continue
        if not mention.is_named:
            mention.order = order
        if kind == Kind.TYPE:
            mention.type = label
        elif kind == Kind.REFERENCE:
            mention.reference = meaning
        else:
            mention.attributes.append(label)
    return clauses


def _name(
    clause: _Clause, theme: Entity | None, entities: list[Entity], grammar: Grammar
) -> dict[int, Entity]:
    """The entity in each slot, given the last clause's theme. New ones join `entities`."""
    named: dict[int, Entity] = {}
    for slot, mention in sorted(clause.mentions.items(), key=lambda pair: pair[1].order):
        if mention.reference == SAME_ENTITY and (theme or (entities and slot != TARGET)):
            named[slot] = theme or entities[0]
        elif mention.is_named:
            name = grammar.implied_type(_type(slot, mention, entities), mention.attributes)
            entities.append(Entity(name, len(entities) + 1))
            named[slot] = entities[-1]
    if THEME not in named and theme is None:
        entities.append(Entity(geo.ANY_OBJECT, len(entities) + 1))
    named.setdefault(THEME, theme or entities[-1])
    return named


def assemble(steps: Sequence[Step], grammar: Grammar) -> Frame:
    """The steps must make complete clauses."""
    entities: list[Entity] = []
    actions: list[Action] = []
    relations: list[Relation] = []
    attributes: list[Attribute] = []
    theme: Entity | None = None
    for clause in _clauses(steps):
        if clause.action is None and max(clause.mentions) >= TARGET:
            clause.action = actions[-1].label
        named = _name(clause, theme, entities, grammar)
        theme = named[THEME]
        for slot, mention in clause.mentions.items():
            attributes += [Attribute(label, named[slot]) for label in mention.attributes]
        link: tuple[str | None, Entity | None] = (None, None)
        for slot, mention in sorted(clause.mentions.items()):
            if (parent := PARENT[slot]) is None:
                continue
            entity, label = named.get(slot), mention.relation
            if label is None and entity is not None:
                label = grammar.implied_relation(
                    clause.action if slot == TARGET else None, entity.type
                )
            if slot == TARGET:
                link = label, entity
            else:
                relations.append(Relation(named[parent], label or geo.ABOVE, entity))
        if clause.action is not None:
            verb, value = verb_and_value(clause.action)
            # A state's value takes the place of the relation, which must not then go unnoticed.
            link = (value, link[1] or (theme if link[0] else None)) if value else link
            actions.append(Action(verb, theme, *link))
    return Frame(
        actions=tuple(without_echoes(_as_halves(actions))),
        relations=tuple(dict.fromkeys(relations)),
        attributes=tuple(dict.fromkeys(attributes)),
        entities=tuple(entities),
    )


def _as_halves(actions: list[Action]) -> list[Action]:
    """A move that is said in two parts is a take and then a drop."""
    for at, (first, second) in enumerate(pairwise(actions[:])):
        lifts = first.label in (geo.TAKE, geo.MOVE) and first.target is None and not first.relation
        if lifts and first.theme == second.theme and second.label in (geo.MOVE, geo.DROP):
            actions[at : at + 2] = replace(first, label=geo.TAKE), replace(second, label=geo.DROP)
    return actions


def _type(slot: int, mention: _Mention, earlier: Sequence[Entity]) -> str:
    """An entity with no type of its own is a side of the table, or is like an earlier one."""
    if mention.type is not None:
        return mention.type
    is_only_pointed = mention.reference is None and mention.attributes == [geo.POINTED]
    if mention.reference == SAME_ENTITY or is_only_pointed:
        return geo.ANY_OBJECT
    sides_only = all(label in geo.AREAS for label in mention.attributes)
    if slot != THEME and mention.reference is None and sides_only:
        return geo.REGION
    objects = [each for each in earlier if each.type not in geo.PLACES and each.type != geo.TILE]
    name = objects[-1].type.removesuffix(geo.GROUP_SUFFIX) if objects else geo.ANY_OBJECT
    return name + geo.GROUP_SUFFIX * (mention.reference == SAME_GROUP)
