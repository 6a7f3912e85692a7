"""Readers of the public corpora that are not episode files."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from csl_ros.errors import InputError

_ITEM = re.compile(r"(.+)_\d+_\d+")
_LANGUAGE_HEADING = re.compile(r"#{3,}\s+(\w+).*#")


def read_descriptions(path: Path) -> list[tuple[str, str]]:
    """GoLD's pairs of object type and description, less those where nothing was written."""
    pairs = []
    for place, (item, text) in _table(path, "item_id", "text"):
        if not (named := _ITEM.fullmatch(item)):
            raise InputError(f"{place}: item_id must look like coffee_mug_1_2, not {item!r}")
        if text and text != "nan":
            pairs.append((named[1], text))
    return pairs


def read_gold_lexicon(path: Path) -> set[tuple[str, str]]:
    """Pairs of word and object."""
    pairs = set()
    for place, (word, label) in _table(path, "word", "object"):
        if not (word and label):
            raise InputError(f"{place}: a row needs both a word and an object")
        pairs.add((word, label))
    if not pairs:
        raise InputError(f"{path}:1: no pairs follow the header")
    return pairs


def read_commands(path: Path, language: str = "english") -> list[str]:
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


def _table(path: Path, *columns: str) -> Iterator[tuple[str, list[str]]]:
    """The place and the named cells of each row of a tab-separated file."""
    rows = _rows(path)
    place, header = next(rows, (f"{path}:1", []))
    header = [name.lower() for name in header]
    if any(header.count(name) != 1 for name in columns):
        raise InputError(f"{place}: expected a tab-separated header with {' and '.join(columns)}")
    for place, cells in rows:
        if len(cells) < len(header) or any(cells[len(header) :]):
            raise InputError(f"{place}: expected {len(header)} cells, not {len(cells)}")
        if [cell.lower() for cell in cells] != header:
            yield place, [cells[header.index(name)] for name in columns]


def _rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(read_lines(path), delimiter="\t", strict=True)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield f"{path}:{reader.line_num}", cells
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}") from error


def read_lines(path: Path) -> Iterator[str]:
    try:
        lines = path.read_bytes().splitlines(keepends=True)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    for number, line in enumerate(lines, start=1):
        try:
            yield line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{path}:{number}: not UTF-8 text; save the file as UTF-8") from None
