"""The world in SDF: a table, a gantry and two cameras. Only the blocks have strong colours."""

from collections.abc import Sequence

from csl_ros.datasets.lessons.tabletop import TABLE, WIDTH
from csl_ros.errors import InputError
from csl_ros.scene import Point

WORLD = "tabletop"
CAMERA, SPECTATOR = "camera", "spectator"
IMAGE_WIDTH, IMAGE_HEIGHT = 640, 480
# Far and steep, so that every block is seen from about the same angle and hides little.
CAMERA_POSITION = (-0.5, 0.0, 1.45)
CAMERA_RPY = (0.0, 0.95, 0.0)
FRAME_RATE = 10
STEPS_PER_FRAME = 10

BEAM_HEIGHT = 0.42
# The gantry's moving parts. The last three have their origin at the centre of the grip.
BEAM, CARRIAGE, HAND, LEFT_FINGER, RIGHT_FINGER = "beam", "carriage", "hand", "left", "right"
SHELF = "shelf"
"""An unseen plate under the held block, which stands in for the friction of the fingers."""

_COLORS = {
    "red": "0.9 0.05 0.05",
    "green": "0.05 0.75 0.05",
    "blue": "0.05 0.1 0.9",
    "yellow": "0.9 0.85 0.05",
    "magenta": "0.85 0.05 0.85",
    "cyan": "0.05 0.8 0.85",
}
_HALF = WIDTH / 2
_ROUND = f"<radius>{_HALF}</radius><length>{WIDTH}</length>"
_TRIANGLE = "".join(
    f"<point>{x} {y}</point>" for x, y in ((-_HALF, -_HALF), (_HALF, -_HALF), (0, _HALF))
)
_SHAPES = {
    "cube": f"<geometry><box><size>{WIDTH} {WIDTH} {WIDTH}</size></box></geometry>",
    "cylinder": f"<geometry><cylinder>{_ROUND}</cylinder></geometry>",
    "cone": f"<geometry><cone>{_ROUND}</cone></geometry>",
    "sphere": f"<geometry><sphere><radius>{_HALF}</radius></sphere></geometry>",
    # A roof: the triangle is extruded upward, then laid on its side.
    "prism": f"<pose>0 {_HALF} 0 1.5707963 0 0</pose>"
    f"<geometry><polyline>{_TRIANGLE}<height>{WIDTH}</height></polyline></geometry>",
}
_MARGIN = 0.04
_RAIL_Y, _RAIL_ENDS = 0.47, (0.12, 1.0)
_LIGHT, _MIDDLE, _DARK = 0.75, 0.5, 0.25
_SYSTEMS = {
    "physics": "Physics",
    "user-commands": "UserCommands",
    "scene-broadcaster": "SceneBroadcaster",
    "sensors": "Sensors",
}


