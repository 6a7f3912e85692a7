"""Child processes that never outlive this one, and whose death is noticed."""

import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import IO, NamedTuple

from csl_ros.errors import CslError

_EXIT_SECONDS = 10


class _Child(NamedTuple):
    name: str
    process: subprocess.Popen[bytes]
    output: IO[bytes]


class Processes(ExitStack):
    """A context that ends its processes, the youngest first."""

    def __init__(self) -> None:
        super().__init__()
        self._children: list[_Child] = []

    def start(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        *,
        ended_by: signal.Signals = signal.SIGKILL,
        pass_fds: Sequence[int] = (),
    ) -> subprocess.Popen[bytes]:
        """The kernel sends `ended_by` even if this process is killed."""
        output = self.enter_context(tempfile.TemporaryFile("a+b"))  # noqa: SIM115
        process = subprocess.Popen(
            ["setpriv", "--pdeathsig", ended_by.name.removeprefix("SIG"), *command],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=pass_fds,
            start_new_session=True,  # Ctrl-C reaches only this process, which ends them in order
        )
        self.callback(_end, process, ended_by)
        self._children.append(_Child(name, process, output))
        return process

    def kill(self, process: subprocess.Popen[bytes]) -> None:
        """Ends one early, which `check` does not then take for a fault."""
        self._children = [each for each in self._children if each.process is not process]
        _end(process, signal.SIGKILL)

    def check(self) -> None:
        """Raises `CslError`, with its last words, if one of them has ended."""
        for name, process, output in self._children:
            status = process.poll()
            if status is None:
                continue
            if status < 0:
                raise CslError(f"{name} died: {signal.strsignal(-status)}")
            output.seek(0)
            lines = output.read().decode(errors="replace").strip().splitlines()
            words = f": {lines[-1].removeprefix('csl: ')}" if lines else ""
            raise CslError(f"{name} ended with status {status}{words}")


def _end(process: subprocess.Popen[bytes], number: signal.Signals) -> None:
    process.send_signal(number)
    with suppress(subprocess.TimeoutExpired):
        process.wait(_EXIT_SECONDS)
    process.kill()
    process.wait()
