"""The facts of a scene: its things, what they rest on or in, who holds them, and its places."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from statistics import median_low
from typing import Any

import numpy as np

from csl_ros.scene import TYPE, Scene
from csl_ros.world import geometry as geo
from csl_ros.world.footprints import Footprints, axes_of
from csl_ros.world.support import Supports
from csl_ros.world.table import TableTop
from csl_ros.world.thing import Thing

# In tiles: furniture is this wide and this tall or, like a table top, wider still.
_FURNITURE_WIDTH, _FURNITURE_HEIGHT, _TOP_WIDTH = 4, 2, 8
# The sides of like blocks differ by less than this factor.
_ALIKE = 1.2
# Of a person's height.
_ARM = 0.4


class World:
    """Tolerances are in tiles. A tile is the width of a usual object, unless the scene gives it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.objects = [
            Thing(
                type=each.attributes.get(TYPE, geo.ANY_OBJECT),
                labels=frozenset(label for name, label in each.attributes.items() if name != TYPE),
                members=(index,),
                x=each.position and each.position[0],
                y=each.position and each.position[1],
            )
            for index, each in enumerate(scene.objects)
        ]
        self.people = {i for i, each in enumerate(self.objects) if each.type in geo.PEOPLE}
        self.located = [i for i, each in enumerate(scene.objects) if each.position is not None]
        others = {name for name, label, _ in scene.relations if label == geo.HELD_BY}
        self.held = [i for i, x in enumerate(scene.objects) if x.held and x.id not in others]
        """By the robot."""

        self.standing = [i for i in self.located if not scene.objects[i].held]
        self.positions = np.array(
            [each.position or (np.nan,) * 3 for each in scene.objects], dtype=float
        ).reshape(-1, 3)
        self.tile = scene.tile or self._object_width()
        self.sizes = np.array(
            [[side or self.tile for side in each.size or (0, 0, 0)] for each in scene.objects],
            dtype=float,
        ).reshape(-1, 3)
        self.widths = self.sizes[:, :2].max(axis=1)
        self.bottoms = self.positions[:, 2] - self.sizes[:, 2] / 2
        self.tops = self.bottoms + self.sizes[:, 2]
        self.facing = axes_of(scene.heading or 0.0)[0]
        """The unit vectors ahead of the viewer, and to the left."""

        self.placements: dict[Hashable, Any] = {}
        """Those found so far, since many frames ask for the same."""

        self._pairs: dict[tuple[Thing, Thing], Thing] = {}

    def _object_width(self) -> float:
        sizes = (x.size for i, x in enumerate(self.scene.objects) if i not in self.people)
        if widths := [max(size[:2]) for size in sizes if size and any(size[:2])]:
            return float(median_low(widths))
        # Without sizes, the closest two objects show roughly how wide one can be.
        points = self.positions[self.located]
        gaps = np.linalg.norm(points[:, None] - points[None], axis=2)
        return float(gaps[gaps > 0].min()) if gaps.any() else 1.0

    @cached_property
    def footprints(self) -> Footprints:
        yaws = [each.yaw for each in self.scene.objects]
        return Footprints(self.positions[:, :2], self.sizes[:, :2] / 2, axes_of(yaws))

    @cached_property
    def reaches(self) -> list[list[float]]:
        """How far each object extends ahead and to the side. It fills a given tile."""
        reach = self.footprints.reach(self.facing[None])[:, 0]
        return np.maximum(reach, (self.scene.tile or 0) / 2).tolist()

    @cached_property
    def viewer(self) -> list[list[float]]:
        """`facing`, as plain numbers."""
        return self.facing.tolist()

    @cached_property
    def supports(self) -> Supports:
        return Supports(
            self.footprints,
            self.bottoms,
            self.tops,
            located=self.located,
            held=self.held,
            tile=self.tile,
        )

    @cached_property
    def floor(self) -> float:
        """The height of the unseen plane on which the lowest things stand."""
        bottoms = self.bottoms[[each for each in self.standing if each not in self.people]]
        if not len(bottoms):
            return 0.0
        return float(np.median(bottoms[bottoms < bottoms.min() + 0.6 * self.tile]))

    @cached_property
    def furniture(self) -> frozenset[int]:
        """What is too large to lift, beside the usual thing or those that are on it."""
        return frozenset(filter(self._is_furniture, set(self.standing) - self.people))

    def _is_furniture(self, index: int) -> bool:
        supports = self.supports
        on_top = (x for x in supports.load.get(index, ()) if x not in supports.contained)
        scale = min(self.tile, median_low([self.widths[x] for x in on_top] or [self.tile]))
        if self.widths[index] <= _FURNITURE_WIDTH * scale:
            return False
        carries_most = 2 * len(supports.cargo(index)) >= len(self.standing) - len(self.people)
        is_a_top = carries_most and self.widths[index] > _TOP_WIDTH * scale
        return bool(is_a_top or self.sizes[index, 2] > _FURNITURE_HEIGHT * scale)

    @cached_property
    def tables(self) -> list[int]:
        """The furniture that is in use, the busiest first. With none, the table is the floor."""
        supports, loose = self.supports, set(self.standing) - self.furniture - self.people
        on_top = loose - supports.contained
        loads = {x: len(on_top.intersection(supports.load.get(x, ()))) for x in self.furniture}
        scattered = sum(self.widths[x] < 2 * self.tile for x in loose if x not in supports.of)
        least = max(scattered, any(loads.values()))
        return sorted((x for x in loads if loads[x] >= least), key=lambda x: (-loads[x], x))

    def around(self, index: int) -> set[int]:
        """The objects that may be within two tiles of it, as seen from above."""
        apart = np.hypot(*(self.positions[:, :2] - self.positions[index, :2]).T)
        return set(
            np.flatnonzero(apart < self.widths + self.widths[index] + 2 * self.tile).tolist()
        )

    def ground_of(self, index: int) -> int | None:
        """The nearest furniture under an object."""
        return next((x for x in self.supports.beneath(index) if x in self.furniture), None)

    def is_on_the_ground(self, index: int) -> bool:
        return index not in self.supports.of or self.supports.of[index] in self.furniture

    @cached_property
    def has_like_blocks(self) -> bool:
        """Blocks of one size are set edge to edge, and piled up. Other things are given room."""
        sizes = np.delete(self.sizes, [*self.furniture, *self.people], axis=0)
        return not len(sizes) or bool((sizes.max(axis=0) < _ALIKE * sizes.min(axis=0)).all())

    @cached_property
    def in_other_hands(self) -> frozenset[int]:
        """What perception says so of, what rests on or in a person, and what hangs near one."""
        found = {subject for subject, _ in self.supplied.get(geo.HELD_BY, ())}
        if people := [each for each in self.standing if each in self.people]:
            free = [x for x in self.standing if x not in self.supports.of and x not in self.people]
            gaps = self.footprints[free].gaps(self.footprints[people])
            is_light = self.widths[free, None] < self.widths[people]
            is_near = (is_light & (gaps < _ARM * self.sizes[people, 2])).any(axis=1)
            # Things at one height lie on a surface that perception leaves out.
            levels = np.append(self.bottoms[free], self.floor)
            is_alone = (np.abs(self.bottoms[free, None] - levels) < self.tile / 4).sum(axis=1) == 1
            found.update(np.array(free, dtype=int)[is_near & is_alone].tolist())
        holders = (*(found := found - self.furniture), *people)
        return frozenset(found.union(*map(self.supports.cargo, holders)))

    def is_clear(self, thing: Thing, lifted: int | None = None) -> bool:
        """Whether nothing covers it, or the container it is in, once `lifted` is out of the way."""
        supports, index = self.supports, thing.members[-1]
        if any(x != lifted and x in supports.stacked for x in supports.load.get(index, ())):
            return False
        return index not in supports.contained or self.is_clear(self.objects[supports.of[index]])

    @cached_property
    def piles(self) -> list[Thing]:
        """Each stack, with and without its top object; one of a single type is also a group."""
        stacked = self.supports.stacked
        covered = set(stacked.values())
        columns = dict.fromkeys(
            index
            for top in stacked
            if top not in covered
            for index in (top, stacked[top])
            if index in stacked
        )
        piles = []
        for top in columns:
            upper = [*takewhile(stacked.__contains__, (top, *self.supports.beneath(top)))]
            members = (stacked[upper[-1]], *upper[::-1])
            parts = [self.objects[index] for index in members]
            labels = frozenset().union(*(part.labels for part in parts))
            x, y = self.positions[list(members), :2].mean(axis=0).tolist()
            types = [geo.STACK]
            if len({part.type for part in parts}) == 1:
                types.append(parts[0].type + geo.GROUP_SUFFIX)
            piles += [Thing(type=name, labels=labels, members=members, x=x, y=y) for name in types]
        return piles

    def pair(self, first: Thing, second: Thing) -> Thing:
        """The two as one landmark."""
        if (first, second) not in self._pairs:
            self._pairs[first, second] = replace(first, partner=second)
        return self._pairs[first, second]

    @cached_property
    def workspace(self) -> Footprints | None:
        if (given := self.scene.workspace) is None:
            return None
        low, high = np.array([given.min], dtype=float), np.array([given.max], dtype=float)
        return Footprints((low + high) / 2, (high - low) / 2, axes_of(given.yaw))

    @cached_property
    def table(self) -> TableTop:
        """The workspace, else the busiest table, else the span of the objects."""
        if top := self.workspace or (self.footprints[self.tables[:1]] if self.tables else None):
            return TableTop.of(top, self.facing, self.tile)
        return TableTop.spanning(self.positions[self.located, :2], self.facing)

    @cached_property
    def places(self) -> list[Thing]:
        if not self.located:
            return []
        board = [] if self.tables else [Thing(type=geo.BOARD, labels=frozenset())]
        return board + self.table.places(self.scene.robot, self.tile)

    @cached_property
    def supplied(self) -> dict[str, set[tuple[int, int]]]:
        """The pairs of objects in each relation that perception reports."""
        index = {each.id: i for i, each in enumerate(self.scene.objects)}
        pairs: dict[str, set[tuple[int, int]]] = {}
        for subject, label, landmark in self.scene.relations:
            pairs.setdefault(label, set()).add((index[subject], index[landmark]))
        return pairs

    @cached_property
    def perceived_labels(self) -> frozenset[str]:
        return frozenset().union(*(each.labels for each in self.objects))

    def of_type(self, name: str) -> list[Thing]:
        """Perception's own use of a type name comes before the built-in one."""
        if name == geo.ANY_OBJECT:
            return self.objects
        if found := [each for each in self.objects if each.type == name]:
            return found
        if name == geo.BOARD and self.tables:
            return [self.objects[each] for each in self.tables]
        derived = self.places if name in geo.PLACES else self.piles
        return [each for each in derived if each.type == name]
