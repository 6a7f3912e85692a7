"""Which runs of tokens may be one entry of the lexicon."""

from collections.abc import Callable, Iterator, Sequence

from csl_ros.text import Token, join_tokens

_LONGEST_PHRASE = 3
_LONGEST_UNSPACED_PHRASE, _LONGEST_UNSPACED_NAME = 6, 16


def is_one_entry(run: Sequence[Token]) -> bool:
    return len(run) <= _LONGEST_PHRASE or (
        len(run) <= _LONGEST_UNSPACED_NAME and all(token.unspaced for token in run)
    )


def phrases_in(
    tokens: Sequence[Token], is_known: Callable[[str], bool] = lambda _: False
) -> Iterator[tuple[int, int, str]]:
    """The start, end and text of each run of several tokens that could be one entry.

    A long one is never found by itself. It counts only if it was given, and so `is_known`.
    """
    for start in range(len(tokens)):
        for end in range(start + 2, len(tokens) + 1):
            if not is_one_entry(run := tokens[start:end]):
                break
            text = join_tokens(run)
            if len(run) <= _LONGEST_UNSPACED_PHRASE or is_known(text):
                yield start, end, text
