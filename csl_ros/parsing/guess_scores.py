"""The log-linear scores of one utterance for all that could be done in one scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from csl_ros.lexicon.concept import Concept, Kind, concept, label_of
from csl_ros.lexicon.cues import Codes, Cues, Floats, code_of, codes
from csl_ros.parsing.model import Model
from csl_ros.parsing.scorer import Encoded
from csl_ros.scene import TYPE
from csl_ros.text import Token
from csl_ros.world import geometry as geo
from csl_ros.world import options
from csl_ros.world.options import Fact
from csl_ros.world.world import World

VERB, RELATION, LINK = "verb", "relation", "link"
SEVERAL = "several"
_KINDS = {
    **dict.fromkeys((TYPE, options.ON, options.CARRIES, options.NEAR, options.FARTHER), Kind.TYPE),
    **dict.fromkeys((options.LABEL, options.BUT, options.PICK), Kind.ATTRIBUTE),
    VERB: Kind.ACTION,
    RELATION: Kind.RELATION,
}
_HEADS = codes(map(code_of, _KINDS))
_ENDS, _STEM = 3, 4


@dataclass
class Term:
    """A score for each of some facts, which is linear in the weights at `places`."""

    places: NDArray[np.intp]
    value: Floats
    derivative: Callable[[Floats], Floats]
    """From a gradient on the facts to one on the weights."""

    gradient: Floats | None = None


@dataclass
class Facts:
    """Those of some options. `has` is 1 where an option has a fact."""

    names: list[Fact]
    has: Floats
    hashed: Codes = field(init=False)

    def __post_init__(self) -> None:
        self.hashed = codes(code_of(*each) for each in self.names)

    @classmethod
    def of(cls, rows: Sequence[Sequence[Fact]]) -> "Facts":
        columns: dict[Fact, int] = {}
        cells = [[columns.setdefault(each, len(columns)) for each in row] for row in rows]
        has = np.zeros((len(rows), len(columns)), dtype=np.float32)
        has[
            np.repeat(range(len(rows)), list(map(len, cells))), [x for row in cells for x in row]
        ] = 1
        return cls(list(columns), has)


class Sheet:
    """Equation 20 of docs/model.md. It keeps its terms, so that they can be corrected."""

    def __init__(self, model: Model, encoded: Encoded, world: World) -> None:
        self._cues, self._constants = model.guesser.cues, model.constants.guess
        self._encoded, self._without = encoded, model.settings.without
        self._terms: dict[object, Term] = {}
        self._words, self._strengths = _cues_of(self._cues, encoded, world, self._constants)
        self._names: dict[int, Floats] = {}
        self._states = _gates(model, encoded) * self._constants.name
        self._scales: dict[int, Floats] = {}

    def by_words(self, facts: Facts, *role: str) -> Term:
        """What the words and the situation say for each fact, in that role."""
        if (key := (id(facts), "words", *role)) not in self._terms:
            cues = self._words ^ np.uint64(code_of(*role))
            self._terms[key] = self._crossed(cues, self._strengths, facts, self._scale(facts))
        return self._terms[key]

    def by_habit(self, facts: Facts, *role: str) -> Term:
        """How usual each fact is in that role, whatever is said."""
        if (key := (id(facts), "habit", *role)) not in self._terms:
            cue, strength = code_of("habit", *role), np.array([self._constants.habit])
            scale = np.where(self._scale(facts) > self._constants.near, 1.0, self._scale(facts))
            self._terms[key] = self._crossed(codes([cue]), strength, facts, scale)
        return self._terms[key]

    def _scale(self, facts: Facts) -> Floats:
        """A thing has many facts of some kinds, each of which says little."""
        if id(facts) not in self._scales:
            constants = self._constants
            scales = dict.fromkeys((options.NEAR, options.CARRIES), constants.near)
            scales |= {options.ON: constants.on, options.OTHER: constants.other, options.ROLE: constants.other}
            scales |= {options.FARTHER: 0.0, VERB: constants.verb, LINK: constants.link}
            self._scales[id(facts)] = np.array([scales.get(head, 1.0) for head, _ in facts.names])
        return self._scales[id(facts)]

    def _crossed(self, cues: Codes, strengths: Floats, facts: Facts, scale: Floats) -> Term:
        places, least = Cues.places(cues, facts.hashed), self._constants.least_gradient

        def derivative(gradient: Floats) -> Floats:
            return np.outer(strengths, scale * gradient * (np.abs(gradient) > least))

        return Term(places, scale * (strengths @ self._cues.weights(places)), derivative)

    def by_names(self, facts: Facts, *role: str) -> Term:
        """How far the lexicon has a word name each fact, where the network expects that role."""
        if (key := (id(facts), "names", *role)) not in self._terms:
            if id(facts) not in self._names:
                self._names[id(facts)] = self._named(facts)
            named, states = self._names[id(facts)], self._states
            heads = np.flatnonzero(named.any(axis=(0, 2)))
            named, units = named[:, heads], _unit_codes(states.shape[1])
            places = Cues.places(units ^ np.uint64(code_of(*role)), _HEADS[heads])
            value = np.einsum("th,thf->f", states @ self._cues.weights(places), named)
            self._terms[key] = Term(places, value, lambda each: states.T @ (named @ each))
        return self._terms[key]

    def _named(self, facts: Facts) -> Floats:
        """For each token, kind of fact and fact: how far the token means the fact's label."""
        heads = {name: at for at, name in enumerate(_KINDS)}
        columns: dict[str, list[tuple[int, int]]] = {}
        for at, (head, label) in enumerate(facts.names):
            if head in _KINDS and "lexicon" not in self._without:
                columns.setdefault(concept(_KINDS[head], label), []).append((heads[head], at))
        named = np.zeros((len(self._states), len(heads), len(facts.names)), dtype=np.float32)
        for start, end, senses, _ in self._encoded.spans:
            for meaning, share in senses.items():
                if share > self._constants.least_share:
                    token = self._encoded.head(start, end, meaning)
                    for head, at in (x for each in _implied(meaning) for x in columns.get(each, ())):
                        named[token, head, at] = max(named[token, head, at], share**self._constants.power)
        # To name a thing twice is not to name it twice as much.
        return named / np.maximum(named.sum(axis=0), 1)

    def corrections(self) -> tuple[NDArray[np.intp], Floats]:
        """The places of the weights, and the gradient of each."""
        places, gradients = [np.zeros(0, np.intp)], [np.zeros(0, np.float32)]
        for term in self._terms.values():
            if term.gradient is not None:
                gradient = term.derivative(term.gradient)
                places.append(term.places[gradient != 0])
                gradients.append(gradient[gradient != 0])
        return np.concatenate(places), np.concatenate(gradients).astype(np.float32)


