"""Which scenes of a stream are read, so that their cost is bounded whatever their rate."""

from typing import Generic, TypeVar

from csl_ros.support.stamps import SECOND

T = TypeVar("T")

BYTES_PER_SECOND = 250_000
"""About 2000 objects: 30 scenes of 60, or 4 of 500."""

_BURST = 4 * BYTES_PER_SECOND
_LEAST_COST = 1000


class SceneBudget(Generic[T]):
    """A token bucket over encoded scenes. Of those that it cannot afford, it holds the newest.

    >>> budget = SceneBudget[str]()
    >>> for name in "abcd":
    ...     budget.offer(name, size=600_000)
    ...     print(budget.take())
    a
    b
    None
    None
    >>> budget.earn(SECOND)
    >>> budget.take(), budget.skipped
    ('d', 1)
    """

    def __init__(self) -> None:
        self._credit = float(_BURST)
        self._held: tuple[T, int] | None = None
        self.skipped = 0

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def earn(self, elapsed: int) -> None:
        self._credit = min(self._credit + BYTES_PER_SECOND * elapsed / SECOND, _BURST)

    def offer(self, scene: T, size: int) -> None:
        self.skipped += self.is_holding
        self._held = scene, max(size, _LEAST_COST)

    def take(self, *, needed: bool = False) -> T | None:
        """One that an utterance needs may run up a debt, which later scenes pay."""
        if self._held is None or self._credit <= (-_BURST if needed else 0):
            return None
        (scene, cost), self._held = self._held, None
        self._credit -= cost
        return scene
