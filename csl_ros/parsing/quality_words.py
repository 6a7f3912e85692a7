"""Which words of an utterance speak of qualities, and what those choose in a scene."""

from collections.abc import Container, Sequence
from dataclasses import replace

import numpy as np

from csl_ros.frame import Attribute, Entity, Frame
from csl_ros.lexicon.concept import NAMING, NOTHING, Kind, concept, kind_of, label_of
from csl_ros.lexicon.phrase import Phrase
from csl_ros.parsing.decoder import Candidate, Decoding
from csl_ros.parsing.model import Model
from csl_ros.parsing.qualities import cue_strengths
from csl_ros.text import Token
from csl_ros.world import geometry as geo
from csl_ros.world.appearance import Quality, scores_of
from csl_ros.world.grounding import Grounding
from csl_ros.world.world import World


def is_open(model: Model, word: str, world: World) -> bool:
    """Whether the lexicon leaves it free to name a quality. A colour is, if none is labelled."""
    lexicon = model.lexicon.unwary()
    phrase = lexicon.reading(word)
    label = label_of(phrase.usual)
    if word in geo.LABELS and phrase.times:
        return False
    if kind_of(phrase.usual) is Kind.ATTRIBUTE and (name := world.attribute_names.get(label)):
        return not any(name in each.attributes for each in world.scene.objects)
    # The name of a type may well foretell a size, but must not be taken for one.
    is_its_name = kind_of(phrase.usual) is Kind.TYPE and lexicon.word_for(phrase.usual) == word
    if is_its_name and any(each.type not in (label, geo.ANY_OBJECT) for each in world.objects):
        return False
    if phrase.usual == NOTHING:
        return phrase.times < lexicon.constants.settled or _is_proven(model, word)
    registers = filter(None, (lexicon, lexicon.lender))
    return (
        not (lexicon.is_familiar(word) and any(each.is_anchored(word) for each in registers))
        and phrase.times < lexicon.constants.settled
    )


def _is_proven(model: Model, word: str) -> bool:
    return model.qualities.of_word(word, model.constants.quality) is not None


def qualities_in(model: Model, words: Sequence[str], world: World) -> dict[str, Quality]:
    found = {each: model.qualities.of_word(each, model.constants.quality) for each in words}
    return {word: each for word, each in found.items() if each and is_open(model, word, world)}


def with_qualities(model: Model, words: Sequence[str], world: World) -> Model:
    """A view in which each word for a quality is an attribute of that name. It tells the world."""
    world.qualities.update(qualities_in(model, words, world))
    entries, constants = {}, model.constants.lexicon
    for word in world.qualities:
        if model.lexicon.reading(word).usual != (meaning := concept(Kind.ATTRIBUTE, word)):
            entries[word] = Phrase(constants.prior_odds)
            entries[word].assume(meaning, constants.definition_weight)
    return replace(model, lexicon=model.lexicon.supposing(entries)) if entries else model


def add_likeness(model: Model, decoding: Decoding, world: World, words: Sequence[str]) -> None:
    """A free description is of the thing that all of its open `words` together fit best."""
    frame, constants = decoding.best.frame, model.constants.quality
    cues = cue_strengths(words, constants)
    # Two stretches of such words may be read as two things, though no word relates them.
    is_related = frame.relations and _says(decoding, {Kind.RELATION})
    if frame.actions or is_related or not model.qualities.of_cues(cues).weights:
        return
    entity = frame.entities[0] if frame else Entity(geo.ANY_OBJECT, 1)
    labels = [each for each in frame.attributes_of(entity) if each not in words]
    things = [
        world.scene.objects[each.members[0]]
        for each in world.by_type.get(entity.type, world.objects * (entity.type == geo.ANY_OBJECT))
        if each.labels.issuperset(labels)
    ]
    is_plain = len(world.qualities) == len(words) and _says(decoding, NAMING)
    scores = scores_of(things, [model.qualities.of_cues(cues | {"": constants.habit})])
    if len(things) < 2 or not scores.any() or (is_plain and len(words) < len(decoding.tokens)):
        return
    chance = float(np.exp(scores.max() - np.logaddexp.reduce(scores)))
    entity = Entity(entity.type, 1)
    said = (Attribute(each, entity) for each in (*labels, *world.qualities))
    grounding = Grounding(named={entity: (things[scores.argmax()].id,)})
    for each in decoding.candidates:
        each.probability = 0.0
    frame = Frame(attributes=tuple(said), entities=(entity,))
    decoding.lead_with(Candidate(frame, 0.0, decoding.best.derivations, grounding, chance))


def _says(decoding: Decoding, kinds: Container[Kind]) -> bool:
    return any(x.step and kind_of(x.step.concept) in kinds for x in decoding.alignment)


def open_words(model: Model, tokens: Sequence[Token], world: World) -> list[str]:
    return [word for word, _ in tokens if is_open(model, word, world)]
