"""Trying the way to other nodes before publishing to them."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from rcl_interfaces.srv import ListParameters

_REPEAT_SECONDS = 0.5
_PATIENCE_SECONDS = 5.0  # a node without parameter services never answers


def listeners(node: Any, outlets: Iterable[Any]) -> set[str]:
    """The full names of the other nodes that subscribe to these publishers' topics."""
    return {
        f"{each.node_namespace.rstrip('/')}/{each.node_name}"
        for outlet in outlets
        for each in node.get_subscriptions_info_by_topic(outlet.topic_name)
    } - {node.get_fully_qualified_name()}


class Greeting:
    """Asks nodes for their parameters until each has answered, or for a few seconds.

    Fast DDS may drop the first datagram to a process that has taken over the shared-memory port
    of one that ended. A request can be repeated, and a scene sent at best effort would be lost.
    """

    def __init__(self, node: Any, names: Callable[[], Iterable[str]]) -> None:
        """`names` is asked anew each time, because a node's name is discovered after its topics."""
        self._node, self._names = node, names
        self._clients: dict[str, Any] = {}
        self._calls: dict[str, list[Any]] = {}
        self._asked_at: dict[str, float] = {}
        self._deadline = time.monotonic() + _PATIENCE_SECONDS

    def is_over(self) -> bool:
        return self.is_answered() or time.monotonic() > self._deadline

    def is_answered(self) -> bool:
        """Call it again and again, and spin the node in between."""
        silent = [name for name in self._names() if not self._has_answered(name)]
        for name in silent:
            self._ask(name)
        return not silent

    def close(self) -> None:
        for client in self._clients.values():
            self._node.destroy_client(client)

    def _has_answered(self, name: str) -> bool:
        return any(call.done() for call in self._calls.get(name, ()))

    def _ask(self, name: str) -> None:
        if name not in self._clients:
            self._clients[name] = self._node.create_client(
                ListParameters, f"{name}/list_parameters"
            )
        client, now = self._clients[name], time.monotonic()
        is_due = name not in self._asked_at or now - self._asked_at[name] > _REPEAT_SECONDS
        if is_due and client.service_is_ready():
            self._calls.setdefault(name, []).append(client.call_async(ListParameters.Request()))
            self._asked_at[name] = now
