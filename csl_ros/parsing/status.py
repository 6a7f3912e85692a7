"""Whether the best frame is safe to act on and, if it is not, what to ask about."""

from dataclasses import replace

from csl_ros.frame import Entity, Frame
from csl_ros.hyperparameters import StatusConstants
from csl_ros.interpretation import Interpretation, Reason, Status
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.attestation import record_of
from csl_ros.lexicon.concept import Kind, concept
from csl_ros.parsing.decoder import Candidate, Decoding
from csl_ros.parsing.doubts import drops_a_verb, flaw_of, lacks_a_verb, unexplained_words
from csl_ros.parsing.model import Model
from csl_ros.scene import Scene
from csl_ros.text import join_tokens
from csl_ros.world import geometry as geo
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World


def interpret(text: str, decoding: Decoding, model: Model) -> Interpretation:
    best, lexicon, constants = decoding.best, model.lexicon, model.constants.status
    corrected = best.frame == decoding.corrected
    unknown = () if corrected else unexplained_words(decoding, lexicon)
    odd_pairs = 0 if corrected or decoding.is_answer else lexicon.odd_pairs(decoding.tokens)
    confidence = confidence_in(decoding, len(unknown), odd_pairs, constants)
    if best.frame.actions and not corrected and decoding.certainty is None:
        record = record_of(lexicon, decoding.tokens, constants.record_prior)
        confidence *= min(record / constants.good_record, 1.0) ** 2
    meaning = _conclude(text, best, confidence, unknown, constants)
    if not (unknown or corrected or best.is_guess) and (
        doubt := _doubt_of_verbs(decoding, model, meaning)
    ):
        meaning = replace(meaning, status=Status.NOT_UNDERSTOOD, reason=doubt)
    if meaning.unclear:
        meaning = replace(meaning, unclear_words=_words_for(meaning.unclear, decoding, lexicon))
    return meaning


def _doubt_of_verbs(decoding: Decoding, model: Model, meaning: Interpretation) -> Reason | None:
    if lacks_a_verb(decoding, model.constants.status):
        return Reason.NO_VERB
    if model.is_talk:
        return Reason.UNSURE if meaning.frame.actions else None
    is_dropped = meaning.status is Status.OK and drops_a_verb(decoding, model.constants.status)
    return Reason.UNSURE if is_dropped else None


def confidence_in(
    decoding: Decoding, unknown_words: int, odd_pairs: int, constants: StatusConstants
) -> float:
    """In the first candidate (equation 15 of docs/model.md)."""
    ranked = decoding.candidates
    agreeing = decoding.certainty or sum(
        each.probability * (each.grounding.certainty if each.grounding else 1.0)
        for each in ranked
        if _agree(each, ranked[0])
    )
    known = min(agreeing, 1.0) * bool(ranked[0].frame) * constants.per_unknown_word**unknown_words
    return known * constants.per_odd_pair**odd_pairs


def conclude_for(
    text: str,
    frame: Frame,
    scene: Scene | None,
    *,
    confidence: float,
    unknown: tuple[str, ...],
    constants: StatusConstants,
) -> Interpretation:
    """For a learner that gives one frame and no alignment."""
    world = None if scene is None else World(scene)
    only = Candidate(frame, 0.0, {}, None if world is None else ground(frame, world))
    return _conclude(text, only, confidence, unknown, constants)


def _conclude(
    text: str,
    best: Candidate,
    confidence: float,
    unknown: tuple[str, ...],
    constants: StatusConstants,
) -> Interpretation:
    grounding, execution = best.grounding, best.execution
    unclear = grounding and (grounding.missing or grounding.ambiguous)
    reason: Reason | None = None
    status = Status.NOT_UNDERSTOOD
    if unknown:
        status, reason = Status.UNKNOWN_WORDS, Reason.UNKNOWN_WORDS
    elif not best.frame:
        reason = Reason.NO_MEANING
    elif grounding.missing if grounding else best.frame.actions:
        status, reason = Status.NO_REFERENT, grounding.obstacle if grounding else Reason.NO_SCENE
    elif flaw := flaw_of(best.frame, grounding):
        reason = flaw
    elif unclear:
        status, reason = Status.AMBIGUOUS, Reason.AMBIGUOUS
    elif confidence < constants.least_confidence or best.is_guess:
        reason = Reason.UNSURE
    else:
        status = Status.OK
    return Interpretation(
        text=text,
        frame=best.frame,
        status=status,
        confidence=confidence,
        unknown_words=unknown,
        referents=grounding.referents(best.frame) if grounding else {},
        goal=execution.goal if execution else None,
        steps=execution.whole_steps if execution else (),
        outcome=execution.outcome if execution else None,
        unclear=unclear or None,
        reason=reason,
    )


def _agree(one: Candidate, other: Candidate) -> bool:
    """Two commands agree if the robot would do the same thing."""
    first, second = one.execution, other.execution
    if first and second and first.whole_steps:
        return first.key == second.key
    return one is other


def _words_for(entity: Entity, decoding: Decoding, lexicon: Lexicon) -> str:
    """The speaker's own words for an entity, or else the usual word for its type."""
    derivation = next(iter(decoding.best.derivations), None)
    frame = decoding.best.frame
    name = concept(Kind.TYPE, entity.type)
    wanted = {name, *(concept(Kind.ATTRIBUTE, each) for each in frame.attributes_of(entity))}
    wanted.discard(concept(Kind.ATTRIBUTE, geo.POINTED))
    slots: dict[int, set[str]] = {}
    for step in derivation.steps if derivation else ():
        slots.setdefault(step.slot, set()).add(step.concept)
    slot = next((slot for slot, said in slots.items() if wanted <= said), None)
    spans = sorted(
        (start, end)
        for start, end, step, share in decoding.alignment
        if share > 0.5 and step and step.slot == slot and step.concept in wanted
    )
    if not spans:
        return lexicon.word_for(name)
    return join_tokens([token for start, end in spans for token in decoding.tokens[start:end]])
