"""The fixed-size view of a frame: the Robot template of Oota et al. (2022), Fig. 6."""

from dataclasses import dataclass

from csl_ros.frame import Action, Entity, Frame, Relation
from csl_ros.notation import EMPTY, RELATION, format_entity, format_label

ACTION_SLOTS = 2
RELATION_SLOTS = 2
ENTITY_ROWS = 5
ATTRIBUTE_SLOTS = 5


@dataclass(frozen=True, kw_only=True)
class Template:
    """Every slot as text, with `EEE` wherever nothing was said."""

    actions: tuple[str, ...]
    relations: tuple[str, ...]
    attributes: tuple[str, ...]
    """Five slots for entity 1, then five for entity 2, and so on."""

    cut: bool
    """Whether the frame holds more than fits."""

    def __str__(self) -> str:
        starts = range(0, len(self.attributes), ATTRIBUTE_SLOTS)
        entities = [self.attributes[start : start + ATTRIBUTE_SLOTS] for start in starts]
        return "\n".join("  ".join(row) for row in (self.actions, self.relations, *entities))


def template_of(frame: Frame) -> Template:
    """Lay a frame out in 2 action, 2 relation and 5 x 5 attribute slots.

    >>> from csl_ros.notation import parse_frame
    >>> template_of(parse_frame("take(cube_1); red(cube_1)")).actions
    ('take(cube_1, EEE, EEE)', 'EEE(EEE, EEE, EEE)')
    """
    actions = (*frame.actions, *[None] * ACTION_SLOTS)[:ACTION_SLOTS]
    relations = (*frame.relations, *[None] * RELATION_SLOTS)[:RELATION_SLOTS]
    entities = (*frame.entities, *[None] * ENTITY_ROWS)[:ENTITY_ROWS]
    return Template(
        actions=tuple(map(_action_slot, actions)),
        relations=tuple(map(_relation_slot, relations)),
        attributes=tuple(slot for entity in entities for slot in _attribute_row(frame, entity)),
        cut=len(frame.actions) > ACTION_SLOTS
        or len(frame.relations) > RELATION_SLOTS
        or len(frame.entities) > ENTITY_ROWS
        or any(len(frame.attributes_of(each)) > ATTRIBUTE_SLOTS for each in frame.entities),
    )


def _slot(head: str, first: Entity | None, relation: str | None, last: Entity | None) -> str:
    middle = EMPTY if relation is None else format_label(relation)
    return f"{head}({format_entity(first)}, {middle}, {format_entity(last)})"


def _action_slot(action: Action | None) -> str:
    if action is None:
        return _slot(EMPTY, None, None, None)
    return _slot(format_label(action.label), action.theme, action.relation, action.target)


def _relation_slot(relation: Relation | None) -> str:
    if relation is None:
        return _slot(RELATION, None, None, None)
    return _slot(RELATION, relation.subject, relation.label, relation.landmark)


def _attribute_row(frame: Frame, entity: Entity | None) -> list[str]:
    said = () if entity is None else frame.attributes_of(entity)
    labels = (*map(format_label, said), *[EMPTY] * ATTRIBUTE_SLOTS)[:ATTRIBUTE_SLOTS]
    return [f"{label}({format_entity(entity)})" for label in labels]