def _gates(model: Model, encoded: Encoded) -> Floats:
    """For each token: a 1, what the network makes of it, and its place among the names."""
    import os
    X = os.environ.get("X", "")
    count = len(encoded.tokens)
    naming = np.array([each.share_of(Kind.TYPE) for each in encoded.spans[:count]])
    before, after = np.cumsum(naming) - naming, naming.sum() - np.cumsum(naming)
    places = np.exp(-np.array([before, (before - 1) ** 2, after]) * 2).T
    roles = model.scorer.role_chances(encoded)
    parts = [roles[:, :1]] + [roles[:, 1:] * model.constants.guess.role] + [places] * ("Xnoplace" not in X)
    if model.constants.guess.state:
        parts.append(encoded.states[:, :-1] * model.constants.guess.state)
    return np.hstack(parts).astype(np.float32)


@cache
def _unit_codes(count: int) -> Codes:
    return codes(code_of("unit", each) for each in range(count))


@lru_cache(maxsize=4096)
def _implied(meaning: Concept) -> tuple[Concept, ...]:
    """A word for a group names its members. It also says, as a count does, that there are several."""
    label, several = label_of(meaning), concept(Kind.ATTRIBUTE, SEVERAL)
    if label.endswith(geo.GROUP_SUFFIX):
        return meaning.removesuffix(geo.GROUP_SUFFIX), several
    is_many = label in (geo.ALL, geo.BOTH) or (label.isdecimal() and label != "1")
    return (meaning, several) if is_many else (meaning,)


def cue_words(tokens: Sequence[Token]) -> list[str]:
    """Each word, and then the beginnings that they may share with their inflected forms."""
    words = [each.text for each in tokens]
    return [*words, *(f"{each[:_STEM]} " for each in words if len(each) >= _STEM)]


def _cues_of(cues: Cues, encoded: Encoded, world: World, constants) -> tuple[Codes, Floats]:
    """The words, their pairs and those at the ends, and what the robot holds and last did."""
    words = cues.serials_of([each.text for each in encoded.tokens])
    found = dict.fromkeys((code_of(each) for each in words), constants.word)
    found |= dict.fromkeys((code_of(*x) for x in pairwise((-1, *words, -1))), constants.pair)
    found |= dict.fromkeys((code_of("end", each) for each in words[-_ENDS:]), constants.end)
    stems = cues.serials_of(cue_words(encoded.tokens))[len(words) :]
    found |= dict.fromkeys(map(code_of, stems), constants.stem)
    held = [world.objects[each] for each in world.held]
    last = tuple((each.label, each.relation) for each in world.context.command.actions[-1:])
    situation = [
        code_of("hand", bool(held)),
        code_of("turn", bool(world.context.text), bool(held)),
        code_of("last", *last),
        *(code_of("held", x) for each in held for x in (each.type, *sorted(each.labels))),
    ]
    found |= dict.fromkeys(situation, constants.situation)
    return codes(found), np.fromiter(found.values(), dtype=np.float32)
