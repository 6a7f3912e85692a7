"""What a language needs besides learning: words to stop at or pass over, and questions to ask."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

import csl_ros
from csl_ros.errors import InputError, blamed_on
from csl_ros.interpretation import Reason, Status
from csl_ros.storage.yaml_faults import reading_yaml
from csl_ros.text import Token, join_tokens, tokenize

DEFAULT_LANGUAGE = "en"
WORDS = "{words}"

_LISTS = ("stop", "negation", "fillers", "names")
_QUESTIONS = tuple(
    dict.fromkeys(each.value for each in (*Status, *Reason) if each is not Status.OK)
)


class Phrases:
    """Words and phrases, matched on whole tokens, so that case and punctuation do not matter."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._phrases = {tuple(tokenize(each)) for each in phrases} - {()}
        self._lengths = sorted({len(each) for each in self._phrases}, reverse=True)

    def occur_in(self, tokens: Sequence[Token]) -> bool:
        return bool(self.places_in(tokens))

    def places_in(self, tokens: Sequence[Token]) -> list[tuple[int, int]]:
        """The start and end of the longest one that begins at each token."""
        return [(at, at + n) for at in range(len(tokens)) if (n := self._length_at(tokens, at))]

    def including(self, phrase: str) -> "Phrases":
        return Phrases([phrase, *map(join_tokens, self._phrases)])

    def removed_from(self, tokens: Sequence[Token]) -> list[Token]:
        kept, at = [], 0
        while at < len(tokens):
            length = self._length_at(tokens, at)
            if not length:
                kept.append(tokens[at])
            at += length or 1
        return kept

    def _length_at(self, tokens: Sequence[Token], at: int) -> int:
        fitting = (n for n in self._lengths if at + n <= len(tokens))
        return next((n for n in fitting if tuple(tokens[at : at + n]) in self._phrases), 0)


@dataclass(frozen=True, kw_only=True)
class Phrasebook:
    """The default one is empty: it stops at nothing, removes nothing and asks nothing."""

    stop: Phrases = field(default_factory=Phrases)
    negation: Phrases = field(default_factory=Phrases)
    fillers: Phrases = field(default_factory=Phrases)
    names: Phrases = field(default_factory=Phrases)
    """What the robot is called."""

    questions: Mapping[str, str] = field(default_factory=dict)

    def is_stop(self, text: str) -> bool:
        return self.stop.occur_in(tokenize(text))

    def forbids(self, text: str) -> bool:
        """Whether the utterance has a stop word or a negation."""
        tokens = tokenize(text)
        return self.stop.occur_in(tokens) or self.negation.occur_in(tokens)

    def for_robot(self, name: str) -> "Phrasebook":
        """With one more name for the robot, if one is given."""
        if name and not tokenize(name):
            raise InputError(f"the robot's name {name!r} has no letter or digit")
        return replace(self, names=self.names.including(name))

    def question(self, status: Status, words: str, reason: Reason | None = None) -> str:
        """The reason's, if it has one. "I cannot find it" is never said of what is there."""
        if status is Status.NO_REFERENT and reason not in (None, Reason.ABSENT):
            status = Status.NOT_UNDERSTOOD
        general = self.questions.get(status.value, "")
        return self.questions.get(reason.value if reason else "", general).replace(WORDS, words)

    @classmethod
    def load(cls, language: str | Path = DEFAULT_LANGUAGE) -> "Phrasebook":
        """`language` is the code of one that is supplied, or the path of a YAML file."""
        supplied = supplied_languages()
        path = supplied.get(str(language)) or Path(language).expanduser()
        if not path.is_file():
            codes = ", ".join(supplied)
            raise InputError(f"the language {str(language)!r} is neither a file nor one of {codes}")
        with reading_yaml(path), blamed_on(str(path)):
            # The base loader keeps words such as "no" and "off" as text.
            document = yaml.load(path.read_text("utf-8-sig"), yaml.BaseLoader)
            sections = _section(document, "the file", (*_LISTS, "questions"))
            return cls(
                **{name: _phrases(sections.get(name) or [], name) for name in _LISTS},
                questions=_questions(sections.get("questions") or {}),
            )


def supplied_languages() -> dict[str, Path]:
    package = Path(csl_ros.__file__).parent
    installed = package / "languages"
    folder = installed if installed.is_dir() else package.parent / "config" / "languages"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def _section(value: Any, name: str, keys: Sequence[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{name} must be a mapping with some of the keys {', '.join(keys)}")
    if unknown := value.keys() - set(keys):
        raise InputError(f"{name} has the key {min(unknown)!r}; expected {', '.join(keys)}")
    return value


def _phrases(value: Any, name: str) -> Phrases:
    if not isinstance(value, list):
        raise InputError(f"{name} must be a list of words and phrases")
    for each in value:
        if not isinstance(each, str) or not tokenize(each):
            raise InputError(f"{name} has {each!r}, which is no word or phrase")
    return Phrases(value)


def _questions(value: Any) -> dict[str, str]:
    questions = _section(value, "questions", _QUESTIONS)
    for status, template in questions.items():
        if not isinstance(template, str) or {"{", "}"} & set(template.replace(WORDS, "")):
            raise InputError(
                f"the question {status} must be quoted, with {WORDS} as its only blank"
            )
    return questions
