"""Watch a node that knows no words learn from a teacher, over ROS topics on this machine only."""

import argparse
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from csl_ros.cli.node import require_ros
from csl_ros.cli.options import count
from csl_ros.errors import CslError
from csl_ros.nodes.common.command import THIS_MACHINE_ONLY, node_command

_POLL_SECONDS = 0.1
_EXIT_SECONDS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", type=count, metavar="N", help="how many lessons to give")
    parser.add_argument("--seed", type=count, metavar="N", help="random seed of the lessons")
    parser.add_argument("--model", metavar="DIR", help="keep the model in this folder")
    parser.add_argument("--page", action="store_true", help="serve the live page, until Ctrl-C")
    parser.add_argument("--port", type=count, metavar="N", help="of the page; 0 is any free one")
    parser.add_argument("--json", action="store_true", help="print JSON Lines, the summary last")


def run(arguments: argparse.Namespace) -> int:
    require_ros()
    lesson = {"lessons": arguments.lessons, "seed": arguments.seed, "json": arguments.json}
    wanted: dict[str, dict[str, object]] = {
        "grounder": {"model_dir": arguments.model, "mode": "teach"},
        **({"page": {"port": arguments.port}} if arguments.page else {}),
        "teacher": {**lesson, "stay": arguments.page},
    }
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as stack:
            nodes = {name: stack.enter_context(_node(name, wanted[name])) for name in wanted}
            while not (ended := [name for name, node in nodes.items() if node.poll() is not None]):
                time.sleep(_POLL_SECONDS)
            if "teacher" not in ended:
                raise CslError(f"the {ended[0]} ended before the lesson did")
    except KeyboardInterrupt:
        if not arguments.page:  # with which it is the usual way to end
            raise
        return 0
    finally:
        signal.signal(signal.SIGTERM, previous)
    return int(any(node.returncode for node in nodes.values()))


@contextmanager
def _node(name: str, parameters: dict[str, object]) -> Iterator[subprocess.Popen[bytes]]:
    # A namespace of its own keeps the lesson's commands from a robot on the same machine.
    command = node_command(name, f"/csl_demo_{os.getpid()}", parameters)
    command += ["--log-level", "info" if name == "page" else "warn"]
    environment = {**os.environ, **THIS_MACHINE_ONLY, "RCUTILS_CONSOLE_OUTPUT_FORMAT": "{message}"}
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_EXIT_SECONDS)
            process.kill()
