"""Puts a meaning into the words of a language file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml

from csl_ros.datasets.lessons.meaning import Construction, UnnumberedEntity
from csl_ros.errors import InputError

_FOLDER = Path(__file__).parents[1] / "languages"
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")

Wordings = Mapping[str, list[str | dict[str, str]]]


def languages() -> list[str]:
    """The names of the languages that come with the package."""
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


@dataclass(frozen=True)
class Language:
    """A noun is a word or `{word: traits}`; a phrase is a template or `{traits: template}`."""

    nouns: Wordings
    phrases: Wordings

    @classmethod
    def load(cls, name: str) -> "Language":
        if name not in languages():
            raise InputError(f"no lessons in {name!r}; choose from {', '.join(languages())}")
        return cls._read(_FOLDER / f"{name}.yaml")

    @classmethod
    def for_starter(cls, name: str) -> "Language | None":
        """With the further words and phrases of the starter's course, if the language has any."""
        usual, path = cls.load(name), _FOLDER / "starter" / f"{name}.yaml"
        if not path.is_file():
            return None
        more = cls._read(path)
        return cls({**usual.nouns, **more.nouns}, {**usual.phrases, **more.phrases})

    @classmethod
    def _read(cls, path: Path) -> "Language":
        # BaseLoader reads every scalar as text, where another would take "on" for True.
        return cls(**yaml.load(path.read_bytes(), yaml.BaseLoader))

    def say(self, phrase: Construction, random: Random) -> tuple[str, list[UnnumberedEntity]]:
        """One wording of the phrase, and its things in order of mention."""
        sentence = _Sentence(self, random)
        return " ".join(sentence.say(phrase).split()), sentence.mentioned


class _Sentence:
    def __init__(self, language: Language, random: Random) -> None:
        self.mentioned: list[UnnumberedEntity] = []
        self._language = language
        self._random = random
        self._nouns: dict[UnnumberedEntity, tuple[str, str]] = {}
        self._cases: dict[UnnumberedEntity | None, str] = {}

    def say(self, phrase: Construction, head: UnnumberedEntity | None = None) -> str:
        """A phrase agrees with its own head, or else with that of the phrase around it."""
        head = phrase.head or head
        template = self._random.choice(self._language.phrases[phrase.name])
        if isinstance(template, dict):
            traits = {*self._noun(head)[1].split(), self._cases.get(head)} if head else set()
            template = next(form for needs, form in template.items() if {*needs.split()} <= traits)
        return _SLOT.sub(lambda slot: self._fill(slot[1], slot[2], phrase, head), template)

    def _fill(
        self, slot: str, case: str | None, phrase: Construction, head: UnnumberedEntity | None
    ) -> str:
        if slot == "noun" and head:
            self.mentioned.append(head)
            borrows = head.antecedent in self.mentioned
            return self.say(Construction("one"), head) if borrows else self._noun(head)[0]
        filler = phrase.slots.get(slot) or Construction(slot, phrase.slots)
        if case:
            self._cases[filler.head or head] = case
        return self.say(filler, head)

    def _noun(self, thing: UnnumberedEntity) -> tuple[str, str]:
        """The word and its traits, chosen once so that everything agrees with it."""
        thing = thing.antecedent or thing
        if thing not in self._nouns:
            noun = self._random.choice(self._language.nouns[thing.noun or thing.type])
            self._nouns[thing] = (noun, "") if isinstance(noun, str) else next(iter(noun.items()))
        return self._nouns[thing]
