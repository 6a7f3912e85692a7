import pytest

from csl_ros.errors import InputError
from csl_ros.frame import Action, Attribute, Entity, Frame, Relation

CUBE, PRISM, CUP = Entity("cube", 1), Entity("prism", 2), Entity("cup", 3)
RED, BIG = Attribute("red", CUBE), Attribute("big", CUBE)


def test_order_and_repeats_of_predicates_do_not_matter():
    one, other = Frame(attributes=(RED, BIG)), Frame(attributes=(BIG, RED, RED))
    assert one == other
    assert hash(one) == hash(other)


def test_bare_entities_and_kinds_of_predicate_matter():
    red = Frame(attributes=(RED,))
    assert red != Frame(attributes=(RED,), entities=(PRISM,))
    assert red != Frame(actions=(Action("red", CUBE),))
    assert red != "red(cube_1)"


def test_entities_are_gathered_in_order_of_mention():
    above = Relation(PRISM, "above", CUBE)
    frame = Frame(relations=(above,), attributes=(RED, BIG), entities=(CUP,))
    assert frame.entities == (CUBE, PRISM, CUP)
    assert frame.bare_entities == (CUP,)
    assert (frame.attributes_of(CUBE), frame.attributes_of(PRISM)) == (("red", "big"), ())
    assert (frame.relations_of(PRISM), frame.relations_of(CUBE)) == ((above,), ())


def test_only_the_empty_frame_is_false():
    assert not Frame()
    assert Frame(entities=(CUBE,))


@pytest.mark.parametrize(
    "entities", [(PRISM,), (CUBE, CUP), (CUBE, Entity("cup", 1)), (Entity("cup", 0),)]
)
def test_gaps_and_clashes_in_numbering_are_refused(entities):
    with pytest.raises(InputError, match="numbered"):
        Frame(entities=entities)
