from random import Random

import pytest

from csl_ros.errors import InputError
from csl_ros.frame import Action, Attribute, Entity, Frame, Relation
from csl_ros.notation import format_frame, parse_frame

CUBE = Entity("cube", 1)
LABELS = [
    *["red", "cube-group", "1", "EEE", "is", "a_1", "_", "_1", "a_", "a_1234567", "cell phone"],
    *['say "hi"', "a;b", "(", ",", "\\", "\n", " ", "é", "立方体", "नीला", "\u2028", "🙂"],
]


def random_frame(random):
    entities = [Entity(random.choice(LABELS), number) for number in range(1, random.randint(2, 6))]

    def label():
        return random.choice(LABELS)

    def entity(*others):
        return random.choice([*entities, *others])

    def action():
        relation, target = random.choice([None, label()]), entity(None)
        return Action(label() if relation or target else "take", entity(), relation, target)

    def some(make):
        return tuple(make() for _ in range(random.randint(0, 3)))

    return Frame(
        actions=some(action),
        relations=some(lambda: Relation(entity(), label(), entity(None))),
        attributes=some(lambda: Attribute(label(), entity())),
        entities=tuple(entities),
    )


def test_damaged_notation_is_refused_or_reads_as_a_frame_that_prints():
    random, refused = Random(1), 0
    for _ in range(2000):
        text = format_frame(random_frame(random))
        at = random.randrange(len(text))
        try:
            frame = parse_frame(text[:at] + random.choice('(),;"_\\ 0') + text[at + 1 :])
        except InputError:
            refused += 1
        else:
            assert parse_frame(format_frame(frame)) == frame
    assert refused > 500


def test_printing_puts_actions_relations_attributes_and_bare_entities_in_order():
    frame = parse_frame(" cup_2 ; red( cube_1 );is(cube_1,left,EEE); take(cube_1); red(cube_1);")
    assert format_frame(frame) == "take(cube_1); is(cube_1, left, EEE); red(cube_1); cup_2"


def test_action_labels_decide_what_one_argument_means():
    assert parse_frame("push(cube_1)").attributes == (Attribute("push", CUBE),)
    assert parse_frame("push(cube_1)", ["push"]).actions == (Action("push", CUBE),)
    assert parse_frame("push(cube_1, left, EEE)").actions == (Action("push", CUBE, "left"),)


def test_label_with_a_space_is_a_json_string():
    assert format_frame(Frame(entities=(Entity("cell phone", 1),))) == '"cell phone"_1'


def test_empty_text_is_the_empty_frame():
    assert parse_frame(" ") == Frame()
    assert format_frame(Frame()) == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("take(cube_1", r"expected '\)' at character 12"),
        ("take(cube)", "expected an entity such as cube_1, found cube"),
        ("take()", "expected a name"),
        ("red(cube_1) blue(cube_1)", "expected ';'"),
        ("is(cube_1, cube_2)", "'is' takes"),
        ("move(a_1, on, b_2, c_3)", "at most a relation and a target"),
        ("take(cube_2)", "numbered 1, 2, 3"),
        ("cube_1; cup_1", "once each"),
        ('""(cube_1)', "a label is empty"),
    ],
)
def test_bad_notation_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_frame(text)
