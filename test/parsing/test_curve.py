import pytest

from csl_ros.grounder import Grounder
from csl_ros.parsing.curve import Curve


def test_it_stays_small_and_counts_every_lesson():
    curve = Curve()
    for lesson in range(50_003):
        curve.note(right=lesson >= 25_000)
        curve = Curve(curve.runs) if lesson == 777 else curve
    points = curve.points()
    assert 50 <= len(points) <= 100
    assert (points[0][1], points[-1]) == (0, (50_003, 100))
    assert sum(right for _, right in curve.runs) == 25_003


def test_impossible_counts_are_refused():
    with pytest.raises(ValueError, match="impossible"):
        Curve([[0, 0]])


def test_a_models_curve_rises(starter_folder):
    (_, first), *_, (lessons, last) = Grounder.load(starter_folder).curve()
    assert (first, lessons) == (0, 400)
    assert last >= 70
