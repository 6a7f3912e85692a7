"""Carries out the grounder's frames with the gantry. It knows only what is on the topics."""

from collections import deque
from collections.abc import Callable
from typing import Any

from std_msgs.msg import Bool, Empty

from csl_ros.interaction.messages.from_messages import expiry, read_point
from csl_ros.msg import Frame, Scene
from csl_ros.nodes.common import topics
from csl_ros.scene import Point
from csl_ros.sim.gantry import Gantry, Motion

_SCENES_KEPT = 300


class Executor:
    """Takes commands in turn. `stride` is as in `Gantry.carry`, and `now` gives nanoseconds."""

    def __init__(self, node: Any, gantry: Gantry, stride: float, now: Callable[[], int]) -> None:
        self._gantry, self._stride, self._now = gantry, stride, now
        self._scenes: deque[Any] = deque(maxlen=_SCENES_KEPT)
        self._commands: deque[Any] = deque()
        self._motion: Motion | None = None
        self.after_frame: Callable[[Any], None] = lambda _frame: None
        """A second subscription could get a frame first, and find the robot with nothing to do."""

        self._busy = node.create_publisher(Bool, topics.ROBOT_BUSY, topics.LOSSLESS)
        node.create_subscription(Scene, topics.SCENE, self.on_scene, topics.ANSWERS)
        node.create_subscription(Frame, topics.FRAMES, self.on_frame, topics.ANSWERS)
        node.create_subscription(Empty, topics.CANCEL, self.on_cancel, topics.ANSWERS)

    def on_scene(self, scene: Any) -> None:
        self._scenes.append(scene)

    def on_frame(self, frame: Any) -> None:
        if frame.actionable and frame.goal.object:
            self._commands.append(frame)
        self.after_frame(frame)

    def on_cancel(self, _message: Any) -> None:
        """The gantry stops where it is, and keeps hold of its block."""
        self._commands.clear()
        self._rest()

    def advance(self) -> bool:
        """Moves the gantry on by one frame. False if there is nothing to do."""
        while self._motion or self._commands:
            if self._motion is None:
                self._begin(self._commands.popleft())
                continue
            for _ in self._motion:
                return True
            self._rest()
        return False

    def _begin(self, frame: Any) -> None:
        source = self._whereabouts(frame)
        if source is None or self._now() > expiry(frame):
            return
        target = read_point(frame.goal.position) if frame.goal.has_position else None
        self._busy.publish(Bool(data=True))
        self._motion = self._gantry.carry(source, target, self._stride)

    def _whereabouts(self, frame: Any) -> Point | None:
        """Where the object was in the scene that the frame speaks of."""
        for scene in self._scenes:
            if scene.header.stamp == frame.header.stamp:
                places = {each.id: read_point(each.position) for each in scene.objects}
                return places.get(frame.goal.object)
        return None

    def _rest(self) -> None:
        if self._motion:
            self._motion = None
            self._busy.publish(Bool(data=False))
