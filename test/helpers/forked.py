"""Runs `csl` as a process of its own, forked from a server that has already done the imports.

Importing takes a fresh Python over a second, which is longer than most tests need the process.
Tests of starting and exiting use `CSL` with `subprocess` instead.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

CSL = (sys.executable, "-m", "csl_ros.cli.main")

_NODES = ("detections", "grounder", "intents", "markers", "page", "perception", "player", "voices")
_COMMANDS = ("bag", "eval", "lexicon", "main", "node", "parse", "train")
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "pytest",  # each child loads the parent's main module again
        "reservoirpy",
        "scipy.optimize",
        *(f"csl_ros.nodes.{name}" for name in _NODES),
        *(f"csl_ros.cli.{name}" for name in _COMMANDS),
    ]
)
_USUAL_PATH = list(sys.path)


class Forked:
    """As much of `subprocess.Popen` as the tests use. Its output is appended to files."""

    def __init__(self, arguments, stdout, stderr, env=None):
        self.args = [str(each) for each in arguments]
        given = (self.args, stdout, stderr, dict(env or os.environ), _USUAL_PATH)
        self._process = _CONTEXT.Process(target=_run, args=given)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def call(*arguments):
    """As `subprocess.run`, with the output captured."""
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(arguments, *files)
        try:
            status = process.wait()
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            arguments, status, *(f.read_text("utf-8") for f in files)
        )


def _run(arguments, stdout, stderr, environment, usual_path):
    from csl_ros.cli.main import main

    gc.freeze()  # a collection would copy all of the server's memory
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:] = [*filter(None, environment.get("PYTHONPATH", "").split(os.pathsep)), *usual_path]
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.exit(main(arguments))
