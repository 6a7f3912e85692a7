"""The perception node, fed with frames that Gazebo rendered."""

import math
import os
import signal
import sys
from array import array
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from geometry_msgs.msg import Quaternion, TransformStamped, Vector3
from rclpy.qos import ReliabilityPolicy, qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from csl_ros.interaction.messages.from_messages import read_scene
from csl_ros.msg import Scene
from csl_ros.nodes.common.topics import message_type

cv2 = pytest.importorskip("cv2", reason="needs the extra vision")

ROOT = Path(__file__).parents[2]
RENDERS = ROOT / "test" / "perception" / "renders"
TRUTH = yaml.safe_load((RENDERS / "truth.yaml").read_text())
POSE = {"camera_position": TRUTH["camera"]["position"], "camera_rpy": TRUTH["camera"]["rpy"]}
VIEWER = """
import rclpy, sensor_msgs.msg
rclpy.init()
node = rclpy.create_node("viewer")
node.create_subscription(sensor_msgs.msg.Image, "csl/debug_image", lambda picture: None, 1)
rclpy.spin(node)
"""
DRIVER = """
import array, rclpy
from sensor_msgs.msg import CameraInfo, Image
rclpy.init()
node, size = rclpy.create_node("driver"), {"width": 1280, "height": 720}
quality = rclpy.qos.qos_profile_sensor_data
images = node.create_publisher(Image, "camera/image", quality)
infos = node.create_publisher(CameraInfo, "camera/camera_info", quality)
image = Image(**size, encoding="rgb8", step=3840, data=array.array("B", bytes(3840 * 720)))
info = CameraInfo(**size, k=[900.0, 0, 640, 0, 900, 360, 0, 0, 1])
node.create_timer(0.1, lambda: (infos.publish(info), images.publish(image)))
rclpy.spin(node)
"""
HAS_TF2 = find_spec("tf2_ros") is not None


