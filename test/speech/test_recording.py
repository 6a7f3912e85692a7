import numpy as np
import pytest

from csl_ros.errors import InputError

soundfile = pytest.importorskip("soundfile", reason="needs the extra speech")

from csl_ros.speech.recording import read_recording  # noqa: E402


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_U8", 8000, 1),
        ("a.WAV", "PCM_24", 44100, 2),
        ("a b.wav", "FLOAT", 96000, 6),
        ("a.flac", "PCM_16", 22050, 2),
    ],
)
def test_file_is_read_whole(tmp_path, name, subtype, rate, channels):
    tone = 0.5 * np.sin(np.arange(rate) / 10)
    soundfile.write(tmp_path / name, np.tile(tone[:, None], channels), rate, subtype)
    blocks = list(read_recording(tmp_path / name))
    assert {each.rate for each in blocks} == {rate}
    np.testing.assert_allclose(np.concatenate([each.samples for each in blocks]), tone, atol=0.01)


@pytest.mark.parametrize("name", ["a.wav", "a.m4a", "a.raw"])
@pytest.mark.parametrize("content", [b"", b"no sound " * 50])
def test_other_content_is_refused_by_name(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: not readable as WAV or FLAC"):
        list(read_recording(tmp_path / name))


def test_missing_and_soundless_files_are_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        list(read_recording(tmp_path / "a.wav"))
    soundfile.write(tmp_path / "a.wav", np.zeros(0), 16000)
    with pytest.raises(InputError, match="holds no sound"):
        list(read_recording(tmp_path / "a.wav"))
