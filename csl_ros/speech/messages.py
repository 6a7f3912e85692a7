"""Audio messages as sound, each by the format that it states."""

from collections.abc import Mapping
from typing import Any, TypeVar

from csl_ros.errors import InputError
from csl_ros.speech.sound import Sound, decode
from csl_ros.support.stamps import nanoseconds

Entry = TypeVar("Entry")

_ENCODINGS = {"int16": "<i2", "float32": "<f4"}
# PortAudio's constants. Each has a field of its own, named after the type.
_PORTAUDIO_FORMATS = {1: "float32", 2: "int32", 8: "int16", 16: "int8", 32: "uint8"}
_GSTREAMER_FORMATS = {
    "S8": "i1",
    "U8": "u1",
    "S16LE": "<i2",
    "S16BE": ">i2",
    "S32LE": "<i4",
    "F32LE": "<f4",
}


def read_audio(message: Any) -> Sound:
    """`csl_ros/Audio`."""
    return decode(
        message.data,
        _supported(_ENCODINGS, message.encoding, "encoding"),
        rate=message.sample_rate,
        channels=message.channels,
        stamp=_stamp(message),
    )


def read_audio_stamped(message: Any) -> Sound:
    """`AudioStamped`, of the audio_common_msgs that records through PortAudio."""
    info = message.audio.info
    kind = _supported(_PORTAUDIO_FORMATS, info.format, "PortAudio format")
    data = getattr(message.audio.audio_data, f"{kind}_data")
    return decode(data, kind, rate=info.rate, channels=info.channels, stamp=_stamp(message))


def read_audio_data_stamped(message: Any, info: Any) -> Sound:
    """`AudioDataStamped`, of the one that records through GStreamer, with its `AudioInfo`."""
    if info.coding_format.lower() != "wave":
        raise InputError(
            f"the coding format {info.coding_format!r} is not supported: "
            "start audio_capture with format:=wave"
        )
    return decode(
        message.audio.data,
        _supported(_GSTREAMER_FORMATS, info.sample_format, "sample format"),
        rate=info.sample_rate,
        channels=info.channels,
        stamp=_stamp(message),
    )


def _supported(table: Mapping[Any, Entry], stated: object, what: str) -> Entry:
    if stated not in table:
        expected = ", ".join(map(str, table))
        raise InputError(f"the {what} {stated!r} is not supported; expected one of {expected}")
    return table[stated]


def _stamp(message: Any) -> int | None:
    return nanoseconds(message.header.stamp) or None
