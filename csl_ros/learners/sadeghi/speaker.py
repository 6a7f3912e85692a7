"""The speaker of Sadeghi and Scheutz (2018): how likely an utterance is, given a mini-lexicon.

A batch of mini-lexica is a Boolean array of links: lexicon, object, word.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Links = NDArray[np.bool_]
Doubles = NDArray[np.float64]

MOST_ENUMERATED = 10
"""The sum over intentions is exact while the utterance names no more objects than this."""


def word_chances(links: Links, gamma: float, kappa: float) -> tuple[Doubles, Doubles]:
    """The two terms of equation 3: gamma P_R for each link, and (1 - gamma) P_NR for each word."""
    referential = gamma * links / np.maximum(links.sum(axis=2, keepdims=True), 1)
    return referential, (1 - gamma) * np.where(links.any(axis=1), kappa, 1.0)


def log_likelihood(referential: Doubles, other: Doubles) -> Doubles:
    """Equations 2 and 3 for one situation, given the `word_chances` of the words said.

    An object that none of those words names only adds to the size of an intention, so such
    objects are counted, not enumerated. Past `MOST_ENUMERATED` named objects, a fixed sample of
    their subsets stands in for all.
    """
    objects, is_named = referential.shape[1], referential.any(axis=2)
    named = int(is_named.sum(axis=1).max())
    if named < objects:
        first = np.argsort(~is_named, axis=1, kind="stable")[:, :named]
        referential = referential[np.arange(len(first))[:, None], first]
    subsets, sizes, shares = _intentions(named, objects - named)
    sums = subsets @ referential
    terms = np.empty((len(other), *shares.shape))
    for at, size in enumerate(sizes):
        terms[:, at] = np.log(sums / size[:, None] + other[:, None]).sum(axis=2)
    top = terms.max(axis=(1, 2), keepdims=True)
    return np.log((np.exp(terms - top) * shares).sum(axis=(1, 2))) + top.ravel()


@cache
def _intentions(named: int, unnamed: int) -> tuple[Doubles, Doubles, Doubles]:
    """Subsets of the named objects; then sizes and chances, by count of the others and subset."""
    from scipy.special import comb  # slow to import, and the default learner needs none

    if named <= MOST_ENUMERATED:
        subsets = np.arange(2**named)[:, None] >> np.arange(named) & 1
    else:
        subsets = np.random.default_rng(0).integers(2, size=(2**MOST_ENUMERATED, named))
    others = np.arange(unnamed + 1)[:, None]
    sizes = np.maximum(others + subsets.sum(axis=1), 1).astype(float)
    shares = comb(unnamed, others) / 2.0**unnamed / len(subsets) * np.ones_like(sizes)
    return subsets.astype(float), sizes, shares
