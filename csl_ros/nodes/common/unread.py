"""Taking messages from a subscription without waiting for the executor to deliver them."""

from collections.abc import Iterator
from typing import Any

_MAX_TAKEN_AT_ONCE = 10_000


def unread(subscription: Any, *, raw: bool) -> Iterator[tuple[Any, Any]]:
    """The messages that the middleware holds, each with its information."""
    for _ in range(_MAX_TAKEN_AT_ONCE):
        with subscription.handle:
            taken = subscription.handle.take_message(subscription.msg_type, raw)
        if taken is None:
            return
        yield taken
