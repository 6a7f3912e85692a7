"""Readers of the public corpora that are not episode files."""

import re
from pathlib import Path
from typing import NamedTuple

from csl_ros.datasets.tables import read_lines, read_table
from csl_ros.errors import InputError

_ITEM = re.compile(r"((.+)_\d+)_\d+")
_LANGUAGE_HEADING = re.compile(r"#{3,}\s+(\w+).*#")


class Description(NamedTuple):
    type: str
    text: str
    instance: str
    """The one object that was described, such as `coffee_mug_1`."""


def read_descriptions(path: Path | str) -> list[Description]:
    """GoLD's, less those where nothing was written."""
    pairs = []
    for number, row in read_table(path, "item_id", "text"):
        item, text = row["item_id"], row["text"]
        if not (named := _ITEM.fullmatch(item)):
            raise InputError(
                f"{path}:{number}: item_id must look like coffee_mug_1_2, not {item!r}"
            )
        if text and text != "nan":
            pairs.append(Description(named[2], text, named[1]))
    return pairs


def read_gold_lexicon(path: Path | str) -> set[tuple[str, str]]:
    """Pairs of word and object."""
    pairs = set()
    for number, row in read_table(path, "word", "object"):
        word, label = row["word"], row["object"]
        if not (word and label):
            raise InputError(f"{path}:{number}: a row needs both a word and an object")
        pairs.add((word, label))
    if not pairs:
        raise InputError(f"{path}:1: no pairs follow the header")
    return pairs


def read_commands(path: Path | str, language: str = "english") -> list[str]:
    """The sentences of EchoRob's `meaning ; sentence` lines, less those under other languages."""
    commands, section = [], language
    for number, line in enumerate(map(str.strip, read_lines(path)), start=1):
        if heading := _LANGUAGE_HEADING.match(line):
            section = heading[1].lower()
        elif section == language and line and not line.startswith(("#", "<")):
            if not (sentence := line.partition(";")[2].strip()):
                raise InputError(f"{path}:{number}: expected 'meaning ; sentence'")
            commands.append(sentence)
    return commands
