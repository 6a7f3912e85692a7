"""A Gazebo server of one's own, and its services and topics."""

import os
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from csl_ros.errors import CslError
from csl_ros.sim.processes import Processes

PATIENCE = 90.0
"""Seconds after which a living process that does not answer counts as hung."""

_POLL_SECONDS = 0.05
_RELAY = Path(__file__).with_name("relay.py")


class Sample(NamedTuple):
    stamp: int
    content: Any


def find_gazebo() -> Path:
    """The `gz` program that `make sim` installed, else that of the conda environment or PATH."""
    prefixes = [Path(sys.prefix).with_name(".venv-gazebo"), os.environ.get("CONDA_PREFIX")]
    folders = [*(f"{each}/bin" for each in prefixes if each), *os.get_exec_path()]
    if program := shutil.which("gz", path=os.pathsep.join(folders)):
        return Path(program)
    raise CslError("this needs Gazebo Ionic: run make gazebo, or see docs/simulation.md")


class Gazebo:
    """Starts paused. `latest` holds the last sample of each topic, and is filled while waiting."""

    def __init__(self, processes: Processes, world: str, *, gui: bool = False) -> None:
        self._processes = processes
        self._program = find_gazebo()
        self._environment = _environment(self._program)
        self.latest: dict[str, Sample] = {}
        file = Path(processes.enter_context(tempfile.TemporaryDirectory()), "world.sdf")
        file.write_text(world, "utf-8")
        command = [str(self._program), "sim"]
        server = [*command, "-s", "--headless-rendering", str(file)]
        self._own = [processes.start("Gazebo", server, self._environment)]
        if gui:
            window = processes.start("Gazebo's window", [*command, "-g"], self._environment)
            self._own.append(window)
        self._requests, self._samples = self._relay("ask"), self._relay("listen")

    def abandon(self) -> None:
        for process in self._own:
            self._processes.kill(process)

    def subscribe(self, topic: str, kind: str) -> None:
        """`kind` is the module and class of a gz-msgs type, such as `image.Image`."""
        self._send(self._samples, (topic, kind))

    def request(self, service: str, kind: str, fields: Mapping[str, Any]) -> None:
        self._send(self._requests, (service, kind, fields))
        self.wait(self._requests.poll, f"answer on {service}", on=self._requests)
        if not self._receive(self._requests):
            raise CslError(f"Gazebo did not carry out {service}")

    def wait(
        self, condition: Callable[[], bool], what: str, *, on: Connection | None = None
    ) -> None:
        if not self.until(condition, PATIENCE, on=on):
            raise CslError(f"Gazebo gave no {what} within {PATIENCE:.0f} s")

    def until(
        self, condition: Callable[[], bool], timeout: float, *, on: Connection | None = None
    ) -> bool:
        deadline = time.monotonic() + timeout
        while not condition():
            self._processes.check()
            if time.monotonic() > deadline:
                return False
            (on or self._samples).poll(_POLL_SECONDS)
            while self._samples.poll():
                topic, stamp, content = self._receive(self._samples)
                self.latest[topic] = Sample(stamp, content)
        return True

    def _relay(self, role: str) -> Connection:
        ours, theirs = Pipe()
        python = self._program.with_name("python3")
        with theirs:
            relay = self._processes.start(
                "the relay to Gazebo Ionic's Python bindings",
                [str(python), str(_RELAY), role, str(theirs.fileno())],
                self._environment,
                pass_fds=[theirs.fileno()],
            )
        self._own.append(relay)
        return self._processes.enter_context(ours)

    def _send(self, connection: Connection, message: object) -> None:
        with suppress(ConnectionError):  # the wait that follows tells why
            connection.send(message)

    def _receive(self, connection: Connection) -> Any:
        with suppress(EOFError, OSError):
            return connection.recv()
        while True:  # only its exit closes a relay's socket
            self._processes.check()
            time.sleep(_POLL_SECONDS)


def _environment(program: Path) -> dict[str, str]:
    environment = {
        **os.environ,
        "GZ_IP": "127.0.0.1",
        "GZ_PARTITION": f"csl_{uuid.uuid4().hex}",
        "PATH": os.pathsep.join([str(program.parent), *os.get_exec_path()]),
    }
    prefix = program.parents[1]
    if (prefix / "conda-meta").is_dir():
        # What activation would set. Its libraries must not mix with those of ROS.
        environment["OGRE2_RESOURCE_PATH"] = str(prefix / "lib" / "OGRE-Next")
        for name in ("LD_LIBRARY_PATH", "PYTHONPATH", "GZ_CONFIG_PATH"):
            environment.pop(name, None)
    return environment
