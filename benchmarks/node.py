"""The grounder node as a process: its start, its idle load, its memory and its delay over DDS.

It is in teach mode, with a journal, and sees 25 objects at 30 Hz. The delay from an utterance to
its frame is set against the same parse in this process plus a bare rclpy echo.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.ros import NAMESPACE, PAUSE, Client, ros_client, running
from benchmarks.timing import CROWDED, milliseconds, report, taught
from csl_ros.cli.options import positive
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.nodes.common.command import node_command

ECHO = f"""
import rclpy
from std_msgs.msg import String
rclpy.init()
node = rclpy.create_node("echo", namespace="{NAMESPACE}")
node.create_subscription(String, "ping", node.create_publisher(String, "pong", 10).publish, 10)
rclpy.spin(node)
"""


def cpu_seconds(process: subprocess.Popen) -> float:
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: subprocess.Popen) -> int:
    return (
        int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1000
    )


@contextmanager
def grounder_node(client: Client, folder: str, work: str) -> Iterator[subprocess.Popen]:
    command = node_command("grounder", NAMESPACE, {"model_dir": folder, "mode": "teach"})
    client.until(lambda: not client.text.get_subscription_count())
    with running(command) as node:
        report(work, ms=milliseconds(partial(client.until, client.text.get_subscription_count)))
        yield node


def measure(client: Client, lessons: int, utterances: int, folder: str) -> None:
    grounder = taught(lessons)
    tests = list(generate_lessons(utterances, seed=1, kinds=["command"], objects=CROWDED))
    with grounder_node(client, folder, "starting with a new model"):
        client.pause(PAUSE)
    grounder.save(folder)
    with (
        grounder_node(client, folder, "starting with a saved model") as node,
        running([sys.executable, "-c", ECHO]),
    ):
        client.until(client.ping.get_subscription_count)
        client.pause(4 * PAUSE)
        before, idle = cpu_seconds(node), utterances / 10
        client.pause(idle)
        report("idling", percent_of_a_core=100 * (cpu_seconds(node) - before) / idle)
        # They take turns, since the machine's own speed drifts.
        acts = (
            partial(client.ask, outlet=client.ping),
            client.ask,
            lambda _: client.pause(PAUSE / 2),
            lambda each: grounder.parse(each.text, each.scene),
        )
        echo, frame, _, parse = map(median, client.among_scenes(tests, *acts))
        report(
            "utterance to frame",
            ms=frame,
            parse_ms=parse,
            echo_ms=echo,
            times_as_long=frame / (parse + echo),
            peak_mb=peak_megabytes(node),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=positive, default=400, help="default: %(default)s")
    parser.add_argument("--utterances", type=positive, default=100, help="default: %(default)s")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ros_client() as client:
        measure(client, arguments.lessons, arguments.utterances, folder)


if __name__ == "__main__":
    main()
