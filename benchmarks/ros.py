"""An outside client of nodes that run as processes, on this machine only."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import qos_profile_sensor_data
from rclpy.serialization import serialize_message
from std_msgs.msg import String
from threadpoolctl import threadpool_limits

from benchmarks.timing import milliseconds
from csl_ros.episode import Episode
from csl_ros.msg import Frame, Scene
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.command import THIS_MACHINE_ONLY

NAMESPACE = f"/benchmark_{os.getpid()}"
PAUSE = 0.5
PATIENCE = 60.0


@contextmanager
def running(command: Sequence[str], log: IO[bytes] | None = None) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen(command, stderr=log or subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def ros_client() -> Iterator["Client"]:
    os.environ.update(THIS_MACHINE_ONLY)
    os.environ.setdefault("AMENT_PREFIX_PATH", sys.prefix)
    rclpy.init(args=[])
    try:
        with threadpool_limits(1):
            yield Client()
    finally:
        rclpy.shutdown()


class Client:
    def __init__(self) -> None:
        self.node = node = rclpy.create_node("client", namespace=NAMESPACE)
        self._executor, self._answers = SingleThreadedExecutor(), list[Any]()
        self._executor.add_node(node)
        self.scenes_sent = 0
        self.text, self.ping = (node.create_publisher(String, x, 10) for x in (topics.TEXT, "ping"))
        self.scenes = node.create_publisher(Scene, topics.SCENE, qos_profile_sensor_data)
        node.create_subscription(Frame, topics.FRAMES, self._on_answer, 10, raw=True)
        node.create_subscription(String, "pong", self._on_answer, 10, raw=True)

    def until(self, condition: Callable[[], Any]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise RuntimeError("a node does not answer")
            self._executor.spin_once(0.01)

    def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def ask(self, lesson: Episode, outlet: Any = None) -> None:
        self._answers.clear()
        (outlet or self.text).publish(String(data=lesson.text))
        self.until(lambda: self._answers)

    def _on_answer(self, message: bytes) -> None:
        self._answers.append(message)

    def among_scenes(
        self, tests: Sequence[Episode], *acts: Callable[[Episode], object]
    ) -> list[list[float]]:
        """The milliseconds that each act takes on each test, while its scene comes at 30 Hz."""
        in_view, delays = [b""], [[] for _ in acts]

        def publish() -> None:
            self.scenes.publish(in_view[0])
            self.scenes_sent += 1

        camera = self.node.create_timer(1 / 30, publish)
        for at, each in enumerate(tests):
            in_view[0] = serialize_message(topics.BUILD.scene(each.scene, 0, ""))
            self.pause(PAUSE + at % 10 / 300)  # at every phase of the camera
            for act, times in zip(acts, delays, strict=True):
                times.append(milliseconds(partial(act, each)))
        self.node.destroy_timer(camera)
        return delays
