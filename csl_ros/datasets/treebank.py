"""The Robot Commands Treebank (Dukes, SemEval-2014 Task 6), in the three files of its release."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from csl_ros.datasets.rcl import frame_from_rcl
from csl_ros.datasets.tables import read_lines
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.scene import TYPE, Scene, SceneObject, Workspace

_COLORS = {
    "B": "blue", "C": "cyan", "R": "red", "Y": "yellow",
    "G": "green", "M": "magenta", "X": "gray", "W": "white",
}  # fmt: skip
_SHAPES = {"1": "cube", "2": "prism"}
_BOARD = Workspace((-0.5, -0.5), (7.5, 7.5))
_SCENES_IN_A_GROUP = 8

Row = tuple[str, list[str]]


def read_treebank(folder: Path | str) -> dict[str, Episode]:
    """Each command by its id, in file order. The token alignments are dropped."""
    worlds = dict(_worlds(Path(folder, "configuration.txt")))
    frames = {}
    for place, cells in _rows(Path(folder, "annotation.txt")):
        with _expecting(place, "an id, rcl and a tree"):
            name, _, tree = cells
            frames[name] = frame_from_rcl(tree)
    episodes = {}
    for place, cells in _rows(Path(folder, "commands.txt")):
        with _expecting(place, "an id, a scene number and a command"):
            name, number, text = cells
            if name in episodes or name not in frames:
                raise InputError(f"command {name} is repeated, or has no annotation")
            if not set(pictures := _pictures(int(number))) <= worlds.keys():
                raise InputError(f"configuration.txt lacks scene {number}")
            before, after = (worlds[each] for each in pictures)
            episodes[name] = Episode(text=text, scene=before, after=after, frame=frames[name])
    return episodes


def _pictures(scene: int) -> list[tuple[int, int]]:
    """A scene runs from its group's first image to another, or back if its number is even."""
    group, at = divmod(scene - 1, _SCENES_IN_A_GROUP)
    pictures = [(group + 1, 1), (group + 1, at // 2 + 2)]
    return pictures[::-1] if at % 2 else pictures


def _worlds(path: Path) -> Iterator[tuple[tuple[int, int], Scene]]:
    """A line of two cells opens a world. The gripper follows, and then the shapes."""
    place, name = f"{path}:1", None
    for is_heading, run in groupby(_rows(path), lambda row: len(row[1]) == 2):
        rows = list(run)
        place, cells = rows[-1] if is_heading else rows[0]
        with _expecting(place, "a group and an image number, then the gripper's x, y, z and state"):
            if is_heading:
                name = int(cells[0]), int(cells[1])
                continue
            x, y, z, _ = cells
            gripper = float(x), float(y), float(z)
            if name is None:
                raise ValueError
        shapes = (_shape(f"o{at}", row, gripper) for at, row in enumerate(rows[1:], start=1))
        yield name, Scene(objects=tuple(shapes), workspace=_BOARD)


def _shape(name: str, row: Row, gripper: tuple[float, float, float]) -> SceneObject:
    with _expecting(row[0], f"x, y, z, one of {''.join(_COLORS)}, and 1 or 2"):
        x, y, z, color, shape = row[1]
        position = float(x), float(y), float(z)
        return SceneObject(
            id=name,
            attributes={TYPE: _SHAPES[shape], "color": _COLORS[color]},
            position=position,
            size=(1.0, 1.0, 1.0),
            held=position == gripper,
        )


def _rows(path: Path) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            yield f"{path}:{number}", [cell.strip() for cell in line.strip().split("\t")]


@contextmanager
def _expecting(place: str, wanted: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    except (ValueError, KeyError) as error:
        raise InputError(f"{place}: expected {wanted}, between tabs") from error
