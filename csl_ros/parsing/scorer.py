"""Joins the two learners: the lexicon feeds the network, and both score each way to read a word."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from csl_ros.esn import Tagger
from csl_ros.esn.readout import Doubles
from csl_ros.esn.reservoir import Floats
from csl_ros.lexicon import Lexicon, Span
from csl_ros.lexicon.concept import NOTHING, Concept, Kind, kind_of
from csl_ros.lexicon.kinship import Kinship
from csl_ros.parsing.clause import SLOT_NAMES, SLOTS, Step, steps_for
from csl_ros.parsing.search import FAINTEST_SENSE, Marginal, Option, SearchSettings
from csl_ros.settings import Settings
from csl_ros.text import VECTOR_SIZE, Token, symbol_vector

# The network's outputs: each kind, each slot, opening a clause, and then each concept.
_SLOTS_AT = len(Kind)
_OPENS_AT = _SLOTS_AT + len(SLOTS)
_CONCEPTS_AT = _OPENS_AT + 1

_FAMILIAR = 10.0
# For each further word or character, so that a name does not swallow its neighbours.
_PHRASE_COST, _RUN_COST = 0.6, 1.2
_PHRASE_DEPTH = 6.0
_WORD_SCALE, _CONCEPT_SCALE = 1.0, 0.7


@dataclass
class Encoded:
    """An utterance as both learners take it, before any search."""

    tokens: Sequence[Token]
    spans: list[Span]
    states: Doubles

    def head(self, start: int, end: int, meaning: Concept) -> int:
        """The word of a phrase that the network labels. To it, the others mean nothing."""
        if end == start + 1 or self.tokens[start].unspaced:
            return start
        return max(range(start, end), key=lambda at: self.spans[at].senses.get(meaning, 0.0))


class Scorer:
    def __init__(
        self,
        *,
        lexicon: Lexicon,
        tagger: Tagger,
        concepts: Iterable[Concept],
        settings: Settings,
        kinship: Kinship | None = None,
    ) -> None:
        self.lexicon, self.tagger, self._seed = lexicon, tagger, settings.seed
        self._without, self._kinship = settings.without, kinship
        self.columns = {meaning: _CONCEPTS_AT + at for at, meaning in enumerate(concepts)}

    def spans(
        self, tokens: Sequence[Token], *, explore: bool = False, hunches: float = 0.0
    ) -> list[Span]:
        if "lexicon" not in self._without:
            return self.lexicon.spans(tokens, explore=explore, hunches=hunches)
        anything = {NOTHING: 0.5} | {each: 0.5 / len(self.columns) for each in self.columns}
        return [Span(at, at + 1, anything, 0.1) for at in range(len(tokens))]

    def hear(self, tokens: Sequence[Token], *, guess: bool = False) -> Encoded:
        """With `guess`, a word that was never heard borrows senses. Nothing is learned that way."""
        spans, guessed = self.spans(tokens), set()
        for at, (word, _) in enumerate(tokens):
            if not (guess and self._kinship) or self.lexicon.was_heard(word):
                continue
            if borrowed := self._kinship.borrow(word, spans[at], self.lexicon):
                spans[at] = borrowed
                guessed.add(at)
        return Encoded(tokens, spans, self.tagger.states(self._inputs(tokens, spans, guessed)))

    def activations(
        self, tokens: Sequence[Token], concepts: Iterable[Concept]
    ) -> dict[str, tuple[float, ...]]:
        """The log-odds that the network adds to each kind, role and concept, at each token."""
        states = self.hear(tokens, guess=True).states
        scores = self.tagger.scores(states, _CONCEPTS_AT + len(self.columns))
        columns = {f"kind: {kind.name.lower()}": kind.value for kind in Kind}
        columns |= {f"role: {SLOT_NAMES[slot]}": _SLOTS_AT + slot for slot in SLOTS}
        for meaning in sorted(self.columns.keys() & set(concepts)):
            columns[self.lexicon.display(meaning)] = self.columns[meaning]
        return {label: tuple(scores[:, at].tolist()) for label, at in columns.items()}

    def _inputs(self, tokens: Sequence[Token], spans: Sequence[Span], guessed: set[int]) -> Floats:
        """Each word's likely kinds and concepts, and its own vector once it is familiar.

        New words therefore look alike, and the network places them by their context.
        """
        inputs = np.zeros((len(tokens), VECTOR_SIZE), dtype=np.float32)
        totals = np.full(len(tokens), 1e-9)
        for start, end, senses, spare in spans:
            for meaning, share in senses.items():
                if share > 0.03:
                    vector = symbol_vector(kind_of(meaning).name, self._seed)
                    if meaning != NOTHING:
                        vector = vector + _CONCEPT_SCALE * symbol_vector(meaning, self._seed)
                    inputs[start:end] += share * vector
                    totals[start:end] += share
            totals[start:end] += spare
        for at, token in enumerate(tokens):
            times = self.lexicon.times_heard(token.text)
            inputs[at] *= min(1.0, times / 2 + (at in guessed)) / max(totals[at], 0.5)
            familiarity = _WORD_SCALE * times / (times + _FAMILIAR)
            inputs[at] += familiarity * symbol_vector(f"word {token.text}", self._seed)
        return inputs

    def options(
        self,
        heard: Encoded,
        stance: SearchSettings,
        spans: Sequence[Span] | None = None,
        lifts: Mapping[Concept, float] | None = None,
        allows: Callable[[Step], bool] | None = None,
        bias: Mapping[Concept, float] | None = None,
    ) -> list[list[Option]]:
        """The ways to read each token onward.

        Any word may mean a concept in `lifts`; a high lift keeps that option from being cut.
        """
        outputs = stance.network * self.tagger.scores(
            heard.states, _CONCEPTS_AT + len(self.columns)
        )
        # Measured against meaning nothing, a phrase scores as its head does.
        outputs[:, : len(Kind)] -= outputs[:, :1].copy()
        for meaning, extra in (bias or {}).items():
            if meaning in self.columns:
                outputs[:, self.columns[meaning]] += extra
        scores = outputs.tolist()
        options: list[list[Option]] = [[] for _ in heard.tokens]
        best_of_word = []
        for span in spans or heard.spans:
            start, end = span[:2]
            ranked = sorted(self._senses(heard, span, scores, stance, lifts or {}), reverse=True)
            if end == start + 1:
                best_of_word.append(ranked[0][0])
                least = ranked[0][0] - stance.depth
            else:
                least = sum(best_of_word[start:end]) - _PHRASE_DEPTH
            for rank, (promise, score, meaning, head) in enumerate(ranked):
                if meaning == NOTHING:
                    options[start].append(Option(score, end, NOTHING))
                elif promise > least and rank <= stance.senses:
                    roles = sorted(_roles(meaning, scores[head], allows), reverse=True)
                    options[start].append(Option(score, end, meaning, roles))
        return options

    def _senses(
        self,
        heard: Encoded,
        span: Span,
        scores: Sequence[Sequence[float]],
        stance: SearchSettings,
        lifts: Mapping[Concept, float],
    ) -> Iterator[tuple[float, float, Concept, int]]:
        """Each sense's score with and without its lift, the sense, and its head."""
        start, end, senses, spare = span
        if lifts and end == start + 1:
            each = max(spare * 0.1, stance.new_sense)
            senses = {key: senses.get(key, 0.0) + each for key in (*senses, *lifts)}
            if stance.revises:
                for key, share in self.lexicon.homonym_hunches(
                    heard.tokens[start].text, lifts
                ).items():
                    senses[key] += share
        joining = (end - start - 1) * (_RUN_COST if heard.tokens[start].unspaced else _PHRASE_COST)
        for meaning, share in senses.items():
            faintest = FAINTEST_SENSE if kind_of(meaning) is Kind.TYPE else stance.faintest
            if share > faintest or meaning == NOTHING:
                head, column = heard.head(start, end, meaning), self.columns.get(meaning)
                score = stance.lexicon * math.log(share) - joining
                score += scores[head][kind_of(meaning)] + (scores[head][column] if column else 0.0)
                lift = lifts.get(meaning, 0.02) if lifts and meaning != NOTHING else 1.0
                yield score + math.log(lift), score, meaning, head

    def add_concept(self, meaning: Concept) -> None:
        self.columns.setdefault(meaning, _CONCEPTS_AT + len(self.columns))

    def teach_network(
        self, heard: Encoded, wanted: Sequence[Marginal], decoded: Sequence[Marginal], until: int
    ) -> None:
        """Corrects the first `until` tokens."""
        for share in wanted:
            if share.step is not None:
                self.add_concept(share.step.concept)
        if "esn" not in self._without:
            labels = (self._labels(heard, each)[:until] for each in (wanted, decoded))
            self.tagger.learn(heard.states[:until], *labels)

    def teach_lexicon(self, heard: Encoded, wanted: Sequence[Marginal]) -> None:
        uses: dict[tuple[int, int], dict[Concept, float]] = defaultdict(lambda: defaultdict(float))
        for start, end, step, share in wanted:
            uses[start, end][step.concept if step else NOTHING] += share
        self.lexicon.count(heard.tokens, uses)

    def _labels(self, heard: Encoded, shares: Iterable[Marginal]) -> Doubles:
        labels = np.zeros((len(heard.tokens), _CONCEPTS_AT + len(self.columns)))
        for start, end, step, share in shares:
            labels[start:end, Kind.NOTHING] += share
            if step is not None:
                head = heard.head(start, end, step.concept)
                labels[head, Kind.NOTHING] -= share
                columns = [kind_of(step.concept).value, _SLOTS_AT + step.slot]
                columns += [_OPENS_AT] * step.opens
                columns += [self.columns[step.concept]] if step.concept in self.columns else []
                labels[head, columns] += share
        return labels


def _roles(
    meaning: Concept, scores: Sequence[float], allows: Callable[[Step], bool] | None
) -> Iterator[tuple[float, int, Step]]:
    for role, step in steps_for(meaning):
        if allows is None or allows(step):
            yield scores[_SLOTS_AT + step.slot] + step.opens * scores[_OPENS_AT], role, step
