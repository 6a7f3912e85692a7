"""The grounder node as a process: its start, its idle load, its memory and its delay over DDS.

It is in teach mode, with a journal, and sees 25 objects at 30 Hz. The delay from an utterance to
its frame is set against the same parse in this process plus a bare rclpy echo.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import qos_profile_sensor_data
from rclpy.serialization import serialize_message
from std_msgs.msg import String
from threadpoolctl import threadpool_limits

from benchmarks.timing import CROWDED, milliseconds, report, taught
from csl_ros.cli.options import positive
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.episode import Episode
from csl_ros.msg import Frame, Scene
from csl_ros.nodes import topics

NAMESPACE = f"/benchmark_{os.getpid()}"
PAUSE = 0.5
PATIENCE = 60.0
ECHO = f"""
import rclpy
from std_msgs.msg import String
rclpy.init()
node = rclpy.create_node("echo", namespace="{NAMESPACE}")
node.create_subscription(String, "ping", node.create_publisher(String, "pong", 10).publish, 10)
rclpy.spin(node)
"""


@contextmanager
def running(*arguments: str) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def cpu_seconds(process: subprocess.Popen) -> float:
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: subprocess.Popen) -> int:
    return (
        int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1000
    )


class Client:
    def __init__(self) -> None:
        self.node = node = rclpy.create_node("client", namespace=NAMESPACE)
        self._executor, self._answers = SingleThreadedExecutor(), list[Any]()
        self._executor.add_node(node)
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

    def ask(self, outlet: Any, text: str) -> None:
        self._answers.clear()
        outlet.publish(String(data=text))
        self.until(lambda: self._answers)

    def _on_answer(self, message: bytes) -> None:
        self._answers.append(message)


def delays(client: Client, tests: Sequence[Episode]) -> tuple[float, float]:
    """The medians for a frame and for an echo."""
    in_view, frames, echoes = [b""], [], []
    camera = client.node.create_timer(1 / 30, lambda: client.scenes.publish(in_view[0]))
    for at, each in enumerate(tests):
        assert each.scene is not None
        in_view[0] = serialize_message(topics.BUILD.scene(each.scene, 0, ""))
        client.pause(PAUSE + at % 10 / 300)  # at every phase of the camera
        echoes.append(milliseconds(partial(client.ask, client.ping, each.text)))
        frames.append(milliseconds(partial(client.ask, client.text, each.text)))
    client.node.destroy_timer(camera)
    return median(frames), median(echoes)


@contextmanager
def grounder_node(client: Client, folder: str, work: str) -> Iterator[subprocess.Popen]:
    options = ("-r", f"__ns:={NAMESPACE}", "-p", f"model_dir:={folder}", "-p", "mode:=teach")
    client.until(lambda: not client.text.get_subscription_count())
    with running("-m", "csl_ros.cli.main", "node", "grounder", "--ros-args", *options) as node:
        report(work, ms=milliseconds(partial(client.until, client.text.get_subscription_count)))
        yield node


def measure(lessons: int, utterances: int, folder: str) -> None:
    grounder, client, parses = taught(lessons), Client(), []
    tests = list(generate_lessons(utterances, seed=1, kinds=["command"], objects=CROWDED))
    with grounder_node(client, folder, "starting with a new model"):
        client.pause(PAUSE)
    grounder.save(folder)
    for each in tests:
        time.sleep(PAUSE / 10)  # the node's caches go cold between utterances too
        parses.append(milliseconds(partial(grounder.parse, each.text, each.scene)))
    with grounder_node(client, folder, "starting with a saved model") as node, running("-c", ECHO):
        client.until(client.ping.get_subscription_count)
        before, idle = cpu_seconds(node), utterances / 10
        client.pause(idle)
        report("idling", percent_of_a_core=100 * (cpu_seconds(node) - before) / idle)
        frame, echo = delays(client, tests)
        report(
            "utterance to frame",
            ms=frame,
            parse_ms=median(parses),
            echo_ms=echo,
            times_as_long=frame / (median(parses) + echo),
            peak_mb=peak_megabytes(node),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=positive, default=400, help="default: %(default)s")
    parser.add_argument("--utterances", type=positive, default=100, help="default: %(default)s")
    arguments = parser.parse_args()
    os.environ.update(ROS_AUTOMATIC_DISCOVERY_RANGE="LOCALHOST", ROS_STATIC_PEERS="")
    os.environ.setdefault("AMENT_PREFIX_PATH", sys.prefix)
    rclpy.init(args=[])
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        measure(arguments.lessons, arguments.utterances, folder)
    rclpy.shutdown()


if __name__ == "__main__":
    main()
