import math
from itertools import product

import numpy as np
import pytest

from csl_ros.learners.sadeghi import speaker
from csl_ros.learners.sadeghi.lexicon import SadeghiLexicon, SadeghiParameters, log_posterior
from csl_ros.learners.sadeghi.proposals import initial_lexica, mutations

GAMMA, KAPPA = 0.3, 0.05


def enumerated(links, said, objects):
    """Equations 2 and 3 as printed: a sum over every subset of the objects."""
    total = 0.0
    for chosen in product((False, True), repeat=len(objects)):
        meant = [thing for thing, is_meant in zip(objects, chosen, strict=True) if is_meant]
        chance = 1.0
        for word in said:
            named = sum(1 / links[thing].sum() for thing in meant if links[thing, word])
            other = KAPPA if links[:, word].any() else 1.0
            chance *= GAMMA * named / max(len(meant), 1) + (1 - GAMMA) * other
        total += chance / 2 ** len(objects)
    return math.log(total)


def likelihood(lexica, said):
    referential, other = speaker.word_chances(lexica, GAMMA, KAPPA)
    return speaker.log_likelihood(referential[..., :said], other[:, :said])


@pytest.mark.parametrize(("objects", "density"), [(1, 0.5), (3, 0.3), (6, 0.6), (8, 0.05), (4, 0)])
def test_the_marginal_likelihood_equals_brute_force(objects, density):
    lexica = np.random.default_rng(objects).random((12, objects, 7)) < density
    expected = [enumerated(each, range(5), range(objects)) for each in lexica]
    assert likelihood(lexica, 5) == pytest.approx(expected)


def test_past_ten_named_objects_the_sample_is_close_to_brute_force():
    lexica = np.eye(12, dtype=bool)[None]
    assert likelihood(lexica, 12) == pytest.approx(
        [enumerated(lexica[0], range(12), range(12))], abs=0.1
    )


def test_the_posterior_has_the_prior_and_each_remembered_link():
    links, stored = np.array([[1, 0, 1], [0, 1, 0]], bool), np.array([[0, 0, 1], [1, 0, 0]], bool)
    parameters = SadeghiParameters(alpha=2.0, gamma=GAMMA, kappa=KAPPA)
    remembered = enumerated(links, [2], [0]) + enumerated(links, [0], [1])
    expected = enumerated(links, [0, 1], [0, 1]) + remembered - 2.0 * 3
    assert log_posterior(links[None], 2, stored, parameters) == pytest.approx([expected])


def test_thirty_objects_are_not_enumerated(monkeypatch):
    real, sizes = speaker._intentions, []

    def counted(named, unnamed):
        sizes.append(real(named, unnamed)[2].size)
        return real(named, unnamed)

    monkeypatch.setattr(speaker, "_intentions", counted)
    lexicon = SadeghiLexicon()
    lexicon.learn("abc", map(str, range(30)))
    assert lexicon.pairs()
    assert 0 < max(sizes) < 2**15


def test_forty_initial_lexica_and_three_levels_of_three_mutations():
    strength, random = np.array([[1.0, 0.5, 0.0], [0.2, 1.0, 0.3]]), np.random.default_rng(0)
    first = initial_lexica(strength, random)
    tree = mutations(first[0], strength, random)
    assert (len(first), len(tree)) == (40, 1 + 3 + 9 + 27)
    assert (tree[1:4].sum(axis=(1, 2)) - first[0].sum()).tolist() == [1, -1, 0]
    assert not first[:, 0, 2].any()
    assert not tree[:, 0, 2].any()
