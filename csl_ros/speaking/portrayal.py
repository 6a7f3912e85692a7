"""What a noun phrase says, before it has words or an order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from csl_ros.frame import Attribute, Entity, Frame, Relation
from csl_ros.lexicon.concept import Concept, Kind, concept
from csl_ros.parsing.clause import THEME, Step
from csl_ros.parsing.word_order import WordOrder
from csl_ros.world.geometry import ANY_OBJECT


class Portrayal(NamedTuple):
    """An empty `type` is one that goes unsaid. The labels nearest to the noun come last."""

    type: str
    labels: tuple[str, ...] = ()
    relation: str = ""
    landmark: "Portrayal | None" = None

    @property
    def concepts(self) -> Iterator[Concept]:
        return (each.concept for each in self.steps(WordOrder()))

    def steps(self, order: WordOrder, slot: int = THEME) -> list[Step]:
        names = [concept(Kind.ATTRIBUTE, each) for each in self.labels]
        names += [concept(Kind.TYPE, self.type)] * bool(self.type)
        if self.landmark is None:
            return order.phrase(slot, names)
        relation = concept(Kind.RELATION, self.relation)
        return order.phrase(slot, names, relation, self.landmark.steps(order, slot + 1))

    @property
    def frame(self) -> Frame:
        chain = [self]
        while landmark := chain[-1].landmark:
            chain.append(landmark)
        entities = [Entity(each.type or ANY_OBJECT, at) for at, each in enumerate(chain, 1)]
        named = list(zip(chain, entities, strict=True))
        return Frame(
            relations=tuple(Relation(x, each.relation, y) for (each, x), (_, y) in pairwise(named)),
            attributes=tuple(Attribute(label, x) for each, x in named for label in each.labels),
            entities=tuple(entities),
        )