def world_sdf() -> str:
    plugins = "".join(
        f'<plugin filename="gz-sim-{file}-system" name="gz::sim::systems::{name}"/>'
        for file, name in _SYSTEMS.items()
    )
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
      {_table()}{_gantry()}
      {_camera(CAMERA, "rgbd_camera", (*CAMERA_POSITION, *CAMERA_RPY), 0.56)}
      {_camera(SPECTATOR, "camera", (-0.75, -0.5, 0.85, 0, 0.5, 0.38), 0.9)}
    </world></sdf>"""


def block_sdf(name: str, shape: str, color: str, position: Point, yaw: float) -> str:
    """A loose block, whose origin is the centre of its bounding box."""
    if shape not in _SHAPES or color not in _COLORS:
        raise InputError(f"the simulation has no {color} {shape}")
    moments = "".join(f"<{axis}>4e-5</{axis}>" for axis in ("ixx", "iyy", "izz"))
    return f"""<sdf version="1.11"><model name="{name}">
      <pose>{_numbers(position)} 0 0 {yaw}</pose>
      <link name="body">
        <inertial><mass>0.1</mass><inertia>{moments}</inertia></inertial>
        <collision name="solid">{_SHAPES[shape]}</collision>
        <visual name="look">{_SHAPES[shape]}{_material(_COLORS[color])}</visual>
      </link>
    </model></sdf>"""


def _table() -> str:
    (back, right), (front, left) = TABLE.min, TABLE.max
    centre = ((back + front) / 2, (right + left) / 2)
    top = ((*centre, -0.02), (front - back + 2 * _MARGIN, left - right + 2 * _MARGIN, 0.04))
    floor = ((*centre, -0.09), (1.1, 1.1, 0.1))
    return _fixture("table", _look(*top, _LIGHT), _solid(*top), _solid(*floor))


def _gantry() -> str:
    start, end = _RAIL_ENDS
    height = BEAM_HEIGHT - 0.025
    frame = []
    for y in (-_RAIL_Y, _RAIL_Y):
        frame.append(_look(((start + end) / 2, y, height), (end - start, 0.025, 0.025), _MIDDLE))
        frame += [
            _look((x, y, height / 2 - 0.02), (0.025, 0.025, height + 0.04), _MIDDLE)
            for x in _RAIL_ENDS
        ]
    finger = _look((0, 0, 0.025), (0.012, 0.004, 0.07), _DARK)
    return "".join(
        (
            _fixture("rails", *frame),
            _fixture(BEAM, _look((0, 0, 0), (0.025, 2 * _RAIL_Y + 0.04, 0.025), _MIDDLE)),
            _fixture(CARRIAGE, _look((0, 0, 0), (0.05, 0.06, 0.05), _DARK)),
            _fixture(
                HAND,
                _look((0, 0, 0.065), (0.02, 0.09, 0.012), _DARK),
                _look((0, 0, 0.27), (0.014, 0.014, 0.4), _MIDDLE),
            ),
            _fixture(LEFT_FINGER, finger),
            _fixture(RIGHT_FINGER, finger),
            _fixture(SHELF, _solid((0, 0, -_HALF - 0.005), (WIDTH, WIDTH, 0.01))),
        )
    )


def _camera(name: str, kind: str, pose: Sequence[float], view_angle: float) -> str:
    """It renders only while its topic has a subscriber."""
    return f"""<model name="{name}"><static>true</static><pose>{_numbers(pose)}</pose>
      <link name="body"><sensor name="{name}" type="{kind}">
        <topic>{name}</topic><update_rate>{FRAME_RATE}</update_rate>
        <camera>
          <horizontal_fov>{view_angle}</horizontal_fov>
          <image><width>{IMAGE_WIDTH}</width><height>{IMAGE_HEIGHT}</height></image>
          <clip><near>0.1</near><far>5</far></clip>
        </camera>
      </sensor></link>
    </model>"""


def _fixture(name: str, *parts: tuple[str, str]) -> str:
    """A model that physics does not move."""
    body = "".join(f'<{tag} name="{tag}{at}">{xml}</{tag}>' for at, (tag, xml) in enumerate(parts))
    return f'<model name="{name}"><static>true</static><link name="body">{body}</link></model>'


def _look(centre: Point, size: Point, gray: float) -> tuple[str, str]:
    return "visual", _box(centre, size) + _material(_numbers([gray] * 3))


def _solid(centre: Point, size: Point) -> tuple[str, str]:
    return "collision", _box(centre, size)


def _box(centre: Point, size: Point) -> str:
    return (
        f"<pose>{_numbers(centre)} 0 0 0</pose>"
        f"<geometry><box><size>{_numbers(size)}</size></box></geometry>"
    )


def _material(rgb: str) -> str:
    return f"<material><ambient>{rgb} 1</ambient><diffuse>{rgb} 1</diffuse></material>"


def _numbers(values: Sequence[float]) -> str:
    return " ".join(f"{each:.6f}" for each in values)
