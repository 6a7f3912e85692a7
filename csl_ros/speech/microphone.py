"""Sound from a microphone, through PortAudio."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from csl_ros.errors import CslError
from csl_ros.speech.sound import Sound, decode

_BLOCKS_A_SECOND = 20
_KEPT_BLOCKS = 30 * _BLOCKS_A_SECOND


class Microphone:
    """Records the first channel at the device's own rate. `name` is any part of the device's."""

    def __init__(self, name: str, now: Callable[[], int]) -> None:
        try:
            import sounddevice  # it fails to import without the PortAudio library
        except OSError as error:
            raise CslError(f"a microphone needs PortAudio (libportaudio2): {error}") from error
        self._now = now
        self._blocks: deque[tuple[bytes, int]] = deque(maxlen=_KEPT_BLOCKS)
        self.overflows = 0
        try:
            device = sounddevice.query_devices(name or None, "input")
            self._rate = int(device["default_samplerate"])
            self._stream = sounddevice.RawInputStream(
                samplerate=self._rate,
                blocksize=self._rate // _BLOCKS_A_SECOND,
                device=device["index"],
                channels=1,
                dtype="int16",
                callback=self._keep,
            )
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            found = [x["name"] for x in sounddevice.query_devices() if x["max_input_channels"]]
            raise CslError(
                f"cannot open the microphone {name or 'default'!r}: {error}. "
                f"Microphones found: {', '.join(found) or 'none'}"
            ) from error

    def take(self) -> Iterator[Sound]:
        """What has been recorded since the last call."""
        if not self._stream.active:
            raise CslError("the microphone has stopped")
        for _ in range(len(self._blocks)):
            data, ended = self._blocks.popleft()
            sound = decode(data, "int16", rate=self._rate, channels=1)
            yield replace(sound, stamp=ended - sound.duration)

    def forget(self) -> None:
        self._blocks.clear()
        self.overflows = 0

    def close(self) -> None:
        self._stream.close()

    def _keep(self, data: Any, _frames: int, _time: Any, status: Any) -> None:
        self.overflows += status.input_overflow or len(self._blocks) == _KEPT_BLOCKS
        self._blocks.append((bytes(data), self._now()))
