"""What the teacher prints, for people or as JSON Lines."""

import json
from typing import Any

from csl_ros.episode import Episode
from csl_ros.interaction.messages.from_messages import read_goal
from csl_ros.notation import format_frame
from csl_ros.report.reasons import describe_goal

_BAR = 25


class LessonReport:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json

    def opening(self) -> None:
        if not self._as_json:
            _say(
                "The teacher describes scenes, or gives a command and carries it out.\n"
                "The grounder gets only words and scenes, and answers before it learns.\n\n"
                f"lessons  {'right goal or frame':{_BAR + 5}}  the latest answer"
            )

    def round(self, lessons: int, accuracy: float, answer: Any) -> None:
        filled = round(accuracy / 100 * _BAR)
        self._print(
            {"event": "round", "lessons": lessons, "accuracy": accuracy},
            f"{lessons:7}  {'#' * filled:.<{_BAR}} {accuracy:3.0f}%  {answer.text}\n"
            f"{'':{_BAR + 16}}-> {answer.notation or '(nothing)'}",
        )

    def heading(self) -> None:
        if not self._as_json:
            _say("\nNew sentences, with nothing but a scene:")

    def example(self, lesson: Episode, answer: Any, *, exact: bool, right: bool) -> None:
        expected = format_frame(lesson.frame) if lesson.frame else ""
        goal = read_goal(answer.goal)
        outcome = answer.status + (", actionable" if answer.actionable else "")
        outcome += f": {describe_goal(goal)}" if goal else ""
        self._print(
            {
                "event": "example",
                "text": answer.text,
                "frame": answer.notation,
                "expected": expected,
                "exact": exact,
                "right": right,
                "status": answer.status,
                "actionable": answer.actionable,
                "goal": goal and goal.to_json(),
            },
            f"\n  {answer.text}\n    {answer.notation or '(nothing)'}\n    {outcome}"
            + ("" if right else f"\n    wrong; it means {expected}"),
        )

    def summary(self, lessons: int, accuracies: list[float], seconds: float) -> None:
        first, last = accuracies[0], accuracies[-1]
        self._print(
            {
                "event": "summary",
                "lessons": lessons,
                "first_accuracy": first,
                "accuracy": last,
                "seconds": round(seconds, 1),
            },
            f"\nRight answers went from {first:.0f}% to {last:.0f}% "
            f"in {lessons} lessons and {seconds:.0f} s.",
        )

    def invitation(self) -> None:
        if not self._as_json:
            _say('\nA table stays in view. Try "take the red cube" on the page. Ctrl-C ends it.')

    def _print(self, record: dict[str, Any], text: str) -> None:
        _say(json.dumps(record, ensure_ascii=False) if self._as_json else text)


def _say(text: str) -> None:
    print(text, flush=True)