def image(file, encoding):
    pixels = cv2.imread(str(RENDERS / file), cv2.IMREAD_UNCHANGED)
    data = array("B", pixels.tobytes())
    return Image(width=640, height=480, encoding=encoding, step=len(data) // 480, data=data)


def png(file):
    return CompressedImage(format="png", data=array("B", (RENDERS / file).read_bytes()))


class Camera:
    def __init__(self, client, **kinds):
        self._client, self.scenes, self._seconds = client, [], 0
        self._outlets = {
            name: client.node.create_publisher(kind, f"camera/{name.replace('__', '/')}", 5)
            for name, kind in {"camera_info": CameraInfo, **kinds}.items()
        }
        client.node.create_subscription(Scene, "csl/scene", self.scenes.append, 5)

    def connect(self):
        self._client.reach(*self._outlets.values())

    def calibrate(self, **fields):
        info = CameraInfo(width=640, height=480, **{"k": TRUTH["camera"]["matrix"]} | fields)
        self._outlets["camera_info"].publish(info)

    def send(self, **messages):
        self._seconds += 10
        for name, message in messages.items():
            message.header.stamp.sec = self._seconds
            self._outlets[name].publish(message)

    def next_scene(self):
        self._client.until(lambda: self.scenes)
        assert self.scenes[0].header.stamp.sec == self._seconds
        return self.scenes.pop(0)


def assert_shows(scene, name):
    def matches(seen, block):
        place = seen.position.x, seen.position.y, seen.position.z
        return (
            {each.value for each in seen.attributes} == {block["type"], block["color"]}
            and math.dist(place, block["position"]) < 0.01
            and seen.held == block.get("held", False)
        )

    assert len(scene.objects) == len(TRUTH[name])
    assert all(any(matches(seen, block) for seen in scene.objects) for block in TRUTH[name])


def test_each_image_and_its_depth_give_one_scene_and_a_debug_image(client):
    camera, pictures = Camera(client, image=Image, depth=Image), []
    client.node.create_subscription(Image, "csl/debug_image", pictures.append, 5)
    settings = ("--ros-args", "--params-file", str(ROOT / "config" / "perception.yaml"))
    program = (*client.csl, "node", "perception", *settings)
    node = client.start(program=program, reliable=True, use_sim_time=True, base_frame="table")
    camera.connect()
    camera.calibrate()
    for name in ("stack", "held"):
        camera.send(image=image(f"{name}.png", "bgr8"), depth=image(f"{name}-depth.png", "16UC1"))
        assert_shows(scene := camera.next_scene(), name)
    assert (scene.header.frame_id, scene.workspace.max.x) == ("table", 0.8)
    read = read_scene(scene)
    assert (read.heading, read.view.position) == (0, tuple(POSE["camera_position"]))
    client.until(lambda: pictures)
    assert (pictures[0].encoding, len(pictures[0].data)) == ("rgb8", 640 * 480 * 3)

    camera.send(image=image("shapes.png", "bgr8"))
    assert_shows(camera.next_scene(), "shapes")
    assert "camera/depth is within depth_tolerance" in node.output
    assert node.stop() == 0


def test_a_debug_image_does_not_overwrite_the_scene_before_it_is_read(client):
    camera = Camera(client, image=Image)
    viewer = client.start(program=(sys.executable, "-c", VIEWER))
    client.start("perception", reliable=True, **POSE)
    grounder = client.grounder(units=50)
    client.until(lambda: client.node.count_subscribers("csl/debug_image"))
    camera.connect()
    camera.calibrate()

    def show():
        camera.send(image=image("shapes.png", "bgr8"))
        camera.next_scene()

    client.until(lambda: show() or client.scenes_read())
    expected = client.scenes_read() + 1
    for late in (viewer, grounder):
        late.popen.send_signal(signal.SIGSTOP)
    try:
        show()
        client.pause(0.2)
        grounder.popen.send_signal(signal.SIGCONT)
        client.until(lambda: client.scenes_read() >= expected)
    finally:
        for late in (viewer, grounder):
            late.popen.send_signal(signal.SIGCONT)


def test_by_default_only_a_silent_topic_is_taken_reliably_and_only_if_offered(client):
    def is_taken(policy, topic="image"):
        found = client.node.get_subscriptions_info_by_topic(f"{client.namespace}/camera/{topic}")
        return [each.qos_profile.reliability for each in found] == [policy]

    def is_seen():
        camera.send(image=picture)
        client.pause(0.5)
        return camera.scenes

    camera, picture = Camera(client, image=Image), image("shapes.png", "bgr8")
    client.node.create_timer(0.1, camera.calibrate)
    node = client.start("perception", **POSE)
    client.until(lambda: is_taken(ReliabilityPolicy.RELIABLE))
    assert_shows(client.until(is_seen)[0], "shapes")
    assert is_taken(ReliabilityPolicy.BEST_EFFORT, "camera_info")
    other = client.node.create_publisher(Image, "camera/image", qos_profile_sensor_data)
    client.until(lambda: is_taken(ReliabilityPolicy.BEST_EFFORT))
    client.node.destroy_publisher(other)
    client.until(lambda: is_taken(ReliabilityPolicy.RELIABLE))
    assert node.stop() == 0


def test_bad_input_is_named_and_the_node_carries_on(client):
    camera = Camera(client, image=Image, image__compressed=CompressedImage)
    node = client.start("perception", reliable=True, **POSE)
    camera.connect()
    jpeg = cv2.imencode(".jpg", cv2.imread(str(RENDERS / "colors.png")))[1].tobytes()
    camera.send(image__compressed=CompressedImage(format="jpeg", data=array("B", jpeg)))
    client.until(lambda: "camera/camera_info" in client.status()["message"])
    camera.calibrate()
    assert_shows(camera.next_scene(), "colors")

    camera.send(image=image("shapes.png", "hsv8"))
    client.until(lambda: "unknown image encoding 'hsv8': use one of rgb8" in node.output)
    camera.send(image=image("shapes.png", "bgr8"))
    assert_shows(camera.next_scene(), "shapes")
    assert "Traceback" not in node.output


def test_compressed_follows_the_remapped_image_whose_name_says_that_it_is_rectified(client):
    camera = Camera(client, image_rect_color__compressed=CompressedImage)
    remap = ("--ros-args", "-r", "camera/image:=camera/image_rect_color")
    program = (*client.csl, "node", "perception", *remap)
    client.start(program=program, image_transport="compressed", reliable=True, **POSE)
    camera.connect()
    assert not client.node.count_subscribers("camera/image_rect_color")
    k = TRUTH["camera"]["matrix"]
    camera.calibrate(k=[1.1 * each for each in k], p=[*k[:3], 0.0, *k[3:6], 0.0, *k[6:], 0.0])
    camera.send(image_rect_color__compressed=png("shapes.png"))
    assert_shows(camera.next_scene(), "shapes")


def test_with_the_profile_raw_720p_arrives_at_best_effort_and_raw_is_all_that_is_taken(client):
    scenes, profile = [], str(ROOT / "config" / "fastdds.xml")
    client.node.create_subscription(Scene, "csl/scene", scenes.append, 5)
    roomy = {**os.environ, "FASTDDS_DEFAULT_PROFILES_FILE": profile}
    roomy["FASTRTPS_DEFAULT_PROFILES_FILE"] = profile
    client.start(program=(sys.executable, "-c", DRIVER), env=roomy)
    client.start("perception", image_transport="raw", **POSE)
    client.until(lambda: len(scenes) >= 30)  # without the profile, one image in 100 arrives
    assert not client.node.count_subscribers("camera/image/compressed")


@pytest.mark.skipif(not HAS_TF2, reason="needs tf2_ros, which ROS from pip lacks")
def test_an_image_waits_for_the_pose_that_tf_gives_for_its_stamp(client):
    from csl_ros.perception.camera import Camera as Optics
    from csl_ros.perception.camera import Lens

    lens = Lens(640, 480, tuple(TRUTH["camera"]["matrix"]))
    true = Optics(lens, *POSE.values()).view
    kind = message_type("tf2_msgs/msg/TFMessage")
    tf = client.node.create_publisher(kind, "/tf", 100)

    def place(seconds, shift):
        link = TransformStamped(child_frame_id="eye")
        link.header.frame_id, link.header.stamp.sec = "base_link", seconds
        x, y, z = true.position
        link.transform.translation = Vector3(x=x, y=y + shift, z=z)
        link.transform.rotation = Quaternion(**dict(zip("xyzw", true.orientation, strict=True)))
        tf.publish(kind(transforms=[link]))

    # A raw image would overwrite this process's unread transforms in shared memory.
    picture = png("shapes.png")
    camera = Camera(client, image__compressed=CompressedImage)
    node = client.start("perception", use_tf=True, reliable=True)
    camera.connect()
    client.reach(tf)
    camera.calibrate()
    camera.send(image__compressed=picture)
    client.until(lambda: "frame_id, which is empty" in node.output)
    picture.header.frame_id = "eye"
    camera.send(image__compressed=picture)
    client.until(lambda: "no transform from 'eye' to 'base_link'" in node.output)
    place(29, -0.2)
    camera.send(image__compressed=picture)
    place(31, 0.2)
    assert_shows(camera.next_scene(), "shapes")


@pytest.mark.skipif(HAS_TF2, reason="needs a ROS without tf2_ros")
def test_a_missing_tf2_is_named(client):
    node = client.start("perception", use_tf=True)
    assert node.wait() == 1
    assert "needs the ROS package tf2_ros_py" in node.output


@pytest.mark.parametrize(
    ("parameters", "message"),
    [({}, "set camera_position"), ({**POSE, "colors": "[red]"}, "like 'red 255 0 0'")],
)
def test_a_bad_setting_ends_the_node_with_one_line(client, parameters, message):
    node = client.start("perception", **parameters)
    assert node.wait() == 1
    (line,) = node.output.splitlines()
    assert message in line


@pytest.mark.parametrize(("module", "extra"), [("cv2", "vision"), ("torch", "detector")])
def test_a_missing_extra_is_named(client, module, extra):
    script = (
        f"import sys; sys.modules[{module!r}] = None; import csl_ros.nodes.perception.node as node"
    )
    program = (sys.executable, "-c", f"{script}; sys.exit(node.main(sys.argv[1:]))")
    node = client.start(program=program, backend="detector", **POSE)
    assert node.wait() == 1
    assert f"pip install '.[{extra}]'" in node.output
