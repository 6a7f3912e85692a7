"""What it takes to undo a recent lesson: earlier copies of the model, and the changes since.

To undo a lesson, a copy from before it makes every later change again. On disk this is a folder
beside the model's, such as `model.history`. It names the saved model that it leads to, and is
void for any other.
"""

import json
import logging
import re
import shutil
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import Any

from csl_ros.episode import Episode
from csl_ros.errors import InputError, ModelError
from csl_ros.frame import Frame
from csl_ros.grounder import Grounder
from csl_ros.model_data import ModelData
from csl_ros.storage.episode_json import episode_from_json, episode_to_json
from csl_ros.storage.files import bounded
from csl_ros.storage.model import (
    MAX_MANIFEST_BYTES,
    fingerprint,
    has_model,
    read_model,
    write_model,
)

UNDO_REACH = 30
"""So many of the latest changes can be undone at least, and up to twice as many."""

_CHANGES = "changes.json"
_COPY = re.compile("[0-9a-f]{32}")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Amendment:
    """One meaning that a person gives a word, or takes from it."""

    word: str
    concept: str
    is_removed: bool = False

    def __call__(self, grounder: Grounder) -> None:
        if self.is_removed:
            grounder.forget(self.word, self.concept)
        else:
            grounder.define([(self.word, self.concept)])


Entry = Episode | Amendment


@dataclass
class _Stretch:
    pairs_before: int
    start: ModelData | None
    """None if it is only on disk, in the folder `name`."""

    entries: list[Entry] = field(default_factory=list)
    name: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def places(self) -> dict[int, int]:
        """The place in `entries` of each lesson, by its number."""
        lessons = (at for at, each in enumerate(self.entries) if isinstance(each, Episode))
        return dict(enumerate(lessons, self.pairs_before + 1))


class History:
    """
    >>> from csl_ros.notation import parse_frame
    >>> from csl_ros.settings import Settings
    >>> history, grounder = History(), Grounder(Settings(units=10))
    >>> for word in ("cup", "box"):
    ...     _ = history.learn(grounder, Episode(text=word, frame=parse_frame(f"{word}_1")))
    >>> [each.heard for each in history.without(1)[0].lessons()]
    ['box']
    """

    def __init__(self, directory: Path | None = None, stretches: Iterable[_Stretch] = ()) -> None:
        self._directory, self._stretches = directory, list(stretches)

    @property
    def numbers(self) -> list[int]:
        """Of the lessons that can be undone."""
        return [number for each in self._stretches for number in each.places]

    def learn(self, grounder: Grounder, lesson: Episode) -> Frame:
        entries = self._entries_for(grounder)
        explained = grounder.learn_episode(lesson)
        entries.append(lesson)
        return explained

    def amend(self, grounder: Grounder, amendment: Amendment) -> None:
        entries = self._entries_for(grounder)
        amendment(grounder)
        entries.append(amendment)

    def _entries_for(self, grounder: Grounder) -> list[Entry]:
        last = self._stretches[-1] if self._stretches else None
        if last and last.pairs_before + len(last.places) != grounder.pairs_learned:
            self._stretches, last = [], None  # it has been taught behind this history's back
        if last is None or len(last.entries) >= UNDO_REACH:
            last = _Stretch(grounder.pairs_learned, grounder.snapshot())
            self._stretches = [*self._stretches[-1:], last]
        return last.entries

    def extend(self, start: ModelData, lessons: Sequence[Episode]) -> None:
        """With what the journal added to a saved model. After a long one, nothing can be undone."""
        pairs = int(start.document["pairs_learned"])
        if len(lessons) > 2 * UNDO_REACH:
            self._stretches = []
        elif self._stretches and len(self._stretches[-1].entries) + len(lessons) <= 2 * UNDO_REACH:
            self._stretches[-1].entries += lessons
        else:
            self._stretches = [*self._stretches[-1:], _Stretch(pairs, start, list(lessons))]

    def without(self, number: int) -> tuple[Grounder, "History"]:
        """The model that never had that lesson, and its history."""
        at = next((at for at, x in enumerate(self._stretches) if number in x.places), None)
        if at is None:
            numbers = self.numbers
            reach = f"only {numbers[0]} to {numbers[-1]} can" if numbers else "none can"
            raise InputError(f"lesson {number} cannot be undone: {reach}")
        stretch = self._stretches[at]
        later = [entry for each in self._stretches[at:] for entry in each.entries]
        del later[stretch.places[number]]
        start = stretch.start or read_model(folder_of(self._directory or Path()) / stretch.name)
        grounder = Grounder.restore(deepcopy(start), "the history")
        history = History(self._directory, [*self._stretches[:at], replace(stretch, entries=[])])
        for entry in later:
            if isinstance(entry, Episode):
                history.learn(grounder, entry)
            else:
                with suppress(InputError):  # the meaning that it removed came from that lesson
                    history.amend(grounder, entry)
        return grounder, history

    def copy(self) -> "History":
        """For another thread to write."""
        return History(self._directory, (replace(x, entries=[*x.entries]) for x in self._stretches))

    def write(self) -> None:
        """Just after the model. If the disk fails, only the chance to undo is lost."""
        if self._directory is None:
            return
        folder = folder_of(self._directory)
        if not self._stretches:
            if (folder / _CHANGES).exists():  # else it is somebody else's folder
                shutil.rmtree(folder, ignore_errors=True)
            return
        stretches = [
            {"start": x.name, "pairs": x.pairs_before, "entries": list(map(_to_json, x.entries))}
            for x in self._stretches
        ]
        try:
            for each in self._stretches:
                if each.start and not has_model(folder / each.name):
                    write_model(folder / each.name, each.start)
            stored = {"leads_to": fingerprint(self._directory), "stretches": stretches}
            (pending := folder / f"{_CHANGES}.part").write_text(json.dumps(stored), "ascii")
            pending.replace(folder / _CHANGES)
            for path in folder.iterdir():
                if _COPY.fullmatch(path.name) and all(path.name != x.name for x in self._stretches):
                    shutil.rmtree(path)
        except (OSError, ModelError) as error:
            _log.warning("no lesson can be undone after a restart: %s", error)

    @classmethod
    def read(cls, directory: Path, action_labels: Sequence[str]) -> "History":
        if not (path := folder_of(directory) / _CHANGES).exists():
            return cls(directory)
        try:
            stored = json.loads(bounded(path, MAX_MANIFEST_BYTES).read_bytes())
            stretches = [
                _Stretch(
                    int(each["pairs"]),
                    None,
                    [_from_json(x, action_labels) for x in each["entries"]],
                    uuid.UUID(each["start"]).hex,
                )
                for each in stored["stretches"]
                if stored["leads_to"] == fingerprint(directory)
            ]
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RuntimeError) as error:
            _log.warning("%s is unreadable, so no earlier lesson can be undone: %r", path, error)
            return cls(directory)
        return cls(directory, stretches)


def folder_of(directory: Path) -> Path:
    return Path(f"{directory}.history")


def _to_json(entry: Entry) -> object:
    return episode_to_json(entry) if isinstance(entry, Episode) else astuple(entry)


def _from_json(stored: Any, action_labels: Sequence[str]) -> Entry:
    if isinstance(stored, list):
        return Amendment(str(stored[0]), str(stored[1]), bool(stored[2]))
    return episode_from_json(stored, action_labels)
