"""Explains an utterance by the evidence, and teaches that explanation to both learners."""

from collections.abc import Sequence
from typing import NamedTuple

from csl_ros.frame import Frame
from csl_ros.lexicon import Span
from csl_ros.parsing.assembly import assemble
from csl_ros.parsing.model import Model
from csl_ros.parsing.search import Derivation, Lattice, Marginal, SearchSettings, softmax
from csl_ros.text import Token
from csl_ros.training.evidence import IMPOSSIBLE, Evidence

# Readings this far below the best right one are not worth grounding.
_NEGLIGIBLE = 6.0
_LEAST_SHARE = 0.1
_HALF_FAMILIAR = 100
_NEW_SENSE = 0.003
# The teacher's doubts are its own. Passed on in full, they would make the network timid.
_SHARPNESS = 2.0


class Lesson(NamedTuple):
    frame: Frame
    """The best explanation; empty if there is none."""

    unaided: Frame
    """What the words alone gave, before the lesson."""

    is_new: bool
    """Whether the utterance had a word that was not yet known."""


def teach(knowledge: Model, tokens: Sequence[Token], evidence: Evidence) -> Lesson:
    """Where nothing explains the utterance, only the lexicon's hunches change."""
    reader, grammar = knowledge.reader, knowledge.grammar
    hearings = [reader.lexicon.times_heard(token.text) for token in tokens]
    stance = evidence.stance(sum(each / (each + _HALF_FAMILIAR) for each in hearings) / len(tokens))
    heard = reader.hear(tokens)
    is_new = not all(reader.lexicon.is_familiar(token.text) for token in tokens)
    reader.lexicon.associate(tokens, evidence.in_view)
    if stance.revises:
        for token in tokens:
            reader.lexicon.phrases[token.text].let_go_of_refuted()
    spans = reader.spans(tokens, explore=True, hunches=stance.hunches)
    options = reader.options(heard, stance, spans, evidence.sayable, evidence.allows)
    evidence.prepare(options)
    lattice = Lattice(options, grammar, stance, evidence)
    frames, scores = _judge(knowledge, lattice, evidence)
    if not scores:
        return Lesson(Frame(), Frame(), is_new)
    posterior = softmax(scores)
    wanted = lattice.shares(posterior)

    # The network learns from what the words alone give, once they have the senses that were meant.
    spans = reader.spans(tokens, explore=True) if stance.hunches else spans
    options = reader.options(heard, SearchSettings(), _with_senses(heard.spans, spans, wanted))
    unaided = Lattice(options, grammar, SearchSettings())
    endings = unaided.endings()
    guess = assemble(next(iter(endings)).steps if endings else (), grammar.implied_relation)
    sharp = softmax({reading: _SHARPNESS * score for reading, score in scores.items()})
    until, decoded = unaided.follow(lattice, sharp)
    reader.teach_network(heard, lattice.shares(sharp), decoded, until)
    # A word for something that perception missed keeps its place, but gains no credit.
    credited = [each for each in wanted if not each.step or each.step.concept in evidence.sayable]
    reader.teach_lexicon(heard, credited)
    for reading, share in posterior.items():
        if share > _LEAST_SHARE:
            grammar.learn(reading.steps, share)
    return Lesson(frames[max(posterior, key=posterior.__getitem__)], guess, is_new)


def _with_senses(
    known: Sequence[Span], explored: Sequence[Span], wanted: Sequence[Marginal]
) -> list[Span]:
    spans = {span[:2]: span._replace(senses=dict(span.senses)) for span in known}
    priors = {span[:2]: span.senses for span in explored}
    for start, end, step, share in wanted:
        if step is not None and share > _LEAST_SHARE:
            senses = spans.setdefault((start, end), Span(start, end, {}, 0.0)).senses
            senses[step.concept] = max(priors[start, end].get(step.concept, 0.0), _NEW_SENSE)
    return list(spans.values())


def _judge(
    knowledge: Model, lattice: Lattice, evidence: Evidence
) -> tuple[dict[Derivation, Frame], dict[Derivation, float]]:
    frames: dict[Derivation, Frame] = {}
    scores: dict[Derivation, float] = {}
    for reading, score in lattice.endings().items():
        if scores and score < max(scores.values()) - _NEGLIGIBLE:
            break
        if reading.steps:
            frames[reading] = assemble(reading.steps, knowledge.grammar.implied_relation)
            if (verdict := evidence.judge(frames[reading], reading.steps)) > IMPOSSIBLE:
                scores[reading] = score + verdict
    return frames, scores
