"""Which files make up a bag. Its metadata.yaml is a help, and is never needed."""

import logging
import re
from pathlib import Path
from typing import Any

import yaml

from csl_ros.errors import InputError
from csl_ros.storage.yaml_faults import modest

METADATA = "metadata.yaml"
SUFFIXES = (".mcap", ".db3")
COMPRESSED = ".zstd"

_log = logging.getLogger(__name__)
_ROS_1 = b"#ROSBAG V"


def is_bag(path: Path | str) -> bool:
    """Whether the path is a rosbag2 folder, or a storage file out of one."""
    path = Path(path)
    if path.is_dir():
        return (path / METADATA).is_file() or bool(_files_in(path))
    return path.suffix in SUFFIXES


def refuse_lookalike(path: Path) -> None:
    """Says what to do with a file that is a recording, but not one that can be read."""
    if not path.is_file():
        return
    if path.suffix in (COMPRESSED, ".zst"):
        raise InputError(
            f"{path} is compressed: name the bag's folder, or unpack it with: "
            f"zstd -d {path} -o {path.with_suffix('')}"
        )
    with path.open("rb") as stream:
        if stream.read(len(_ROS_1)) == _ROS_1:
            raise InputError(
                f"{path} is a ROS 1 bag; convert it with: rosbags-convert --src {path} --dst DIR"
            )


def contents(path: Path) -> tuple[list[Path], dict[str, dict[str, Any]]]:
    """The storage files in order, and what the metadata says of each topic."""
    if not path.is_dir():
        return [path], {}
    try:
        text = modest((path / METADATA).read_text("utf-8-sig"))
        metadata = yaml.safe_load(text)["rosbag2_bagfile_information"]
        files = [path / Path(name).name for name in metadata["relative_file_paths"]]
        topics = [each["topic_metadata"] for each in metadata["topics_with_message_count"]]
        return files or _files_in(path), {each["name"]: each for each in topics}
    except (OSError, UnicodeError, yaml.YAMLError, KeyError, TypeError):
        _log.warning("%s has no usable %s; reading the files in it", path, METADATA)
        return _files_in(path), {}


def _files_in(folder: Path) -> list[Path]:
    """A file that was being compressed is there twice, and only the plain one is whole."""
    packed = {each.stem: each for end in SUFFIXES for each in folder.glob(f"*{end}{COMPRESSED}")}
    plain = {each.name: each for end in SUFFIXES for each in folder.glob(f"*{end}")}
    return sorted((each for each in (packed | plain).values() if each.is_file()), key=_by_number)


def _by_number(file: Path) -> list[int | str]:
    """bag_2 comes before bag_10."""
    return [int(each) if each.isdecimal() else each for each in re.split(r"(\d+)", file.name)]
