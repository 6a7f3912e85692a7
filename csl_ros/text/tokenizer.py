"""One tokenizer for every language. It knows scripts, and no words."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

# Scripts that do not put spaces between words, and Hangul, which joins particles to them.
_UNSPACED = (
    r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}"
    r"\p{Myanmar}\p{Tibetan}]&&[\p{L}\p{Nl}]]"
)
_LETTER = rf"[\p{{L}}--{_UNSPACED}]"
_TOKEN = regex.compile(
    rf"(?P<character>{_UNSPACED}\p{{M}}*)|{_LETTER}[{_LETTER}\p{{M}}]*|\p{{N}}+", regex.VERSION1
)
_IGNORED = regex.compile(r"[\p{Default_Ignorable_Code_Point}--\u200b]", regex.VERSION1)
_APOSTROPHE_LETTER = "\u02bc"


class Token(NamedTuple):
    text: str
    unspaced: bool = False
    """A single character of a script whose words the lexicon has to find."""


def tokenize(text: str) -> list[Token]:
    """Lower-case words with their combining marks, without punctuation.

    >>> [token.text for token in tokenize("Prends l'ŒUF, 2 fois: 红杯")]
    ['prends', 'l', 'œuf', '2', 'fois', '红', '杯']
    """
    folded = unicodedata.normalize("NFKC", _IGNORED.sub("", text)).lower()
    # Lower-casing a dotted capital I leaves a dot that its small letter does not have.
    folded = folded.replace("i\u0307", "i").replace(_APOSTROPHE_LETTER, "'")
    return [Token(found[0], bool(found["character"])) for found in _TOKEN.finditer(folded)]


def join_tokens(tokens: Sequence[Token]) -> str:
    """The tokens as one phrase, with spaces where the script has them."""
    phrase = tokens[0].text if tokens else ""
    for before, token in pairwise(tokens):
        phrase += token.text if before.unspaced and token.unspaced else " " + token.text
    return phrase
