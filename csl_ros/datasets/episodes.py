"""Episode files: JSON Lines in UTF-8, one utterance a line."""

import json
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from csl_ros.datasets.json_values import as_object, as_text
from csl_ros.datasets.scene_json import scene_from_json, scene_to_json
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.notation import DEFAULT_ACTION_LABELS, format_frame, parse_frame

__all__ = [
    "FIELDS",
    "read_episodes",
    "read_numbered_episodes",
    "scene_from_json",
    "scene_to_json",
    "write_episodes",
]

FIELDS = ("scene", "after", "frame")
"""What an episode may have besides its text."""


def read_episodes(
    path: Path | str,
    action_labels: Collection[str] = DEFAULT_ACTION_LABELS,
    *,
    fields: Collection[str] = FIELDS,
) -> Iterator[Episode]:
    """Stream a file. Keys outside `fields` are not looked at, so they may hold anything.

    Raises InputError, naming file and line, on reaching a line that is not an episode.
    """
    for _, episode in read_numbered_episodes(path, action_labels, fields=fields):
        yield episode


def read_numbered_episodes(
    path: Path | str,
    action_labels: Collection[str] = DEFAULT_ACTION_LABELS,
    *,
    fields: Collection[str] = FIELDS,
) -> Iterator[tuple[int, Episode]]:
    """As `read_episodes`, with the line number of each."""
    try:
        with Path(path).open("rb") as lines:
            for number, line in enumerate(lines, start=1):
                try:
                    if text := line.decode("utf-8-sig").rstrip():
                        yield number, _episode(json.loads(text), action_labels, fields)
                except (ValueError, RecursionError) as error:
                    raise InputError(f"{path}:{number}: {_cause(error)}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def write_episodes(path: Path | str, episodes: Iterable[Episode]) -> None:
    """Write a file that `read_episodes` reads back as the same episodes."""
    try:
        with Path(path).open("w", encoding="utf-8", newline="\n") as lines:
            for episode in episodes:
                print(json.dumps(_episode_to_json(episode), ensure_ascii=False), file=lines)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "not UTF-8 text; save the file as UTF-8"
    if isinstance(error, json.JSONDecodeError):
        return f"bad JSON ({error.msg}: column {error.colno}); a line holds one whole episode"
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return str(error)


def _episode(value: object, action_labels: Collection[str], fields: Collection[str]) -> Episode:
    members = as_object(value, "an episode")
    if "text" not in members:
        raise InputError('the episode has no "text"')
    text = as_text(members["text"], "text")
    if not text.strip():
        raise InputError("the utterance is empty")
    scene, after, frame = (members.get(name) if name in fields else None for name in FIELDS)
    return Episode(
        text=text,
        scene=None if scene is None else scene_from_json(scene, "scene"),
        after=None if after is None else scene_from_json(after, "after"),
        frame=None if frame is None else parse_frame(as_text(frame, "frame"), action_labels),
    )


def _episode_to_json(episode: Episode) -> dict[str, Any]:
    members: dict[str, Any] = {"text": episode.text}
    if episode.frame is not None:
        members["frame"] = format_frame(episode.frame)
    for name, scene in (("scene", episode.scene), ("after", episode.after)):
        if scene is not None:
            members[name] = scene_to_json(scene)
    return members
