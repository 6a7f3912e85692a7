"""Free descriptions: where no well-known word names a thing, all the words together may."""

from collections.abc import Sequence

from csl_ros.frame import Entity, Frame
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.attestation import has_meant
from csl_ros.lexicon.concept import Concept, Kind, concept, label_of
from csl_ros.lexicon.topics import topic_scores
from csl_ros.parsing.decoder import Candidate, Decoding
from csl_ros.parsing.model import Model
from csl_ros.parsing.search import softmax
from csl_ros.text import Token
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World


def types_in(world: World) -> list[Concept]:
    return sorted({concept(Kind.TYPE, each.type) for each in world.objects})


def topics_of(
    model: Model, tokens: Sequence[Token], types: Sequence[Concept], frame: Frame
) -> dict[Concept, float]:
    """The chance that each type is the topic, given also the frame that the words were read as."""
    scores = topic_scores(model.lexicon, tokens, types)
    for entity in frame.entities[:1]:
        if (named := concept(Kind.TYPE, entity.type)) in scores:
            scores[named] += model.constants.ranking.named_topic
    return softmax(scores)


def add_gist(model: Model, decoding: Decoding, world: World) -> None:
    """Puts the topic first, unless the best frame says more of a thing, or names it surely."""
    frame = decoding.best.frame
    if frame.predicates or frame.actions or frame == decoding.corrected or not world.objects:
        return
    lexicon = model.lexicon
    names = [
        (decoding.tokens[start:end], step.concept)
        for start, end, step, share in decoding.alignment
        if step and share > 0.5
    ]
    if names and all(_is_sure(lexicon, words) for words, _ in names):
        return
    is_attested = any(has_meant(lexicon, *each) for each in names)
    chances = topics_of(model, decoding.tokens, types_in(world), frame if is_attested else Frame())
    topic = max(chances, key=chances.__getitem__)
    gist = Frame(entities=(Entity(label_of(topic), 1),))
    # Without a word that was ever heard, every type in view is as likely as the next.
    if frame.entities[:1] != gist.entities and chances[topic] > 1.05 * min(chances.values()):
        others = [each for each in decoding.candidates if each.frame != gist]
        for each in others:
            each.probability *= 1 - chances[topic]
        decoding.candidates = [
            Candidate(gist, 0.0, {}, ground(gist, world), chances[topic]),
            *others,
        ]
        vars(decoding).pop("alignment", None)


def _is_sure(lexicon: Lexicon, words: Sequence[Token]) -> bool:
    return any(lexicon.is_anchored(word) and lexicon.is_familiar(word) for word, _ in words)
