"""Trees of Dukes' Robot Control Language, as frames."""

import re
from dataclasses import dataclass, field

from csl_ros.errors import InputError
from csl_ros.frame import Action, Attribute, Entity, Frame, Relation

_PART = re.compile(r"\(([\w-]+):|\)|[^\s()]+|\(")
_ATTRIBUTES = ("cardinal", "indicator", "color")
_MEASURED = "by"
_DEEPEST = 50


@dataclass
class _Node:
    tag: str
    value: str = ""
    children: list["_Node"] = field(default_factory=list)

    def every(self, *tags: str) -> list["_Node"]:
        return [each for each in self.children if each.tag in tags]

    def the(self, tag: str) -> "_Node":
        if len(found := self.every(tag)) != 1:
            raise InputError(f"({self.tag}:) must hold one ({tag}:), not {len(found)}")
        return found[0]


def frame_from_rcl(text: str) -> Frame:
    """Entities are numbered in the tree's order, which is that of mention.

    >>> from csl_ros.notation import format_frame
    >>> format_frame(frame_from_rcl("(event: (action: take) (entity: (color: red) (type: cube)))"))
    'take(cube_1); red(cube_1)'
    """
    root, builder = _parse(text), _Builder()
    actions = [builder.action(each) for each in root.every("event") or [root]]
    return Frame(
        actions=tuple(actions),
        relations=tuple(sorted(builder.relations, key=lambda each: each.subject.number)),
        attributes=tuple(builder.attributes),
    )


def _parse(text: str) -> _Node:
    stack = [_Node("")]
    for part in _PART.finditer(text):
        if part[1]:
            stack[-1].children.append(node := _Node(part[1]))
            stack.append(node)
        elif part[0] == ")":
            stack.pop()
        else:
            stack[-1].value = part[0]
        if not 0 < len(stack) <= _DEEPEST:
            break
    if len(stack) != 1 or len(stack[0].children) != 1:
        raise InputError("the tree's brackets do not match")
    return stack[0].children[0]


class _Builder:
    def __init__(self) -> None:
        self.relations: list[Relation] = []
        self.attributes: list[Attribute] = []
        self._count = 0
        self._by_id: dict[str, Entity] = {}

    def action(self, event: _Node) -> Action:
        label, theme = event.the("action").value, self._entity(event.the("entity"))
        if not event.every("destination"):
            return Action(label, theme)
        return Action(label, theme, *self._link(event.the("destination").the("spatial-relation")))

    def _link(self, node: _Node) -> tuple[str, Entity | None]:
        """A measure stands between the subject and the landmark."""
        measures = [self._entity(each.the("entity")) for each in node.every("measure")]
        label = node.the("relation").value
        landmark = self._entity(node.the("entity")) if node.every("entity") else None
        if not measures:
            return label, landmark
        self.relations.append(Relation(measures[0], label, landmark))
        return _MEASURED, measures[0]

    def _entity(self, node: _Node) -> Entity:
        kind = node.the("type").value
        if kind == "reference":
            entity = self._antecedent(node)
        else:
            if kind.startswith("type-reference"):
                kind = kind.replace("type-reference", self._antecedent(node).type)
            self._count += 1
            entity = Entity(kind, self._count)
        self._by_id |= {each.value: entity for each in node.every("id")}
        self.attributes += [Attribute(each.value, entity) for each in node.every(*_ATTRIBUTES)]
        for each in node.every("spatial-relation"):
            link = self._link(each)
            self.relations.append(Relation(entity, *link))
        return entity

    def _antecedent(self, node: _Node) -> Entity:
        if (name := node.the("reference-id").value) not in self._by_id:
            raise InputError(f"no earlier entity has the id {name}")
        return self._by_id[name]
