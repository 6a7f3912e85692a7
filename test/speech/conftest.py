import shutil
from functools import cache

import pytest

from csl_ros.sim.voice import synthesize
from csl_ros.speech.sound import RATE


@pytest.fixture(scope="session")
def spoken():
    """Gives a sentence's samples at 16 kHz, with silence around them."""
    if not shutil.which("flite"):
        pytest.skip("needs the program flite")

    @cache
    def speak(text, seed=0):
        samples, rate = synthesize(text, seed)
        assert rate == RATE
        return samples

    return speak
