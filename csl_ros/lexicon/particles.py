"""A verb such as "switch" sets several states. Another word, wherever it stands, tells which."""

import math
from collections.abc import Sequence

from csl_ros.lexicon.concept import Concept, Kind, kind_of, label_of, verb_and_value
from csl_ros.lexicon.lexicon import Lexicon, Span
from csl_ros.text import Token

# A fainter sense is no rival.
_LEAST_SHARE = 0.02


def is_of_state(meaning: Concept) -> bool:
    return kind_of(meaning) is Kind.ACTION and verb_and_value(label_of(meaning))[1] is not None


def with_particles(lexicon: Lexicon, tokens: Sequence[Token], spans: list[Span]) -> list[Span]:
    """Each word's states share its probability anew (equation 22 of docs/model.md)."""
    for at, token in enumerate(tokens):
        heard = lexicon.entry(token.text).topics
        senses = spans[at].senses
        states = [x for x in heard if is_of_state(x) and senses.get(x, 0.0) > _LEAST_SHARE]
        if len(states) < 2:
            continue
        # The share of its hearings with each state that each other word may have been in.
        others = (lexicon.entry(each.text).topics for each in tokens)
        shares = [{x: min(each.get(x, 0.0) / heard[x], 1.0) for x in states} for each in others]
        weights = {
            state: senses[state] * math.exp(lexicon.constants.particle * _mark(shares, state))
            for state in states
        }
        scale = sum(senses[each] for each in states) / sum(weights.values())
        spans[at] = spans[at]._replace(senses=senses | {x: scale * weights[x] for x in states})
    return spans


def _mark(shares: Sequence[dict[Concept, float]], state: Concept) -> float:
    """One, if some word always comes with that state and never with another."""
    return max(
        each[state] - max(share for other, share in each.items() if other != state)
        for each in shares
    )
