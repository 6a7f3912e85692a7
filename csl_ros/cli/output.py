"""How subcommands print."""

import json

from csl_ros.interpretation import Goal


def as_json(value: object) -> str:
    """One line. For people too, it quotes a user's text and escapes its control characters."""
    return json.dumps(value, ensure_ascii=False)


def describe_goal(goal: Goal | None) -> str:
    if goal is None:
        return "none"
    if goal.position is None:
        return f"{goal.object} held"
    return f"{goal.object} to ({', '.join(f'{each:g}' for each in goal.position)})"


def print_rows(rows: dict[str, str], indent: str = "") -> None:
    """Aligned names and values. A row with no value is left out."""
    width = max(map(len, rows))
    for name, value in rows.items():
        if value:
            print(f"{indent}{name:{width}}  {value}")
