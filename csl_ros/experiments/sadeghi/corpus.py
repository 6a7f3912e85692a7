"""The Rollins situations in the paper's orders, and how a lexicon is scored."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

from csl_ros.datasets.corpora import read_gold_lexicon
from csl_ros.datasets.rollins import read_rollins
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.scene import TYPE

Link = tuple[str, str]
"""A word and an object."""

_IN_DI06 = 303


class CorpusSituation(NamedTuple):
    words: tuple[str, ...]
    objects: tuple[str, ...]
    episode: Episode

    @property
    def ambiguity(self) -> int:
        return len(self.words) * len(self.objects)


class LexiconScore(NamedTuple):
    precision: float
    recall: float
    f_score: float


@dataclass(frozen=True)
class Corpus:
    situations: tuple[CorpusSituation, ...]
    gold: frozenset[Link]

    @classmethod
    def read(cls, folder: Path) -> "Corpus":
        situations = tuple(map(_situation, read_rollins(folder)))
        if not situations:
            raise InputError(f"{folder / 'words.txt'}:1: there are no situations")
        return cls(situations, frozenset(read_gold_lexicon(folder / "gold.tsv")))

    def order(self, name: str) -> list[CorpusSituation]:
        """Table 2's data sets, and those of Figures 3 and 4."""
        every = list(self.situations)
        referential = [each for each in every if self.shown(each)]
        misleading = [each for each in every if not self.shown(each)]
        ascending = sorted(referential, key=lambda each: each.ambiguity)
        return {
            "D-di-me": every,
            "D-me-di": every[_IN_DI06:] + every[:_IN_DI06],
            "D-diRef-meRef": referential,
            "ascending ambiguity": ascending,
            "descending ambiguity": ascending[::-1],
            "misleading last": ascending + misleading,
            "misleading first": misleading + ascending,
        }[name]

    def shown(self, situation: CorpusSituation) -> frozenset[Link]:
        return self.gold.intersection(product(situation.words, situation.objects))

    def score(self, lexicon: Collection[Link]) -> LexiconScore:
        hits, size = len(self.gold.intersection(lexicon)), len(lexicon)
        return LexiconScore(
            hits / max(size, 1), hits / len(self.gold), 2 * hits / (size + len(self.gold))
        )

    def best_cut(self, ranked: Iterable[tuple[float, Link]]) -> LexiconScore:
        """The best of all thresholds on the links' strengths."""
        kept: set[Link] = set()
        best = self.score(kept)
        for _, tied in groupby(sorted(ranked, reverse=True), lambda each: round(each[0], 12)):
            kept.update(link for _, link in tied)
            best = max(best, self.score(kept), key=lambda each: each.f_score)
        return best

    def acquisition(self, lexicon: Collection[Link]) -> float:
        """Equation 4, the mean word acquisition score. An object's words are equally likely."""
        names = Counter(thing for _, thing in lexicon)
        return sum(1 / names[thing] for _, thing in sorted(self.gold & {*lexicon})) / len(self.gold)


def _situation(episode: Episode) -> CorpusSituation:
    assert episode.scene is not None
    objects = dict.fromkeys(each.attributes[TYPE] for each in episode.scene.objects)
    return CorpusSituation(tuple(dict.fromkeys(episode.text.split())), tuple(objects), episode)
