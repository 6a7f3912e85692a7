import shutil

import numpy as np
import pytest

from csl_ros.errors import CslError, InputError
from csl_ros.sim.voice import synthesize

needs_flite = pytest.mark.skipif(not shutil.which("flite"), reason="needs the program flite")


@needs_flite
def test_sentence_is_audible_and_ends_in_silence():
    samples, rate = synthesize("take the red cube", 0)
    assert (samples.dtype, samples.ndim) == (np.float32, 1)
    assert 1.5 < len(samples) / rate < 4
    assert 0.1 < np.abs(samples).max() <= 1
    assert not samples[-int(0.8 * rate) :].any()


@needs_flite
def test_seed_decides_the_sound():
    first, again, other = (synthesize("take the ball", seed)[0] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("text", ["", " ?! ", "take\0it"])
def test_unspeakable_text_is_refused(text):
    with pytest.raises(InputError, match="cannot speak"):
        synthesize(text, 0)


def test_missing_synthesiser_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CslError, match="install flite"):
        synthesize("take the ball", 0)
