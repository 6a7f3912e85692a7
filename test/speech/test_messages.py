"""The two packages named audio_common_msgs cannot be installed together, so these are fields."""

from array import array
from types import SimpleNamespace as Fields

import pytest

from csl_ros.errors import InputError
from csl_ros.speech import messages

STEREO = array("h", [2**14, 0, -(2**14), -(2**14)])


def header(sec=3):
    return Fields(stamp=Fields(sec=sec, nanosec=0))


def own(encoding="int16", sec=3):
    fields = {"sample_rate": 44100, "channels": 2, "data": STEREO.tobytes()}
    return messages.read_audio(Fields(header=header(sec), encoding=encoding, **fields))


def portaudio(code=8):
    info = Fields(format=code, rate=44100, channels=2)
    audio = Fields(info=info, audio_data=Fields(int16_data=STEREO))
    return messages.read_audio_stamped(Fields(header=header(), audio=audio))


def gstreamer(coding="wave", sample="S16LE"):
    info = Fields(coding_format=coding, sample_format=sample, sample_rate=44100, channels=2)
    message = Fields(header=header(), audio=Fields(data=STEREO.tobytes()))
    return messages.read_audio_data_stamped(message, info)


@pytest.mark.parametrize("read", [own, portaudio, gstreamer])
def test_message_is_read_by_its_stated_format(read):
    sound = read()
    assert (sound.samples.tolist(), sound.rate, sound.stamp) == ([0.25, -0.5], 44100, 3 * 10**9)


def test_zero_stamp_is_no_stamp():
    assert own(sec=0).stamp is None


@pytest.mark.parametrize(
    ("read", "given", "advice"),
    [
        (own, {"encoding": "opus"}, "'opus' .* int16, float32"),
        (portaudio, {"code": 4}, "format 4 "),
        (gstreamer, {"coding": "mp3"}, "'mp3' .* format:=wave"),
        (gstreamer, {"sample": "S24LE"}, "'S24LE' .* S16LE"),
    ],
)
def test_unsupported_format_is_named(read, given, advice):
    with pytest.raises(InputError, match=advice):
        read(**given)
