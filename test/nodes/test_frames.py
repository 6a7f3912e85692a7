"""Scenes from a camera that moves, with the real tf2 where that is installed."""

import math
from dataclasses import replace
from importlib.util import find_spec

import pytest
from geometry_msgs.msg import Quaternion, TransformStamped, Vector3
from std_msgs.msg import Empty

from csl_ros.datasets.lessons import example_table
from csl_ros.episode import Episode
from csl_ros.interaction.messages.from_messages import read_point, read_scene
from csl_ros.msg import Scene
from csl_ros.nodes.common.topics import BUILD, message_type
from csl_ros.srv import Parse, Teach
from csl_ros.support.stamps import SECOND
from csl_ros.world.motion import Motion

HAS_TF2 = find_spec("tf2_ros") is not None
needs_tf2 = pytest.mark.skipif(not HAS_TF2, reason="needs tf2_ros, which ROS from pip lacks")

COMMAND = "put the red cube on the blue cube"
TABLE = replace(example_table(), workspace=None, robot=None, heading=None)
BASE = Motion((1.2, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0))
POSES = (
    Motion((0.1, 0.2, 0.9), (0.7, -0.6, 0.2, -0.3)),
    Motion((1.0, 0.4, 0.7), (0.1, 0.9, -0.4, 0.1)),
)


def moved(scene, goal):
    things = (replace(x, position=goal) if x is scene.objects[0] else x for x in scene.objects)
    return replace(scene, objects=tuple(things))


def from_camera(scene, pose, stamp):
    return BUILD.scene(pose.inverse().scene(scene, "camera"), stamp)


class Tf:
    def __init__(self, client):
        self._kind = message_type("tf2_msgs/msg/TFMessage")
        self.outlet = client.node.create_publisher(self._kind, "/tf", 100)

    def send(self, camera, stamp):
        transforms = []
        for name, pose in (("camera", camera), ("base", BASE)):
            each = TransformStamped(child_frame_id=name)
            each.header.frame_id, each.header.stamp = "odom", BUILD.time(stamp)
            turn = (value / math.hypot(*pose.rotation) for value in pose.rotation)
            each.transform.translation = Vector3(**dict(zip("xyz", pose.translation, strict=True)))
            each.transform.rotation = Quaternion(**dict(zip("xyzw", turn, strict=True)))
            transforms.append(each)
        self.outlet.publish(self._kind(transforms=transforms))


def start(client, model, **parameters):
    tf = Tf(client)
    frames = {"fixed_frame": "odom", "robot_frame": "base", "max_scene_age": 600.0}
    grounder = client.grounder(model_dir=model, **frames, **parameters)
    client.reach(tf.outlet)
    return grounder, tf


def on_blue():
    x, y, z = TABLE.objects[1].position
    return x, y, z + TABLE.objects[1].size[2]


@needs_tf2
def test_a_scene_waits_for_its_transform_and_stop_does_not(client, starter):
    scenes, cancels = [], []
    client.node.create_subscription(Scene, "csl/command_scene", lambda x, _: scenes.append(x), 10)
    client.node.create_subscription(Empty, "csl/cancel", lambda x, _: cancels.append(x), 10)
    _, tf = start(client, starter, mode="act", transform_wait=10.0)

    def show_and_say(pose, *texts):
        stamp, status = client.now(), client.status()
        client.scene.publish(from_camera(TABLE, pose, stamp))
        client.until(lambda: client.scenes_read() > int(status["scenes"]))
        for text in texts:
            client.say(text)
        heard = int(status["utterances"]) + len(texts)
        client.until(lambda: int(client.status()["utterances"]) == heard)
        return stamp

    stamp = show_and_say(POSES[0], COMMAND)
    assert not client.frames
    tf.send(POSES[0], stamp)
    tf.send(POSES[1], stamp + 1000)  # the latest is not the scene's
    frame = client.next_frame()
    assert (frame.actionable, frame.header.frame_id) == (True, "odom")
    assert read_point(frame.goal.position) == pytest.approx(on_blue())
    (scene,) = client.until(lambda: scenes)
    assert scene.header == frame.header
    assert (*read_scene(scene).robot, abs(scene.heading)) == pytest.approx((1.2, 0, 0, math.pi))

    stamp = show_and_say(POSES[1], COMMAND, "stop")
    client.until(lambda: cancels)
    assert not client.frames
    tf.send(POSES[1], stamp)
    frame = client.next_frame()
    assert (frame.status, frame.actionable) == ("ok", False)


@needs_tf2
def test_each_scene_of_a_request_is_transformed_at_its_own_stamp(client, starter):
    grounder, tf = start(client, starter, transform_wait=0.3)
    stamps = client.now() - 20 * SECOND, client.now()
    for pose, stamp in zip(POSES, stamps, strict=True):
        tf.send(pose, stamp)
    lesson = BUILD.demonstration(Episode(text=COMMAND))
    lesson.scene = from_camera(TABLE, POSES[0], stamps[0])
    lesson.after = from_camera(moved(TABLE, on_blue()), POSES[1], stamps[1])
    client.status()

    frame = client.call(Parse, "csl/parse", text=COMMAND, scene=lesson.scene).frame
    assert (frame.header.frame_id, read_point(frame.goal.position)) == (
        "odom",
        pytest.approx(on_blue()),
    )
    assert client.call(Teach, "csl/teach", demonstration=lesson).notation == frame.notation
    client.demonstration.publish(lesson)
    assert client.next_frame().goal == frame.goal

    lesson.scene.header.frame_id = "moon"
    refused = client.call(Teach, "csl/teach", demonstration=lesson)
    assert (refused.success, "from 'moon' to 'odom'" in refused.message) == (False, True)
    client.show_until_read(replace(TABLE, frame_id="odom"), stamps[1])
    client.show_until_read(replace(TABLE, frame_id="camera"), stamps[1] + SECOND)
    assert not client.ask(COMMAND).has_scene
    assert "tf has none for that time" in grounder.output


@pytest.mark.skipif(HAS_TF2, reason="tf2_ros is installed")
def test_without_tf2_a_fixed_frame_says_what_to_install(client):
    grounder = client.start(fixed_frame="odom")
    assert grounder.wait() == 1
    assert "needs the ROS package tf2_ros_py" in grounder.output
    assert "Traceback" not in grounder.output


def test_without_a_fixed_frame_mixed_frames_are_refused(client):
    grounder = client.grounder(max_scene_age=600.0)
    before, after = replace(TABLE, frame_id="map"), replace(moved(TABLE, on_blue()), frame_id="eye")
    lesson = BUILD.demonstration(Episode(text=COMMAND, scene=before, after=after))
    assert "different frames" in client.call(Teach, "csl/teach", demonstration=lesson).message
    client.show_until_read(before)
    assert client.ask(COMMAND).header.frame_id == "map"
    client.until(lambda: client.show(after) or "refused a scene after" in grounder.output)
    assert "'map' and 'eye'" in client.status()["message"]
