"""Pieces of SDF, the format in which Gazebo takes a world."""

from collections.abc import Sequence

from csl_ros.scene import Point

Part = tuple[str, str]
"""A tag, `visual` or `collision`, and its content."""


def numbers(values: Sequence[float]) -> str:
    return " ".join(f"{each:.6f}" for each in values)


def geometry(kind: str, content: str, centre: Point = (0, 0, 0), rpy: Point = (0, 0, 0)) -> str:
    pose = numbers((*centre, *rpy))
    return f"<pose>{pose}</pose><geometry><{kind}>{content}</{kind}></geometry>"


def box(centre: Point, size: Point, yaw: float = 0.0) -> str:
    return geometry("box", f"<size>{numbers(size)}</size>", centre, (0, 0, yaw))


def cylinder(width: float, height: float, z: float = 0.0, kind: str = "cylinder") -> str:
    return geometry(kind, f"<radius>{width / 2}</radius><length>{height}</length>", (0, 0, z))


def sphere(width: float) -> str:
    return geometry("sphere", f"<radius>{width / 2}</radius>")


def look(shape: str, rgb: Sequence[float]) -> Part:
    color = numbers((*rgb, 1))
    paint = f"<material><ambient>{color}</ambient><diffuse>{color}</diffuse></material>"
    return "visual", shape + paint


def solid(shape: str) -> Part:
    return "collision", shape


def link(parts: Sequence[Part], inertial: str = "") -> str:
    body = "".join(f'<{tag} name="{tag}{at}">{xml}</{tag}>' for at, (tag, xml) in enumerate(parts))
    return f'<link name="body">{inertial}{body}</link>'
