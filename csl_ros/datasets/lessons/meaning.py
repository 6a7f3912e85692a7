"""What a lesson says, before any language has put it in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from csl_ros.frame import Action, Attribute, Entity, Frame, Relation


@dataclass(frozen=True, eq=False)
class UnnumberedEntity:
    """An entity that has no number yet."""

    type: str
    attributes: tuple[str, ...] = ()
    place: "tuple[str, UnnumberedEntity | None] | None" = None
    antecedent: "UnnumberedEntity | None" = None
    """The thing whose type it borrows, as in "the yellow one"."""

    noun: str = ""
    """The key of its noun in a language file, if that is not its type."""


@dataclass(frozen=True)
class Construction:
    """The name of a phrase in a language file, what fills its slots, and what it is about."""

    name: str
    slots: "Mapping[str, Construction]" = field(default_factory=dict)
    head: UnnumberedEntity | None = None


@dataclass(frozen=True)
class Deed:
    """An action on things."""

    label: str
    theme: UnnumberedEntity
    relation: str | None = None
    target: UnnumberedEntity | None = None


def frame_of(mentioned: Sequence[UnnumberedEntity], deeds: Sequence[Deed]) -> Frame:
    """Number the things in the order in which a sentence mentioned them, and then the others."""
    mentioned = list(dict.fromkeys((*mentioned, *(each.theme for each in deeds))))
    entities = {thing: Entity(thing.type, at) for at, thing in enumerate(mentioned, start=1)}
    return Frame(
        actions=tuple(
            Action(
                deed.label,
                entities[deed.theme],
                deed.relation,
                entities[deed.target] if deed.target else None,
            )
            for deed in deeds
        ),
        relations=tuple(
            Relation(entity, thing.place[0], entities[thing.place[1]] if thing.place[1] else None)
            for thing, entity in entities.items()
            if thing.place
        ),
        attributes=tuple(
            Attribute(label, entity)
            for thing, entity in entities.items()
            for label in thing.attributes
        ),
        entities=tuple(entities.values()),
    )
