import json
import os
import subprocess
import uuid
from contextlib import suppress
from pathlib import Path

import pytest

from csl_ros.errors import CslError
from csl_ros.sim.gazebo import find_gazebo
from forked import CSL


@pytest.fixture(scope="session")
def gazebo():
    try:
        return find_gazebo()
    except CslError as error:
        pytest.skip(str(error))


class Run:
    """`csl sim`, with a mark in its environment by which its descendants are found."""

    def __init__(self, command):
        self._mark = uuid.uuid4().hex
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = {**os.environ, "CSL_TEST_RUN": self._mark}
        self.process = subprocess.Popen(
            list(map(str, command)), env=environment, text=True, **pipes
        )

    def read(self, key):
        """The next line that has this key."""
        for line in self.process.stdout:
            if key in (report := json.loads(line)):
                return report
        pytest.fail(self.process.stderr.read())

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def living(self):
        """The command line of each of its processes, by id."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if self._mark.encode() in (folder / "environ").read_bytes():
                    found[int(folder.name)] = (folder / "cmdline").read_text().replace("\0", " ")
        return found

    def finish(self):
        """Its status and what it said on stderr, once nothing of it is left."""
        _, errors = self.process.communicate()
        assert not self.living()
        return self.process.returncode, errors


@pytest.fixture
def sim(gazebo):
    runs = []

    def start(*options, command=(*CSL, "sim", "--headless", "--json")):
        runs.append(Run([*command, *options]))
        return runs[-1]

    yield start
    for run in runs:
        run.process.kill()
        run.process.wait()
