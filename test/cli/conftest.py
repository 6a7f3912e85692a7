import io
import sys

import pytest

from csl_ros.cli.main import main


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs `csl` in this process, and gives all that it printed."""

    def run(*arguments, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main([*map(str, arguments)]) == status, capsys.readouterr()
        return "".join(capsys.readouterr())

    return run
