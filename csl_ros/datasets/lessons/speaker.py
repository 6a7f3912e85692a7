"""Chooses what to say about a table. Every reference fits exactly one block."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from csl_ros.datasets.lessons.meaning import Construction, Deed, UnnumberedEntity
from csl_ros.datasets.lessons.tabletop import CUBE, Block, Corner, free_corners, uncovered

T = TypeVar("T")

_SHARE_WITH_COLOR = 0.7
_SHARE_WITH_NEEDLESS_PLACE = 0.3
_SHARE_WITH_ONE = 0.5
_SHARE_TO_CORNER = 0.3


class NothingToSayError(Exception):
    """The table offers no unambiguous way to say what was picked."""


@dataclass(frozen=True)
class Command:
    phrase: Construction
    deeds: tuple[Deed, ...]
    moved: Block
    """The block as it is once the command has been carried out."""


@dataclass(frozen=True)
class _Mention:
    thing: UnnumberedEntity
    phrase: Construction


class Speaker:
    def __init__(self, blocks: Sequence[Block], random: Random) -> None:
        self._blocks = blocks
        self._random = random

    def description(self) -> Construction:
        """One clause, or two about different stacks."""
        block = self._pick(self._blocks)
        if self._chance(0.5):
            return self._clause(block)
        other = self._pick([each for each in self._blocks if each.base != block.base])
        return Construction("both", {"first": self._clause(block), "second": self._clause(other)})

    def command(self, name: str) -> Command:
        """`name` is take, move or take_and_drop."""
        block = self._pick(uncovered(self._blocks))
        theme = self._refer(block, "clearly_placed" if name == "move" else "placed")
        take = Deed("take", theme.thing)
        if name == "take":
            phrase = Construction(name, {"thing": theme.phrase}, theme.thing)
            return Command(phrase, (take,), block.lifted())
        relation, target, moved = self._destination(block, theme.thing)
        goal = Construction(f"to_{relation}", {"landmark": target.phrase})
        phrase = Construction(name, {"thing": theme.phrase, "goal": goal}, theme.thing)
        if name == "move":
            return Command(phrase, (Deed("move", theme.thing, relation, target.thing),), moved)
        return Command(phrase, (take, Deed("drop", theme.thing, relation, target.thing)), moved)

    def _destination(self, block: Block, theme: UnnumberedEntity) -> tuple[str, _Mention, Block]:
        if self._chance(_SHARE_TO_CORNER):
            corner = self._pick(free_corners(self._blocks))
            return "within", _corner(corner), block.put_in(corner)
        cubes = [each for each in uncovered(self._blocks) if each.type == CUBE and each != block]
        support = self._pick(cubes)
        borrows = theme.type == CUBE and not theme.place and self._chance(_SHARE_WITH_ONE)
        target = self._refer(support, "placed", theme if borrows else None)
        return "above", target, block.put_on(support)

    def _clause(self, block: Block) -> Construction:
        color = Construction(block.color)
        if (block.support or block.corner) and self._chance(0.7):
            thing, place = self._placed(block)
            subject = Construction("colored", {"color": color})
            return Construction("is_placed", {"thing": subject, "place": place}, thing)
        self._require_alone(self._lookalikes(block))
        thing = UnnumberedEntity(block.type, (block.color,))
        if self._is_only_one_of_its_type(block) and self._chance(0.5):
            return Construction(
                "has_color", {"thing": Construction("plain"), "color": color}, thing
            )
        return Construction(
            "exists", {"thing": Construction("indefinite", {"color": color})}, thing
        )

    def _refer(
        self, block: Block, joint: str, antecedent: UnnumberedEntity | None = None
    ) -> _Mention:
        """Says where the block is when its looks do not single it out, and at times anyway."""
        wants_place = len(self._lookalikes(block)) > 1 or self._chance(_SHARE_WITH_NEEDLESS_PLACE)
        if not (wants_place and (block.support or block.corner)):
            return self._by_looks(block, antecedent)
        thing, place = self._placed(block, antecedent)
        looks = Construction("colored", {"color": Construction(block.color)})
        return _Mention(thing, Construction(joint, {"thing": looks, "place": place}, thing))

    def _by_looks(self, block: Block, antecedent: UnnumberedEntity | None = None) -> _Mention:
        self._require_alone(self._lookalikes(block))
        if self._is_only_one_of_its_type(block) and not self._chance(_SHARE_WITH_COLOR):
            thing = UnnumberedEntity(block.type)
            return _Mention(thing, Construction("plain", head=thing))
        thing = UnnumberedEntity(block.type, (block.color,), antecedent=antecedent)
        return _Mention(thing, Construction("colored", {"color": Construction(block.color)}, thing))

    def _placed(
        self, block: Block, antecedent: UnnumberedEntity | None = None
    ) -> tuple[UnnumberedEntity, Construction]:
        """The block with its colour and place, and the phrase for that place."""
        rivals = self._lookalikes(block)
        if block.support:
            relation, landmark = "above", self._by_looks(block.support)
        elif self._chance(0.5):
            self._require_alone([each for each in rivals if each.corner == block.corner])
            relation, landmark = "within", _corner(block.corner)
        else:
            self._require_alone([each for each in rivals if each.corner])
            relation, landmark = "within", _corner(None)
        thing = UnnumberedEntity(block.type, (block.color,), (relation, landmark.thing), antecedent)
        return thing, Construction(relation, {"landmark": landmark.phrase})

    def _lookalikes(self, block: Block) -> list[Block]:
        looks = block.type, block.color
        return [each for each in self._blocks if (each.type, each.color) == looks]

    def _is_only_one_of_its_type(self, block: Block) -> bool:
        return sum(each.type == block.type for each in self._blocks) == 1

    def _require_alone(self, fitting: Sequence[Block]) -> None:
        if len(fitting) != 1:
            raise NothingToSayError

    def _pick(self, options: Sequence[T]) -> T:
        if not options:
            raise NothingToSayError
        return self._random.choice(options)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def _corner(corner: Corner | None) -> _Mention:
    thing = UnnumberedEntity("corner", corner or ())
    if corner is None:
        return _Mention(thing, Construction("plain", head=thing))
    sides = {"depth": Construction(corner[0]), "side": Construction(corner[1])}
    return _Mention(thing, Construction("named_corner", sides, thing))
