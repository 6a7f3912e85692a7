"""Shows the scene, what the latest utterance names, and its goal, in RViz."""

from collections.abc import Sequence
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from visualization_msgs.msg import MarkerArray

from csl_ros.interaction.messages.from_messages import read_scene
from csl_ros.msg import Frame, Scene
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node
from csl_ros.nodes.common.tally import Tally
from csl_ros.nodes.markers.parameters import MarkersParameters
from csl_ros.nodes.markers.shapes import marker_array

_NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
_LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class MarkersNode(Node):
    def __init__(self) -> None:
        super().__init__("markers")
        self._values = Parameters(self, MarkersParameters).values
        self._tally = Tally(self.get_logger())
        self._scene: Any = None
        self._frame: Any = None
        self._is_drawn = True
        self._markers = self.create_publisher(MarkerArray, topics.MARKERS, _LATCHED)
        self.create_subscription(Scene, topics.SCENE, self._on_scene, _NEWEST)
        self.create_subscription(Frame, topics.FRAMES, self._on_frame, topics.ANSWERS)

    def run(self, spinner: Spinner) -> None:
        while spinner.until(lambda: not self._is_drawn):
            self._is_drawn = True
            with self._tally.refusing(f"a message on {topics.SCENE}"):
                frame_id = self._scene.header.frame_id or self._values.frame_id
                self._markers.publish(marker_array(read_scene(self._scene), frame_id, self._frame))
            spinner.pause(1 / self._values.rate)

    def _on_scene(self, scene: Any) -> None:
        self._scene, self._is_drawn = scene, False

    def _on_frame(self, frame: Any) -> None:
        self._frame, self._is_drawn = frame, self._scene is None


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(MarkersNode, arguments)
