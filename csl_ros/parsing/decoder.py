"""From words to ranked frames. A scene favours those that refer and can be carried out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from csl_ros.frame import Frame
from csl_ros.lexicon import Span
from csl_ros.lexicon.concept import Concept, Kind, kind_of, label_of
from csl_ros.parsing.assembly import assemble
from csl_ros.parsing.model import Model
from csl_ros.parsing.scorer import Encoded
from csl_ros.parsing.search import Derivation, Lattice, Marginal, SearchSettings, log_add, softmax
from csl_ros.text import Token, join_tokens
from csl_ros.world import geometry as geo
from csl_ros.world.reasoner import Grounding, ground
from csl_ros.world.world import World

# Log-odds against a frame that names nothing, names several things, or fits only loosely. They
# are mild, so that a clear command for something absent is refused and not bent to fit.
_MISSING = 6.0
_AMBIGUOUS = 2.5
_LOOSE = 1.5
_STEER = 4.0
_CLEAR_SENSE, _USUAL_SENSE = 0.75, 0.35
_SURE = 0.9
_CORRECTED = 3.0
_NEGLIGIBLE = 6.0
# The network is never corrected for a sense that a word has all but never had, and may favour it.
# A frame needs a type from some word, but any other such sense would only narrow it by chance.
_FIRST_LOOK = SearchSettings(faintest=3e-3)
_SECOND_LOOK = replace(_FIRST_LOOK, width=40, depth=13.0)


@dataclass
class Candidate:
    frame: Frame
    score: float
    readings: dict[Derivation, float]
    """The ways that the words express it. There are none if it was only remembered."""

    grounding: Grounding | None = None
    probability: float = 0.0


@dataclass
class Decoding:
    """`candidates` is never empty, and is ranked."""

    tokens: Sequence[Token]
    spans: Sequence[Span]
    lattice: Lattice
    candidates: list[Candidate]
    corrected: Frame | None = None
    is_answer: bool = False

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @cached_property
    def alignment(self) -> list[Marginal]:
        """How the words express the best frame."""
        return self.lattice.shares(softmax(self.best.readings))


def decode(knowledge: Model, tokens: Sequence[Token], world: World | None) -> Decoding:
    heard = knowledge.reader.hear(tokens, guess=True)
    bias = {} if world is None else knowledge.grammar.action_bias(holding=bool(world.held))
    corrected = knowledge.corrections.get(join_tokens(tokens))
    for stance in (_FIRST_LOOK, _SECOND_LOOK):
        # A second look also steers the beam itself away from what is not there.
        steer = _absences(knowledge, world) if world and stance is _SECOND_LOOK else {}
        options = knowledge.reader.options(heard, stance, bias=bias | steer)
        lattice = Lattice(options, knowledge.grammar, stance)
        candidates = _candidates(knowledge, lattice, corrected, steer)
        if stance is not _SECOND_LOOK:
            plain = max(candidates, key=lambda each: each.score)
            insisted = _clear_labels(heard, candidates) & _labels(plain.frame)
            literal = [plain]
        candidates = [
            each
            for each in candidates
            if insisted <= _labels(each.frame) and (each.frame.actions or not plain.frame.actions)
        ]
        candidates = rank(candidates or literal, world)
        best = candidates[0]
        if best.frame and not (best.grounding and misfit(best.grounding) > _LOOSE):
            break
    return Decoding(tokens, heard.spans, lattice, candidates, corrected)


def _absences(knowledge: Model, world: World) -> dict[Concept, float]:
    types = (each for each in knowledge.reader.columns if kind_of(each) == Kind.TYPE)
    return {
        each: -_STEER
        for each in types
        if label_of(each) != geo.TILE and not world.of_type(label_of(each))
    }


def _clear_labels(heard: Encoded, candidates: Sequence[Candidate]) -> set[str]:
    """The types and attributes that no scene may drop.

    A word all but always means them, or often does and the sentence leaves no doubt of it.
    """
    chances = softmax({each.frame: each.score for each in candidates})
    shares = (
        (label_of(meaning).removesuffix(geo.GROUP_SUFFIX), share)
        for span in heard.spans
        for meaning, share in span.senses.items()
        if share > _USUAL_SENSE and kind_of(meaning) in (Kind.TYPE, Kind.ATTRIBUTE)
    )
    return {
        label
        for label, share in shares
        if share > _CLEAR_SENSE
        or sum(chance for frame, chance in chances.items() if label in _labels(frame)) > _SURE
    }


@lru_cache(maxsize=256)
def _labels(frame: Frame) -> frozenset[str]:
    types = (entity.type.removesuffix(geo.GROUP_SUFFIX) for entity in frame.entities)
    links = (action.relation or "" for action in frame.actions)
    return frozenset((*types, *links, *(predicate.label for predicate in frame.predicates)))


def _candidates(
    knowledge: Model, lattice: Lattice, corrected: Frame | None, steer: Mapping[Concept, float]
) -> list[Candidate]:
    found: dict[Frame, Candidate] = {}
    for reading, steered in lattice.endings().items():
        score = steered - sum(steer.get(step.concept, 0.0) for step in reading.steps if steer)
        frame = assemble(reading.steps, knowledge.grammar.implied_relation)
        add_reading(found, frame, reading, score)
    if corrected is not None:
        top = max((each.score for each in found.values()), default=0.0)
        found.setdefault(corrected, Candidate(corrected, top, {})).score = top + _CORRECTED
    return list(found.values()) or [Candidate(Frame(), 0.0, {})]


def add_reading(
    found: dict[Frame, Candidate], frame: Frame, reading: Derivation, score: float
) -> None:
    """A frame is as likely as all the ways of saying it together."""
    if frame in found:
        found[frame].score = log_add(found[frame].score, score)
    found.setdefault(frame, Candidate(frame, score, {})).readings[reading] = score


def misfit(grounding: Grounding) -> float:
    if grounding.missing:
        return _MISSING * max(grounding.absent, 1) + _LOOSE * min(grounding.cost, 1)
    return _AMBIGUOUS * bool(grounding.ambiguous) + _LOOSE * min(grounding.cost, 3)


def rank(candidates: list[Candidate], world: World | None) -> list[Candidate]:
    """Best first, with probabilities. Those too unlikely to matter are left out ungrounded."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda each: -each.score):
        if kept and candidate.score < max(each.score for each in kept) - _NEGLIGIBLE:
            break
        if world is not None:
            candidate.grounding = ground(candidate.frame, world)
            candidate.score -= misfit(candidate.grounding) if candidate.frame else _MISSING
        kept.append(candidate)
    for at, probability in softmax(dict(enumerate(each.score for each in kept))).items():
        kept[at].probability = probability
    return sorted(kept, key=lambda each: -each.score)
