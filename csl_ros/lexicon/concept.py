"""Concepts: what a word can mean. Each is a string, `kind:label`."""

from enum import IntEnum
from functools import lru_cache

from csl_ros.errors import InputError
from csl_ros.frame import SET, UNSET, Frame

Concept = str


class Kind(IntEnum):
    NOTHING = 0
    ACTION = 1
    RELATION = 2
    TYPE = 3
    ATTRIBUTE = 4
    REFERENCE = 5


NAMING = frozenset({Kind.TYPE, Kind.ATTRIBUTE})
"""The kinds that describe a thing."""


@lru_cache(maxsize=8192)
def concept(kind: Kind, label: str) -> Concept:
    return f"{kind.name.lower()}:{label}"


@lru_cache(maxsize=8192)
def kind_of(meaning: Concept) -> Kind:
    return Kind[meaning.partition(":")[0].upper()]


@lru_cache(maxsize=8192)
def label_of(meaning: Concept) -> str:
    return meaning.partition(":")[2]


def verb_label(verb: str, relation: str | None) -> str:
    """A verb of state names its value too, so "heat" is `action:set:hot`."""
    return f"{verb}:{relation}" if relation and verb in (SET, UNSET) else verb


def verb_and_value(label: str) -> tuple[str, str | None]:
    verb, _, value = label.partition(":")
    return (verb, value) if value and verb in (SET, UNSET) else (label, None)


def parse_concept(text: str) -> Concept:
    """As users write one: `type:cube`, `action:take`, `relation:above` or `color:red`."""
    name, _, label = (each.strip() for each in text.partition(":"))
    if not (name and label):
        raise InputError(f"write a concept like type:cube or color:red, not {text!r}")
    is_kind = name.upper() in Kind.__members__ and name.upper() != Kind.NOTHING.name
    return concept(Kind[name.upper()] if is_kind else Kind.ATTRIBUTE, label)


def concepts_of(frame: Frame) -> set[Concept]:
    verbs = {each: verb_label(each.label, each.relation) for each in frame.actions}
    links = [each.relation for each, verb in verbs.items() if verb == each.label]
    links += [each.label for each in frame.relations]
    return {
        *(concept(Kind.ACTION, each) for each in verbs.values()),
        *(concept(Kind.RELATION, each) for each in links if each),
        *(concept(Kind.TYPE, each.type) for each in frame.entities),
        *(concept(Kind.ATTRIBUTE, each.label) for each in frame.attributes),
    }


NOTHING = concept(Kind.NOTHING, "")
"""The meaning of a word that adds nothing to the frame."""

SAME_ENTITY = concept(Kind.REFERENCE, "same-entity")
SAME_TYPE = concept(Kind.REFERENCE, "same-type")
SAME_GROUP = concept(Kind.REFERENCE, "same-group")
"""Several of the type that was last named."""
REFERENCES = (SAME_ENTITY, SAME_TYPE, SAME_GROUP)
