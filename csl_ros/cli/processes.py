"""Nodes that a command runs for a while, on this machine only."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from csl_ros.nodes.common.command import THIS_MACHINE_ONLY, node_command

_POLL_SECONDS = 0.1
_EXIT_SECONDS = 5

Parameters = Mapping[str, object]


def run_together(name: str, wanted: Mapping[str, Parameters]) -> tuple[list[str], bool]:
    """Until one ends, or `KeyboardInterrupt`. It gives those that ended, and whether any failed."""
    # A namespace of its own keeps their commands from a robot on the same machine.
    namespace = f"/csl_{name}_{os.getpid()}"
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as stack:
            nodes = {x: stack.enter_context(_node(x, namespace, wanted[x])) for x in wanted}
            while not (ended := [x for x, node in nodes.items() if node.poll() is not None]):
                time.sleep(_POLL_SECONDS)
    finally:
        signal.signal(signal.SIGTERM, previous)
    return ended, any(node.returncode for node in nodes.values())


@contextmanager
def _node(name: str, namespace: str, parameters: Parameters) -> Iterator[subprocess.Popen[bytes]]:
    command = node_command(name, namespace, parameters)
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
