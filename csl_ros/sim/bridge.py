"""Gazebo's clock and camera on ROS topics, in lockstep with the nodes that read them."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rcl_interfaces.srv import GetParameters
from rclpy.qos import QoSProfile
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from csl_ros.msg import Scene
from csl_ros.nodes.common import topics
from csl_ros.nodes.perception import node as perception
from csl_ros.sim import stack
from csl_ros.sim.link import Link
from csl_ros.sim.simulation import FRAME_PERIOD, CameraFrame, Simulation
from csl_ros.support.stamps import SECOND, nanoseconds

_LATEST = QoSProfile(depth=1)


class Bridge:
    """`now` is the time on the clock topic, in nanoseconds."""

    def __init__(self, link: Link, simulation: Simulation, *, debug_images: bool = False) -> None:
        self._link, self._simulation = link, simulation
        self.now = 0
        self._seen_at = 0
        self._wants_debug_images = debug_images
        self._debug_image: Any = None
        node = link.node
        self._clock = node.create_publisher(Clock, stack.CLOCK, _LATEST)
        self._info = node.create_publisher(CameraInfo, perception.CAMERA_INFO, _LATEST)
        self._depth = node.create_publisher(Image, perception.DEPTH, _LATEST)
        self._rgb = node.create_publisher(Image, perception.IMAGE, _LATEST)
        self._grounder = node.create_client(GetParameters, "grounder/get_parameters")
        node.create_subscription(Scene, topics.SCENE, self._on_scene, topics.ANSWERS)
        if debug_images:
            node.create_subscription(Image, perception.DEBUG_IMAGE, self._on_debug_image, _LATEST)
        outlets = (self._info, self._depth, self._rgb)
        link.wait(lambda: all(x.get_subscription_count() for x in outlets), "the perception node")

    @property
    def debug_image(self) -> NDArray[np.uint8]:
        """What perception made of the last frame."""
        image = self._debug_image
        return np.frombuffer(image.data, np.uint8).reshape(image.height, image.width, 3)

    def step(self) -> CameraFrame:
        """One frame. It returns once the grounder has been given the scene."""
        view = self._simulation.step()
        self._tell_time(FRAME_PERIOD)
        header = Header(stamp=topics.BUILD.time(self.now), frame_id="camera")
        height, width = view.depth.shape
        k = view.intrinsics.ravel()
        self._info.publish(CameraInfo(header=header, height=height, width=width, k=k))
        self._depth.publish(_image(header, view.depth, "32FC1"))
        self._rgb.publish(_image(header, view.rgb, "rgb8"))
        self._link.wait(self._is_seen, "the perception node's scene")
        self._let_grounder_read()
        return view

    def skip(self, seconds: float) -> None:
        """Puts the clock forward over a spell in which nothing moves, to save rendering it."""
        self._tell_time(round(seconds * SECOND))

    def _tell_time(self, elapsed: int) -> None:
        self.now += elapsed
        self._clock.publish(Clock(clock=topics.BUILD.time(self.now)))
        self._let_grounder_read()  # it takes the clock at best effort, which images can overwrite

    def _let_grounder_read(self) -> None:
        """Its one thread serves topics before services, and this service changes nothing."""
        self._link.call(self._grounder, GetParameters.Request())

    def _is_seen(self) -> bool:
        image = self._debug_image
        is_drawn = image is not None and nanoseconds(image.header.stamp) == self.now
        return self._seen_at == self.now and (is_drawn or not self._wants_debug_images)

    def _on_scene(self, scene: Any) -> None:
        self._seen_at = nanoseconds(scene.header.stamp)

    def _on_debug_image(self, image: Any) -> None:
        self._debug_image = image


def _image(header: Any, pixels: NDArray[Any], encoding: str) -> Any:
    height, width = pixels.shape[:2]
    image = Image(header=header, height=height, width=width, encoding=encoding)
    image.step, image.data = pixels[0].nbytes, array("B", pixels.tobytes())
    return image
