"""How long "stop" takes to cancel, behind a queue of commands and among dense scenes."""

import argparse
import tempfile
import time
from dataclasses import replace
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.serialization import serialize_message
from std_msgs.msg import Empty, String

from benchmarks.node import peak_megabytes
from benchmarks.ros import NAMESPACE, PAUSE, Client, ros_client, running
from benchmarks.timing import milliseconds, report, taught
from csl_ros.cli.options import positive
from csl_ros.datasets.lessons import example_table
from csl_ros.msg import Frame
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.command import node_command
from csl_ros.scene import Scene, SceneObject

COMMAND = "put the red cube on the blue cube"
QUEUED = 200
CASES = ((7, 30), (200, 100), (500, 30))
"""Objects in a scene, and scenes in a second."""


def cluttered(count: int) -> Scene:
    """The demo's table, with cups in rows beside it."""
    table = example_table()
    cups = (
        SceneObject(
            id=f"cup{at}",
            attributes={"type": "cup", "color": "white"},
            position=(2 + at // 25 / 10, at % 25 / 10, 0.025),
            size=(0.05, 0.05, 0.05),
        )
        for at in range(count - len(table.objects))
    )
    return replace(table, objects=(*table.objects, *cups))


class Caller:
    """Notes when the grounder sent each cancel and each actionable frame."""

    def __init__(self, client: Client) -> None:
        self.cancels, self.obeyed = list[int](), list[int]()
        self.voice = client.node.create_publisher(String, topics.TEXT, topics.LOSSLESS)
        client.node.create_subscription(Empty, topics.CANCEL, self._on_cancel, topics.LOSSLESS)
        client.node.create_subscription(Frame, topics.FRAMES, self._on_frame, topics.LOSSLESS)
        self.counts: dict[str, str] = {}
        client.node.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, 1)

    def _on_diagnostics(self, report: Any) -> None:
        for status in report.status:
            if status.name.startswith(NAMESPACE[1:]):
                self.counts = {each.key: each.value for each in status.values}

    def say(self, text: str) -> int:
        said_at = time.time_ns()
        self.voice.publish(String(data=text))
        return said_at

    def _on_cancel(self, _: Any, info: Any) -> None:
        self.cancels.append(info["source_timestamp"])

    def _on_frame(self, frame: Any, info: Any) -> None:
        if frame.actionable:
            self.obeyed.append(info["source_timestamp"])


def measure(
    client: Client, caller: Caller, folder: str, case: tuple[int, int], seconds: int
) -> None:
    objects, rate = case
    scene = serialize_message(topics.BUILD.scene(cluttered(objects)))
    client.until(lambda: not caller.voice.get_subscription_count())
    with running(node_command("grounder", NAMESPACE, {"model_dir": folder})) as node:
        client.until(caller.voice.get_subscription_count)
        camera = client.node.create_timer(1 / rate, lambda: client.scenes.publish(scene))
        client.pause(4 * PAUSE)
        for _ in range(0, seconds, 5):
            caller.say("the red cube")  # after which the node watches every scene for a move
            client.pause(5)
        for each in (caller.cancels, caller.obeyed):
            each.clear()
        for _ in range(QUEUED):
            caller.say(COMMAND)
        client.until(lambda: caller.obeyed)
        said_at = caller.say("stop")
        client.until(lambda: caller.cancels)
        client.pause(6 * PAUSE)
        peak = peak_megabytes(node)
        node.terminate()
        report(
            f"stop behind {QUEUED} commands, with {objects} objects at {rate} Hz",
            cancel_ms=(caller.cancels[0] - said_at) / 1e6,
            obeyed_after=sum(each > caller.cancels[0] for each in caller.obeyed),
            scenes=int(caller.counts["scenes"]),
            skipped=int(caller.counts["skipped_scenes"]),
            peak_mb=peak,
            sigterm_ms=milliseconds(lambda: client.until(lambda: node.poll() is not None)),
        )
        client.node.destroy_timer(camera)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=positive, default=70, help="of scenes before the stop")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder, ros_client() as client:
        taught(400).save(folder)
        caller = Caller(client)
        for case in CASES:
            measure(client, caller, folder, case, seconds)


if __name__ == "__main__":
    main()
