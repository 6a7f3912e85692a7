"""The simulated tutor: lays out a table, speaks, and then shows or watches."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from random import Random
from typing import Any

from csl_ros.episode import Episode
from csl_ros.msg import Outcome
from csl_ros.sim.chores import Assignment
from csl_ros.sim.classroom import QUICK_STRIDE, SMOOTH_STRIDE, Classroom
from csl_ros.sim.judge import meant_move

_STOP = "stop"
_FRAMES_BEFORE_STOP = 2


class Tutor:
    """Each report has the `text`, what was `heard`, and the grounder's `status` and `frame`."""

    def __init__(self, room: Classroom, *, seed: int, aloud: bool) -> None:
        self._room, self._syllabus, self._seed, self._aloud = room, room.syllabus, seed, aloud
        self._voices = Random(f"voices {seed}")
        self._said: set[str] = set()

    def teach(self, count: int) -> Iterator[dict[str, Any]]:
        for number, lesson in enumerate(self._syllabus.lessons(count, self._seed), start=1):
            report = self._present(lesson, f"Lesson {number}")
            if lesson.after is not None:
                self._demonstrate(lesson)
            self._room.pause()
            yield report

    def examine(self, count: int) -> Iterator[dict[str, Any]]:
        """Sets new commands. The reports also hold the action's `outcome`, and a verdict."""
        room = self._room
        for number, trial in enumerate(
            self._syllabus.trials(count, self._seed, self._said), start=1
        ):
            report = self._present(trial, f"Command {number}") | room.obey()
            verdict = self._syllabus.judge(trial, room.simulation.things(), room.gantry.held)
            room.pause()
            report |= asdict(verdict)
            # The hand stops by touch and things fall, either of which can hide a wrong goal.
            report["right"] = report["right"] and report["outcome"] == Outcome.STATUS_SUCCEEDED
            yield report

    def interrupt(self, count: int) -> Iterator[dict[str, Any]]:
        """Types "stop" while a thing is carried. `overrun` is how far the gantry then went."""
        room, stride = self._room, self._room.executor.stride
        room.executor.stride = SMOOTH_STRIDE
        for number, trial in enumerate(
            self._syllabus.trials(count, self._seed, self._said), start=1
        ):
            report = self._present(trial, f"Stop {number}")
            carrying = (None for _ in room.work() if room.gantry.held)
            has_begun = len(list(islice(carrying, _FRAMES_BEFORE_STOP))) == _FRAMES_BEFORE_STOP
            grip = room.gantry.grip
            room.talk.write(_STOP)
            report |= room.obey()
            overrun = round(math.dist(grip, room.gantry.grip), 4)
            halted = has_begun and report["outcome"] == Outcome.STATUS_CANCELLED
            room.pause()
            yield report | {"overrun": overrun, "halted": halted}
        room.executor.stride = stride

    def _present(self, episode: Episode, title: str) -> dict[str, Any]:
        assert episode.scene is not None
        room, text = self._room, episode.text
        room.caption = f"{title}: {text}"
        room.lay_out(episode.scene)
        self._said.add(text)
        if self._aloud:
            frame = room.talk.speak(text, self._voices.getrandbits(32))
        else:
            frame = room.talk.write(text)
        if frame is None:
            return {"text": text, "heard": "", "status": "not_heard", "frame": ""}
        return {"text": text, "heard": frame.text, "status": frame.status, "frame": frame.notation}

    def _demonstrate(self, lesson: Episode) -> None:
        """It guides the gantry itself, so the robot is not busy."""
        assert lesson.scene is not None
        assert lesson.after is not None
        gantry, was = self._room.gantry, {each.id: each for each in lesson.scene.objects}
        now = {each.id: each for each in lesson.after.objects}
        for name in lesson.order if isinstance(lesson, Assignment) else [meant_move(lesson)[0].id]:
            before, after = was[name], now[name]
            assert before.position is not None
            if before.attributes == after.attributes:
                target = None if after.held else after.position
                motion = gantry.carry(before.position, target, QUICK_STRIDE, before.size)
            else:
                motion = gantry.switch(before.position, after.attributes["color"], QUICK_STRIDE)
            for _ in motion:
                self._room.step()
