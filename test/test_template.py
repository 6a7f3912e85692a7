import pytest

from csl_ros.datasets.episodes import read_episodes
from csl_ros.frame import Frame
from csl_ros.notation import parse_frame
from csl_ros.template import template_of


def test_slots_are_filled_in_order_and_padded():
    frame = parse_frame(
        "move(prism_1, above, cube_2); is(cube_2, above, corner_3); "
        "red(prism_1); blue(cube_2); back(corner_3); left(corner_3)"
    )
    template = template_of(frame)
    assert template.actions == ("move(prism_1, above, cube_2)", "EEE(EEE, EEE, EEE)")
    assert template.relations == ("is(cube_2, above, corner_3)", "is(EEE, EEE, EEE)")
    assert template.attributes == (
        *["red(prism_1)"] + ["EEE(prism_1)"] * 4,
        *["blue(cube_2)"] + ["EEE(cube_2)"] * 4,
        *["back(corner_3)", "left(corner_3)"] + ["EEE(corner_3)"] * 3,
        *["EEE(EEE)"] * 10,
    )
    assert not template.cut


def test_empty_frame_prints_as_seven_rows_of_padding():
    assert str(template_of(Frame())).splitlines() == [
        "EEE(EEE, EEE, EEE)  EEE(EEE, EEE, EEE)",
        "is(EEE, EEE, EEE)  is(EEE, EEE, EEE)",
        *["  ".join(["EEE(EEE)"] * 5)] * 5,
    ]


def test_missing_arguments_are_padded_and_a_label_named_like_padding_is_quoted():
    template = template_of(parse_frame('take(a_1); give(a_1, b_2); is(b_2, left, EEE); "EEE"(a_1)'))
    assert template.actions == ("take(a_1, EEE, EEE)", "give(a_1, EEE, b_2)")
    assert template.relations[0] == "is(b_2, left, EEE)"
    assert template.attributes[0] == '"EEE"(a_1)'


@pytest.mark.parametrize(
    ("pattern", "room"),
    [("do{}(a_1, on, a_1)", 2), ("is(a_1, r{}, EEE)", 2), ("a_{}", 5), ("c{}(a_1)", 5)],
)
def test_view_is_cut_only_when_a_part_overflows(pattern, room):
    parts = [pattern.format(number) for number in range(1, room + 2)]
    full, over = (template_of(parse_frame("; ".join(each))) for each in (parts[:-1], parts))
    assert (full.cut, over.cut) == (False, True)
    assert str(over) == str(full)


def test_few_treebank_commands_overflow(shared_data):
    episodes = read_episodes(shared_data / "episodes" / "robot-train.jsonl", fields=["frame"])
    cut = [template_of(each.frame).cut for each in episodes]
    assert 0 < sum(cut) < len(cut) / 100
