"""What the grounder has done and what went wrong, for the log and for diagnostics."""

import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from csl_ros.errors import CslError

COUNTERS = (
    "scenes",
    "utterances",
    "demonstrations",
    "robot_states",
    "frames",
    "cancels",
    "goals",
    "failed_goals",
    "rejected_goals",
    "unpaired",
    "refused",
    "lost",
    "dropped_utterances",
    "dropped_lessons",
    "skipped_scenes",
    "stale_commands",
    "late_answers",
)
RECENT_SECONDS = 10.0


class Tally:
    def __init__(self, logger: Any) -> None:
        self.counts = Counter(dict.fromkeys(COUNTERS, 0))
        self._logger = logger
        self._latest: dict[str, tuple[float, str]] = {}

    def fault(self, counter: str, message: str, amount: int = 1) -> None:
        self.counts[counter] += amount
        logged_at, previous = self._latest.get(counter, (0.0, ""))
        # A camera repeats its fault with every image.
        if message != previous or time.monotonic() - logged_at > RECENT_SECONDS / 2:
            self._latest[counter] = (time.monotonic(), message)
            self._logger.warning(message)

    def recent_faults(self) -> list[str]:
        since = time.monotonic() - RECENT_SECONDS
        return [message for logged_at, message in self._latest.values() if logged_at > since]

    def refuse(self, what: str, error: Exception) -> None:
        if not isinstance(error, CslError):
            self._logger.error("".join(traceback.format_exception(error)))
        self.fault("refused", f"refused {what}: {error}")

    @contextmanager
    def refusing(self, what: str) -> Iterator[None]:
        """One message, however bad, does not take the node down."""
        try:
            yield
        except Exception as error:  # noqa: BLE001
            self.refuse(what, error)
