"""States that show as a colour, as that of a lamp does."""

from collections.abc import Sequence

from csl_ros.errors import InputError
from csl_ros.scene import TYPE

States = dict[tuple[str, str], tuple[str, str]]
"""For a type and a colour, the attribute and the value that they stand for."""


def read_states(entries: Sequence[str]) -> States:
    """Each entry is a type, a colour, an attribute and its value.

    >>> read_states(["desk lamp yellow power on"])
    {('desk lamp', 'yellow'): ('power', 'on')}
    """
    states = {}
    for entry in filter(str.strip, entries):
        if len(words := entry.strip().rsplit(maxsplit=3)) != 4 or words[2] == TYPE:
            raise InputError(
                f"states: write {entry!r} as a type, a colour, an attribute and its value, "
                "like 'lamp yellow power on'"
            )
        states[words[0], words[1]] = words[2], words[3]
    return states
