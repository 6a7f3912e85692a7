"""What is believed about one word or phrase."""

import heapq
import math
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from csl_ros.lexicon.concept import NOTHING, Concept, Kind, kind_of

MOST_LIFT = 25.0
"""Uncapped, a concept never seen before would pull every word of its sentence to itself."""

# The chance that a word's meaning is in view when the word is said.
_IN_VIEW = 0.95
# Prior odds that a word means any one concept, against meaning nothing.
_PRIOR_ODDS = 0.02
# The chance, at each hearing, that the word has changed its meaning.
_HAZARD = 0.002
_MOST_HUNCHES = 12
# Uses fade so that about the last `times ** _MEMORY_POWER` count, up to this many.
_MEMORY_POWER = 0.85
_LONGEST_MEMORY = 200.0
_MOST_FOLLOWERS = 100
_FAINTEST_USE = 1e-3
_IDLE_WORTH = 0.3
_SURE_HUNCH, _SETTLED, _REFUTED = 0.7, 30, 0.8


@dataclass(slots=True)
class Phrase:
    """Two kinds of evidence about a meaning.

    `odds` is a Bayesian filter over the one main meaning, fed by what is in view when the phrase
    is heard. It needs no syntax and settles within a few hearings. `uses` counts what the phrase
    meant in the best explanations of whole utterances (stepwise EM), so it finds second meanings,
    and lets other words explain a concept away. The first is the Dirichlet prior of the second.
    """

    times: int = 0
    remembered: float = 0.0
    uses: dict[Concept, float] = field(default_factory=dict)
    odds: dict[Concept, float] = field(default_factory=dict)
    other_odds: float = _PRIOR_ODDS
    sightings: float = 0.0
    in_view: dict[Concept, float] = field(default_factory=dict)
    """In how many of the recent `sightings` each likely meaning was in view."""

    followers: list[str] = field(default_factory=list)
    """The words heard right after it, until there are so many that any word may be."""

    @property
    def usefulness(self) -> float:
        """Its uses with a meaning, and a share of its hearings: knowing an idle word helps too."""
        return sum(self.uses.values()) - self.uses.get(NOTHING, 0.0) + _IDLE_WORTH * self.times

    def note_follower(self, word: str) -> None:
        if not self.may_precede(word):
            self.followers.append(word)

    def may_precede(self, word: str) -> bool:
        return len(self.followers) >= _MOST_FOLLOWERS or word in self.followers

    def associate(self, lifts: Mapping[Concept, float], most_lift: float) -> None:
        """`lifts` has each concept in view, with one over the chance that it would be."""
        odds = {meaning: value * (1 - _IN_VIEW) for meaning, value in self.odds.items()}
        # A new word most likely names the new thing, so for it the lift is not capped.
        most = min(most_lift, MOST_LIFT) if self.sightings else math.inf
        for meaning, lift in lifts.items():
            before = self.odds.get(meaning, self.other_odds)
            odds[meaning] = before * (_IN_VIEW * min(lift, most) + 1 - _IN_VIEW)
        total = 1 + sum(odds.values())
        renewed = _HAZARD * total
        kept = heapq.nlargest(_MOST_HUNCHES, odds.items(), key=lambda pair: pair[1])
        self.odds = {
            meaning: (value + renewed * _PRIOR_ODDS) / (1 + renewed) for meaning, value in kept
        }
        self.other_odds = (self.other_odds * (1 - _IN_VIEW) + renewed * _PRIOR_ODDS) / (1 + renewed)
        fade = min(1.0, _LONGEST_MEMORY / (self.sightings + 1))
        self.sightings = fade * (self.sightings + 1)
        self.in_view = {
            meaning: fade * (self.in_view.get(meaning, 0.0) + (meaning in lifts))
            for meaning in self.odds
            if meaning in lifts or meaning in self.in_view
        }

    def lifetime_uses(self) -> dict[Concept, float]:
        """The recent shares of each meaning, scaled to every time that the phrase was heard."""
        return {each: count * self.times / self.remembered for each, count in self.uses.items()}

    def hunches(self) -> dict[Concept, float]:
        """The filter's belief, softened: concepts come into view together, which it ignores."""
        odds = {each: min(value, math.sqrt(value)) for each, value in self.odds.items()}
        total = 1 + sum(odds.values())
        return {NOTHING: 1 / total} | {each: value / total for each, value in odds.items()}

    def let_go_of_refuted(self) -> None:
        """An attribute is so often in view that its old word could go on seeming right.

        So once the filter is sure of another attribute, that takes over most of the uses.
        """
        hunches = self.hunches()
        usual, likely = (max(x, key=x.__getitem__, default=NOTHING) for x in (self.uses, hunches))
        is_rival = usual != likely and kind_of(usual) == kind_of(likely) == Kind.ATTRIBUTE
        if is_rival and hunches[likely] > _SURE_HUNCH and self.times > _SETTLED:
            moved = _REFUTED * self.uses[usual]
            self.uses[usual] -= moved
            self.uses[likely] = self.uses.get(likely, 0.0) + moved

    def count(self, shares: Mapping[Concept, float]) -> None:
        """One hearing. The shares sum to less than one if it was part of another phrase."""
        self.times += 1
        memory = min((self.times + 1) ** _MEMORY_POWER, _LONGEST_MEMORY)
        kept = min(1.0, max(memory - 1, 0.0) / self.remembered) if self.remembered else 1.0
        uses = {meaning: count * kept for meaning, count in self.uses.items()}
        for meaning, share in shares.items():
            uses[meaning] = uses.get(meaning, 0.0) + share
        self.uses = {meaning: count for meaning, count in uses.items() if count > _FAINTEST_USE}
        self.remembered = self.remembered * kept + 1

    def assume(self, meaning: Concept | None, times: int) -> None:
        """As if it had been heard with that meaning or, with None, within another phrase."""
        self.times += times
        self.remembered += times
        if meaning is not None:
            self.uses[meaning] = self.uses.get(meaning, 0.0) + times
        if meaning and meaning != NOTHING:
            self.odds[meaning] = max([times**2, *self.odds.values()])
            self.in_view[meaning] = self.in_view.get(meaning, 0.0) + times
            self.sightings += times

    def disown(self, meaning: Concept) -> bool:
        """As if the hearings with that meaning had not been. False if it had no such meaning."""
        if used := self.uses.get(meaning, 0.0):
            self.times = max(round(self.times * (1 - used / self.remembered)), 0)
            self.remembered = max(self.remembered - used, _FAINTEST_USE)
        tables = (self.uses, self.odds, self.in_view)
        return sum(table.pop(meaning, None) is not None for table in tables) > 0

    def to_json(self) -> dict[str, Any]:
        return {name: copy(getattr(self, name)) for name in self.__slots__}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Phrase":
        tables = {name: positive_counts(stored[name]) for name in ("uses", "odds", "in_view")}
        for table in tables.values():
            for meaning in table:
                kind_of(meaning)
        return cls(
            times=int(stored["times"]),
            remembered=abs(stored["remembered"]),
            other_odds=abs(stored["other_odds"]),
            sightings=abs(stored["sightings"]),
            followers=[str(word) for word in stored["followers"]],
            **tables,
        )


def positive_counts(stored: Mapping[str, float]) -> dict[str, float]:
    if not all(count >= 0 for count in stored.values()):
        raise ValueError("a count is negative")
    return dict(stored)
