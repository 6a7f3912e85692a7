"""Shows a grounder two objects, says a sentence, and prints the frame that comes back."""

import sys
import time

import rclpy
from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import String

from csl_ros.msg import Attribute, Frame, Scene, SceneObject


def thing(name, y, **labels):
    return SceneObject(
        id=name,
        attributes=[Attribute(name=key, value=label) for key, label in labels.items()],
        position=Point(x=0.4, y=y, z=0.03),
        size=Vector3(x=0.1, y=0.1, z=0.06),
    )


def on_frame(frame):
    print(frame.status, frame.notation)
    if frame.actionable:
        place = frame.goal.position
        print(f"move {frame.goal.object} to ({place.x:g}, {place.y:g}, {place.z:g})")
    sys.exit(0 if frame.actionable else 1)


cup = thing("a", 0.2, type="cup", material="glass")
plate = thing("b", -0.2, type="plate", material="wood")
sentence = " ".join(sys.argv[1:]) or "put the glass mug on the wooden plate"

rclpy.init(args=[])
node = rclpy.create_node("client")
scenes = node.create_publisher(Scene, "csl/scene", 10)
text = node.create_publisher(String, "csl/text", 10)
node.create_subscription(Frame, "csl/frames", on_frame, 10)

# What is published before the two nodes have found each other is lost.
deadline = time.monotonic() + 60
while not (scenes.get_subscription_count() and text.get_subscription_count()):
    if time.monotonic() > deadline:
        sys.exit("no grounder is listening")
    time.sleep(0.1)

# Scenes travel at best effort, so one may be lost. Send a stream of them, as a camera does.
for _ in range(10):
    scenes.publish(Scene(objects=[cup, plate]))
    time.sleep(0.1)
text.publish(String(data=sentence))
rclpy.spin(node)
