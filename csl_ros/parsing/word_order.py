"""The order in which these speakers say a noun phrase, as the grammar has learned it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from csl_ros.lexicon.concept import Concept, Kind, concept
from csl_ros.parsing.clause import THEME, Step
from csl_ros.parsing.grammar import Grammar


class WordOrder(NamedTuple):
    is_noun_last: bool = True
    is_relation_first: bool = True
    is_place_last: bool = True
    is_verb_first: bool = True

    def phrase(
        self, slot: int, names: Sequence[Concept], relation: Concept = "", mark: Sequence[Step] = ()
    ) -> list[Step]:
        """`names` end with the noun. `mark` is the phrase of the landmark, in the next slot."""
        own = [Step(False, slot, each) for each in (names if self.is_noun_last else names[::-1])]
        link = [Step(False, slot + 1, relation)] * bool(relation)
        place = [*link, *mark] if self.is_relation_first else [*mark, *link]
        return own + place if self.is_place_last else place + own

    @classmethod
    def of(cls, grammar: Grammar) -> "WordOrder":
        """The one under which a command about a placed and described thing is most usual."""
        names = [concept(each, "") for each in (Kind.ATTRIBUTE, Kind.TYPE)]
        verb = [Step(False, THEME, concept(Kind.ACTION, ""))]

        def usualness(order: WordOrder) -> float:
            mark = order.phrase(THEME + 1, names)
            theme = order.phrase(THEME, names, concept(Kind.RELATION, ""), mark)
            return grammar.score(verb + theme if order.is_verb_first else theme + verb)

        return max((cls(*each) for each in product((True, False), repeat=4)), key=usualness)
