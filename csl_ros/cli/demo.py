"""Watch a node that knows no words learn from a teacher, over ROS topics on this machine only."""

import argparse
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from csl_ros.cli.node import require_ros
from csl_ros.cli.options import count
from csl_ros.cli.output import as_json
from csl_ros.errors import CslError

_POLL_SECONDS = 0.1
_EXIT_SECONDS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", type=count, metavar="N", help="how many lessons to give")
    parser.add_argument("--seed", type=count, metavar="N", help="random seed of the lessons")
    parser.add_argument("--model", metavar="DIR", help="keep the model in this folder")
    parser.add_argument("--json", action="store_true", help="print JSON Lines, the summary last")


def run(arguments: argparse.Namespace) -> int:
    require_ros()
    lesson = {"lessons": arguments.lessons, "seed": arguments.seed, "json": arguments.json}
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            _node("grounder", {"model_dir": arguments.model, "mode": "teach"}) as grounder,
            _node("teacher", lesson) as teacher,
        ):
            while teacher.poll() is None and grounder.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    teacher.wait(_POLL_SECONDS)
            if teacher.returncode is None:
                raise CslError("the grounder ended before the lesson did")
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 1 if teacher.returncode or grounder.returncode else 0


@contextmanager
def _node(name: str, parameters: dict[str, object]) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", "csl_ros.cli.main", "node", name, "--ros-args"]
    # A namespace of its own keeps the lesson's commands from a robot on the same machine.
    command += ["--log-level", "warn", "-r", f"__ns:=/csl_demo_{os.getpid()}"]
    for key, value in parameters.items():
        if value is not None:
            command += ["-p", f"{key}:={as_json(value)}"]
    environment = {
        **os.environ,
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "",
    }
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_EXIT_SECONDS)
            process.kill()
