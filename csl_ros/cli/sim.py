"""Teach a robot in Gazebo by speaking and showing, then watch it obey. See docs/simulation.md."""

import argparse
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

from csl_ros.cli.node import require_ros
from csl_ros.cli.options import count
from csl_ros.cli.output import as_json, print_rows
from csl_ros.sim.gazebo import find_gazebo
from csl_ros.sim.processes import Processes
from csl_ros.sim.syllabus import SYLLABI
from csl_ros.support.extras import require_extra

_COMMANDS = 30
_INVITATION = "Type a command, a stop word, /help, or an empty line for a new table. Ctrl-D ends."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    # A launch file cannot leave an argument out, so these have a --no- form.
    switch = partial(add, action=argparse.BooleanOptionalAction, default=False)
    add("--world", choices=SYLLABI, default="blocks", help="default: %(default)s")
    add(
        "--lessons",
        type=count,
        metavar="N",
        help="lessons to give (default: the world's own number)",
    )
    add("--commands", type=count, metavar="N", help="commands to set (default: 30, or 0 if typed)")
    add("--stops", type=count, default=0, metavar="N", help="then stop the robot in N more")
    add("--seed", type=count, default=0, metavar="N", help="random seed of the tables and words")
    switch("--speech", help="the tutor speaks aloud, to the speech node")
    add("--interactive", action="store_true", help="after the lessons, type commands yourself")
    add("--model", type=Path, metavar="DIR", help="keep the model here; continues an existing one")
    add("--video", type=Path, metavar="FILE.mp4", help="record the run")
    switch("--headless", help="open no window")
    add("--namespace", default="", metavar="NAME", help="of the topics (default: csl_sim_PID)")
    add("--check-perception", type=count, metavar="N", help="only score perception, on N tables")
    switch("--json", help="print JSON Lines, the summary last")


def run(arguments: argparse.Namespace) -> int:
    require_extra("vision", "cv2")
    find_gazebo()
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if arguments.check_perception is None:
            _hold_class(arguments)
        else:
            _check_perception(arguments)
    except KeyboardInterrupt:
        print("csl: interrupted; the simulation has been shut down", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 0


def _hold_class(arguments: argparse.Namespace) -> None:
    require_ros()
    from csl_ros.sim.classroom import Classroom, Options
    from csl_ros.sim.console import Console
    from csl_ros.sim.tutor import Tutor

    options = Options(
        world=arguments.world,
        seed=arguments.seed,
        speech=arguments.speech,
        gui=not arguments.headless and _has_display(),
        interactive=arguments.interactive,
        model=arguments.model,
        video=arguments.video,
        namespace=arguments.namespace,
    )
    lessons, to_set = arguments.lessons, arguments.commands
    if lessons is None:
        lessons = SYLLABI[options.world].usual_lessons
    if to_set is None:
        to_set = 0 if options.interactive else _COMMANDS

    def show(report: dict[str, Any]) -> None:
        print(as_json(report) if arguments.json else _in_words(report), flush=True)

    with Processes() as processes:
        room = Classroom(processes, options)
        tutor = Tutor(room, seed=options.seed, aloud=options.speech)
        for number, report in enumerate(tutor.teach(lessons), start=1):
            show({"lesson": number, **report})
        room.talk.end_teaching()
        if options.model:
            room.talk.save_model()
        commands = []
        for number, report in enumerate(tutor.examine(to_set), start=1):
            commands.append(report)
            show({"command": number, **report})
        for number, report in enumerate(tutor.interrupt(arguments.stops), start=1):
            show({"stop": number, **report})
        if options.interactive:
            print(_INVITATION, file=sys.stderr)
            for report in Console(room, options.seed).run():
                show(report)
    right = sum(each["right"] for each in commands)
    show({"lessons": lessons, "right": right, "commands": commands})


def _check_perception(arguments: argparse.Namespace) -> None:
    from csl_ros.sim.perception_check import check_perception

    figures = check_perception(arguments.check_perception, arguments.seed, arguments.world)
    if arguments.json:
        print(as_json(figures))
    else:
        print_rows({name: as_json(value) for name, value in figures.items()})


def _has_display() -> bool:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    print("csl: there is no display, so Gazebo runs without its window", file=sys.stderr)
    return False


def _in_words(report: dict[str, Any]) -> str:
    match report:
        case {"lessons": lessons, "commands": []}:
            return f"{lessons} lessons given."
        case {"lessons": lessons, "right": right, "commands": commands}:
            return f"After {lessons} lessons, {right} of {len(commands)} new commands were obeyed."
        case {"table": blocks}:
            return "\n".join(map(_thing, blocks))
        case {"note": note}:
            return str(note)
        case {"lesson": number}:
            return f"lesson {number:3}  {_said(report)}"
        case {"command": number, "right": True}:
            return f"command {number:2}  right  {_said(report)}"
        case {"command": number}:
            return f"command {number:2}  WRONG  {_said(report)}\n{'':19}{_failure(report)}"
        case {"stop": number, "halted": halted, "overrun": overrun}:
            ending = f"halted after {overrun} m" if halted else "NOT HALTED"
            return f"stop {number:5}  {ending}  {_said(report)}"
        case {"outcome": outcome, "reason": reason}:
            return f"{outcome}: {reason}"
    return f"{_answer(report)}  {report['reply'] or report['question']}".rstrip()


def _thing(seen: dict[str, Any]) -> str:
    called = f"“{seen['called']}”" if seen["called"] else "no word yet"
    return f"  {seen['object']:7} {seen['looks']:17} at {tuple(seen['position'])}  {called}"


def _said(report: dict[str, Any]) -> str:
    text, heard = report["text"], report["heard"]
    return text if heard == text else f"{text}  (heard: {heard})"


def _failure(report: dict[str, Any]) -> str:
    return "; ".join(filter(None, (_answer(report), report["reason"], report.get("fault"))))


def _answer(report: dict[str, Any]) -> str:
    return f"{report['status']}: {report['frame']}"
