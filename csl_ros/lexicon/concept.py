"""Concepts: what a word can mean. Each is a string, `kind:label`."""

from enum import IntEnum
from functools import lru_cache

from csl_ros.errors import InputError
from csl_ros.frame import Frame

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


def concept(kind: Kind, label: str) -> Concept:
    return f"{kind.name.lower()}:{label}"


@lru_cache(maxsize=8192)
def kind_of(meaning: Concept) -> Kind:
    return Kind[meaning.partition(":")[0].upper()]


@lru_cache(maxsize=8192)
def label_of(meaning: Concept) -> str:
    return meaning.partition(":")[2]


def parse_concept(text: str) -> Concept:
    """As users write one: `type:cube`, `action:take`, `relation:above` or `color:red`."""
    name, _, label = (each.strip() for each in text.partition(":"))
    if not (name and label):
        raise InputError(f"write a concept like type:cube or color:red, not {text!r}")
    is_kind = name.upper() in Kind.__members__ and name.upper() != Kind.NOTHING.name
    return concept(Kind[name.upper()] if is_kind else Kind.ATTRIBUTE, label)


def concepts_of(frame: Frame) -> set[Concept]:
    links = [each.relation for each in frame.actions] + [each.label for each in frame.relations]
    return {
        *(concept(Kind.ACTION, each.label) for each in frame.actions),
        *(concept(Kind.RELATION, each) for each in links if each),
        *(concept(Kind.TYPE, each.type) for each in frame.entities),
        *(concept(Kind.ATTRIBUTE, each.label) for each in frame.attributes),
    }


NOTHING = concept(Kind.NOTHING, "")
"""The meaning of a word that adds nothing to the frame."""

SAME_ENTITY = concept(Kind.REFERENCE, "same-entity")
SAME_TYPE = concept(Kind.REFERENCE, "same-type")
