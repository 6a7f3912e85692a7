"""An episode to and from one line of JSON."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, BinaryIO

from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.notation import format_frame, parse_frame
from csl_ros.storage.json_values import as_label, as_list, as_object, as_text
from csl_ros.storage.scene_json import scene_from_json, scene_to_json
from csl_ros.support.limits import MAX_LINE_BYTES

FIELDS = ("scene", "after", "frame", "meant")
"""What an episode may have besides its text."""


def lines_of(file: BinaryIO) -> Iterator[bytes]:
    """A line that is too long comes cut short, for `decode_line` to refuse."""
    return iter(lambda: file.readline(MAX_LINE_BYTES + 1), b"")


def require_short(line: bytes) -> bytes:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"the line is longer than {MAX_LINE_BYTES // 2**20} MiB")
    return line


def decode_line(line: bytes) -> object:
    try:
        return json.loads(require_short(line).decode("utf-8-sig").rstrip())
    except UnicodeDecodeError:
        raise InputError("not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"bad JSON ({error.msg}: column {error.colno}); a line holds one whole episode"
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def episode_from_json(
    value: object,
    action_labels: Collection[str],
    fields: Collection[str] = FIELDS,
    *,
    needs_text: bool = True,
) -> Episode:
    members = as_object(value, "an episode")
    if needs_text and "text" not in members:
        raise InputError('the episode has no "text"')
    text = as_text(members.get("text", ""), "text")
    if needs_text and not text.strip():
        raise InputError("the utterance is empty")
    scene, after, frame, meant = (members.get(name) if name in fields else None for name in FIELDS)
    return Episode(
        text=text,
        scene=None if scene is None else scene_from_json(scene, "scene"),
        after=None if after is None else scene_from_json(after, "after"),
        frame=None if frame is None else parse_frame(as_text(frame, "frame"), action_labels),
        speaker=_name(members, "speaker"),
        dialogue=_name(members, "dialogue"),
        meant=tuple(as_label(x, "an id in meant") for x in as_list(meant or [], "meant")),
    )


def _name(members: Mapping[str, object], key: str) -> str:
    """The key may hold anything, as any unknown one may, so what is no name is passed over."""
    return as_label(value, key) if isinstance(value := members.get(key), str | int) else ""


def episode_to_json(episode: Episode) -> dict[str, Any]:
    members: dict[str, Any] = {"text": episode.text}
    if episode.speaker:
        members["speaker"] = episode.speaker
    if episode.dialogue:
        members["dialogue"] = episode.dialogue
    if episode.meant:
        members["meant"] = list(episode.meant)
    if episode.frame is not None:
        members["frame"] = format_frame(episode.frame)
    for name, scene in (("scene", episode.scene), ("after", episode.after)):
        if scene is not None:
            members[name] = scene_to_json(scene)
    return members
