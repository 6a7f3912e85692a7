"""The places in a clause that a word can fill. Nothing here fixes their order.

A clause has a theme, and perhaps an action and a target. Either entity may be located by a chain
of landmarks, and by one more landmark beside that chain. A slot's relation links it to its parent.
"""

from functools import lru_cache
from typing import NamedTuple

from csl_ros.lexicon.concept import Concept, Kind, kind_of, label_of

THEME, TARGET = 0, 5
PARENT: tuple[int | None, ...] = (None, 0, 1, 2, 0, 0, 5, 6, 7, 5)
SLOTS = range(len(PARENT))
SECOND_LANDMARKS = (4, 9)
SLOT_NAMES = tuple(
    root + suffix
    for root in ("theme", "target")
    for suffix in ("", " landmark", " landmark 2", " landmark 3", " other landmark")
)
ROLES = (*((False, slot) for slot in SLOTS), (True, THEME), (True, THEME + 1), (True, TARGET))
"""Each slot of the current clause, and those with which a new clause can open."""

_BRANCH = (1 << TARGET) - 1


class Step(NamedTuple):
    """A concept put in a slot, of the current clause or of one that it `opens`."""

    opens: bool
    slot: int
    concept: Concept


class Filled(NamedTuple):
    """What a clause has so far. The masks have a bit for each slot."""

    acted: bool = False
    typed: int = 0
    named: int = 0
    related: int = 0
    slot: int = -1
    """The slot of the last step that was not the action."""

    last: Kind = Kind.NOTHING
    may_share: bool = False
    """Whether the clause before had a target, so that its verb may serve for this one too."""

    @property
    def used(self) -> int:
        return self.named | self.related


class Clause(NamedTuple):
    previous: str = ""
    """The shape of the clause before."""

    action: str = ""
    filled: Filled = Filled()
    steps: tuple[Step, ...] = ()

    @property
    def shape(self) -> str:
        return f"{self.action} {self.filled.named & 1} {self.filled.used >> TARGET & 1}"

    def after(self, step: Step) -> "Clause | None":
        """None if the step has no place."""
        opens, slot, meaning = step
        previous, action, before, steps = self._next() if opens else self
        filled = fill(before, slot, kind := kind_of(meaning))
        if filled is None or (False, slot, meaning) in steps or (True, slot, meaning) in steps:
            return None
        action = label_of(meaning) if kind is Kind.ACTION else action
        return Clause(previous, action, filled, (*steps, step))

    def _next(self) -> "Clause":
        return Clause(self.shape, filled=Filled(may_share=bool(self.filled.used >> TARGET)))


@lru_cache(maxsize=1 << 14)
def fill(filled: Filled, slot: int, kind: Kind) -> Filled | None:
    """A slot takes one type and one relation, and theme and target are each said in one go."""
    acted, typed, named, related, current, _, may_share = filled
    if kind == Kind.ACTION:
        return None if acted or slot != THEME else filled._replace(acted=True, last=kind)
    crosses = (current < TARGET) != (slot < TARGET)
    if crosses and filled.used >> (TARGET if slot >= TARGET else 0) & _BRANCH:
        return None
    bit = 1 << slot
    if kind == Kind.RELATION:
        if related & bit or slot == THEME:
            return None
        return Filled(acted, typed, named, related | bit, slot, kind, may_share)
    if kind == Kind.ATTRIBUTE:
        return Filled(acted, typed, named | bit, related, slot, kind, may_share)
    return (
        None
        if typed & bit
        else Filled(acted, typed | bit, named | bit, related, slot, kind, may_share)
    )


@lru_cache(maxsize=1 << 14)
def is_complete(filled: Filled) -> bool:
    """A target needs an action, a description a theme, and a landmark something to locate."""
    if not filled.acted and not filled.named & 1:
        return False
    if filled.used >> TARGET and not (filled.acted or filled.may_share):
        return False
    parents = (PARENT[slot] for slot in SLOTS if filled.used >> slot & 1)
    return all(filled.named >> parent & 1 for parent in parents if parent)


@lru_cache(maxsize=1 << 14)
def open_roles(filled: Filled, kind: Kind) -> tuple[bool, ...]:
    """Which of `ROLES` a concept of this kind can take next."""
    return tuple(
        (not opens or is_complete(filled)) and bool(fill(Filled() if opens else filled, slot, kind))
        for opens, slot in ROLES
    )


@lru_cache(maxsize=1 << 12)
def steps_for(meaning: Concept) -> tuple[tuple[int, Step], ...]:
    """The steps that a concept can ever be, each with its index in `ROLES`."""
    return tuple(
        (role, Step(opens, slot, meaning))
        for role, (opens, slot) in enumerate(ROLES)
        if fill(Filled(), slot, kind_of(meaning))
    )
