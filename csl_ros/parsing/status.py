"""Whether the best frame is safe to act on and, if it is not, what to ask about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from csl_ros.frame import Entity, Frame
from csl_ros.hyperparameters import StatusConstants
from csl_ros.interpretation import Interpretation, Status
from csl_ros.lexicon import Lexicon
from csl_ros.lexicon.concept import Kind, concept, kind_of
from csl_ros.parsing.decoder import Candidate, Decoding
from csl_ros.parsing.model import Model
from csl_ros.scene import Scene
from csl_ros.text import Token, join_tokens
from csl_ros.world.reasoner import ground, referents
from csl_ros.world.world import World


def interpret(text: str, decoding: Decoding, model: Model, world: World | None) -> Interpretation:
    best, lexicon, constants = decoding.best, model.lexicon, model.constants.status
    corrected = best.frame == decoding.corrected
    unknown = () if corrected else _unexplained(decoding, lexicon)
    odd_pairs = 0 if corrected or decoding.is_answer else lexicon.odd_pairs(decoding.tokens)
    confidence = confidence_in(decoding.candidates, len(unknown), odd_pairs, constants)
    meaning = _conclude(text, best, world, confidence, unknown, constants)
    if not (unknown or corrected or _actions_were_said(decoding, constants)):
        meaning = replace(meaning, status=Status.NOT_UNDERSTOOD)
    if meaning.unclear:
        meaning = replace(meaning, unclear_words=_words_for(meaning.unclear, decoding, lexicon))
    return meaning


def confidence_in(
    ranked: Sequence[Candidate], unknown_words: int, odd_pairs: int, constants: StatusConstants
) -> float:
    """In the first candidate (equation 15 of docs/model.md)."""
    agreeing = sum(each.probability for each in ranked if _agree(each, ranked[0]))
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
    return _conclude(text, only, world, confidence, unknown, constants)


def _conclude(
    text: str,
    best: Candidate,
    world: World | None,
    confidence: float,
    unknown: tuple[str, ...],
    constants: StatusConstants,
) -> Interpretation:
    grounding = best.grounding
    unclear = grounding and (grounding.missing or grounding.ambiguous)
    if unknown:
        status = Status.UNKNOWN_WORDS
    elif not best.frame:
        status = Status.NOT_UNDERSTOOD
    elif grounding.missing if grounding else best.frame.actions:
        status = Status.NO_REFERENT
    elif unclear:
        status = Status.AMBIGUOUS
    else:
        status = Status.OK if confidence >= constants.least_confidence else Status.NOT_UNDERSTOOD
    return Interpretation(
        text=text,
        frame=best.frame,
        status=status,
        confidence=confidence,
        unknown_words=unknown,
        referents=referents(best.frame, grounding, world) if grounding and world else {},
        goal=grounding.goal if grounding and not grounding.missing else None,
        unclear=unclear or None,
    )


def _agree(one: Candidate, other: Candidate) -> bool:
    """Two commands agree if the robot would do the same thing."""
    first, second = one.grounding, other.grounding
    if first and second and first.goal and not (first.missing or second.missing):
        return first.goal == second.goal
    return one is other


def _actions_were_said(decoding: Decoding, constants: StatusConstants) -> bool:
    """A noun phrase is no command, however well it would fit one."""
    spans = {span[:2]: span for span in decoding.spans}
    said = sum(
        share
        for start, end, step, share in decoding.alignment
        if step and kind_of(step.concept) == Kind.ACTION
        if spans[start, end].share_of(Kind.ACTION) > constants.least_action_share
    )
    return said > 0.5 or not decoding.best.frame.actions or decoding.is_answer


def _unexplained(decoding: Decoding, lexicon: Lexicon) -> tuple[str, ...]:
    """The words that add nothing to the frame, and are not known to be harmless."""
    tokens = decoding.tokens
    explained = [0.0] * len(tokens)
    for start, end, step, share in decoding.alignment:
        if step is not None:
            for at in range(start, end):
                explained[at] += share
    doubtful = [
        not lexicon.is_harmless(token.text) if share < 0.5 else not lexicon.was_heard(token.text)
        for token, share in zip(tokens, explained, strict=True)
    ]
    return tuple(dict.fromkeys(_runs(tokens, doubtful)))


def _runs(tokens: Sequence[Token], chosen: Sequence[bool]) -> Iterator[str]:
    """The chosen words. Neighbouring characters of an unspaced script make one."""
    pairs = zip(tokens, chosen, strict=True)
    for (unspaced, wanted), run in groupby(pairs, lambda pair: (pair[0].unspaced, pair[1])):
        words = [token for token, _ in run]
        if wanted:
            yield from [join_tokens(words)] if unspaced else (word.text for word in words)


def _words_for(entity: Entity, decoding: Decoding, lexicon: Lexicon) -> str:
    """The speaker's own words for an entity, or else the usual word for its type."""
    derivation = next(iter(decoding.best.derivations), None)
    frame = decoding.best.frame
    name = concept(Kind.TYPE, entity.type)
    wanted = {name, *(concept(Kind.ATTRIBUTE, each) for each in frame.attributes_of(entity))}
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
