"""Checked access to decoded JSON. `where` is the path that an error names: `scene.tile`.

A schema library such as msgspec would not replace it. Its errors leave out the value and the name
of the attribute, and labels would still need checking for NaN and for unpaired surrogates.
"""

import json
import math
import sys
from typing import Any

from csl_ros.errors import InputError


def wrong(value: object, where: str, expected: str) -> InputError:
    shown = json.dumps(value)
    return InputError(f"{where} must be {expected}, not {shown[:60]}{'...' * (len(shown) > 60)}")


def as_object(value: object, where: str) -> dict[str, Any]:
    """The members of an object, less those that are null: null means absent."""
    if not isinstance(value, dict):
        raise wrong(value, where, "an object")
    return {name: member for name, member in value.items() if member is not None}


def as_list(value: object, where: str) -> list[Any]:
    if not isinstance(value, list):
        raise wrong(value, where, "a list")
    return value


def as_text(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise wrong(value, where, "text")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise wrong(value, where, "text with no unpaired surrogate") from None
    return value


def as_label(value: object, where: str) -> str:
    """Text, or a number or boolean as JSON spells it. 7 and 7.0 are one label."""
    if isinstance(value, int):
        return json.dumps(value)
    if isinstance(value, float) and math.isfinite(value):
        return json.dumps(int(value) if value.is_integer() else value)
    if not isinstance(value, str):
        raise wrong(value, where, "text, a finite number or a boolean")
    return as_text(value, where)


def as_number(value: object, where: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong(value, where, "a number")
    if not abs(value) <= sys.float_info.max:
        raise wrong(value, where, "a finite number")
    return float(value)


def as_numbers(value: object, where: str, *counts: int) -> list[float]:
    if not isinstance(value, list) or len(value) not in counts:
        raise wrong(value, where, f"a list of {' or '.join(map(str, counts))} numbers")
    return [as_number(each, f"{where}[{index}]") for index, each in enumerate(value)]
