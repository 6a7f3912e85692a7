"""A scene as things that can be talked about: objects, piles of them, and places."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from csl_ros.scene import TYPE, Point, Scene
from csl_ros.world import geometry as geo


@dataclass(frozen=True, eq=False, kw_only=True)
class Thing:
    """An object, a pile (`members` from the bottom up) or a place (no members).

    An edge or a region lacks the coordinate along which it runs.
    """

    type: str
    labels: frozenset[str]
    members: tuple[int, ...] = ()
    x: float | None = None
    y: float | None = None


class World:
    """What rests on what, and where the table's places are. Tolerances are in tiles."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.located = [i for i, each in enumerate(scene.objects) if each.position is not None]
        self.held = [i for i, each in enumerate(scene.objects) if each.held]
        self.standing = [i for i in self.located if not scene.objects[i].held]
        self.positions = np.array(
            [each.position or (np.nan,) * 3 for each in scene.objects], dtype=float
        ).reshape(-1, 3)
        self.tile = scene.tile or self._object_width()
        self.sizes = np.array(
            [[side or self.tile for side in each.size or (0, 0, 0)] for each in scene.objects],
            dtype=float,
        ).reshape(-1, 3)
        self.bottoms = self.positions[:, 2] - self.sizes[:, 2] / 2
        self.tops = self.bottoms + self.sizes[:, 2]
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

    def _object_width(self) -> float:
        widths = [max(each.size[:2]) for each in self.scene.objects if each.size]
        if any(widths):
            return float(np.median([width for width in widths if width]))
        # Without sizes, the closest two objects show roughly how wide one can be.
        points = self.positions[self.located]
        gaps = np.linalg.norm(points[:, None] - points[None], axis=2)
        return float(gaps[gaps > 0].min()) if gaps.any() else 1.0

    @cached_property
    def table_height(self) -> float:
        if not self.standing:
            return 0.0
        bottoms = self.bottoms[self.standing]
        return float(np.median(bottoms[bottoms < bottoms.min() + 0.6 * self.tile]))

    @cached_property
    def support(self) -> dict[int, int]:
        """The object on which each raised object rests."""
        standing = np.array(self.standing, dtype=int)
        positions, sizes = self.positions[standing], self.sizes[standing]
        bottoms = self.bottoms[standing]
        reach = (sizes[:, None, :2] + sizes[None, :, :2]) / 2
        offset = (np.abs(positions[:, None, :2] - positions[None, :, :2]) / reach).max(axis=2)
        gap = np.abs(bottoms[:, None] - self.tops[standing][None]) / self.tile
        rise = bottoms[:, None] - bottoms[None]
        rests = (offset < 0.65) & (rise > 0.5 * sizes[None, :, 2])
        misfit = np.where(rests, offset + gap, np.inf)
        return {
            int(standing[row]): int(standing[misfit[row].argmin()])
            for row in np.flatnonzero(rests.any(axis=1))
        }

    @cached_property
    def load(self) -> dict[int, list[int]]:
        """The objects that rest directly on each loaded object."""
        load: dict[int, list[int]] = {}
        for upper, lower in self.support.items():
            load.setdefault(lower, []).append(upper)
        return load

    def beneath(self, index: int) -> Iterator[int]:
        """The objects under one, from the nearest down."""
        while index in self.support:
            index = self.support[index]
            yield index

    def is_clear(self, thing: Thing, lifted: int | None = None) -> bool:
        """Whether nothing lies on it, once the object `lifted` is out of the way."""
        return all(each == lifted for each in self.load.get(thing.members[-1], ()))

    @cached_property
    def piles(self) -> list[Thing]:
        """Each stack, with and without its top object; one of a single type is also a group."""
        columns = dict.fromkeys(
            index
            for top in self.support
            if top not in self.load
            for index in (top, self.support[top])
            if index in self.support
        )
        piles = []
        for top in columns:
            members = (top, *self.beneath(top))[::-1]
            parts = [self.objects[index] for index in members]
            labels = frozenset().union(*(part.labels for part in parts))
            x, y = self.positions[list(members), :2].mean(axis=0).tolist()
            types = [geo.STACK]
            if len({part.type for part in parts}) == 1:
                types.append(parts[0].type + geo.GROUP_SUFFIX)
            piles += [Thing(type=name, labels=labels, members=members, x=x, y=y) for name in types]
        return piles

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Back, front, right and left limits of an object's centre on the table."""
        if (table := self.scene.workspace) is not None:
            inset = self.tile / 2
            return (
                table.min[0] + inset,
                table.max[0] - inset,
                table.min[1] + inset,
                table.max[1] - inset,
            )
        (back, right, _), (front, left, _) = (
            limit(self.positions[self.located], axis=0).tolist() for limit in (np.min, np.max)
        )
        return back, front, right, left

    @cached_property
    def places(self) -> list[Thing]:
        """Corners and edges need a workspace. Without one, regions span the objects."""
        if not self.located:
            return []
        back, front, right, left = self.bounds
        middle_x, middle_y = (back + front) / 2, (right + left) / 2
        robot = self.scene.robot or (back - self.tile / 2, middle_y)
        xs, ys = {geo.BACK: back, geo.FRONT: front}, {geo.RIGHT: right, geo.LEFT: left}
        places = [
            Thing(type=geo.BOARD, labels=frozenset()),
            Thing(type=geo.ROBOT, labels=frozenset(), x=robot[0], y=robot[1]),
            Thing(type=geo.REGION, labels=frozenset({geo.CENTER}), x=middle_x, y=middle_y),
        ]
        for name in (geo.REGION, geo.EDGE) if self.scene.workspace else (geo.REGION,):
            places += [Thing(type=name, labels=frozenset({side}), x=x) for side, x in xs.items()]
            places += [Thing(type=name, labels=frozenset({side}), y=y) for side, y in ys.items()]
        if self.scene.workspace:
            places += [
                Thing(type=geo.CORNER, labels=frozenset({end, side}), x=x, y=y)
                for end, x in xs.items()
                for side, y in ys.items()
            ]
        return places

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
        derived = self.places if name in geo.PLACES else self.piles
        return [each for each in derived if each.type == name]

    def resting_position(self, index: int, x: float, y: float) -> Point:
        """Where the centre of an object ends up when it is lowered at (x, y)."""
        others = [each for each in self.standing if each != index]
        reach = (self.sizes[others, :2] + self.sizes[index, :2]) / 2
        under = (np.abs(self.positions[others, :2] - (x, y)) < 0.6 * reach).all(axis=1)
        surface = self.tops[others][under].max(initial=self.table_height)
        return x, y, float(surface + self.sizes[index, 2] / 2)
