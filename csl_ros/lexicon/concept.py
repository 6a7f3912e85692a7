"""Concepts: what a word can mean. Each is a string, `kind:label`."""

from enum import IntEnum
from functools import lru_cache

Concept = str


class Kind(IntEnum):
    NOTHING = 0
    ACTION = 1
    RELATION = 2
    TYPE = 3
    ATTRIBUTE = 4
    REFERENCE = 5


def concept(kind: Kind, label: str) -> Concept:
    return f"{kind.name.lower()}:{label}"


@lru_cache(maxsize=8192)
def kind_of(meaning: Concept) -> Kind:
    return Kind[meaning.partition(":")[0].upper()]


def label_of(meaning: Concept) -> str:
    return meaning.partition(":")[2]


NOTHING = concept(Kind.NOTHING, "")
"""The meaning of a word that adds nothing to the frame."""

SAME_ENTITY = concept(Kind.REFERENCE, "same-entity")
SAME_TYPE = concept(Kind.REFERENCE, "same-type")
