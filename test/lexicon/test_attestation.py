import pytest

from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.attestation import has_meant
from csl_ros.lexicon.concept import NOTHING
from csl_ros.text import tokenize

WORD, CUP, BOWL = tokenize("mug"), "type:cup", "type:bowl"


@pytest.mark.parametrize(
    ("lessons", "is_attested"),
    [
        ([{CUP: 0.95}], True),
        ([{CUP: 0.55, BOWL: 0.45}], False),
        ([{CUP: 0.9}, {NOTHING: 1.0}, {NOTHING: 1.0}], False),
        ([{CUP: 0.55, BOWL: 0.45}, {CUP: 1.0}], True),
        ([{BOWL: 1.0}] * 6 + [{CUP: 1.0}] * 2, True),
    ],
)
def test_lessons_that_left_a_doubt_do_not_bear_a_type_out(lessons, is_attested):
    lexicon = Lexicon()
    for shares in lessons:
        lexicon.count(WORD, {(0, 1): shares})
    assert has_meant(lexicon, WORD, CUP) == is_attested
