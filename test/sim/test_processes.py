"""However a run ends, it says why and leaves no process."""

import os
import signal
import sys
import time

import pytest

from csl_ros.cli.main import main
from csl_ros.sim import simulation
from csl_ros.sim.processes import Processes


def test_a_gazebo_that_dies_ends_the_run(sim):
    run = sim()
    run.read("lesson")
    (server,) = (pid for pid, line in run.living().items() if "gz sim" in line)
    os.kill(server, signal.SIGKILL)
    assert run.finish() == (1, "csl: Gazebo died: Killed\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_everything(sim, number):
    run = sim()
    run.read("lesson")
    run.process.send_signal(number)
    assert run.finish() == (130, "csl: interrupted; the simulation has been shut down\n")


def test_nothing_outlives_a_killed_run(sim):
    run = sim()
    run.read("lesson")
    assert len(run.living()) > 3
    run.process.kill()
    deadline = time.monotonic() + 60
    while run.living() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not run.living()


def test_a_node_that_cannot_start_says_why(sim, tmp_path):
    (tmp_path / "model.json").write_text("{")
    status, errors = sim("--model", tmp_path).finish()
    assert status == 1
    assert "grounder" in errors
    assert "damaged" in errors


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--video", "run.gif", ".mp4"),
        ("--video", "/no/such/folder/run.mp4", "No such file"),
        ("--namespace", "two words", "no ROS namespace"),
    ],
)
def test_a_bad_option_is_named(sim, option, value, cause):
    status, errors = sim(option, value).finish()
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors


def test_a_gazebo_that_hangs_at_its_first_step_is_replaced(gazebo, monkeypatch):
    servers = []

    class Hanging(simulation.Simulation):
        def _advance(self):
            if servers:
                super()._advance()
            else:
                self._time += simulation.FRAME_PERIOD  # and the server stays where it was
            servers.append(self._gazebo)

    monkeypatch.setattr(simulation, "FIRST_STEP_SECONDS", (1.0, *simulation.FIRST_STEP_SECONDS))
    with Processes() as processes:
        assert Hanging(processes).step().rgb.any()
    assert servers[0] is not servers[-1]


def test_a_missing_gazebo_says_how_to_get_it(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    assert main(["sim", "--headless"]) == 1
    assert "make gazebo" in capsys.readouterr().err
