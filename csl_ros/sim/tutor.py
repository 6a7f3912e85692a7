"""The simulated tutor: lays out a table, speaks, and then shows or watches."""

from collections.abc import Iterator
from dataclasses import asdict
from random import Random
from typing import Any

from csl_ros.episode import Episode
from csl_ros.sim import curriculum
from csl_ros.sim.classroom import QUICK_STRIDE, Classroom
from csl_ros.sim.judge import judge, meant_move


class Tutor:
    """Each report has the `text`, what was `heard`, and the grounder's `status` and `frame`."""

    def __init__(self, room: Classroom, *, seed: int, aloud: bool) -> None:
        self._room, self._seed, self._aloud = room, seed, aloud
        self._voices = Random(f"voices {seed}")
        self._said: set[str] = set()

    def teach(self, count: int) -> Iterator[dict[str, Any]]:
        for number, lesson in enumerate(curriculum.lessons(count, self._seed), start=1):
            report = self._present(lesson, f"Lesson {number}")
            if lesson.after is not None:
                self._demonstrate(lesson)
            self._room.pause()
            yield report

    def examine(self, count: int) -> Iterator[dict[str, Any]]:
        """Sets commands that it has never said. The reports also hold a `Verdict`."""
        room = self._room
        for number, trial in enumerate(curriculum.trials(count, self._seed, self._said), start=1):
            report = self._present(trial, f"Command {number}")
            room.obey()
            positions = {block: pose.position for block, pose in room.simulation.poses().items()}
            room.pause()
            yield report | asdict(judge(trial, positions))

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
        before, after = meant_move(lesson)
        assert before.position is not None
        target = None if after.held else after.position
        for _ in self._room.gantry.carry(before.position, target, QUICK_STRIDE):
            self._room.step()
