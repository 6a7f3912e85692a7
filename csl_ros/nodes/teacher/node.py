"""Teaches a grounder by speaking and showing, with no frames, and scores its answers."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rclpy.node import Node

from csl_ros.datasets.lessons import example_table, generate_lessons
from csl_ros.episode import Episode
from csl_ros.errors import CslError
from csl_ros.interaction.messages.from_messages import read_goal
from csl_ros.msg import Frame, Scene, Utterance
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node
from csl_ros.nodes.common.topics import BUILD
from csl_ros.nodes.teacher.lesson_report import LessonReport
from csl_ros.nodes.teacher.parameters import TeacherParameters
from csl_ros.notation import parse_frame
from csl_ros.world.change import find_change, is_right_goal

_EARLY_ROUND_ENDS = (10, 25, 50)
_ROUND = 100
_EXAMPLES_OF_EACH_KIND = 3
_SPARE_LESSONS = 100
_ANSWER_TIMEOUT = 10.0
_STAY_PERIOD = 0.5
_SCENE_LEAD = 0.003  # two topics keep no order, and the last after scene is still fresh


class TeacherNode(Node):
    def __init__(self) -> None:
        super().__init__("teacher")
        self._values = Parameters(self, TeacherParameters).values
        self._report = LessonReport(as_json=self._values.json)
        self._scenes = self.create_publisher(Scene, topics.SCENE, topics.LOSSLESS)
        self._utterances = self.create_publisher(Utterance, topics.UTTERANCE, topics.LOSSLESS)
        self._answers: list[Any] = []
        self.create_subscription(Frame, topics.FRAMES, self._on_answer, topics.ANSWERS)

    def run(self, spinner: Spinner) -> None:
        if not spinner.until_heard(self, [self._utterances], self._values.match_timeout):
            raise CslError(f"no grounder listens on {self._utterances.topic_name}")
        started = time.monotonic()
        lessons = generate_lessons(self._values.lessons + _SPARE_LESSONS, seed=self._values.seed)
        self._report.opening()
        given, accuracies = self._teach(spinner, lessons, started + self._values.time_limit)
        self._examine(spinner, list(islice(lessons, _SPARE_LESSONS)))
        self._report.summary(given, accuracies, time.monotonic() - started)
        if self._values.stay:
            self._stay(spinner)

    def _stay(self, spinner: Spinner) -> None:
        self._report.invitation()
        table = example_table()
        while True:
            self._scenes.publish(BUILD.scene(table, self.get_clock().now().nanoseconds, "table"))
            spinner.pause(_STAY_PERIOD)

    def _teach(
        self, spinner: Spinner, lessons: Iterator[Episode], deadline: float
    ) -> tuple[int, list[float]]:
        """Rounds start short, because most is learned early."""
        accuracies, verdicts = [], []
        for given, lesson in enumerate(lessons, start=1):
            answer = self._give(spinner, lesson)
            verdicts.append(_is_right(answer, lesson))
            is_last = given == self._values.lessons or time.monotonic() > deadline
            if is_last or given in _EARLY_ROUND_ENDS or given % _ROUND == 0:
                accuracies.append(100 * sum(verdicts) / len(verdicts))
                self._report.round(given, accuracies[-1], answer)
                verdicts = []
            if is_last:
                break
        return given, accuracies

    def _examine(self, spinner: Spinner, unseen: list[Episode]) -> None:
        self._report.heading()
        for commands in (False, True):
            of_kind = (each for each in unseen if _is_command(each) == commands)
            for lesson in islice(of_kind, _EXAMPLES_OF_EACH_KIND):
                answer = self._give(spinner, lesson)
                self._report.example(
                    lesson, answer, exact=_is_exact(answer, lesson), right=_is_right(answer, lesson)
                )

    def _give(self, spinner: Spinner, lesson: Episode) -> Any:
        assert lesson.scene is not None
        now = self.get_clock().now().nanoseconds
        self._scenes.publish(BUILD.scene(lesson.scene, now, "table"))
        spinner.pause(_SCENE_LEAD)
        self._utterances.publish(BUILD.utterance(lesson.text, now))
        self._answers.clear()

        def answer() -> Any:
            return next((each for each in self._answers if each.text == lesson.text), None)

        if not spinner.until(answer, _ANSWER_TIMEOUT):
            raise CslError(f"the grounder did not answer within {_ANSWER_TIMEOUT:.0f} s")
        if lesson.after is not None:
            later = self.get_clock().now().nanoseconds
            self._scenes.publish(BUILD.scene(lesson.after, later, "table"))
        return answer()

    def _on_answer(self, frame: Any) -> None:
        self._answers.append(frame)


def _is_command(lesson: Episode) -> bool:
    return bool(lesson.frame and lesson.frame.actions)


def _is_exact(answer: Any, lesson: Episode) -> bool:
    return parse_frame(answer.notation) == lesson.frame


def _is_right(answer: Any, lesson: Episode) -> bool:
    """A command is judged by its goal, since a demonstration shows no more than that."""
    if lesson.scene is None or lesson.after is None:
        return _is_exact(answer, lesson)
    shown, goal = find_change(lesson.scene, lesson.after), read_goal(answer.goal)
    return shown is not None and is_right_goal(goal, shown, lesson.scene)


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(TeacherNode, arguments)
