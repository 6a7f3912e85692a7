"""What in the words of an utterance speaks against its best frame."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from csl_ros.frame import Frame
from csl_ros.hyperparameters import StatusConstants
from csl_ros.interpretation import Reason
from csl_ros.lexicon import Lexicon, Span
from csl_ros.lexicon.attestation import has_meant
from csl_ros.lexicon.concept import NOTHING, Kind, kind_of
from csl_ros.parsing.decoder import Decoding
from csl_ros.text import Token, join_tokens
from csl_ros.world import geometry as geo
from csl_ros.world.grounding import Grounding
from csl_ros.world.planning import commands_of


def unexplained_words(decoding: Decoding, lexicon: Lexicon) -> tuple[str, ...]:
    """Those that were read in a way that no lesson bears out: passed over, or given a meaning."""
    tokens = decoding.tokens
    meaningful, attested = [0.0] * len(tokens), [0.0] * len(tokens)
    for start, end, step, share in decoding.alignment:
        # A last word that only opens another clause has been cut off from it.
        if step is not None and not (step.opens and end == len(tokens)):
            is_attested = has_meant(lexicon, tokens[start:end], step.concept) or (
                kind_of(step.concept) is Kind.REFERENCE and lexicon.is_harmless(tokens[start].text)
            )
            for at in range(start, end):
                meaningful[at] += share
                attested[at] += share * is_attested
    # Where no word names the theme, an idle one at either end may well stand for it.
    actions = () if decoding.is_answer else decoding.best.frame.actions
    is_whole_command = any(each.theme.type != geo.ANY_OBJECT for each in actions)
    doubtful = [
        attested[at] < meaningful[at] / 2
        if meaningful[at] >= 0.5
        else not lexicon.is_harmless(
            word,
            first=is_whole_command and at == 0,
            last=is_whole_command and at == len(tokens) - 1,
        )
        for at, (word, _) in enumerate(tokens)
    ]
    return tuple(dict.fromkeys(_runs(tokens, doubtful)))


def lacks_a_verb(decoding: Decoding, constants: StatusConstants) -> bool:
    """Each action has one, or shares one. A noun phrase is no command, however well it fits."""
    spans = {span[:2]: span for span in decoding.spans}
    said = sum(
        share
        for start, end, step, share in decoding.alignment
        if step and kind_of(step.concept) == Kind.ACTION
        if _may_be_a_verb(spans[start, end], constants, is_free=decoding.certainty is not None)
    )
    derivations = decoding.best.derivations
    steps = max(derivations, key=derivations.__getitem__).steps if derivations else ()
    verbs = sum(kind_of(each.concept) is Kind.ACTION for each in steps)
    return (
        said <= min(verbs or 1, len(decoding.best.frame.actions)) - 0.5 and not decoding.is_answer
    )


def _may_be_a_verb(span: Span, constants: StatusConstants, *, is_free: bool) -> bool:
    """In free speech a verb is often idle, as in "take a left". It seldom means anything else."""
    share, meaningful = (
        span.share_of(Kind.ACTION),
        sum(span.senses.values()) - span.senses.get(NOTHING, 0.0),
    )
    return share > constants.least_action_share or (
        is_free and share > max(constants.faint_verb / 2, constants.only_a_verb * meaningful)
    )


def drops_a_verb(decoding: Decoding, constants: StatusConstants) -> bool:
    """Whether what was read as a description may have been a command."""
    verbs = {
        span[:2] for span in decoding.spans if span.share_of(Kind.ACTION) > constants.faint_verb
    }
    idle = (
        share
        for start, end, step, share in decoding.alignment
        if (start, end) in verbs and not step
    )
    return not decoding.best.frame.actions and any(share > 0.5 for share in idle)


def flaw_of(frame: Frame, grounding: Grounding | None) -> Reason | None:
    """Why a robot that carried out the steps would not have done what was said."""
    first = grounding.executions[0] if grounding and grounding.executions else None
    if not (first and first.steps):
        return None
    if uncounted_measures(frame):
        return Reason.NO_QUANTITY
    used = {each.landmark for each in frame.relations}
    used.update(entity for each in frame.actions for entity in (each.theme, each.target))
    if not used.issuperset(frame.entities):
        return Reason.STRAY_MENTION
    is_merged = any(x.first is not x.last and x.first.target for x in commands_of(frame))
    return Reason.SEVERAL_STEPS if is_merged or not first.whole_steps else None


def uncounted_measures(frame: Frame) -> int:
    return sum(each.type == geo.TILE and not frame.attributes_of(each) for each in frame.entities)


def _runs(tokens: Sequence[Token], chosen: Sequence[bool]) -> Iterator[str]:
    """The chosen words. Neighbouring characters of an unspaced script make one."""
    pairs = zip(tokens, chosen, strict=True)
    for (unspaced, wanted), run in groupby(pairs, lambda pair: (pair[0].unspaced, pair[1])):
        words = [token for token, _ in run]
        if wanted:
            yield from [join_tokens(words)] if unspaced else (word.text for word in words)
