"""The robot's own questions and replies, which its microphone hears too."""

from collections import deque
from difflib import SequenceMatcher

from csl_ros.interaction.events import Utterance
from csl_ros.support.stamps import SECOND
from csl_ros.text import Token, tokenize

_REMEMBERED = 5
# A recogniser may get a word in four wrong. "The red cube" is still no echo of "which red cube?".
_LIKENESS = 0.75
# "Put the cup on the tray" is no echo of "the cup is on the tray".
_LIKENESS_OF_A_REPLY = 0.9


class Echoes:
    def __init__(self, timeout: float) -> None:
        self._timeout = round(timeout * SECOND)
        self._asked: deque[tuple[list[Token], int, float]] = deque(maxlen=_REMEMBERED)

    def expect(self, question: str, now: int, *, is_a_reply: bool = False) -> None:
        if question:
            self._asked.append(
                (tokenize(question), now, _LIKENESS_OF_A_REPLY if is_a_reply else _LIKENESS)
            )

    def include(self, utterance: Utterance) -> bool:
        said = tokenize(utterance.text)
        return any(
            0 <= utterance.received - asked <= self._timeout
            and SequenceMatcher(None, question, said, autojunk=False).ratio() >= likeness
            for question, asked, likeness in self._asked
        )
