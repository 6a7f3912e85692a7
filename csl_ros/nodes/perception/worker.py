"""A thread for slow work, so that the executor never waits for a model."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any

_EXIT_SECONDS = 3.0


class ImageWorker:
    """Does one job at a time. Unlike a pool's thread, it never holds up the process's exit."""

    def __init__(self, on_done: Callable[[], None]) -> None:
        self._on_done = on_done
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], Any]) -> Future:
        future: Future = Future()
        self._jobs.put((job, future))
        return future

    def close(self) -> None:
        self._on_done = lambda: None
        self._jobs.put(None)
        self._thread.join(_EXIT_SECONDS)

    def _serve(self) -> None:
        while waiting := self._jobs.get():
            job, future = waiting
            try:
                future.set_result(job())
            except Exception as error:  # noqa: BLE001
                future.set_exception(error)
            self._on_done()
