import math

import pytest

from csl_ros.hyperparameters import GrammarConstants
from csl_ros.lexicon.concept import Kind
from csl_ros.parsing.clause import ROLES, TARGET, THEME, Clause, Step
from csl_ros.parsing.counts import DirichletCounts
from csl_ros.parsing.grammar import Grammar, derivation_events


def test_a_probability_is_the_dirichlet_posterior_mean():
    counts = DirichletCounts(GrammarConstants(prior_weight=4.0))
    assert counts.probability("coin", "heads", 0.25) == 0.25
    for outcome in ("heads", "heads", "tails"):
        counts.observe("coin", outcome, 2.0)
    assert counts.probability("coin", "heads", 0.25) == pytest.approx((4 + 1) / (6 + 4))
    assert counts.probability("coin", "edge", 0.25) == pytest.approx(1 / (6 + 4))


def test_a_lift_is_one_over_the_mean_presence_with_this_occasion_counted():
    counts = DirichletCounts(GrammarConstants())
    for present in ({"cup": 1.0}, {"cup": 0.5, "box": 1.0}, {"box": 1.0}):
        counts.observe_presence("seen", present)
    assert counts.rarities("seen", {"cup": 0.5, "hat": 1.0}) == {"cup": 2.0, "hat": 4.0}


def test_supposing_leaves_the_counts_as_they_were():
    counts = DirichletCounts(GrammarConstants())
    counts.observe("coin", "heads", 0.5)
    assert counts.supposing([("coin", "tails"), ("die", "six")]).usual("coin") == "tails"
    assert counts.to_json() == {"coin": {"heads": 0.5}}
    assert counts.probability("coin", "heads", 0.0) == pytest.approx(0.5 / 4.5)


def test_an_order_that_was_heard_gains_what_its_counts_give():
    constants = GrammarConstants()
    grammar = Grammar(DirichletCounts(constants))
    steps = [Step(False, TARGET, "type:box"), Step(False, THEME, "action:drop")]
    role, prior = ROLES.index((False, TARGET)), constants.order.first

    def chance():
        return math.exp(grammar.moves(Clause(), Kind.TYPE)[role] / constants.order_weight)

    assert chance() == pytest.approx(prior)
    for event in derivation_events(steps):
        grammar.counts.observe(*event, 6.0)
    grammar.drop_cached_scores()
    assert chance() == pytest.approx((6 + 4 * prior) / (6 + 4))
