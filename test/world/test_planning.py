"""Sets, counts, ordinals, several steps and the context, from frames alone."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from csl_ros.context import Context
from csl_ros.frame import Action, Attribute, Entity, Frame, Relation
from csl_ros.hyperparameters import StatusConstants
from csl_ros.interpretation import Reason
from csl_ros.notation import parse_frame
from csl_ros.parsing.status import conclude_for
from csl_ros.world.background import Background
from csl_ros.world.reasoner import ground
from csl_ros.world.world import World

ROW = {f"r{at}": f"red cube 2 {6 - at} 0" for at in range(4)}
BLOCKS = ROW | {"blue": "blue cube 5 2 0", "green": "green prism 5 5 0"}
BACK = "move(cube_1, backward, EEE); "
RED = "red(cube_1); "


def answer(frame, scene):
    options = {"confidence": 1.0, "unknown": (), "constants": StatusConstants()}
    return conclude_for("", parse_frame(frame.rstrip("; ")), scene, **options)


def moves(frame, scene, context=None, background=None):
    """Where each step's object ends, or why there are no steps."""
    grounding = ground(parse_frame(frame.rstrip("; ")), World(scene, background, context))
    if grounding.missing or grounding.ambiguous:
        return grounding.obstacle if grounding.missing else Reason.AMBIGUOUS
    return [(each.object, each.position or each.relation) for each in grounding.executions[0].steps]


@pytest.mark.parametrize(
    ("choice", "moved"),
    [
        (RED + "all(cube_1)", set(ROW)),
        ("all(cube_1)", {*ROW, "blue"}),
        ("all(cube_1); is(cube_1, except, cube-group_2); red(cube-group_2)", {"blue"}),
        (RED + "all(cube_1); is(cube_1, except, cube_2); leftmost(cube_2)", {"r1", "r2", "r3"}),
        ("blue(cube_1); is(cube_1, and, prism_2)", {"blue", "green"}),
        (RED + "second(cube_1)", {"r1"}),
        (RED + "second(cube_1); right(cube_1)", {"r2"}),
        (RED + "last(cube_1)", {"r3"}),
        (RED + "2(cube_1); rightmost(cube_1)", {"r2", "r3"}),
        (RED + "3(cube_1); first(cube_1)", {"r0", "r1", "r2"}),
    ],
)
def test_the_words_choose_the_set(table, choice, moved):
    assert {name for name, _ in moves(BACK + choice, table(**BLOCKS))} == moved


def test_any_two_will_do_and_the_answer_has_no_goal(table):
    meaning = answer(BACK + RED + "2(cube_1)", table(**BLOCKS))
    assert (meaning.reason, meaning.goal, len(meaning.steps)) == (None, None, 2)
    assert sorted(each.position[0] for each in meaning.outcome.objects) == [1, 1, 2, 2, 5, 5]


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        (BACK + RED + "5(cube_1)", Reason.ABSENT),
        (BACK + RED + "fifth(cube_1)", Reason.ABSENT),
        (BACK + RED + "both(cube_1)", Reason.AMBIGUOUS),
        (BACK + "all(cube_1); is(cube_1, except, cube_2); red(cube_2)", Reason.AMBIGUOUS),
        (BACK + "all(cube_1); is(cube_1, except, cube_2); white(cube_2)", Reason.ABSENT),
        (BACK + "blue(cube_1); is(cube_1, and, cube_2); red(cube_2)", Reason.AMBIGUOUS),
        ("take(cube_1); all(cube_1)", Reason.HAND_FULL),
        ("move(cube_1, by, tile_2); is(tile_2, left, EEE); 2(tile_2); all(cube_1)", Reason.NO_ROOM),
        ("move(prism_1, above, cube_2); take(cube_3); blue(cube_2); blue(cube_3)", Reason.COVERED),
        ("repeat(object_1)", Reason.NO_CONTEXT),
    ],
)
def test_what_cannot_be_done_whole_is_not_done_in_part(table, frame, reason):
    assert moves(frame, table(**BLOCKS)) is reason


def test_a_set_with_a_covered_member_is_refused(table):
    scene = table(**BLOCKS | {"green": "green prism 2 4 1"})
    assert moves(BACK + RED + "all(cube_1)", scene) is Reason.COVERED


def test_a_row_moves_along_itself_without_climbing(table):
    steps = moves("move(cube_1, left, EEE); all(cube_1); red(cube_1)", table(**BLOCKS))
    assert steps == [(f"r{at}", (2, 7 - at, 0)) for at in range(4)]


