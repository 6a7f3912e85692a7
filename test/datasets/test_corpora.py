import pytest

from csl_ros.datasets.corpora import read_commands, read_descriptions, read_gold_lexicon
from csl_ros.errors import InputError

DESCRIPTIONS = 'item_id\ttext\ntea_pot_1_2\t"A small, ""old"" pot"\ncup_3_1\tnan\ncup_3_2\ta cup\n'


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "corpus"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return save


@pytest.mark.parametrize(
    "text", [DESCRIPTIONS, "\ufeff" + DESCRIPTIONS.replace("\n", "\r\n\r\n") + "\t\r\n"]
)
def test_descriptions_have_their_type_and_skip_nan(saved, text):
    assert read_descriptions(saved(text)) == [
        ("tea_pot", 'A small, "old" pot', "tea_pot_1"),
        ("cup", "a cup", "cup_3"),
    ]


def test_columns_are_found_by_name(saved):
    path = saved("Object\tnote\tword\ndog\t\tpuppy\n")
    assert read_gold_lexicon(path) == {("puppy", "dog")}


def test_commands_in_other_languages_are_left_out(saved):
    path = saved(
        "<data>\n### ENGLISH ###\n## a note\nwave ; wave at me\n### DUTCH ###\nga ; ga weg"
    )
    assert read_commands(path) == ["wave at me"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_descriptions, "", ":1: expected a header"),
        (read_descriptions, "item_id text\n", ":1: expected a header"),
        (read_descriptions, "item_id\ttext\n\ncup\ta cup\n", ":3: item_id must look like"),
        (read_descriptions, 'item_id\ttext\ncup_1_1\t"a cup\n', ":2: unexpected end"),
        (read_gold_lexicon, "word\tobject\npuppy\n", ":2: expected 2 cells"),
        (read_gold_lexicon, "word\tobject\npuppy\t\n", ":2: a row needs both"),
        (read_gold_lexicon, b"word\tobject\ncaf\xe9\tcup\n", ":2: not UTF-8"),
        (read_gold_lexicon, "word\tobject\n", ":1: no pairs"),
        (read_commands, "wave at me\n", ":1: expected 'meaning ; sentence'"),
    ],
)
def test_bad_input_is_named_by_file_and_line(saved, read, text, message):
    with pytest.raises(InputError, match="corpus" + message):
        read(saved(text))
