"""A person in the tutor's place, who types commands."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread
from typing import Any

from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.interaction.dialogue import guide
from csl_ros.interaction.phrasebook import Phrasebook
from csl_ros.interpretation import Reason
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
        self._sentence = self._pointed = ""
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
            if (text := self._take()).startswith("/"):
                yield {"note": self._guide(text)}
            elif text:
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
        talk, pointed, self._pointed = self._room.talk, self._pointed, ""
        self._room.caption = text
        if pointed:
            talk.click(self._room.simulation.poses()[pointed].position)
        if (frame := talk.write(text)) is None:
            return {"text": text, "status": "refused", "frame": "", "question": "", "reply": ""}
        is_a_correction = frame.reason == Reason.CORRECTION.value
        self._sentence = self._sentence if is_a_correction else text
        if pointed and not (
            frame.reply or frame.reason == Reason.FORBIDDEN.value or _has_a_verb(frame)
        ):
            lesson = Episode(text=self._sentence, scene=self._scene(), meant=(pointed,))
            return {"note": self._taught(lesson)}
        answer = {"status": frame.status, "frame": frame.notation, "question": frame.question}
        return {"text": text, **answer, "reply": frame.reply}

    def _guide(self, line: str) -> str:
        try:
            return self._follow(*line.split(maxsplit=1))
        except InputError as error:
            return str(error)

    def _follow(self, command: str, words: str = "") -> str:
        talk, scene = self._room.talk, self._scene()
        if command == "/show":
            if not self._sentence:
                raise InputError("say a sentence first")
            return self._taught(
                Episode(text=self._sentence, scene=scene, after=guide.shown(scene, words))
            )
        if command in ("/point", "/describe"):
            guide.require_ids(scene, words)
            if command == "/describe":
                return talk.describe(scene, words) or "It has no words for that."
            self._pointed = words
            return f"Pointing at {words}."
        if command == "/next":
            return talk.suggestion() or "It has a word for all here."
        return "\n".join(f"{name:17}{text}" for name, text in guide.HELP.items())

    def _taught(self, lesson: Episode) -> str:
        talk = self._room.talk
        learned = f"Learned as {frame}." if (frame := talk.teach(lesson)) else ""
        return f"{learned} Next: {wish}".strip() if (wish := talk.suggestion()) else learned

    def _scene(self) -> Scene:
        """As it truly is, with the ids that the table is listed by."""
        things, held = self._room.simulation.things(), self._room.gantry.held
        objects = (
            replace(x, position=things[x.id].position, yaw=things[x.id].yaw, held=x.id == held)
            for x in self._table.objects
        )
        return replace(self._table, objects=tuple(objects))

    def _lay_out(self) -> None:
        self._table = next(self._tables) or Scene()
        self._room.pause()
        self._room.lay_out(self._table)

    def _describe_table(self) -> dict[str, Any]:
        poses, scene = self._room.simulation.poses(), self._scene()
        blocks = [
            {
                "object": each.id,
                "looks": f"{each.attributes['color']} {each.attributes[TYPE]}",
                "position": [round(x, 3) for x in poses[each.id].position],
                "called": self._room.talk.describe(scene, each.id),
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


def _has_a_verb(frame: Any) -> bool:
    return bool(frame.actions) and frame.reason != Reason.NO_VERB.value
