"""A table of blocks, in metres, that knows what stands on what."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from csl_ros.scene import TYPE, Point, Scene, SceneObject, Workspace

CUBE, PRISM = "cube", "prism"
COLORS = ("red", "green", "blue", "yellow", "white", "gray", "magenta", "cyan")
MAX_OBJECTS = 30

Corner = tuple[str, str]
CORNERS: tuple[Corner, ...] = tuple(itertools.product(("front", "back"), ("left", "right")))

WIDTH = 0.05
TABLE = Workspace((0.2, -0.35), (0.8, 0.35))
_GRIPPER_HEIGHT = 0.25
# Open places leave a gap between blocks, and are too far from any corner to count as in it.
_OPEN_PLACES = [
    (0.26 + 0.08 * row, -0.28 + 0.08 * column)
    for row, column in itertools.product(range(7), range(8))
    if min(row, 6 - row) > 1 or min(column, 7 - column) > 1
]
_JITTER = 0.01
_SHARE_STACKED, _SHARE_IN_CORNER = 0.3, 0.25


@dataclass(frozen=True)
class Kit:
    """The blocks that may be on the table. Only cubes carry others."""

    shapes: tuple[str, ...] = (CUBE, PRISM)
    shares: tuple[float, ...] = (0.6, 0.4)
    colors: tuple[str, ...] = COLORS


@dataclass(frozen=True, kw_only=True)
class Block:
    id: str
    type: str
    color: str
    position: Point
    support: "Block | None" = None
    corner: Corner | None = None
    held: bool = False

    @property
    def base(self) -> "Block":
        """The block on the table under this one, or itself."""
        return self.support or self

    def put_on(self, support: "Block") -> "Block":
        x, y, z = support.position
        return replace(self, position=(x, y, z + WIDTH), support=support, corner=support.corner)

    def put_in(self, corner: Corner) -> "Block":
        (back, right), (front, left), inset = TABLE.min, TABLE.max, WIDTH / 2
        x = front - inset if "front" in corner else back + inset
        y = left - inset if "left" in corner else right + inset
        return replace(self, position=(x, y, WIDTH / 2), support=None, corner=corner)

    def lifted(self) -> "Block":
        position = (*self.position[:2], _GRIPPER_HEIGHT)
        return replace(self, position=position, support=None, corner=None, held=True)


def uncovered(blocks: Sequence[Block]) -> list[Block]:
    covered = {block.support.id for block in blocks if block.support}
    return [block for block in blocks if block.id not in covered]


def free_corners(blocks: Sequence[Block]) -> list[Corner]:
    return [corner for corner in CORNERS if all(block.corner != corner for block in blocks)]


def random_blocks(random: Random, count: int, kit: Kit) -> list[Block]:
    """Blocks on the table, in its corners, and in stacks of two with a cube below."""
    blocks: list[Block] = []
    numbers = random.sample(range(1, count + 1), count)
    for number, place in zip(numbers, random.sample(_OPEN_PLACES, count), strict=True):
        x, y = (each + random.uniform(-_JITTER, _JITTER) for each in place)
        block = Block(
            id=f"o{number}",
            type=random.choices(kit.shapes, kit.shares)[0],
            color=random.choice(kit.colors),
            position=(x, y, WIDTH / 2),
        )
        bases = [each for each in uncovered(blocks) if each.type == CUBE and not each.support]
        if bases and random.random() < _SHARE_STACKED:
            block = block.put_on(random.choice(bases))
        elif (corners := free_corners(blocks)) and random.random() < _SHARE_IN_CORNER:
            block = block.put_in(random.choice(corners))
        blocks.append(block)
    return blocks


def scene_of(blocks: Sequence[Block], random: Random) -> Scene:
    """What perception would report: the blocks in any order, with no relations."""
    shuffled = random.sample(blocks, len(blocks))
    return Scene(objects=tuple(map(_perceived, shuffled)), workspace=TABLE)


def example_table() -> Scene:
    """A table to try sentences on. It has two green cubes, so that there is something to ask."""
    looks = [(CUBE, colour) for colour in ("red", "blue", "green", "green", "yellow")]
    looks += [(PRISM, "red"), (PRISM, "cyan")]
    blocks = [
        Block(
            id=f"o{at + 1}",
            type=shape,
            color=colour,
            position=(*_OPEN_PLACES[5 * at + 5], WIDTH / 2),
        )
        for at, (shape, colour) in enumerate(looks)
    ]
    blocks[3], blocks[6] = blocks[3].put_in(CORNERS[0]), blocks[6].put_on(blocks[4])
    return Scene(objects=tuple(map(_perceived, blocks)), workspace=TABLE)


def _perceived(block: Block) -> SceneObject:
    x, y, z = (round(each, 3) for each in block.position)
    return SceneObject(
        id=block.id,
        attributes={TYPE: block.type, "color": block.color},
        position=(x, y, z),
        size=(WIDTH, WIDTH, WIDTH),
        held=block.held,
    )
