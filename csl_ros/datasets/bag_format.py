"""What reading, writing and replaying a rosbag2 have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rosbags.highlevel import AnyReader, AnyReaderError
from rosbags.rosbag2 import ReaderError
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

import csl_ros
from csl_ros.errors import InputError

TEXT = "std_msgs/msg/String"
UTTERANCE = "csl_ros/msg/Utterance"
SCENE = "csl_ros/msg/Scene"
DEMONSTRATION = "csl_ros/msg/Demonstration"
ROBOT_BUSY = "std_msgs/msg/Bool"


@dataclass(frozen=True, kw_only=True)
class BagTopics:
    text: str = "/csl/text"
    utterance: str = "/csl/utterance"
    scene: str = "/csl/scene"
    demonstration: str = "/csl/demonstration"
    robot_busy: str = "/csl/robot_busy"


def absolute(topic: str) -> str:
    return "/" + topic.lstrip("/")


def is_bag(path: Path | str) -> bool:
    """Whether the path is a rosbag2 folder, or a storage file out of one."""
    path = Path(path)
    return (path / "metadata.yaml").is_file() or path.suffix in (".mcap", ".db3")


@cache
def typestore() -> Typestore:
    """The standard message types and this package's."""
    package = Path(csl_ros.__file__).parent
    installed = package / "msg"
    store = get_typestore(Stores.ROS2_JAZZY)
    for file in (installed if installed.is_dir() else package.parent / "msg").glob("*.msg"):
        store.register(get_types_from_msg(file.read_text("utf-8"), f"csl_ros/msg/{file.stem}"))
    return store


@contextmanager
def open_bag(path: Path | str) -> Iterator[AnyReader]:
    if not (Path(path).exists() and is_bag(path)):
        raise InputError(f"{path} is not a bag: expected a rosbag2 folder, .mcap or .db3 file")
    try:
        # Bags from before ROS 2 Iron may carry no definitions of their own.
        with AnyReader([Path(path)], default_typestore=typestore()) as reader:
            yield reader
    except (AnyReaderError, ReaderError, OSError) as error:
        raise InputError(f"cannot read the bag {path}: {' '.join(str(error).split())}") from error
