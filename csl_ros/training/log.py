"""The latest lessons, each with what became of it. It is saved with the model."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from csl_ros.lesson_record import LessonRecord
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.attestation import has_meant
from csl_ros.lexicon.concept import NOTHING
from csl_ros.lexicon.definition import has_phrase
from csl_ros.notation import format_frame
from csl_ros.text import Token, join_tokens
from csl_ros.training.update import Update

KEPT_LESSONS = 200
_MOST_CHARACTERS = 300


class LessonLog:
    def __init__(self, count: int = 0, records: Iterable[LessonRecord] = ()) -> None:
        self._count, self.records = count, deque(records, maxlen=KEPT_LESSONS)

    def note(self, heard: Sequence[Token], update: Update, seen: str, lexicon: Lexicon) -> None:
        """Before the update is applied."""
        self._count += 1
        self.records.append(
            LessonRecord(
                number=self._count,
                heard=_cut(join_tokens(heard)),
                seen=_cut(seen),
                learned=_cut(format_frame(update.explanation)) if update.explanation else "",
                new_words=tuple(map(_cut, _new_words(update, lexicon)))[:10],
                why_not=update.setback.value if update.setback else "",
            )
        )

    def forget(self, tokens: tuple[Token, ...]) -> None:
        kept = [each for each in self.records if not has_phrase(each.heard, tokens)]
        self.records = deque(kept, maxlen=KEPT_LESSONS)

    def to_json(self) -> dict[str, Any]:
        records = [asdict(each) | {"new_words": list(each.new_words)} for each in self.records]
        return {"count": self._count, "records": records}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "LessonLog":
        records = (
            LessonRecord(
                number=int(each["number"]),
                new_words=tuple(map(str, each["new_words"])),
                **{name: str(each[name]) for name in ("heard", "seen", "learned", "why_not")},
            )
            for each in stored["records"]
        )
        return cls(int(stored["count"]), records)


def _new_words(update: Update, lexicon: Lexicon) -> Iterator[str]:
    if update.names:
        yield from (f"{join_tokens(x.tokens)} = {lexicon.display(x.meaning)}" for x in update.names)
        return
    for (start, end), shares in sorted((update.expectations or {}).items()):
        words = update.tokens[start:end]
        for meaning, share in shares.items():
            if share > 0.5 and meaning != NOTHING and not has_meant(lexicon, words, meaning):
                yield f"{join_tokens(words)} = {lexicon.display(meaning)}"


def _cut(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + "…"
