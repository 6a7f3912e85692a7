"""Explains an utterance by the evidence, and teaches that explanation to both learners."""

from collections.abc import Sequence
from typing import NamedTuple

from csl_ros.frame import Frame
from csl_ros.grounding.assembly import assemble
from csl_ros.grounding.evidence import IMPOSSIBLE, Evidence
from csl_ros.grounding.knowledge import Knowledge
from csl_ros.grounding.search import Lattice, Reading, Stance, softmax
from csl_ros.text import Token

# Readings this far below the best right one are not worth grounding.
_NEGLIGIBLE = 6.0
_LEAST_HABIT_SHARE = 0.1


class Lesson(NamedTuple):
    frame: Frame
    """The best explanation; empty if there is none."""

    unaided: Frame
    """What the words alone gave, before the lesson."""

    is_new: bool
    """Whether the utterance had a word that was not yet known."""


def teach(knowledge: Knowledge, tokens: Sequence[Token], evidence: Evidence) -> Lesson:
    """Where nothing explains the utterance, only the lexicon's hunches change."""
    reader, grammar, stance = knowledge.reader, knowledge.grammar, evidence.stance
    heard = reader.hear(tokens)
    is_new = not all(reader.lexicon.is_familiar(token.text) for token in tokens)
    reader.lexicon.associate(tokens, evidence.in_view)
    spans = reader.lexicon.spans(tokens, explore=True, hunches=stance.hunches)
    options = reader.options(heard, stance, spans, evidence.sayable, evidence.allows)
    evidence.prepare(options)
    lattice = Lattice(options, grammar, stance, evidence)
    frames, scores = _judge(knowledge, lattice, evidence)
    if not scores:
        return Lesson(Frame(), Frame(), is_new)
    posterior = softmax(scores)
    wanted = lattice.shares(posterior)

    # The network learns from what the words alone would have given, had they all been known.
    meant = {share.step.concept: 1.0 for share in wanted if share.step}
    spans = reader.lexicon.spans(tokens, explore=True) if stance.hunches else spans
    unaided = Lattice(reader.options(heard, Stance(), spans, meant), grammar, Stance())
    endings = unaided.endings()
    guess = assemble(next(iter(endings)).steps if endings else (), grammar.implied_relation)
    decoded = unaided.shares(softmax(endings))
    reader.learn(heard, wanted, decoded or wanted)
    for reading, share in posterior.items():
        if share > _LEAST_HABIT_SHARE:
            grammar.learn(reading.steps, frames[reading], share)
    return Lesson(frames[max(posterior, key=posterior.__getitem__)], guess, is_new)


def _judge(
    knowledge: Knowledge, lattice: Lattice, evidence: Evidence
) -> tuple[dict[Reading, Frame], dict[Reading, float]]:
    frames: dict[Reading, Frame] = {}
    scores: dict[Reading, float] = {}
    for reading, score in lattice.endings().items():
        if scores and score < max(scores.values()) - _NEGLIGIBLE:
            break
        if reading.steps:
            frames[reading] = assemble(reading.steps, knowledge.grammar.implied_relation)
            if (verdict := evidence.judge(frames[reading], reading.steps)) > IMPOSSIBLE:
                scores[reading] = score + verdict
    return frames, scores
