"""Free descriptions: where no well-known word names a thing, all the words together may."""

from collections.abc import Sequence

from csl_ros.frame import Entity, Frame
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.concept import Concept, Kind, concept, label_of
from csl_ros.lexicon.topics import topic_scores
from csl_ros.parsing.decoder import Candidate, Decoding
from csl_ros.parsing.model import Model
from csl_ros.parsing.search import Marginal, softmax
from csl_ros.text import Token
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World


def types_in(world: World) -> list[Concept]:
    return sorted({concept(Kind.TYPE, each.type) for each in world.objects})


def topics_of(
    model: Model, tokens: Sequence[Token], types: Sequence[Concept], frame: Frame
) -> dict[Concept, float]:
    """The chance that each type is the topic, given also the frame that the words were read as."""
    return softmax(_scores(model, tokens, types, _named_by(frame)))


def _named_by(frame: Frame) -> list[Concept]:
    return [concept(Kind.TYPE, each.type) for each in frame.entities]


def _scores(
    model: Model, tokens: Sequence[Token], types: Sequence[Concept], named: Sequence[Concept]
) -> dict[Concept, float]:
    bonus, scores = model.constants.ranking.named_topic, topic_scores(model.lexicon, tokens, types)
    return {each: score + bonus * (each in named) for each, score in scores.items()}


def add_gist(model: Model, decoding: Decoding, world: World) -> None:
    """Puts the topic first, unless the best frame says more of a thing, or names it surely."""
    frame = decoding.best.frame
    if frame.predicates or frame.actions or frame == decoding.corrected or not world.objects:
        return
    named, types = _named_by(frame), types_in(world)
    names = [decoding.tokens[x.start : x.end] for x in decoding.alignment if _is_a_name(x)]
    is_sure = bool(names) and all(_is_sure(model.lexicon, words) for words in names)
    scores = _scores(model, decoding.tokens, types, named)
    if is_sure:  # a speaker may name what is absent
        scores = dict.fromkeys(named, model.constants.ranking.named_topic) | scores
    chances = softmax(scores)
    topic = max(chances, key=chances.__getitem__)
    if topic in named[: None if is_sure else 1] or (is_sure and set(named) <= set(types)):
        return
    gist = Frame(entities=(Entity(label_of(topic), 1),))
    # Without a word that was ever heard, every type in view is as likely as the next.
    if chances[topic] > 1.05 * min(chances.values()):
        for each in decoding.candidates:
            each.probability *= 1 - chances[topic]
        decoding.lead_with(Candidate(gist, 0.0, {}, ground(gist, world), chances[topic]))


def _is_a_name(reading: Marginal) -> bool:
    return reading.step is not None and reading.probability > 0.5


def _is_sure(lexicon: Lexicon, words: Sequence[Token]) -> bool:
    return any(lexicon.is_anchored(word) and lexicon.is_familiar(word) for word, _ in words)
