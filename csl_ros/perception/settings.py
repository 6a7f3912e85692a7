"""What perception is told about the table and the things on it. Lengths are in metres."""

from dataclasses import dataclass

BLOCKS, SIZES, DETECTOR = "blocks", "sizes", "detector"


@dataclass(frozen=True, kw_only=True)
class PerceptionSettings:
    """The perception node's parameters explain each field."""

    workspace: tuple[float, ...] = (0.2, -0.35, 0.8, 0.35)
    table_height: float = 0.0
    backend: str = BLOCKS
    colors: tuple[str, ...] = (
        "red 255 0 0",
        "green 0 255 0",
        "blue 0 0 255",
        "yellow 255 255 0",
        "magenta 255 0 255",
        "cyan 0 255 255",
    )
    min_saturation: float = 0.4
    min_value: float = 0.12
    memory: float = 5.0
    shapes: tuple[str, ...] = ("cube", "prism", "cylinder", "sphere", "cone")
    min_width: float = 0.015
    max_width: float = 0.15
    things: tuple[str, ...] = ("cup 0.09 0.09 0.1", "bowl 0.2 0.2 0.08", "tray 0.4 0.3 0.02")
    states: tuple[str, ...] = ("",)
    model: str = "google/owlvit-base-patch32"
    labels: tuple[str, ...] = ("cup", "bowl", "bottle", "box", "ball", "apple", "banana")
    min_score: float = 0.1
    device: str = "cpu"
    threads: int = 1
