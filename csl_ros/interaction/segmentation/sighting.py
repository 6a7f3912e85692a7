"""One scene of the stream, as it compares with an earlier one."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from csl_ros.interaction.segmentation.memory import looks_of
from csl_ros.scene import Point, Scene
from csl_ros.world.change import STILL, detect_change
from csl_ros.world.world import World


@dataclass(frozen=True, kw_only=True)
class Move:
    """What has become of one object, known by its index in the earlier scene."""

    index: int
    visible: bool = True
    held: bool = False
    position: Point | None = None
    relations: frozenset[tuple[str, int | None]] = frozenset()

    @property
    def is_put_down(self) -> bool:
        return self.visible and not self.held


class Sighting:
    """A change counts only if `was_witnessed`. `shown` is the scene without what is remembered."""

    def __init__(
        self,
        earlier: World,
        scene: Scene,
        time: int = 0,
        *,
        shown: Scene | None = None,
        was_witnessed: Callable[[Move], bool] = lambda _: True,
    ) -> None:
        self._earlier, self._was_witnessed = earlier, was_witnessed
        self.shown = shown or scene
        self.scene = scene
        self.time = time

    @cached_property
    def is_unrelated(self) -> bool:
        """Whether this is another table altogether. A view that is partly hidden is not."""
        if len({self._earlier.scene.frame_id, self.scene.frame_id} - {""}) > 1:
            return True
        before, now = self._earlier.scene.objects, self.scene.objects
        places = defaultdict(list)
        for each in before:
            places[looks_of(each)].append(each.position)
        stayed = sum(
            any(self._near(each.position, at) for at in places[looks_of(each)]) for each in now
        )
        return 2 * stayed < min(len(before), len(now)) and max(len(before), len(now)) > 1

    @cached_property
    def move(self) -> Move | None:
        """The one change since the earlier scene, if there is just one."""
        move = None if self.is_unrelated else self._change()
        return move if move and self._was_witnessed(move) else None

    def _change(self) -> Move | None:
        later = World(self.scene)
        change = detect_change(self._earlier, later)
        if change is None:
            return None
        if change.after is None:
            return Move(index=change.before, visible=False)
        moved = self.scene.objects[change.after]
        relations = frozenset(
            (label, change.counterparts.get(landmark))
            for label, pairs in later.supplied.items()
            for subject, landmark in pairs
            if subject == change.after and moved.position is None
        )
        return Move(
            index=change.before, held=moved.held, position=moved.position, relations=relations
        )

    def shows(self, move: Move) -> bool:
        own = self.move
        return (
            own is not None
            and (own.index, own.visible, own.held) == (move.index, move.visible, move.held)
            and own.relations == move.relations
            and self._near(own.position, move.position)
        )

    def _near(self, one: Point | None, other: Point | None) -> bool:
        return one is None or other is None or math.dist(one, other) < STILL * self._earlier.tile


def can_show_a_move(scene: Scene) -> bool:
    return bool(scene.relations) or any(each.position or each.held for each in scene.objects)
