"""Talking to the grounder, in writing or aloud, and waiting for its frame."""

from array import array
from collections import Counter
from collections.abc import Callable
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PointStamped
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_srvs.srv import Trigger

from csl_ros.episode import Episode
from csl_ros.errors import InputError, ModelError
from csl_ros.msg import Audio, Frame, Outcome, Utterance
from csl_ros.nodes.common import topics
from csl_ros.nodes.speech.topic import AUDIO_TOPIC
from csl_ros.scene import Point, Scene
from csl_ros.sim import stack
from csl_ros.sim.bridge import Bridge
from csl_ros.sim.executor import Executor
from csl_ros.sim.link import Link
from csl_ros.sim.voice import synthesize
from csl_ros.srv import Describe, Teach
from csl_ros.support.stamps import nanoseconds


class Talk:
    def __init__(self, link: Link, bridge: Bridge, executor: Executor, *, speech: bool) -> None:
        self._link, self._bridge, self._executor = link, bridge, executor
        self._ordered, self._is_executor_found = "", False
        self._outcomes: dict[str, Any] = {}
        self._frame: Any = None
        self._sounds = self._frames_seen = 0
        self._counts: dict[str, Counter[str]] = {"grounder": Counter(), "speech": Counter()}
        node = link.node
        self._text = node.create_publisher(Utterance, topics.UTTERANCE, topics.LOSSLESS)
        self._audio = node.create_publisher(Audio, AUDIO_TOPIC, topics.LOSSLESS)
        self._set_parameters = node.create_client(SetParameters, "grounder/set_parameters")
        self._save = node.create_client(Trigger, "csl/save")
        self._teach = node.create_client(Teach, "csl/teach")
        self._describe = node.create_client(Describe, "csl/describe")
        self._suggest = node.create_client(Trigger, "csl/suggest")
        self._clicks = node.create_publisher(PointStamped, topics.CLICKED_POINT, topics.LOSSLESS)
        node.create_subscription(Frame, topics.FRAMES, self._on_frame, topics.ANSWERS)
        node.create_subscription(Outcome, topics.OUTCOMES, self._on_outcome, topics.ANSWERS)
        node.create_subscription(DiagnosticArray, stack.DIAGNOSTICS, self._on_diagnostics, 10)
        link.wait(self._text.get_subscription_count, "the grounder")
        link.wait(lambda: self._is_executor_found, "the grounder to find the executor")
        if speech:
            link.wait(self._audio.get_subscription_count, "the speech node")

    def write(self, text: str) -> Any:
        """The grounder's frame, or None if it has refused the text."""
        said_at, refused = self._bridge.now, self._counts["grounder"]["refused"]
        self._frame = None
        self._text.publish(topics.BUILD.utterance(text, said_at))
        return self._answer(said_at, lambda: self._counts["grounder"]["refused"] > refused)

    def speak(self, text: str, seed: int) -> Any:
        """The grounder's frame, or None if the speech node has made nothing of the sound."""
        samples, rate = synthesize(text, seed)
        said_at = self._bridge.now
        self._frame = None
        audio = Audio(encoding=Audio.ENCODING_FLOAT32, sample_rate=rate, channels=1)
        audio.header.stamp, audio.data = topics.BUILD.time(said_at), array("B", samples.tobytes())
        self._bridge.skip(len(samples) / rate)
        self._audio.publish(audio)
        self._sounds += 1
        return self._answer(said_at, self._is_all_answered)

    def outcome(self) -> dict[str, str]:
        """Waits for the grounder to tell how the last command ended. Empty if none was sent."""
        ordered, self._ordered = self._ordered, ""
        if not ordered:
            return {"outcome": "", "reason": ""}
        self._link.wait(lambda: ordered in self._outcomes, "the outcome of a command")
        ended = self._outcomes.pop(ordered)
        return {"outcome": ended.status, "reason": ended.reason}

    def click(self, point: Point) -> None:
        """Returns once the grounder has it, so that the next words go with it."""
        self._link.wait(self._clicks.get_subscription_count, "the grounder")
        message, taken = PointStamped(), self._counts["grounder"]["clicks"]
        message.point.x, message.point.y, message.point.z = map(float, point)
        self._clicks.publish(message)
        self._link.wait(lambda: self._counts["grounder"]["clicks"] > taken, "the click")

    def teach(self, lesson: Episode) -> str:
        """The frame that it was explained by."""
        request = Teach.Request(demonstration=topics.BUILD.demonstration(lesson))
        return self._served(self._teach, request).notation

    def describe(self, scene: Scene, name: str) -> str:
        request = Describe.Request(object_ids=[name], scene=topics.BUILD.scene(scene))
        return self._served(self._describe, request).text

    def suggestion(self) -> str:
        reply = self._link.call(self._suggest, Trigger.Request())
        return reply.message if reply.success else ""

    def _served(self, client: Any, request: Any) -> Any:
        if not (reply := self._link.call(client, request)).success:
            raise InputError(reply.message)
        return reply

    def end_teaching(self) -> None:
        mode = Parameter("mode", value="act").to_parameter_msg()
        self._link.call(self._set_parameters, SetParameters.Request(parameters=[mode]))

    def save_model(self) -> None:
        reply = self._link.call(self._save, Trigger.Request())
        if not reply.success:
            raise ModelError(reply.message)

    def _answer(self, said_at: int, none_is_coming: Callable[[], bool]) -> Any:
        def answer() -> Any:
            frame = self._frame
            return frame if frame and nanoseconds(frame.spoken_at) >= said_at else None

        self._link.wait(lambda: answer() or none_is_coming(), "the grounder's frame")
        if (frame := answer()) and frame.executable:
            self._ordered = frame.command_id
            self._link.wait(self._is_delivered, "the goal of the action")
        return frame

    def _is_delivered(self) -> bool:
        return self._ordered == self._executor.last_accepted or self._ordered in self._outcomes

    def _is_all_answered(self) -> bool:
        ears, grounder = self._counts["speech"], self._counts["grounder"]
        return (
            ears["sounds"] >= self._sounds
            and not ears["backlog"]
            and self._frames_seen + grounder["refused"] >= ears["utterances"]
        )

    def _on_frame(self, frame: Any) -> None:
        self._frame = frame
        self._frames_seen += 1

    def _on_outcome(self, outcome: Any) -> None:
        self._outcomes[outcome.command_id] = outcome

    def _on_diagnostics(self, report: Any) -> None:
        for status in report.status:
            node = status.name.partition(":")[0].rpartition("/")[2]
            counts = {each.key: int(each.value) for each in status.values if each.value.isdecimal()}
            self._counts[node] = Counter(counts)
            self._is_executor_found |= any(
                (each.key, each.value) == ("executor", "idle") for each in status.values
            )
