"""Watches a camera, and publishes what is on the table."""

import math
import re
import time
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from csl_ros.errors import InputError
from csl_ros.msg import Scene
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.diagnostics import diagnostics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node, steady_timer
from csl_ros.nodes.common.tally import Tally
from csl_ros.nodes.perception import parameters as choices
from csl_ros.nodes.perception.mount import Mount
from csl_ros.nodes.perception.parameters import PerceptionParameters
from csl_ros.nodes.perception.subscription import SILENCE, CameraSubscription
from csl_ros.nodes.perception.worker import ImageWorker
from csl_ros.perception.pairing import Pairing, Shot
from csl_ros.perception.settings import DETECTOR, PerceptionSettings
from csl_ros.support.extras import require_extra
from csl_ros.support.stamps import SECOND, nanoseconds

if TYPE_CHECKING:
    from csl_ros.perception.watching import CameraWatch
    from csl_ros.world.motion import Motion

IMAGE, COMPRESSED = "camera/image", "camera/image/compressed"
CAMERA_INFO, DEPTH = "camera/camera_info", "camera/depth"
DEBUG_IMAGE = "csl/debug_image"

_COUNTERS = ("images", "scenes", "objects", "unpaired", "refused")
_KEPT = 5


class PerceptionNode(Node):
    def __init__(self) -> None:
        require_extra("vision", "cv2")
        super().__init__("perception")
        self._values = values = Parameters(self, PerceptionParameters).values
        if values.backend == DETECTOR:
            require_extra("detector", "PIL", "torch", "transformers")
        if not values.use_tf and values.camera_position[2] <= values.table_height:
            raise InputError(
                "set camera_position and camera_rpy, or use_tf: "
                "the camera must be above table_height"
            )
        self._mount = Mount(self, values.base_frame, self._advance) if values.use_tf else None
        self._image_topics = self._choose_image_topics()
        self._tally = Tally(self.get_logger())
        self._pairing = Pairing(values.depth_tolerance, SILENCE)
        self._scenes = self.create_publisher(Scene, topics.SCENE, _KEPT)
        self._debug_images = self.create_publisher(Image, DEBUG_IMAGE, 1)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._watch: CameraWatch | None = None
        self._job: Future | None = None
        self._feeds: list[CameraSubscription] = []
        self._info: Any = None
        self._last_image_at = time.monotonic()
        self._last_raw_at = -math.inf
        self._worker = ImageWorker(self.create_guard_condition(self._advance).trigger)

    def run(self, spinner: Spinner) -> None:
        with closing(self._worker):
            steady_timer(self, 1.0, self._report)
            loading = self._worker.submit(self._load)
            spinner.until(loading.done)
            self._watch = loading.result()
            self._subscribe(CameraInfo, CAMERA_INFO, self._on_info)
            if self._values.use_depth:
                self._subscribe(Image, DEPTH, self._on_depth)
            if topic := self._image_topics.get(Image):
                self._subscribe(Image, topic, self._on_image)
            if topic := self._image_topics.get(CompressedImage):
                self._subscribe(CompressedImage, topic, self._on_compressed)
            steady_timer(self, 1.0, self._follow_publishers)
            self._last_image_at = time.monotonic()
            self.get_logger().info(f"watching {self._image_topic}")
            spinner.pause()

    def _choose_image_topics(self) -> dict[type, str]:
        """A driver compresses only while that form has a subscriber."""
        if self._values.image_transport == choices.RAW:
            return {Image: IMAGE}
        if self._values.image_transport == choices.AUTO:
            return {Image: IMAGE, CompressedImage: COMPRESSED}
        if self.resolve_topic_name(COMPRESSED) != self.resolve_topic_name(
            COMPRESSED, only_expand=True
        ):
            return {CompressedImage: COMPRESSED}
        # As in image_transport, remapping the image is enough.
        return {CompressedImage: f"{self.resolve_topic_name(IMAGE)}/compressed"}

    @property
    def _image_topic(self) -> str:
        return str(self.resolve_topic_name(next(iter(self._image_topics.values()))))

    def _is_rectified(self) -> bool:
        if self._values.image_geometry != choices.AUTO:
            return self._values.image_geometry == choices.RECTIFIED
        names = map(self.resolve_topic_name, self._image_topics.values())
        return any("rect" in re.split("[/_]", name) for name in names)

    def _load(self) -> "CameraWatch":
        from csl_ros.perception.watching import CameraWatch

        values = self._values
        settings = {each.name: getattr(values, each.name) for each in fields(PerceptionSettings)}
        pose = values.camera_position, values.camera_rpy
        return CameraWatch(PerceptionSettings(**settings), *pose, rectified=self._is_rectified())

    def _subscribe(self, kind: type, topic: str, callback: Callable[[Any], None]) -> None:
        feed = CameraSubscription(self, kind, topic, callback, reliable=self._values.reliable)
        self._feeds.append(feed)

    def _follow_publishers(self) -> None:
        for feed in self._feeds:
            feed.follow_publishers()

    def _on_info(self, info: Any) -> None:
        self._info = info
        self._advance()

    def _on_depth(self, depth: Any) -> None:
        self._pairing.add_depth(depth)
        self._advance()

    def _on_compressed(self, image: Any) -> None:
        # image_transport offers each picture in both forms.
        if time.monotonic() - self._last_raw_at > SILENCE:
            self._accept(image)

    def _on_image(self, image: Any) -> None:
        self._last_raw_at = time.monotonic()
        self._accept(image)

    def _accept(self, image: Any) -> None:
        self._tally.counts["images"] += 1
        self._last_image_at = time.monotonic()
        self._pairing.add_image(image, self._last_image_at)
        self._advance()

    def _advance(self) -> None:
        """Publishes what the worker has finished, and hands it the next image."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            with self._tally.refusing("a camera image"):
                self._publish(*job.result())
        if self._job or self._info is None:
            return
        with self._tally.refusing("a camera image"):
            if self._mount is None:
                self._begin(self._next_shot())
            else:
                self._begin(*self._mount.locate(self._next_shot))

    def _next_shot(self) -> Shot | None:
        expects_depth = self._expects_depth()
        shot = self._pairing.take(time.monotonic(), expects_depth=expects_depth)
        if shot and shot.depth is None and expects_depth:
            topic = self.resolve_topic_name(DEPTH)
            message = (
                f"nothing on {topic} is within depth_tolerance of the image: going by the table"
            )
            self._tally.fault("unpaired", message)
        return shot

    def _begin(self, shot: Shot | None, pose: "Motion | None" = None) -> None:
        if shot is None:
            return
        stamp = nanoseconds(shot.image.header.stamp) or self.get_clock().now().nanoseconds
        draw = self._debug_images.get_subscription_count() > 0
        look = partial(self._look, shot, self._info, stamp, pose, draw=draw)
        self._job = self._worker.submit(look)

    def _expects_depth(self) -> bool:
        return self._values.use_depth and self.count_publishers(self.resolve_topic_name(DEPTH)) > 0

    def _look(
        self, shot: Shot, info: Any, stamp: int, pose: "Motion | None", *, draw: bool
    ) -> tuple[Any, Any]:
        """Runs on the worker."""
        assert self._watch
        scene, picture = self._watch.look(shot, info, stamp / SECOND, draw=draw, pose=pose)
        message = topics.BUILD.scene(scene, stamp, self._values.base_frame)
        if picture is None:
            return message, None
        height, width, _ = picture.shape
        debug = Image(height=height, width=width, encoding="rgb8", step=3 * width)
        debug.header, debug.data = shot.image.header, array("B", picture.tobytes())
        return message, debug

    def _publish(self, scene: Any, debug: Any) -> None:
        self._tally.counts["scenes"] += 1
        self._tally.counts["objects"] = len(scene.objects)
        # The scene goes last: in Fast DDS's shared memory, an image overwrites what is unread.
        if debug is not None:
            self._debug_images.publish(debug)
        self._scenes.publish(scene)

    def _report(self) -> None:
        self._advance()
        counts = self._tally.counts
        if self._watch and counts["images"] and self._info is None:
            topic = self.resolve_topic_name(CAMERA_INFO)
            self._tally.fault("uncalibrated", f"images arrive, but nothing on {topic}")
        warnings = self._tally.recent_faults()
        if not self._watch:
            warnings.append(f"loading the back end {self._values.backend}")
        elif time.monotonic() - self._last_image_at > SILENCE:
            warnings.append(f"no image arrives on {self._image_topic}")
        values = {name: counts[name] for name in _COUNTERS}
        self._diagnostics.publish(diagnostics(self, "perception", warnings=warnings, values=values))


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(PerceptionNode, arguments)
