"""What a question is about: a noun phrase, or only a place, and all that fits it."""

from collections.abc import Sequence
from dataclasses import replace

from csl_ros.frame import Entity, Frame
from csl_ros.interpretation import Interpretation, Reason, Status
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.concept import NAMING, Kind, concept, kind_of
from csl_ros.parsing.answer import read_fragment
from csl_ros.parsing.decoder import Candidate, Decoding, rank
from csl_ros.parsing.doubts import unexplained_words
from csl_ros.parsing.model import Model
from csl_ros.parsing.word_order import WordOrder
from csl_ros.text import Token, join_tokens
from csl_ros.world import geometry as geo
from csl_ros.world.reference import Resolver, best_of, is_bare
from csl_ros.world.world import World

_ANYTHING = Frame(entities=(Entity(geo.ANY_OBJECT + geo.GROUP_SUFFIX, 1),))


def find_topic(
    model: Model, tokens: Sequence[Token], world: World, order: WordOrder
) -> Interpretation:
    """The first entity's referents are the answer. To have none is no fault: so many there are."""
    lexicon = model.lexicon
    best, dropped = _read(model, [x for x in tokens if lexicon.was_heard(x.text)], world, order)
    frame, subject = best.frame, best.frame.entities[0]
    meaning = Interpretation(
        text=join_tokens(tokens), frame=frame, status=Status.OK, confidence=best.probability
    )
    is_vague = is_bare(frame, subject) and not (world.focus or world.pointed or world.held)
    new = [word for word, _ in tokens if not lexicon.was_heard(word)]
    if not (is_vague or frame is _ANYTHING):
        new = _in_a_name(lexicon, tokens, order)
    if unknown := tuple(dict.fromkeys((*new, *dropped))):
        status = Status.UNKNOWN_WORDS
        return replace(meaning, status=status, reason=Reason.UNKNOWN_WORDS, unknown_words=unknown)
    if lacking := subject if is_vague else _absent(frame, world):
        return replace(
            meaning,
            status=Status.NO_REFERENT,
            reason=Reason.NO_POINTING if is_vague else Reason.ABSENT,
            unclear=lacking,
            unclear_words=lexicon.word_for(concept(Kind.TYPE, lacking.type)),
        )
    return replace(meaning, referents=_referents(frame, world))


def _read(
    model: Model, tokens: Sequence[Token], world: World, order: WordOrder
) -> tuple[Candidate, list[str]]:
    """The best reading, and the names that it passes over."""
    lexicon, constants = model.lexicon, model.constants.ranking
    kinds = [kind_of(lexicon.reading(word).usual) for word, _ in tokens]
    if not (kinds := [each for each in kinds if each is not Kind.NOTHING]):
        bare = Frame(entities=(Entity(geo.ANY_OBJECT, 1),))
        return Candidate(bare if world.pointed else _ANYTHING, 0.0, {}, probability=1.0), []
    is_a_place = kinds[0 if order.is_relation_first else -1] is Kind.RELATION
    implied = [concept(Kind.TYPE, geo.ANY_OBJECT)] * is_a_place
    encoded, lattice, found = read_fragment(
        model, tokens, lambda frame: replace(frame, actions=()), implied
    )
    for each in found:  # of two readings, the one whose landmarks are there
        each.score -= constants.loose * bool(_absent(each.frame, world))
    ranked = rank(found or [Candidate(_ANYTHING, 0.0, {})], None, constants)
    dropped = unexplained_words(Decoding(encoded, lattice, ranked, is_answer=True), lexicon)
    pointing = concept(Kind.ATTRIBUTE, geo.POINTED)
    return ranked[0], [
        x for x in dropped if lexicon.is_name(x) and lexicon.entry(x).usual != pointing
    ]


def _in_a_name(lexicon: Lexicon, tokens: Sequence[Token], order: WordOrder) -> list[str]:
    """The new words that stand where a name or an attribute would. A question has many others."""
    kinds = [kind_of(lexicon.reading(word).usual) for word, _ in tokens]
    found = []
    for at, (word, _) in enumerate(tokens):
        beside = kinds[at + 1 : at + 2] if order.is_noun_last else kinds[max(at - 1, 0) : at]
        earlier = {*[each for each in kinds[:at] if each is not Kind.NOTHING][-1:]}
        is_a_name = NAMING.intersection(beside) or earlier & {Kind.RELATION, Kind.ATTRIBUTE}
        if is_a_name and not lexicon.was_heard(word):
            found.append(word)
    return found


def _absent(frame: Frame, world: World) -> Entity | None:
    """A landmark that names nothing."""
    resolver = Resolver(world, frame, focus=world.focus)
    return next((each for each in frame.entities[1:] if not resolver.resolve(each)), None)


def _referents(frame: Frame, world: World) -> dict[Entity, tuple[str, ...]]:
    resolver, subject = Resolver(world, frame, focus=world.focus), frame.entities[0]
    things = best_of(resolver.resolve(subject, as_members=True, is_theme=True))
    if subject.type.removesuffix(geo.GROUP_SUFFIX) == geo.ANY_OBJECT and things != world.pointed:
        things = [x for x in things if {*world.furniture, *world.people}.isdisjoint(x.members)]
    found = resolver.found | {subject: things}
    return {x: tuple(filter(None, map(world.id_of, found.get(x, ())))) for x in frame.entities}
