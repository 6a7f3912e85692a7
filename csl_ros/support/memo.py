"""A dictionary that works out what it lacks."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_MOST_ENTRIES = 20_000


class Memo(dict[_Key, _Value]):
    """It starts afresh when it is full. Unlike with `lru_cache`, a single entry can be dropped."""

    def __init__(self, compute: Callable[[_Key], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        value = self[key] = self._compute(key)
        return value
