"""The tabletop in Gazebo, advanced one camera frame at a time."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from csl_ros.datasets.lessons.tabletop import WIDTH
from csl_ros.errors import CslError
from csl_ros.scene import TYPE, Point, Scene, SceneObject
from csl_ros.sim import world
from csl_ros.sim.bodies import BLOCKS, Body, body_of, thing_sdf
from csl_ros.sim.contact import Placed
from csl_ros.sim.gazebo import PATIENCE, Gazebo
from csl_ros.sim.processes import Processes
from csl_ros.sim.rig import BLOCK_TABLE, Rig

FRAME_PERIOD = 10**9 // world.FRAME_RATE

FIRST_STEP_SECONDS = (15.0, 30.0, 30.0, PATIENCE)
"""On a busy machine, one server in twenty hangs for good at its first step. Another is started."""

_SERVICES = f"/world/{world.WORLD}"
_POSES = f"{_SERVICES}/pose/info"
_RGB, _DEPTH, _INFO = (f"/{world.CAMERA}/{x}" for x in ("image", "depth_image", "camera_info"))
_SPECTATOR = f"/{world.SPECTATOR}"
_WARM_UP_SECONDS = 1.0


class Pose(NamedTuple):
    position: Point
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    """A quaternion, with w last."""

    def of(self, body: Body) -> Placed:
        x, y, z, w = self.orientation
        yaw = math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
        return Placed(body, self.position, yaw, tilt=2 * math.asin(min(math.hypot(x, y), 1)))


@dataclass(frozen=True, kw_only=True)
class CameraFrame:
    """One frame. Depth is in metres along the optical axis, and infinite where nothing is."""

    stamp: int
    rgb: NDArray[np.uint8]
    depth: NDArray[np.float32]
    intrinsics: NDArray[np.float64]
    spectator: NDArray[np.uint8] | None


class Simulation:
    """Time passes only in `step`, so a slow machine changes nothing but how long a run takes."""

    def __init__(
        self,
        processes: Processes,
        rig: Rig = BLOCK_TABLE,
        *,
        gui: bool = False,
        spectator: bool = False,
    ) -> None:
        self.rig = rig
        self._topics = {_POSES: "pose_v.Pose_V", _RGB: "image.Image", _DEPTH: "image.Image"}
        if spectator:
            self._topics[_SPECTATOR] = "image.Image"
        self._models: dict[str, str] = {}
        self._laid: dict[str, SceneObject] = {}
        self._serial_numbers = itertools.count()
        for patience in FIRST_STEP_SECONDS:
            self._gazebo, self._time = Gazebo(processes, world.world_sdf(rig), gui=gui), 0
            if self._warm_up(patience):
                return
            self._gazebo.abandon()
        raise CslError(f"Gazebo hung at its first step, {len(FIRST_STEP_SECONDS)} times over")

    def lay_out(self, scene: Scene, random: Random) -> None:
        """Replaces the things, and turns each block at random. The next step shows them."""
        for name in self._models.values():
            self._request("remove", "entity.Entity", name=name, type="MODEL")
        self._models, self._laid = {}, {}
        self._create([_turned(each, scene, random) for each in scene.objects])

    def switch(self, lamp: str, color: str) -> None:
        """Replaces it with one of that colour. The next step shows it."""
        thing = self._laid[lamp]
        self._request("remove", "entity.Entity", name=self._models[lamp], type="MODEL")
        attributes, position = {**thing.attributes, "color": color}, self.poses()[lamp].position
        self._create([replace(thing, attributes=attributes, position=position)])

    def _create(self, things: list[SceneObject]) -> None:
        self._laid |= {each.id: each for each in things}
        self._models |= {each.id: f"thing{next(self._serial_numbers)}" for each in things}
        models = [{"sdf": thing_sdf(self._models[each.id], each)} for each in things]
        self._request("create_multiple", "entity_factory_v.EntityFactory_V", data=models)

    def move(self, parts: Mapping[str, Point], things: Mapping[str, Pose]) -> None:
        """Puts parts of the gantry, by name, and things, by id, elsewhere at once."""
        poses = {name: Pose(position) for name, position in parts.items()}
        poses |= {self._models[thing]: pose for thing, pose in things.items()}
        fields = [
            {
                "name": name,
                "position": dict(zip("xyz", position, strict=True)),
                "orientation": dict(zip("xyzw", orientation, strict=True)),
            }
            for name, (position, orientation) in poses.items()
        ]
        self._request("set_pose_vector", "pose_v.Pose_V", pose=fields)

    def step(self) -> CameraFrame:
        """Runs physics for one frame period, and returns what the cameras then see."""
        self._advance()
        self._gazebo.wait(self._is_up_to_date, "camera image")
        latest = self._gazebo.latest
        return CameraFrame(
            stamp=self._time,
            rgb=self._image(_RGB, np.uint8),
            depth=self._image(_DEPTH, np.float32)[..., 0],
            intrinsics=np.reshape(latest[_INFO].content, (3, 3)),
            spectator=self._image(_SPECTATOR, np.uint8) if _SPECTATOR in latest else None,
        )

    def poses(self) -> dict[str, Pose]:
        """Where each thing truly was at the last step, by its id in the layout."""
        known = self._gazebo.latest[_POSES].content
        return {thing: Pose(*known[name]) for thing, name in self._models.items()}

    def things(self) -> dict[str, Placed]:
        """As `poses`, with their shapes."""
        return {
            name: replace(
                pose.of(body_of(laid := self._laid[name])), color=laid.attributes["color"]
            )
            for name, pose in self.poses().items()
        }

    def _warm_up(self, patience: float) -> bool:
        """False if the server hangs. Frames are lost until the renderer finds its subscribers."""
        for topic, kind in {**self._topics, _INFO: "camera_info.CameraInfo"}.items():
            self._gazebo.subscribe(topic, kind)
        latest = self._gazebo.latest
        self._gazebo.wait(lambda: _POSES in latest, "world")
        for _ in range(round(PATIENCE / _WARM_UP_SECONDS)):
            self._advance()
            if not self._gazebo.until(lambda: latest[_POSES].stamp >= self._time, patience):
                return False
            if self._gazebo.until(self._is_up_to_date, _WARM_UP_SECONDS):
                return True
        raise CslError("Gazebo renders no image; see docs/simulation.md for the libraries it needs")

    def _advance(self) -> None:
        steps = world.STEPS_PER_FRAME
        self._request("control", "world_control.WorldControl", pause=True, multi_step=steps)
        self._time += FRAME_PERIOD

    def _is_up_to_date(self) -> bool:
        latest = self._gazebo.latest
        return _INFO in latest and all(
            topic in latest and latest[topic].stamp >= self._time for topic in self._topics
        )

    def _image(self, topic: str, dtype: type) -> NDArray[Any]:
        pixels: NDArray[Any] = np.frombuffer(self._gazebo.latest[topic].content, dtype)
        return pixels.reshape(world.IMAGE_HEIGHT, world.IMAGE_WIDTH, -1)

    def _request(self, service: str, kind: str, **fields: object) -> None:
        self._gazebo.request(f"{_SERVICES}/{service}", kind, fields)


def _turned(thing: SceneObject, scene: Scene, random: Random) -> SceneObject:
    if thing.attributes[TYPE] not in BLOCKS or thing.position is None:
        return thing
    gaps = [math.dist(thing.position[:2], x.position[:2]) for x in scene.objects if x.position]
    # A turned block is wider, and must not touch the one beside it.
    room = min((gap for gap in gaps if gap > WIDTH / 2), default=math.inf)
    limit = math.pi / 4 if room > WIDTH * math.sqrt(2) else 0.0
    return replace(thing, yaw=random.uniform(-limit, limit) + random.randrange(2) * math.pi / 2)
