import numpy as np
import pytest

from csl_ros.errors import InputError
from csl_ros.speech.sound import decode
from csl_ros.support.stamps import SECOND


@pytest.mark.parametrize(
    ("kind", "stored"),
    [
        ("u1", [0, 128, 192]),
        ("i1", [-128, 0, 64]),
        ("<i2", [-(2**15), 0, 2**14]),
        (">i2", [-(2**15), 0, 2**14]),
        ("<i4", [-(2**31), 0, 2**30]),
        ("<f4", [-7, 0, 0.5]),
    ],
)
def test_each_sample_type_has_the_same_scale(kind, stored):
    sound = decode(np.array(stored, kind).tobytes(), kind, rate=8000, channels=1)
    assert sound.samples.tolist() == [-1, 0, 0.5]


def test_channels_are_mixed_down():
    sound = decode(np.tile(np.float32([1, 0, 0, 0]), 8000), "<f4", rate=8000, channels=4)
    assert set(sound.samples) == {0.25}
    assert sound.duration == SECOND


@pytest.mark.parametrize(
    ("data", "rate", "channels", "cause"),
    [
        (bytes(8), 0, 1, "sample rate 0"),
        (bytes(8), 16000, 0, "0 channels"),
        (bytes(12), 16000, 2, "12 bytes"),
        (np.float32([np.nan]).tobytes(), 16000, 1, "not finite"),
    ],
)
def test_malformed_sound_is_refused(data, rate, channels, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "<f4", rate=rate, channels=channels)
