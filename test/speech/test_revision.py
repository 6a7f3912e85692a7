import pytest

from csl_ros.speech.revision import revise
from csl_ros.speech.transcript import Transcript, Word


def reading(text):
    """A word with a question mark is doubtful."""
    words = (Word(f" {each.strip('?')}", 0.4 if "?" in each else 0.99) for each in text.split())
    return Transcript(tuple(words))


@pytest.mark.parametrize(
    ("plain", "prompted", "expected"),
    [
        ("take the prison?", "take the prism", "take the prism"),
        ("take the sigh? and cube", "take the cyan cube", "take the cyan cube"),
        ("take the prison", "take the prism", "take the prison"),
        ("take the mug?", "take the mud", "take the mug"),
        ("take the cube?", "take the cyan cube", "take the cube"),
        ("take the big? cube", "take the cube", "take the big cube"),
        ("hello?", "cube prism cyan cube prism", "hello"),
    ],
)
def test_prompt_only_replaces_doubtful_words_with_known_ones(plain, prompted, expected):
    assert revise(reading(plain), reading(prompted), {"cube", "prism", "cyan"}).text == expected
