"""Cross-validation in which no world is on both sides, so that a test scene was never seen."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from scipy.cluster.hierarchy import DisjointSet

from csl_ros.episode import Episode
from csl_ros.scene import Scene

T = TypeVar("T")

FOLDS = 5


def split(cases: Sequence[T], worlds: Sequence[str | int], fold: int) -> tuple[list[T], list[T]]:
    """Training and test cases. The worlds are dealt out in order, and `fold` counts round.

    >>> split("abcdefg", [1, 1, 2, 3, 4, 5, 6], fold=0)
    (['c', 'd', 'e', 'f'], ['a', 'b', 'g'])
    """
    held_out = set(sorted(set(worlds))[fold % FOLDS :: FOLDS])
    pairs = list(zip(cases, worlds, strict=True))
    return (
        [case for case, world in pairs if world not in held_out],
        [case for case, world in pairs if world in held_out],
    )


def worlds_of(episodes: Sequence[Episode]) -> list[int]:
    """A number for each. Episodes that share a scene, before or after, are in one world."""
    joined, first_with = DisjointSet(range(len(episodes))), dict[Hashable, int]()
    for at, episode in enumerate(episodes):
        for scene in filter(None, (episode.scene, episode.after)):
            joined.merge(first_with.setdefault(_layout(scene), at), at)
    return [joined[at] for at in range(len(episodes))]


def _layout(scene: Scene) -> Hashable:
    return frozenset((frozenset(each.attributes.items()), each.position) for each in scene.objects)
