"""A recogniser in a process of its own, which never holds up its owner and can end at any time."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

from csl_ros.errors import CslError
from csl_ros.speech.recogniser import Recogniser, RecogniserSettings
from csl_ros.speech.sound import Sound
from csl_ros.speech.transcript import Transcript

# multiprocessing would run the owner's main script again, and a fork would copy its DDS threads.
# Ctrl-C reaches the owner too, which then ends the process.
_PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from csl_ros.speech.worker import serve
serve(int(sys.argv[1]))
"""


class Worker:
    """Transcribes one utterance at a time, in order, while up to `capacity` more wait."""

    def __init__(
        self, settings: RecogniserSettings, forbids: Callable[[str], bool], *, capacity: int
    ) -> None:
        self._pipe, far_end = Pipe()
        with far_end:
            command = [sys.executable, "-c", _PROGRAM, str(far_end.fileno()), *sys.path]
            self._process = subprocess.Popen(command, pass_fds=[far_end.fileno()])
            self._pipe.send((settings, forbids))
        self._capacity = capacity
        self._waiting: deque[Sound] = deque()
        self._current: Sound | None = None
        self.is_ready = False

    @property
    def backlog(self) -> int:
        return len(self._waiting) + (self._current is not None)

    def submit(self, utterance: Sound) -> bool:
        """False if the oldest one had to go. The newest may be a call to stop."""
        self._waiting.append(utterance)
        if is_full := len(self._waiting) > self._capacity:
            self._waiting.popleft()
        return not is_full

    def poll(
        self, words: Sequence[str], names: Sequence[str] = ()
    ) -> tuple[Sound, Transcript] | None:
        """Collects a finished utterance, and starts the next with those prompts."""
        try:
            finished = self._collect() if self._pipe.poll() else None
            if self.is_ready and self._current is None and self._waiting:
                self._current = self._waiting.popleft()
                self._pipe.send((self._current.samples, words, names))
        except (EOFError, ConnectionError) as error:
            raise CslError("the recogniser's process has died") from error
        return finished

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._pipe.close()

    def _collect(self) -> tuple[Sound, Transcript] | None:
        reply = self._pipe.recv()
        if isinstance(reply, CslError):
            raise reply
        utterance, self._current, self.is_ready = self._current, None, True
        return None if utterance is None else (utterance, reply)


def serve(descriptor: int) -> None:
    pipe = Connection(descriptor)
    with suppress(EOFError, ConnectionError):  # the owner is gone
        try:
            recogniser = Recogniser(*pipe.recv())
        except CslError as error:
            pipe.send(error)
            return
        pipe.send(None)
        while True:
            pipe.send(recogniser.transcribe(*pipe.recv()))
