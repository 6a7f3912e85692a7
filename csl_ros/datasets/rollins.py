"""Frank, Goodman and Tenenbaum's annotation of two CHILDES Rollins videos, as text files."""

from itertools import zip_longest
from pathlib import Path

from csl_ros.datasets.tables import read_lines
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.scene import TYPE, Scene, SceneObject

_NOTHING_IN_VIEW = "NA"


def read_rollins(folder: Path | str) -> list[Episode]:
    """A line of `words.txt` with the same line of `objects.txt`, unless nothing was in view."""
    paths = Path(folder, "words.txt"), Path(folder, "objects.txt")
    episodes = []
    rows = zip_longest(*map(read_lines, paths), fillvalue="")
    for number, (said, seen) in enumerate(rows, start=1):
        words, labels = said.split(), seen.split()
        if bool(words) != bool(labels):
            raise InputError(f"{paths[bool(words)]}:{number}: empty, unlike the other file's line")
        if words and labels != [_NOTHING_IN_VIEW]:
            objects = tuple(
                SceneObject(id=f"o{at}", attributes={TYPE: label})
                for at, label in enumerate(labels, start=1)
            )
            episodes.append(Episode(text=" ".join(words), scene=Scene(objects=objects)))
    return episodes
