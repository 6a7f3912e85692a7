"""A bound on the processor time of a piece of work, whose long loops call `check_time`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic, thread_time


class OutOfTimeError(Exception):
    pass


@dataclass
class _Deadline:
    at: float
    earliest: float
    """By the wall clock, which is much quicker to read."""


_deadline: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Within another, that one holds."""
    token = _deadline.set(
        _deadline.get() or _Deadline(thread_time() + seconds, monotonic() + seconds)
    )
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For what is slow only once, such as the loading of a pretrained model."""
    started = thread_time()
    yield
    if deadline := _deadline.get():
        deadline.at += thread_time() - started


def check_time() -> None:
    if (
        (deadline := _deadline.get())
        and monotonic() > deadline.earliest
        and thread_time() > deadline.at
    ):
        raise OutOfTimeError
