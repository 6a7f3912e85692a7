"""Serves the live page. It holds no model: all that it shows comes from the grounder."""

import time
from collections import deque
from collections.abc import Sequence
from typing import Any

from rclpy.node import Node

from csl_ros.errors import CslError, InputError
from csl_ros.interaction.messages.from_messages import read_goal
from csl_ros.msg import Frame, Utterance
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node
from csl_ros.nodes.page.grounder_client import GrounderClient
from csl_ros.nodes.page.parameters import PageParameters
from csl_ros.report.site import serving
from csl_ros.report.summary_cache import SummaryCache
from csl_ros.report.views import View
from csl_ros.scene import require_at_most
from csl_ros.support.limits import MAX_CHARACTERS, RECENT_UTTERANCES


class PageNode(Node):
    """The `Robot` of the site. With no browser open, it asks the grounder for nothing."""

    def __init__(self) -> None:
        super().__init__("page")
        self._values = Parameters(self, PageParameters).values
        self._grounder = GrounderClient(self)
        self._speech = self.create_publisher(Utterance, topics.UTTERANCE, topics.ANSWERS)
        self.create_subscription(Frame, topics.FRAMES, self._on_frame, topics.ANSWERS)
        # Numbers rise across restarts, so that an open browser never takes one for another.
        self._count = time.time_ns() // 10**6
        self._heard: deque[View] = deque(maxlen=RECENT_UTTERANCES)
        self._cache = SummaryCache(self._grounder.summary, self._count)

    def run(self, spinner: Spinner) -> None:
        host = self._values.host
        with serving(self, host, self._values.port) as address:
            self.get_logger().info(f"the page is at {address}")
            if host not in ("127.0.0.1", "::1", "localhost"):
                self.get_logger().warning("whoever can reach it can command and teach the robot")
            spinner.pause()

    def state(self, after: int) -> View:
        summary = self._cache.summary()
        heard = [each for each in self._heard.copy() if each["id"] > after]
        return {**summary, "utterances": heard}

    def lexicon(self) -> list[Any]:
        return self._cache.lexicon

    def explain(self, number: int) -> View:
        heard = self._utterance(number)
        return self._grounder.explain(heard["text"], heard["command_id"])

    def say(self, text: str) -> None:
        if not text.strip():
            raise InputError("the utterance is empty")
        require_at_most(MAX_CHARACTERS, len(text), "characters in an utterance")
        if not self._speech.get_subscription_count():
            raise CslError(f"no active grounder listens on {self._speech.topic_name}")
        self._speech.publish(Utterance(text=text, speaker="page"))

    def correct(self, number: int, frame: str) -> None:
        if not frame.strip():
            raise InputError("write a frame, such as take(cube_1); red(cube_1)")
        self._grounder.teach(self._utterance(number)["text"], frame, self.explain(number)["scene"])
        self._cache.outdate()

    def define(self, word: str, concept: str) -> None:
        self._grounder.define(word, concept)
        self._cache.outdate()

    def forget(self, word: str, concept: str) -> None:
        self._grounder.forget(word, concept)
        self._cache.outdate()

    def _utterance(self, number: int) -> View:
        for each in self._heard.copy():
            if each["id"] == number:
                return each
        raise InputError(f"only the last {RECENT_UTTERANCES} utterances are kept")

    def _on_frame(self, frame: Any) -> None:
        self._count += 1
        goal = read_goal(frame.goal)
        names = (
            "command_id",
            "text",
            "status",
            "confidence",
            "question",
            "actionable",
            "executable",
        )
        self._heard.append(
            {
                "id": self._count,
                **{name: getattr(frame, name) for name in names},
                "frame": frame.notation,
                "referents": {each.entity: list(each.object_ids) for each in frame.referents},
                "goal": goal and goal.to_json(),
            }
        )


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(PageNode, arguments)
