"""Lessons between being heard and being learned. Under load, answering comes first."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from csl_ros.episode import Episode
from csl_ros.frame import Frame
from csl_ros.grounder import Grounder
from csl_ros.interaction.listener import Listener
from csl_ros.storage.keeper import ModelKeeper

MOST_WAITING = 2000

# An utterance can end one lesson and be another.
_LESSONS_AT_ONCE = 2


class Backlog:
    """Lessons are learned in the order in which they came, each after it is in the journal."""

    def __init__(
        self,
        listener: Listener,
        keeper: ModelKeeper,
        *,
        most: int = MOST_WAITING,
        refusing: Callable[[str], AbstractContextManager[object]] = nullcontext,
        on_drop: Callable[[], None] = lambda: None,
    ) -> None:
        self.listener, self.keeper = listener, keeper
        self._most, self._refusing, self._on_drop = most, refusing, on_drop
        self.is_put_off = False

    def add(self, lesson: Episode, *, is_whole: bool = False) -> None:
        """A lesson that came in one piece is never dropped, and is synced before its answer."""
        with self._refusing(f"the lesson {lesson.text!r:.60}"):
            if (pair := self.listener.pair_of(lesson)) is None:
                return
            if self.keeper.waiting >= self._most:
                if self.is_put_off and not is_whole:
                    self._on_drop()
                    return
                self._learn(1)
            if self.keeper.accept(pair) and is_whole:
                self.keeper.sync()

    def study(self, count: int = _LESSONS_AT_ONCE) -> None:
        if not self.is_put_off:
            self._learn(count)

    def finish(self) -> None:
        self._learn(self.keeper.waiting)

    def teach(self, lesson: Episode) -> Frame:
        """Learns it now. If it cannot be journalled it is refused."""
        self.finish()
        pair = self.listener.pair_of(lesson)
        is_accepted = pair is not None and self.keeper.accept(pair, strict=True)
        return self.keeper.learn_next() if is_accepted else Frame()

    def edit(self, change: Callable[[Grounder], None]) -> None:
        self.finish()
        self.keeper.edit(change)

    def undo(self, number: int) -> None:
        self.finish()
        self.keeper.undo(number)
        self.listener.grounder = self.keeper.grounder

    def replace(self, grounder: Grounder, occasion: str) -> Path | None:
        """As `ModelKeeper.replace`, for the listener too."""
        self.finish()
        copy = self.keeper.replace(grounder, occasion)
        self.listener.grounder = grounder
        return copy

    def _learn(self, count: int) -> None:
        for _ in range(min(count, self.keeper.waiting)):
            with self._refusing("a lesson"):
                self.keeper.learn_next()
