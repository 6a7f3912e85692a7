"""The simulated tutor's voice: English speech from the Flite synthesiser, an external program."""

import io
import subprocess
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.io import wavfile

from csl_ros.errors import CslError, InputError
from csl_ros.text import tokenize

# A woman's and a man's, each with its range of mean pitch in hertz.
_VOICES = {"slt": (160, 190), "rms": (90, 110)}
_STRETCH = (1.05, 1.2)
_SILENCE_BEFORE, _SILENCE_AFTER = 0.1, 0.9
_TIMEOUT = 60


def synthesize(text: str, seed: int) -> tuple[NDArray[np.float32], int]:
    """Mono samples and their rate. The seed picks the speaker, the pitch and the pace.

    The sound ends with enough silence for a listener to know that the sentence is over.
    """
    if not tokenize(text) or "\0" in text:
        raise InputError(f"cannot speak {text!r}")
    random = Random(f"voice {seed}")
    voice = random.choice(list(_VOICES))
    command = [
        *("flite", "-voice", voice, "-o", "/dev/stdout"),
        *("--setf", f"int_f0_target_mean={random.uniform(*_VOICES[voice]):.0f}"),
        *("--setf", f"duration_stretch={random.uniform(*_STRETCH):.2f}"),
        *("-t", text),
    ]
    try:
        done = subprocess.run(command, capture_output=True, check=True, timeout=_TIMEOUT)
    except FileNotFoundError as error:
        raise CslError("the tutor's voice needs the program flite: apt install flite") from error
    except subprocess.SubprocessError as error:
        raise CslError(f"flite failed: {error}") from error
    rate, stored = wavfile.read(io.BytesIO(done.stdout))
    silence = (round(_SILENCE_BEFORE * rate), round(_SILENCE_AFTER * rate))
    return np.pad(stored.astype(np.float32) / 2**15, silence), rate
