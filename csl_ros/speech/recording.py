"""Sound from a WAV or FLAC file."""

from collections.abc import Iterator
from pathlib import Path

import soundfile

from csl_ros.errors import InputError
from csl_ros.speech.sound import Sound, decode

_BLOCKS_A_SECOND = 10


def read_recording(path: Path | str) -> Iterator[Sound]:
    """The file in short blocks, so that its length does not matter."""
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file")
    try:
        with soundfile.SoundFile(path) as file:
            if not file.frames:
                raise InputError("it holds no sound")
            while len(block := file.read(file.samplerate // _BLOCKS_A_SECOND + 1, "float32")):
                yield decode(block.data, "float32", rate=file.samplerate, channels=file.channels)
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path}: not readable as WAV or FLAC: {error.error_string}") from error
    except TypeError as error:  # soundfile's answer to a .raw file
        raise InputError(f"{path}: not readable as WAV or FLAC: it has no header") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
