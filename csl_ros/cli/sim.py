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
from csl_ros.support.extras import require_extra

_COMMANDS = 30
_INVITATION = "Type a command, a stop word, or an empty line for a new table. Ctrl-D ends."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    # A launch file cannot leave an argument out, so these have a --no- form.
    switch = partial(add, action=argparse.BooleanOptionalAction, default=False)
    add("--lessons", type=count, default=150, metavar="N", help="lessons to give (default: 150)")
    add("--commands", type=count, metavar="N", help="commands to set (default: 30, or 0 if typed)")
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
        seed=arguments.seed,
        speech=arguments.speech,
        gui=not arguments.headless and _has_display(),
        interactive=arguments.interactive,
        model=arguments.model,
        video=arguments.video,
        namespace=arguments.namespace,
    )
    to_set = arguments.commands
    if to_set is None:
        to_set = 0 if options.interactive else _COMMANDS

    def show(report: dict[str, Any]) -> None:
        print(as_json(report) if arguments.json else _in_words(report), flush=True)

    with Processes() as processes:
        room = Classroom(processes, options)
        tutor = Tutor(room, seed=options.seed, aloud=options.speech)
        for number, report in enumerate(tutor.teach(arguments.lessons), start=1):
            show({"lesson": number, **report})
        room.talk.end_teaching()
        if options.model:
            room.talk.save_model()
        commands = []
        for number, report in enumerate(tutor.examine(to_set), start=1):
            commands.append(report)
            show({"command": number, **report})
        if options.interactive:
            print(_INVITATION, file=sys.stderr)
            for report in Console(room, options.seed).run():
                show(report)
    right = sum(each["right"] for each in commands)
    show({"lessons": arguments.lessons, "right": right, "commands": commands})


def _check_perception(arguments: argparse.Namespace) -> None:
    from csl_ros.sim.perception_check import check_perception

    figures = check_perception(arguments.check_perception, arguments.seed)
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
            return "\n".join(f"  {x['looks']:17} at {tuple(x['position'])}" for x in blocks)
        case {"lesson": number}:
            return f"lesson {number:3}  {_said(report)}"
        case {"command": number, "right": True}:
            return f"command {number:2}  right  {_said(report)}"
        case {"command": number}:
            return f"command {number:2}  WRONG  {_said(report)}\n{'':19}{_answer(report)}"
    return f"{_answer(report)}  {report['question']}".rstrip()


def _said(report: dict[str, Any]) -> str:
    text, heard = report["text"], report["heard"]
    return text if heard == text else f"{text}  (heard: {heard})"


def _answer(report: dict[str, Any]) -> str:
    return f"{report['status']}: {report['frame']}"
