"""Guessing what a word that was never heard means, from pretrained word vectors."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from csl_ros.lexicon.lexicon import Lexicon, Span
from csl_ros.text import Token
from csl_ros.text.encoder import Encoder, unit_rows

_MOST_KIN = 500
_SHARPNESS = 20.0
_LEAST_LIKENESS = 0.3
_LEAST_SHARE = 0.02
_TRUST = 0.8


class Kinship:
    def __init__(self, encoder: Encoder) -> None:
        self._vector = lru_cache(4 * _MOST_KIN)(lambda word: encoder.encode([[word]])[0][0])

    def borrow(self, word: str, span: Span, lexicon: Lexicon) -> Span | None:
        """The span with the senses of the familiar words most like it, if any is like it."""
        from scipy.special import softmax  # slow to import, and most models have no encoder

        known = [each for each in lexicon.phrases if " " not in each and lexicon.is_familiar(each)]
        known = sorted(known, key=lexicon.times_heard)[-_MOST_KIN:]
        if len(known) < 2 or not self._vector(word).any():
            return None
        vectors: NDArray[np.float32] = np.array([self._vector(each) for each in (word, *known)])
        vectors = unit_rows(vectors - vectors[1:].mean(axis=0))
        likeness = vectors[1:] @ vectors[0]
        if likeness.max() < _LEAST_LIKENESS:
            return None
        senses = {meaning: (1 - _TRUST) * share for meaning, share in span.senses.items()}
        for kin, weight in zip(known, softmax(_SHARPNESS * likeness).tolist(), strict=True):
            if weight > _LEAST_SHARE:
                for meaning, share in lexicon.spans([Token(kin)])[0].senses.items():
                    senses[meaning] = senses.get(meaning, 0.0) + _TRUST * weight * share
        return span._replace(senses=senses, spare=(1 - _TRUST) * span.spare)
