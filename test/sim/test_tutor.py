"""Whole runs of `csl sim`: real Gazebo, perception, speech and grounder."""

import math
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import cv2
import pytest

from csl_ros.grounder import Grounder
from csl_ros.sim import curriculum
from csl_ros.sim.judge import TOLERANCE, meant_move
from csl_ros.sim.syllabus import SYLLABI


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """A model that has learned the tutor's words from annotations, which is quick."""
    grounder = Grounder()
    for each in curriculum.lessons(200, seed=99):
        grounder.learn(each.text, scene=each.scene, frame=each.frame)
    grounder.save(folder := tmp_path_factory.mktemp("taught") / "model")
    return folder


@pytest.fixture(scope="module")
def starter(whole_starter_folder, tmp_path_factory):
    """With the nouns of both kitchens."""
    grounder = Grounder.load(whole_starter_folder)
    grounder.define((word, f"type:{named}") for word, named in SYLLABI["chores"].nouns.items())
    grounder.save(folder := tmp_path_factory.mktemp("starter") / "model")
    return folder


def test_a_short_lesson_teaches_from_pixels_and_commands_do_not(sim, tmp_path):
    run = sim("--lessons", 24, "--commands", 2, "--model", tmp_path / "model")
    summary = run.read("commands")
    assert run.finish() == (0, "")
    assert (summary["lessons"], len(summary["commands"])) == (24, 2)
    grounder = Grounder.load(tmp_path / "model")
    assert 21 <= grounder.pairs_learned <= 24
    pairs = {(each.word, each.concept) for each in grounder.lexicon() if each.accepted}
    colors = curriculum.KIT.colors
    assert sum((color, f"color:{color}") in pairs for color in colors) >= 2


def test_the_robot_obeys_the_tutor_and_then_a_person(sim, taught):
    run = sim("--lessons", 0, "--commands", 3, "--model", taught, "--interactive")
    for _ in range(3):
        report = run.read("command")
        assert report["right"]
        assert math.dist(report["wanted"], report["reached"]) < TOLERANCE / 2

    trial = next(curriculum.trials(1, 0, ()))  # the console's first table
    before, after = meant_move(trial)

    def position():
        return next(x["position"] for x in run.read("table")["table"] if x["object"] == before.id)

    assert math.dist(position(), before.position) < TOLERANCE
    run.type(trial.text, "stop")
    assert run.read("status")["status"] == "ok"
    assert math.dist(position(), after.position) > TOLERANCE
    run.type("wibble the wobble")
    assert run.read("status")["question"]
    position()
    run.type(trial.text)
    assert math.dist(position(), after.position) < TOLERANCE
    assert run.finish()[0] == 0


def test_in_the_kitchen_the_starter_obeys_through_the_action_and_stops(sim, starter):
    run = sim("--world", "kitchen", "--commands", 3, "--stops", 1, "--model", starter)
    for kind in ("take", "in", "on"):
        report = run.read("command")
        assert (report["kind"], report["fault"], report["outcome"]) == (kind, "", "succeeded")
    report = run.read("stop")
    assert (report["halted"], report["reason"]) == (True, "stopped with the thing in its hand")
    assert run.finish() == (0, "")


def test_at_the_console_a_thing_is_named_by_pointing_and_then_taken(
    sim, whole_starter_folder, tmp_path
):
    model = shutil.copytree(whole_starter_folder, tmp_path / "model")
    run = sim("--world", "new-kitchen", "--lessons", 0, "--model", model, "--interactive")
    listed = {each["object"]: each for each in run.read("table")["table"]}
    name, other = [each for each in listed if each not in ("tray", "bowl")][:2]
    run.type(
        "/next",
        "/point nothing",
        f"/point {name}",
        "this is a dax",
        "take the wug",
        f"/show {other}",
    )
    notes = [run.read("note")["note"] for _ in range(5)]
    assert "I have no word for" in notes[0]
    assert "there is no 'nothing'" in notes[1]
    assert notes[3].startswith(f"Learned as {name}_1")
    assert notes[4].startswith(f"Learned as take({other}_1)")
    run.type("where is the dax?")
    assert "dax is" in run.read("reply")["reply"]
    run.type(f"/point {name}", "take this")
    assert run.read("status")["frame"] == "take(object_1); pointed(object_1)"
    now = next(each for each in run.read("table")["table"] if each["object"] == name)
    assert now["called"] == "the dax"
    assert now["position"][2] > listed[name]["position"][2] + 0.02
    assert run.finish()[0] == 0


def test_a_lamp_is_taught_by_showing_and_then_switched_as_one_of_two_steps(sim, starter):
    run = sim("--world", "chores", "--lessons", 18, "--commands", 3, "--model", starter)
    for kind in ("switch", "in, on", "switch, in"):
        report = run.read("command")
        assert (report["kind"], report["fault"], report["outcome"]) == (kind, "", "succeeded")
    assert run.finish() == (0, "")


@pytest.mark.skipif(not shutil.which("flite"), reason="needs the program flite")
def test_spoken_lessons_are_heard_and_filmed(sim, tmp_path):
    run = sim("--lessons", 2, "--commands", 0, "--speech", "--video", tmp_path / "run.mp4")
    for _ in range(2):
        report = run.read("lesson")
        said = set(report["text"].split())
        assert len(said & set(re.findall(r"\w+", report["heard"].lower()))) > len(said) / 2
    run.read("commands")
    run.process.wait()
    film = cv2.VideoCapture(str(tmp_path / "run.mp4"))
    assert film.get(cv2.CAP_PROP_FRAME_COUNT) > 20
    assert film.read()[1].std() > 10


def test_the_launch_file_runs_the_lesson(sim):
    root = ElementTree.parse(Path(__file__).parents[2] / "launch/sim.launch.xml").getroot()
    values = {each.get("name"): each.get("default") for each in root.iter("arg")}
    values |= {"lessons": "1", "commands": "1", "headless": "true", "json": "true"}
    for each in root.iter("let"):
        name, on, off = re.fullmatch(
            r"\$\(if \$\(var (\w+)\) (\S+) (\S+)\)", each.get("value")
        ).groups()
        values[each.get("name")] = on if values[name] == "true" else off
    line = root.find("executable").get("cmd")
    program = re.match(r"\$\(exec-in-pkg (\S+) (\S+)\)", line)
    installed = Path(sys.prefix, "lib", program[2], program[1])
    # As in ros2 launch, a substitution is one argument whatever it holds.
    words = re.findall(r"\$\(var (\w+)\)|(\S+)", line[program.end() :])
    run = sim(*(word or values[name] for name, word in words), command=(sys.executable, installed))
    (command,) = run.read("commands")["commands"]
    assert not command["right"]
    assert math.dist(command["wanted"], command["reached"]) > TOLERANCE
    assert run.finish()[0] == 0
