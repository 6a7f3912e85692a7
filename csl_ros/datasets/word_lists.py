"""A lexicon as a file that people edit: YAML, or a spreadsheet's table."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path

import yaml

from csl_ros.datasets.tables import read_lines, read_table
from csl_ros.errors import InputError, blamed_on
from csl_ros.lexicon import LexiconEntry
from csl_ros.lexicon.definition import Definition
from csl_ros.storage.yaml_faults import modest, reading_yaml

_Row = tuple[int, dict[str, str]]

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_YAML = (".yaml", ".yml")
# A spreadsheet would run such a cell as a formula. After an apostrophe it is text.
_ESCAPED = ("=", "+", "-", "@", "'")
_ACCEPTED = {"": True, "true": True, "yes": True, "false": False, "no": False}


def write_word_list(path: Path | str, entries: Sequence[LexiconEntry]) -> None:
    """Writes a new file: an old one may hold a person's edits."""
    is_table = _is_table(path := Path(path))
    rows = [asdict(replace(each, strength=round(each.strength, 3))) for each in entries]
    try:
        # Without the byte order mark, Excel does not read a table as UTF-8.
        with path.open("x", encoding="utf-8-sig" if is_table else "utf-8", newline="") as file:
            if is_table:
                table = csv.writer(file, delimiter=_DELIMITERS[path.suffix.lower()])
                table.writerow(each.name for each in fields(LexiconEntry))
                table.writerows(map(_as_cell, row.values()) for row in rows)
            else:
                yaml.safe_dump(
                    rows, file, allow_unicode=True, sort_keys=False, default_flow_style=None
                )
    except FileExistsError:
        raise InputError(f"{path} exists; name a new file") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def read_word_list(path: Path | str) -> list[tuple[str, str]]:
    """The pairs of word and concept, but for those marked as not accepted."""
    path, pairs = Path(path), []
    for number, row in _table_rows(path) if _is_table(path) else _yaml_rows(path):
        with blamed_on(f"{path}:{number}"):
            if (accepted := row.get("accepted", "").lower()) not in _ACCEPTED:
                raise InputError(f"accepted must be true or false, not {row['accepted']!r}")
            if _ACCEPTED[accepted]:
                pairs.append((row.get("word", ""), row.get("concept", "")))
                Definition.of(*pairs[-1])
    if not pairs:
        raise InputError(f"{path} gives no word a meaning")
    return pairs


def _is_table(path: Path) -> bool:
    if path.suffix.lower() not in (*_DELIMITERS, *_YAML):
        raise InputError(f"{path}: the name must end in .yaml, .csv or .tsv")
    return path.suffix.lower() in _DELIMITERS


def _as_cell(value: object) -> object:
    is_escaped = isinstance(value, str) and value.lstrip().startswith(_ESCAPED)
    return f"'{value}" if is_escaped else value


def _table_rows(path: Path) -> Iterator[_Row]:
    for number, cells in read_table(path, "word", "concept"):
        yield number, {name: cell.removeprefix("'") for name, cell in cells.items()}


def _yaml_rows(path: Path) -> Iterator[_Row]:
    """Nodes keep their lines, a word that is listed twice, and "no" and "on" as text."""
    with reading_yaml(path):
        root = yaml.compose(modest("".join(read_lines(path))), yaml.BaseLoader)

    def text(node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise InputError(f"{path}:{_line(node)}: expected text; write a concept like type:cup")
        return node.value

    if isinstance(root, yaml.MappingNode):
        for word, meant in root.value:
            for each in meant.value if isinstance(meant, yaml.SequenceNode) else [meant]:
                yield _line(each), {"word": text(word), "concept": text(each)}
        return
    for row in root.value if isinstance(root, yaml.SequenceNode) else filter(None, [root]):
        cells = row.value if isinstance(row, yaml.MappingNode) else []
        named = {text(name).lower(): text(value) for name, value in cells}
        if not {"word", "concept"} <= named.keys():
            raise InputError(
                f"{path}:{_line(row)}: expected a word and a concept, as in mug: type:cup"
            )
        yield _line(row), named


def _line(node: yaml.Node) -> int:
    return node.start_mark.line + 1
