"""Puts scenes into the fixed frame at their stamps, with the robot where tf says it was."""

import time
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, TypeVar

from csl_ros.interaction import Demonstration, Observation
from csl_ros.interaction.events import Click
from csl_ros.interaction.messages import from_messages
from csl_ros.nodes.common.transforms import NoTransformError, Transforms
from csl_ros.nodes.grounder.parameters import GrounderParameters
from csl_ros.scene import Scene
from csl_ros.support.stamps import nanoseconds

T = TypeVar("T")

RETRY_SECONDS = 0.01
# A whole lesson is sent after its last scene, which may be long after its first.
_HISTORY_SECONDS = 60.0


class Reframing:
    """With neither `fixed_frame` nor `robot_frame` it changes nothing, and needs no tf2."""

    def __init__(self, node: Any, values: GrounderParameters) -> None:
        self._fixed, self._robot = values.fixed_frame, values.robot_frame
        self.patience = values.transform_wait
        self._tf = Transforms(node, _HISTORY_SECONDS) if self._fixed or self._robot else None

    def observation(self, seen: Observation) -> Observation:
        """It does not wait: `NoTransformError` says to try again."""
        if self._tf is None or seen.scene is None:
            return seen
        scene = self._scene(seen.scene, seen.stamp or 0)
        return replace(seen, scene=scene, frame_id=scene.frame_id)

    def read_observation(self, message: Any, received: int) -> Observation:
        """For a scene that cannot be put aside. It blocks while the transform may still come."""
        seen = from_messages.read_observation(message, received)
        return self._patiently(lambda: self.observation(seen))

    def read_demonstration(
        self, message: Any, received: int, action_labels: Collection[str]
    ) -> Demonstration:
        """Blocks likewise. Each of its two scenes has its own stamp."""
        lesson = from_messages.read_demonstration(message, received, action_labels)
        seen, after = lesson.observation, lesson.after
        if self._tf is None or seen is None:
            return lesson
        if after is not None:  # a scene whose frame has no name is in the other's
            name = seen.frame_id or after.frame_id
            seen = replace(seen, scene=seen.scene and replace(seen.scene, frame_id=name))
            after = replace(after, frame_id=after.frame_id or name)
        stamp = nanoseconds(message.after.header.stamp)
        return self._patiently(
            lambda: replace(
                lesson,
                observation=self.observation(seen),
                after=after and self._scene(after, stamp),
            )
        )

    def read_click(self, message: Any, received: int) -> Click:
        """Blocks likewise."""
        click, tf = from_messages.read_click(message, received), self._tf
        if tf is None or not self._fixed or click.frame_id in ("", self._fixed):
            return click
        pose = self._patiently(lambda: tf.pose(click.frame_id, self._fixed, click.stamp or 0))
        return replace(click, point=pose.point(click.point), frame_id=self._fixed)

    def close(self) -> None:
        if self._tf is not None:
            self._tf.close()

    def _scene(self, scene: Scene, stamp: int) -> Scene:
        assert self._tf is not None
        source = scene.frame_id or self._fixed
        target = self._fixed or source
        if source != target:
            scene = self._tf.pose(source, target, stamp).scene(scene, target)
        # A scene with a heading and no frame is a world of its own, such as a recorded lesson.
        if self._robot and target and (scene.frame_id or scene.heading is None):
            pose = self._tf.pose(self._robot, target, stamp)
            scene = replace(scene, robot=pose.translation, heading=pose.heading())
        return scene if scene.frame_id == target else replace(scene, frame_id=target)

    def _patiently(self, attempt: Callable[[], T]) -> T:
        deadline = time.monotonic() + self.patience
        while True:
            try:
                return attempt()
            except NoTransformError:
                if time.monotonic() >= deadline:
                    raise
            time.sleep(RETRY_SECONDS)
