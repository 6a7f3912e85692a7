"""Where the table, the gantry and the cameras stand. The robot is at the origin, facing along x."""

from dataclasses import dataclass

from csl_ros.datasets.lessons.tabletop import TABLE
from csl_ros.scene import Point, Workspace


@dataclass(frozen=True, kw_only=True)
class Rig:
    table: Workspace
    height: float
    """Of the table's top over the floor."""

    travel_height: float
    """Of the grip as it crosses the table, over the floor."""

    beam_height: float
    camera_position: Point
    camera_rpy: Point
    camera_angle: float
    spectator_pose: tuple[float, ...]


# Its camera is far and steep, so that every block is seen from about one angle and hides little.
BLOCK_TABLE = Rig(
    table=TABLE,
    height=0.0,
    travel_height=0.2,
    beam_height=0.42,
    camera_position=(-0.5, 0.0, 1.45),
    camera_rpy=(0.0, 0.95, 0.0),
    camera_angle=0.56,
    spectator_pose=(-0.75, -0.5, 0.85, 0, 0.5, 0.38),
)

# Its camera hangs from the ceiling, and so sees into the bowl.
KITCHEN_TABLE = Rig(
    table=Workspace((0.4, -0.6), (1.2, 0.6)),
    height=0.75,
    travel_height=1.17,
    beam_height=1.5,
    camera_position=(0.35, 0.0, 2.45),
    camera_rpy=(0.0, 1.25, 0.0),
    camera_angle=0.9,
    spectator_pose=(-1.2, -1.0, 1.9, 0, 0.42, 0.46),
)
