import csv

import pytest

from csl_ros.datasets.word_lists import read_word_list, write_word_list
from csl_ros.errors import InputError
from csl_ros.lexicon import LexiconEntry

PAIRS = [("no", "type:on"), ("007", "=cmd|x:red"), ("लाल", "'a, b\":c d"), ("红", "@x:-1")]
ENTRIES = [LexiconEntry(*each, 0.87654, accepted=True) for each in PAIRS]


@pytest.mark.parametrize("name", ["words.yaml", "words.CSV", "words.tsv"])
def test_what_is_exported_is_imported_but_for_weak_pairs(tmp_path, name):
    write_word_list(tmp_path / name, [*ENTRIES, LexiconEntry("x", "type:y", 0.3, accepted=False)])
    assert read_word_list(tmp_path / name) == PAIRS
    with pytest.raises(InputError, match="exists"):
        write_word_list(tmp_path / name, [])


def test_no_cell_is_a_formula(tmp_path):
    write_word_list(tmp_path / "words.csv", ENTRIES)
    rows = csv.reader((tmp_path / "words.csv").read_text("utf-8-sig").splitlines())
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


def test_a_mapping_may_give_a_word_several_meanings(tmp_path):
    text = "on: relation:above\r\norange: [type:orange, 'color:orange']\r\non: nothing\r\n"
    (tmp_path / "words.yml").write_text(text, "utf-8-sig")
    assert [concept for _, concept in read_word_list(tmp_path / "words.yml")] == [
        "relation:above", "type:orange", "color:orange", "nothing",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.yaml", b"mug: type:cup\nbox: cube\n", "a.yaml:2: write a concept"),
        ("a.yaml", b"mug:\n  type: cup\n", "a.yaml:2: expected text"),
        ("a.yaml", b"mug: [type:cup\n", "a.yaml:2"),
        ("a.yaml", b"- mug\n", "a.yaml:1: expected a word and a concept"),
        ("a.yaml", b"caf\xe9: type:cup\n", "a.yaml:1: not UTF-8"),
        ("a.yaml", b"", "gives no word"),
        ("a.csv", b"word,concept\nmug,type:cup\n,type:cup\n", "a.csv:3: '' has no letter"),
        ("a.csv", b"word,concept,accepted\nmug,type:cup,maybe\n", "a.csv:2: accepted must be"),
        ("a.txt", b"", "must end in"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_word_list(tmp_path / name)
