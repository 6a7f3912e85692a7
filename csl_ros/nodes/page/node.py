"""Serves the live page, and carries what is said there to the grounder."""

from collections.abc import Sequence
from typing import Any

from geometry_msgs.msg import PointStamped
from rclpy.node import Node

from csl_ros.errors import CslError
from csl_ros.interaction.segmentation.clicks import click_for
from csl_ros.msg import Frame, Utterance
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node
from csl_ros.nodes.page.desk import Desk
from csl_ros.nodes.page.grounder_client import GrounderClient
from csl_ros.nodes.page.parameters import PageParameters
from csl_ros.nodes.page.sandbox import Sandbox
from csl_ros.nodes.page.sentences import SPEAKER
from csl_ros.report.site import serving
from csl_ros.scene import Scene


class PageNode(Node):
    def __init__(self) -> None:
        super().__init__("page")
        self._values = Parameters(self, PageParameters).values
        self._speech = self.create_publisher(Utterance, topics.UTTERANCE, topics.ANSWERS)
        self._clicks = self.create_publisher(PointStamped, topics.CLICKED_POINT, topics.ANSWERS)
        self._sandbox = Sandbox(self) if self._values.sandbox else None
        self._desk = Desk(GrounderClient(self), self._speak, self._sandbox)
        self.create_subscription(Frame, topics.FRAMES, self._on_frame, topics.ANSWERS)

    def run(self, spinner: Spinner) -> None:
        host = self._values.host
        with serving(self._desk, host, self._values.port) as address:
            self.get_logger().info(f"the page is at {address}")
            if host not in ("127.0.0.1", "::1", "localhost"):
                self.get_logger().warning("whoever can reach it can command and teach the robot")
            spinner.pause()

    def _speak(self, text: str, pointing: Scene | None) -> None:
        if not self._speech.get_subscription_count():
            raise CslError(f"no active grounder listens on {self._speech.topic_name}")
        if pointing:
            click = PointStamped()
            click.header.frame_id = pointing.frame_id
            click.point.x, click.point.y, click.point.z = click_for(pointing, pointing.pointed[0])
            self._clicks.publish(click)
        self._speech.publish(Utterance(text=text, speaker=SPEAKER))

    def _on_frame(self, frame: Any) -> None:
        if self._sandbox and frame.executable:
            try:
                self._sandbox.carry_out(frame)
            except (CslError, LookupError) as error:  # its thing has gone meanwhile
                self.get_logger().warning(f"cannot carry out {frame.text!r:.60}: {error}")
        self._desk.sentences.add_heard(frame)


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(PageNode, arguments)
