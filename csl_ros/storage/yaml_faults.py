"""Reading people's YAML: bounded in what it unfolds to, with errors that name the file and line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from csl_ros.errors import InputError

_DEEPEST = 50
# Of values and their characters. A few nested aliases can stand for billions.
_MOST_REPEATED = 200_000


def modest(text: str) -> str:
    """The text, unless it is nested too deeply or its aliases repeat too much."""
    sizes: dict[str, int] = {}
    opened: list[tuple[str | None, int]] = []
    size = repeated = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent):
            # One within its own anchor has no size yet, and no end.
            is_open = any(event.anchor == name for name, _ in opened)
            more = _MOST_REPEATED + 1 if is_open else sizes.get(event.anchor or "", 0)
            size, repeated = size + more, repeated + more
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor or ""] = own = 1 + len(event.value)
            size += own
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            name, before = opened.pop()
            sizes[name or ""] = size - before
        if repeated > _MOST_REPEATED or len(opened) > _DEEPEST:
            is_deep = len(opened) > _DEEPEST
            fault = (
                f"it is nested over {_DEEPEST} deep" if is_deep else "its aliases repeat too much"
            )
            mark: Any = event.start_mark
            raise yaml.MarkedYAMLError(problem=fault, problem_mark=mark)
    return text


@contextmanager
def reading_yaml(path: Path) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}:{line}: {error.problem}") from error
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error
