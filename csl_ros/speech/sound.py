"""A stretch of mono sound, and the stored samples that it is made from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from csl_ros.errors import InputError
from csl_ros.support.stamps import SECOND

RATE = 16_000
"""What both the voice activity detector and Whisper take."""

_RATES = (8_000, 384_000)

Samples = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Samples
    rate: int
    stamp: int | None = None
    """When its first sample was heard, in nanoseconds."""

    @property
    def duration(self) -> int:
        return len(self.samples) * SECOND // self.rate


def decode(data: Any, kind: str, *, rate: int, channels: int, stamp: int | None = None) -> Sound:
    """Mixes a buffer of interleaved samples, of a NumPy type such as `<i2`, down to mono."""
    if not _RATES[0] <= rate <= _RATES[1]:
        raise InputError(f"the sample rate {rate} is not between {_RATES[0]} and {_RATES[1]}")
    if channels < 1:
        raise InputError(f"the sound has {channels} channels")
    stored, raw = np.dtype(kind), bytes(data)
    if len(raw) % (stored.itemsize * channels):
        raise InputError(f"{len(raw)} bytes do not make whole {channels}-channel {stored} samples")
    samples = np.frombuffer(raw, stored).astype(np.float32)
    if not np.isfinite(samples).all():
        raise InputError("the sound has a sample that is not finite")
    if stored.kind != "f":
        full_scale = 2.0 ** (8 * stored.itemsize - 1)
        samples = samples / full_scale - (stored.kind == "u")
    mono = samples.clip(-1, 1).reshape(-1, channels).mean(axis=1)
    return Sound(mono.astype(np.float32), rate, stamp)
