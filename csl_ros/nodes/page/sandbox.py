"""A kitchen that stands in for a robot: it is the scene stream, and it carries commands out."""

import threading
from dataclasses import replace
from typing import Any

from csl_ros.datasets.lessons.room import example_kitchen
from csl_ros.interaction.messages.from_messages import read_step
from csl_ros.msg import Scene as SceneMessage
from csl_ros.nodes.common import topics
from csl_ros.scene import TYPE, Scene, SceneObject
from csl_ros.world.actions import model_of
from csl_ros.world.world import World

CONTAINERS = ("bowl",)
STATES = {"light": ("lit", "dark")}

_PERIOD_SECONDS = 0.2
_COLOURS = {
    "table": (0.8, 0.68, 0.5),
    "tray": (0.45, 0.5, 0.56),
    "bowl": (0.95, 0.95, 0.9),
    "cup1": (0.2, 0.4, 0.85),
    "cup2": (0.2, 0.65, 0.35),
    "apple": (0.85, 0.15, 0.15),
    "spoon": (0.65, 0.65, 0.7),
}
_LAMP = SceneObject(
    id="lamp",
    attributes={TYPE: "lamp", "light": "dark"},
    position=(1.05, 0.05, 0.85),
    size=(0.1, 0.1, 0.2),
    features={"rgb": (0.95, 0.8, 0.25)},
)


def sandbox_kitchen() -> Scene:
    kitchen = example_kitchen()
    things = (replace(each, features={"rgb": _COLOURS[each.id]}) for each in kitchen.objects)
    return replace(kitchen, objects=(*things, _LAMP))


class Sandbox:
    """Any thread may change the scene."""

    def __init__(self, node: Any) -> None:
        self._node, self.scene, self._changing = node, sandbox_kitchen(), threading.RLock()
        self._scenes = node.create_publisher(SceneMessage, topics.SCENE, topics.ANSWERS)
        node.create_timer(_PERIOD_SECONDS, self._publish)

    def show(self, scene: Scene) -> None:
        with self._changing:
            self.scene = scene
            self._publish()

    def carry_out(self, frame: Any) -> None:
        with self._changing:
            world = World(self.scene)
            for step in map(read_step, frame.steps):
                if model := model_of(world, step.action):
                    world = world.later(model.apply(world, step))
            self.show(world.scene)

    def _publish(self) -> None:
        with self._changing:
            now = self._node.get_clock().now().nanoseconds
            self._scenes.publish(topics.BUILD.scene(self.scene, now))
