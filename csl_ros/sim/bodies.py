"""The loose things: blocks, and kitchenware. Only these have strong colours."""

import math
from dataclasses import dataclass

from csl_ros.datasets.lessons.tabletop import WIDTH
from csl_ros.errors import InputError
from csl_ros.scene import TYPE, Point, SceneObject
from csl_ros.sim import sdf

COLORS = {
    "red": (0.9, 0.05, 0.05),
    "green": (0.05, 0.75, 0.05),
    "blue": (0.05, 0.1, 0.9),
    "yellow": (0.9, 0.85, 0.05),
    "magenta": (0.85, 0.05, 0.85),
    "cyan": (0.05, 0.8, 0.85),
}
WALL = 0.006
"""The thickness of a vessel's side and floor."""

_STAVES = 16
_MASS = 0.1


@dataclass(frozen=True)
class Body:
    """Its `shapes` in SDF lie about the centre of its box."""

    size: Point
    shapes: tuple[str, ...]
    is_round: bool = False
    is_hollow: bool = False


def _slab(size: Point) -> Body:
    return Body(size, (sdf.box((0, 0, 0), size),))


def _round(width: float, height: float, *shapes: str) -> Body:
    return Body((width, width, height), shapes, is_round=True)


def _vessel(width: float, height: float) -> Body:
    """Physics knows only convex shapes, so the side is made of staves."""
    radius, stave = (width - WALL) / 2, (WALL, width * math.tan(math.pi / _STAVES), height - WALL)
    turns = (2 * math.pi * each / _STAVES for each in range(_STAVES))
    side = (
        sdf.box((radius * math.cos(a), radius * math.sin(a), WALL / 2), stave, a) for a in turns
    )
    floor = sdf.cylinder(width, WALL, (WALL - height) / 2)
    return Body((width, width, height), (floor, *side), is_round=True, is_hollow=True)


def _prism() -> Body:
    """A roof: the triangle is extruded upward, then laid on its side."""
    half = WIDTH / 2
    corners = ((-half, -half), (half, -half), (0, half))
    content = "".join(f"<point>{x} {y}</point>" for x, y in corners) + f"<height>{WIDTH}</height>"
    shape = sdf.geometry("polyline", content, (0, half, 0), (math.pi / 2, 0, 0))
    return Body((WIDTH, WIDTH, WIDTH), (shape,))


BLOCKS = {
    "cube": _slab((WIDTH, WIDTH, WIDTH)),
    "cylinder": _round(WIDTH, WIDTH, sdf.cylinder(WIDTH, WIDTH)),
    "cone": _round(WIDTH, WIDTH, sdf.cylinder(WIDTH, WIDTH, kind="cone")),
    "sphere": _round(WIDTH, WIDTH, sdf.sphere(WIDTH)),
    "prism": _prism(),
}
KITCHENWARE = {
    "tray": _slab((0.4, 0.3, 0.02)),
    "bowl": _vessel(0.2, 0.08),
    "cup": _vessel(0.09, 0.1),
    "apple": _round(0.07, 0.07, sdf.sphere(0.07)),
    "bottle": _round(0.07, 0.25, sdf.cylinder(0.07, 0.18, -0.035), sdf.cylinder(0.03, 0.07, 0.09)),
    "sponge": _slab((0.1, 0.06, 0.035)),
    "phone": _slab((0.14, 0.07, 0.01)),
    "spoon": Body(
        (0.14, 0.035, 0.015),
        (
            sdf.box((-0.025, 0, 0), (0.09, 0.018, 0.015)),
            sdf.box((0.045, 0, 0), (0.05, 0.035, 0.015)),
        ),
    ),
}
LAMP = "lamp"
LAMP_BODY = _round(0.13, 0.18, sdf.cylinder(0.13, 0.1, 0.04), sdf.cylinder(0.1, 0.08, -0.05))
LAMP_COLORS = {"on": "yellow", "off": "blue"}


def body_of(thing: SceneObject) -> Body:
    shape, color = thing.attributes[TYPE], thing.attributes["color"]
    body = (BLOCKS | KITCHENWARE | {LAMP: LAMP_BODY}).get(shape)
    if body is None or color not in COLORS:
        raise InputError(f"the simulation has no {color} {shape}")
    return body


def thing_sdf(name: str, thing: SceneObject) -> str:
    assert thing.position is not None
    body = body_of(thing)
    squares = [each**2 for each in body.size]
    moments = "".join(
        f"<{axis}>{_MASS * (sum(squares) - own) / 12}</{axis}>"
        for axis, own in zip(("ixx", "iyy", "izz"), squares, strict=True)
    )
    inertial = f"<inertial><mass>{_MASS}</mass><inertia>{moments}</inertia></inertial>"
    looks = [sdf.look(each, COLORS[thing.attributes["color"]]) for each in body.shapes]
    return f"""<sdf version="1.11"><model name="{name}">
      <pose>{sdf.numbers((*thing.position, 0, 0, thing.yaw))}</pose>
      {sdf.link([*map(sdf.solid, body.shapes), *looks], inertial)}
    </model></sdf>"""