def test_each_step_is_grounded_in_the_scene_that_the_last_leads_to(table):
    first, second = "move(cube_1, above, cube_2)", "move(prism_3, above, cube_4)"
    rest = "; blue(cube_1); leftmost(cube_2); red(cube_2); blue(cube_4)"
    assert moves(f"{first}; {second}{rest}", table(**BLOCKS)) == [
        ("blue", (2, 6, 1)),
        ("green", (2, 6, 2)),
    ]
    assert parse_frame(f"{first}; {second}{rest}") != parse_frame(f"{second}; {first}{rest}")


def test_a_shift_that_is_said_twice_is_done_twice(table):
    assert moves(2 * BACK + "blue(cube_1)", table(**BLOCKS))[-1] == ("blue", (3, 2, 0))


@pytest.mark.parametrize(
    ("bearers", "steps"),
    [(["cube"], 2), (["cup", "plate"], 2), (["lamp"], 0)],
    ids=["this type", "several types", "only another"],
)
def test_a_state_is_filled_in_only_if_such_things_were_seen_to_take_it(table, bearers, steps):
    background = Background()
    for each in bearers:
        background.note_value("state", "clean", each, was_gained=True)
    found = moves("take(cube_1); blue(cube_1); clean(cube_1)", table(**BLOCKS), None, background)
    assert found == ([("blue", "clean"), ("blue", "")] if steps else Reason.ABSENT)


@pytest.fixture
def turn(table):
    """The context and the scene after the leftmost red cube has moved back."""
    scene = table(**{name: BLOCKS[name] for name in ("r0", "r2", "blue")})
    meaning = answer(BACK + RED + "leftmost(cube_1)", scene)
    return Context().after(meaning, scene), meaning.outcome


@pytest.mark.parametrize(
    ("frame", "step"),
    [
        ("take(object_1)", ("r0", "")),
        ("take(object_1); other(object_1)", ("r2", "")),
        ("move(cube_1, above, object_2); blue(cube_1)", ("blue", (1, 6, 1))),
        ("repeat(object_1)", ("r0", (0, 6, 0))),
        ("repeat(cube_1); blue(cube_1)", ("blue", (4, 2, 0))),
    ],
)
def test_the_dialogue_resolves_what_is_left_unsaid(turn, frame, step):
    context, scene = turn
    assert moves(frame, scene, Context.from_json(context.to_json())) == [step]


def test_the_focus_follows_the_thing_and_not_its_id(turn):
    context, scene = turn
    names = {"r0": "r2", "r2": "r0"}
    objects = tuple(replace(each, id=names.get(each.id, each.id)) for each in scene.objects)
    assert moves("take(object_1)", replace(scene, objects=objects), context) == [("r2", "")]


def test_a_turn_that_was_not_understood_leaves_nothing_to_refer_to(turn):
    context, scene = turn
    context = context.after(answer("take(cube_1); white(cube_1)", scene), scene)
    assert moves("take(object_1)", scene, context) is Reason.AMBIGUOUS
    assert moves("repeat(object_1)", scene, context) is Reason.NO_CONTEXT


@st.composite
def frames(draw):
    types = ["cube", "cube-group", "prism", "object", "object-group", "tile", "corner", "stack"]
    names = draw(st.lists(st.sampled_from(types), min_size=1, max_size=3))
    entities = [Entity(name, at) for at, name in enumerate(names, 1)]
    entity = st.sampled_from(entities)
    verb = st.sampled_from(["move", "take", "drop", "set", "go", "add", "remove", "repeat", "wave"])
    link = st.sampled_from(["above", "left", "and", "except", "between", "off", "red", "adjacent"])
    label = st.sampled_from(["red", "all", "both", "2", "0", "second", "last", "other", "left"])
    action = st.builds(Action, verb, entity, st.none() | link, st.none() | entity)
    return Frame(
        actions=tuple(draw(st.lists(action, min_size=1, max_size=3))),
        relations=tuple(draw(st.lists(st.builds(Relation, entity, link, entity), max_size=1))),
        attributes=tuple(draw(st.lists(st.builds(Attribute, label, entity), max_size=3))),
        entities=tuple(entities),
    )


@settings(max_examples=400, derandomize=True, deadline=None)
@given(frames(), st.booleans(), st.booleans())
def test_any_frame_gives_a_reason_or_steps_on_things_that_are_there(table, frame, held, has_turn):
    scene = replace(
        table(**BLOCKS, **{"hand": "red cube 0 0 3 held"} if held else {}), robot=(0, 3, 0)
    )
    context = (
        Context(focus=("r0", "r1"), command=parse_frame("remove(cube_1)")) if has_turn else None
    )
    grounding = ground(frame, World(scene, context=context))
    assert grounding.missing or grounding.executions
    for each in grounding.executions:
        assert bool(each.outcome) == bool(each.whole_steps)
        for act, step in zip(each.acts, each.whole_steps, strict=False):
            assert (step.object in act.world.index_of) == (step.action != "add")
