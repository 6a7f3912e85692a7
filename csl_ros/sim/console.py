"""A person in the tutor's place, who types commands."""

import sys
from collections.abc import Iterator
from queue import SimpleQueue
from threading import Thread
from typing import Any

from csl_ros.interaction.phrasebook import Phrasebook
from csl_ros.scene import TYPE, Scene
from csl_ros.sim.classroom import Classroom


class Console:
    """A line waits until the robot has finished, unless it is next and has a stop word."""

    def __init__(self, room: Classroom, seed: int) -> None:
        self._room = room
        self._tables = (each.scene for each in room.syllabus.trials(sys.maxsize, seed, ()))
        self._table = Scene()
        self._phrasebook = Phrasebook.load()
        self._typed: SimpleQueue[str] = SimpleQueue()
        self._line: str | None = None
        Thread(target=self._read, daemon=True).start()

    def run(self) -> Iterator[dict[str, Any]]:
        """Reports the `table` whenever it is at rest, and the answer to each line."""
        self._lay_out()
        while True:
            yield self._describe_table()
            while self._peek() is None:
                self._room.link.spin()
            if self._peek() == "":
                return
            if text := self._take():
                yield self._say(text)
                yield from self._follow_robot()
            else:
                self._lay_out()

    def _follow_robot(self) -> Iterator[dict[str, Any]]:
        for _ in self._room.work():
            if self._phrasebook.is_stop(self._peek() or ""):
                yield self._say(self._take())
        if (ended := self._room.obey())["reason"]:
            yield ended

    def _say(self, text: str) -> dict[str, Any]:
        self._room.caption = text
        frame = self._room.talk.write(text)
        if frame is None:
            return {"text": text, "status": "refused", "frame": "", "question": ""}
        answer = {"status": frame.status, "frame": frame.notation, "question": frame.question}
        return {"text": text, **answer}

    def _lay_out(self) -> None:
        self._table = next(self._tables) or Scene()
        self._room.pause()
        self._room.lay_out(self._table)

    def _describe_table(self) -> dict[str, Any]:
        poses = self._room.simulation.poses()
        blocks = [
            {
                "object": each.id,
                "looks": f"{each.attributes['color']} {each.attributes[TYPE]}",
                "position": [round(x, 3) for x in poses[each.id].position],
            }
            for each in self._table.objects
        ]
        return {"table": blocks}

    def _peek(self) -> str | None:
        """The next line with its newline, "" at the end of input, or None if none is typed yet."""
        if self._line is None and not self._typed.empty():
            self._line = self._typed.get()
        return self._line

    def _take(self) -> str:
        line, self._line = self._line, None
        return (line or "").strip()

    def _read(self) -> None:
        try:
            # Unbuffered, because Python cannot exit while a thread holds a buffer's lock.
            with open(0, "rb", buffering=0, closefd=False) as keyboard:
                for line in keyboard:
                    self._typed.put(line.decode(errors="replace"))
        finally:
            self._typed.put("")
