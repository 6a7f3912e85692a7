"""What one episode teaches, and the one place where that changes the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from csl_ros.esn.readout import Doubles
from csl_ros.frame import Frame
from csl_ros.lexicon.concept import Concept
from csl_ros.lexicon.lexicon import Expectations
from csl_ros.lexicon.phrase import Phrase
from csl_ros.parsing.counts import Event
from csl_ros.parsing.model import Model
from csl_ros.text import Token, join_tokens

_MOST_CORRECTIONS = 200


class NetworkTargets(NamedTuple):
    """A row for each token: its state, and each label's chance with the evidence and without."""

    states: Doubles
    wanted: Doubles
    decoded: Doubles


@dataclass(kw_only=True)
class Update:
    """It holds only for the model from which it was inferred, and only once."""

    tokens: Sequence[Token]
    attributes: Sequence[Mapping[str, str]] = ()
    """Those of each object in view, which give the attributes their names."""

    presence: Mapping[str, Mapping[Concept, float]] = field(default_factory=dict)
    beliefs: Mapping[str, Phrase] = field(default_factory=dict)
    """The entries of the words, after the filter's step."""

    explanation: Frame = field(default_factory=Frame)
    """The best frame given the evidence. It is empty if nothing explains the utterance."""

    expectations: Expectations | None = None
    concepts: Sequence[Concept] = ()
    targets: NetworkTargets | None = None
    events: list[tuple[Event, float]] = field(default_factory=list)
    """For the grammar, each with its weight."""

    annotation: Frame | None = None
    was_known: bool | None = None
    """Whether the words alone gave what was meant. None if there was no evidence."""


def apply(model: Model, update: Update) -> None:
    lexicon = model.lexicon
    lexicon.phrases.update(update.beliefs)
    if update.expectations is not None:
        lexicon.count(update.tokens, update.expectations)
    for attributes in update.attributes:
        lexicon.note_attributes(attributes)
    lexicon.limit_to(model.settings.max_words)

    for meaning in update.concepts:
        model.concepts.setdefault(meaning, len(model.concepts))
    if update.targets is not None:
        model.tagger.learn(*update.targets)

    for family, present in update.presence.items():
        model.grammar.counts.observe_presence(family, present)
    for event, weight in update.events:
        model.grammar.counts.observe(*event, weight)
    model.grammar.drop_cached_scores()

    if update.annotation is not None:
        _remember(
            model, join_tokens(update.tokens), None if update.was_known else update.annotation
        )
    if update.was_known is not None:
        model.curve.note(right=update.was_known)


def _remember(model: Model, sentence: str, correction: Frame | None) -> None:
    model.corrections.pop(sentence, None)
    if correction is not None:
        model.corrections[sentence] = correction
    if len(model.corrections) > _MOST_CORRECTIONS:
        del model.corrections[next(iter(model.corrections))]
