"""Print perception's colour settings, from pictures in which you show the camera each colour."""

import argparse
import sys
from pathlib import Path

import numpy as np
import yaml

from csl_ros.errors import InputError
from csl_ros.support.extras import require_extra

_LEAST_NAMED, _MOST_BACKGROUND = 0.8, 0.02


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("empty", type=Path, metavar="EMPTY", help="a JPEG or PNG of the table without the things")
    add(
        "shown",
        type=_shown,
        nargs="+",
        metavar="LABEL=FILE",
        help="the same, with one colour added",
    )


def run(arguments: argparse.Namespace) -> int:
    require_extra("vision", "cv2")
    from csl_ros.perception.calibration import calibrate

    shown = {label: _read(path) for label, path in arguments.shown}
    if len(shown) < len(arguments.shown):
        raise InputError("give each label once: its picture may show several things")
    found = calibrate(_read(arguments.empty), shown)
    values = {"colors": list(found.colors), "min_saturation": found.min_saturation}
    print(yaml.safe_dump({"/**": {"ros__parameters": values}}, allow_unicode=True), end="")
    for label, share in found.named.items():
        if share < _LEAST_NAMED:
            _warn(
                f"only {share:.0%} of {label} is named so: it is too like another colour, or pale"
            )
    if found.background > _MOST_BACKGROUND:
        _warn(f"{found.background:.0%} of the empty picture has one of the colours: cover it")
    return 0


def _shown(text: str) -> tuple[str, Path]:
    label, _, file = text.partition("=")
    if not (label.split() and file):
        raise argparse.ArgumentTypeError(f"write {text!r} like blue=blue.png")
    return " ".join(label.split()), Path(file)


def _read(path: Path) -> np.ndarray:
    from csl_ros.perception.images import decode

    picture = decode(path.read_bytes())
    if picture is None:
        raise InputError(f"{path} is no whole JPEG or PNG")
    return picture


def _warn(message: str) -> None:
    print(f"csl: {message}", file=sys.stderr)
