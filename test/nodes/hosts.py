"""Run by test_two_hosts.py: `camera` publishes images, and `speaker` asks about them."""

import json
import sys
import time
from array import array
from pathlib import Path


def camera(node):
    import yaml
    from sensor_msgs.msg import CameraInfo, CompressedImage

    renders = Path(__file__).parents[1] / "perception" / "renders"
    matrix = yaml.safe_load((renders / "truth.yaml").read_text())["camera"]["matrix"]
    image = CompressedImage(format="png", data=array("B", (renders / "colors.png").read_bytes()))
    info = CameraInfo(width=640, height=480, k=matrix)
    images = node.create_publisher(CompressedImage, "camera/image/compressed", 1)
    infos = node.create_publisher(CameraInfo, "camera/camera_info", 1)

    def publish():
        image.header.stamp = node.get_clock().now().to_msg()
        infos.publish(info)
        images.publish(image)

    return publish


def speaker(node):
    from csl_ros.msg import Frame, Utterance

    def note(frame):
        seen = frame.header.stamp.sec + frame.header.stamp.nanosec / 1e9
        said = float(frame.speaker)
        print(
            json.dumps({"said": said, "age": said - seen if frame.has_scene else None}), flush=True
        )

    node.create_subscription(Frame, "csl/frames", note, 10)
    outlet = node.create_publisher(Utterance, "csl/utterance", 10)
    return lambda: outlet.publish(Utterance(text="take the red cube", speaker=str(time.time())))


if __name__ == "__main__":
    import rclpy

    rclpy.init()
    own = rclpy.create_node(sys.argv[1])
    own.create_timer(0.4, {"camera": camera, "speaker": speaker}[sys.argv[1]](own))
    rclpy.spin(own)
