"""The world in SDF: a table, a gantry and two cameras, all in grey."""

import itertools
from collections.abc import Sequence

from csl_ros.datasets.lessons.tabletop import WIDTH
from csl_ros.scene import Point
from csl_ros.sim import sdf
from csl_ros.sim.rig import BLOCK_TABLE, Rig

WORLD = "tabletop"
CAMERA, SPECTATOR = "camera", "spectator"
IMAGE_WIDTH, IMAGE_HEIGHT = 640, 480
FRAME_RATE = 10
STEPS_PER_FRAME = 10

# The gantry's moving parts. The last three have their origin between the fingertips.
BEAM, CARRIAGE, HAND, LEFT_FINGER, RIGHT_FINGER = "beam", "carriage", "hand", "left", "right"
SHELF = "shelf"
"""An unseen plate under the held thing, which stands in for the friction of the fingers."""

_MARGIN = 0.04
_RAILS_BESIDE, _RAILS_BEFORE, _RAILS_BEYOND = 0.12, 0.08, 0.2
_LIGHT, _MIDDLE, _DARK = 0.75, 0.5, 0.25
_SYSTEMS = {
    "physics": "Physics",
    "user-commands": "UserCommands",
    "scene-broadcaster": "SceneBroadcaster",
    "sensors": "Sensors",
}


def world_sdf(rig: Rig = BLOCK_TABLE) -> str:
    plugins = "".join(
        f'<plugin filename="gz-sim-{file}-system" name="gz::sim::systems::{name}"/>'
        for file, name in _SYSTEMS.items()
    )
    camera_pose = (*rig.camera_position, *rig.camera_rpy)
    # The real-time factor also sets how fast the server spins while it is paused.
    return f"""<sdf version="1.11"><world name="{WORLD}">
      <physics name="coarse" type="dart">
        <max_step_size>{1 / FRAME_RATE / STEPS_PER_FRAME}</max_step_size>
        <real_time_factor>4</real_time_factor>
      </physics>
      {plugins}
      <scene>
        <ambient>0.6 0.6 0.6</ambient><background>0.85 0.85 0.85</background>
        <shadows>false</shadows><grid>false</grid>
      </scene>
      <light name="sun" type="directional">
        <direction>0.45 0.3 -0.85</direction><diffuse>0.7 0.7 0.7 1</diffuse>
        <specular>0 0 0 1</specular><cast_shadows>false</cast_shadows>
      </light>
      {_table(rig)}{_gantry(rig)}
      {_camera(CAMERA, "rgbd_camera", camera_pose, rig.camera_angle)}
      {_camera(SPECTATOR, "camera", rig.spectator_pose, 0.9)}
    </world></sdf>"""


def _table(rig: Rig) -> str:
    (back, right), (front, left), height = rig.table.min, rig.table.max, rig.height
    centre = ((back + front) / 2, (right + left) / 2)
    size = (front - back + 2 * _MARGIN, left - right + 2 * _MARGIN, 0.04)
    top = ((*centre, height - 0.02), size)
    floor = ((*centre, -0.09), (2 * size[0], 2 * size[1], 0.1))
    corners = itertools.product((back, front), (right, left)) if height else ()
    legs = (_look((x, y, height / 2 - 0.04), (0.05, 0.05, height), _LIGHT) for x, y in corners)
    return _fixture("table", _look(*top, _LIGHT), *legs, _solid(*top), _solid(*floor))


def _gantry(rig: Rig) -> str:
    start, end = rig.table.min[0] - _RAILS_BEFORE, rig.table.max[0] + _RAILS_BEYOND
    side, height = rig.table.max[1] + _RAILS_BESIDE, rig.beam_height - 0.025
    frame = []
    for y in (-side, side):
        frame.append(_look(((start + end) / 2, y, height), (end - start, 0.025, 0.025), _MIDDLE))
        frame += [
            _look((x, y, height / 2 - 0.02), (0.025, 0.025, height + 0.04), _MIDDLE)
            for x in (start, end)
        ]
    finger = _look((0, 0, 0.025), (0.012, 0.004, 0.07), _DARK)
    rod = rig.beam_height - rig.height - 0.02
    return "".join(
        (
            _fixture("rails", *frame),
            _fixture(BEAM, _look((0, 0, 0), (0.025, 2 * side + 0.04, 0.025), _MIDDLE)),
            _fixture(CARRIAGE, _look((0, 0, 0), (0.05, 0.06, 0.05), _DARK)),
            _fixture(
                HAND,
                _look((0, 0, 0.065), (0.02, 0.09, 0.012), _DARK),
                _look((0, 0, 0.07 + rod / 2), (0.014, 0.014, rod), _MIDDLE),
            ),
            _fixture(LEFT_FINGER, finger),
            _fixture(RIGHT_FINGER, finger),
            _fixture(SHELF, _solid((0, 0, -0.005), (WIDTH, WIDTH, 0.01))),
        )
    )


def _camera(name: str, kind: str, pose: Sequence[float], view_angle: float) -> str:
    """It renders only while its topic has a subscriber."""
    return f"""<model name="{name}"><static>true</static><pose>{sdf.numbers(pose)}</pose>
      <link name="body"><sensor name="{name}" type="{kind}">
        <topic>{name}</topic><update_rate>{FRAME_RATE}</update_rate>
        <camera>
          <horizontal_fov>{view_angle}</horizontal_fov>
          <image><width>{IMAGE_WIDTH}</width><height>{IMAGE_HEIGHT}</height></image>
          <clip><near>0.1</near><far>5</far></clip>
        </camera>
      </sensor></link>
    </model>"""


def _fixture(name: str, *parts: sdf.Part) -> str:
    """A model that physics does not move."""
    return f'<model name="{name}"><static>true</static>{sdf.link(parts)}</model>'


def _look(centre: Point, size: Point, gray: float) -> sdf.Part:
    return sdf.look(sdf.box(centre, size), [gray] * 3)


def _solid(centre: Point, size: Point) -> sdf.Part:
    return sdf.solid(sdf.box(centre, size))
