"""How far a prompted reading may correct an unprompted one."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from csl_ros.speech.transcript import Transcript, Word
from csl_ros.text import tokenize

_SURE = 0.9
_MOST_WORDS_REPLACED = 4


def revise(plain: Transcript, prompted: Transcript, known: Collection[str]) -> Transcript:
    """The prompt may only replace a few doubtful words, with a stretch that has a `known` one.

    So it can neither insert nor delete a stretch, nor override what was clearly heard.
    """
    first, second = ([spelling([word]) for word in each.words] for each in (plain, prompted))
    words: list[Word] = []
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    for change, start, end, *other in matcher.get_opcodes():
        heard, offered = plain.words[start:end], prompted.words[slice(*other)]
        words += offered if change == "replace" and _may_replace(heard, offered, known) else heard
    return Transcript(tuple(words))


def spelling(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(token.text for word in words for token in tokenize(word.text))


def _may_replace(heard: Sequence[Word], offered: Sequence[Word], known: Collection[str]) -> bool:
    return (
        max(len(heard), len(offered)) <= _MOST_WORDS_REPLACED
        and min(word.probability for word in heard) < _SURE
        and any(each in known for each in spelling(offered))
    )
