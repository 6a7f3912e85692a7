"""Lessons on the scene stream from a camera that moves, against the same from a fixed one.

It needs tf2_ros. A new grounder watches demonstrations, and then obeys new commands.
"""

import argparse
import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from geometry_msgs.msg import Quaternion, TransformStamped, Vector3
from std_msgs.msg import String

from benchmarks.ros import NAMESPACE, Client, ros_client, running
from benchmarks.timing import report
from csl_ros.cli.options import positive
from csl_ros.datasets.lessons import generate_lessons
from csl_ros.episode import Episode
from csl_ros.interaction.messages.from_messages import read_goal
from csl_ros.msg import Frame
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.command import node_command
from csl_ros.scene import Scene, View
from csl_ros.world.change import find_change, is_right_goal
from csl_ros.world.motion import Motion

CAMERAS = ("fixed", "circling", "panning")
PERIOD, NOISE = 0.02, 0.002
# Lessons go by about ten times as fast as a person gives them.
TIMING = {"settle_time": 0.1, "hold_time": 0.1, "scene_wait": 0.01}
SCENES_BEFORE, SCENES_AFTER = 4, 12
PANS = (-0.3, 0.0, 0.3, 0.0)


def turned(axis: int, angle: float) -> Motion:
    x, y, z = (math.sin(angle / 2) * (at == axis) for at in range(3))
    return Motion(rotation=(x, y, z, math.cos(angle / 2)))


def optical_pose(camera: str, step: int) -> Motion:
    """A metre from the middle of the table, and looking down at about 55 degrees."""
    around = 0.2 * step if camera == "circling" else 0.0
    nod = 0.15 * math.sin(0.3 * step) if camera == "circling" else 0.0
    pose = Motion((0.5, 0.0, 0.0)).after(turned(2, around - math.pi / 2))
    pose = pose.after(turned(0, -math.radians(145) + nod)).after(Motion((0.0, 0.0, -1.0)))
    return pose.after(turned(1, PANS[step % len(PANS)] if camera == "panning" else 0.0))


class Camera:
    """Reports in its optical frame what is in its field. Each transform comes a scene late."""

    def __init__(self, client: Client, kind: str, seed: int) -> None:
        self._client, self._kind, self._random = client, kind, Random(seed)
        self._angles = (0.6, 1.2) if kind == "panning" else (1.4, 1.2)
        self._tf_type = topics.message_type("tf2_msgs/msg/TFMessage")
        self.tf = client.node.create_publisher(self._tf_type, "tf", 100)
        self._owed: list[Any] = []
        self._step = self.shown = self.present = 0

    def film(self, scene: Scene, count: int) -> None:
        for _ in range(count):
            self._step += 1
            stamp, pose = time.time_ns(), optical_pose(self._kind, self._step)
            self._client.scenes.publish(topics.BUILD.scene(self._seen(scene, pose), stamp))
            self.tf.publish(self._tf_type(transforms=self._owed))
            self._owed = [_stamped("camera", pose, stamp), _stamped("base", Motion(), stamp)]
            self._client.pause(PERIOD)

    def _seen(self, scene: Scene, pose: Motion) -> Scene:
        noisy = (
            replace(each, position=tuple(self._random.gauss(x, NOISE) for x in each.position))
            for each in scene.objects
        )
        if self._kind == "fixed":
            return Scene(objects=tuple(noisy), robot=(0, 0, 0), heading=0.0, frame_id="odom")
        things = pose.inverse().scene(Scene(objects=tuple(noisy))).objects
        shown = tuple(each for each in things if each.held or self._is_in_field(*each.position))
        self.shown, self.present = self.shown + len(shown), self.present + len(things)
        view = View(position=(0, 0, 0), orientation=(0, 0, 0, 1), angles=self._angles)
        return Scene(objects=shown, view=view, frame_id="camera")

    def _is_in_field(self, x: float, y: float, z: float) -> bool:
        width, height = self._angles
        return abs(math.atan2(x, z)) < width / 2 and abs(math.atan2(y, z)) < height / 2


def _stamped(name: str, pose: Motion, stamp: int) -> Any:
    message = TransformStamped(child_frame_id=name)
    message.header.frame_id, message.header.stamp = "odom", topics.BUILD.time(stamp)
    message.transform.translation = Vector3(**dict(zip("xyz", pose.translation, strict=True)))
    message.transform.rotation = Quaternion(**dict(zip("xyzw", pose.rotation, strict=True)))
    return message


def commands(count: int, seed: int) -> Iterator[Episode]:
    """Without corners, since a tilted frame cannot give a workspace."""
    lessons = generate_lessons(10 * count, seed=seed, kinds=["command"])
    return islice((x for x in lessons if all(e.type != "corner" for e in x.frame.entities)), count)


def run(client: Client, camera: Camera, episodes: Iterator[Episode], *, shows: bool) -> float:
    """The percentage of commands that get the status ok and the right goal."""
    frames, right = list[Any](), []
    inlet = client.node.create_subscription(Frame, topics.FRAMES, lambda x, _: frames.append(x), 10)
    client.until(lambda: client.text.get_subscription_count() and inlet.get_publisher_count())
    camera.film(Scene(), 100)  # while the two ends find each other
    for each in episodes:
        camera.film(Scene(), len(PANS))  # the table is cleared
        camera.film(each.scene, SCENES_BEFORE + (0 if shows else SCENES_BEFORE))
        client.text.publish(String(data=each.text))
        client.until(lambda scene=each.scene: frames or camera.film(scene, 1))
        frame, wanted = frames.pop(), find_change(each.scene, each.after)
        is_right = wanted and is_right_goal(read_goal(frame.goal), wanted, each.scene)
        right.append(bool(frame.status == frame.STATUS_OK and is_right))
        camera.film(each.after, SCENES_AFTER * shows)
    client.node.destroy_subscription(inlet)
    return 100 * statistics.mean(right)


def measure(client: Client, kind: str, seed: int, lessons: int, tests: int) -> float:
    camera = Camera(client, kind, seed)
    frames = {} if kind == "fixed" else {"fixed_frame": "odom", "robot_frame": "base"}
    with tempfile.TemporaryDirectory() as folder:
        for mode, episodes in (
            ("teach", commands(lessons, seed)),
            ("act", commands(tests, 1000 + seed)),
        ):
            values = {"model_dir": folder, "mode": mode, "seed": seed, **frames, **TIMING}
            client.until(lambda: not client.text.get_subscription_count())
            with running([*node_command("grounder", NAMESPACE, values), "-r", "/tf:=tf"]):
                right = run(client, camera, episodes, shows=mode == "teach")
    client.node.destroy_publisher(camera.tf)
    in_view = 100 * camera.shown / camera.present if camera.present else 100.0
    report(f"{kind} camera", seed=seed, right=right, in_view=in_view)
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=positive, default=3)
    parser.add_argument("--lessons", type=positive, default=150)
    parser.add_argument("--tests", type=positive, default=100)
    parser.add_argument("--cameras", nargs="+", choices=CAMERAS, default=CAMERAS)
    given = parser.parse_args()
    with ros_client() as client:
        for kind in given.cameras:
            seeds = range(given.seeds)
            scores = [measure(client, kind, x, given.lessons, given.tests) for x in seeds]
            report(f"{kind} camera", median=statistics.median(scores), worst=min(scores))


if __name__ == "__main__":
    main()
