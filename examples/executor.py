"""Serves csl/execute with an arm that only takes its time. Adapt `Arm` to your robot.

It does not listen to csl/frames: each command is published there too, and would be done twice.
"""

import threading
import time
from contextlib import suppress

import rclpy
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.duration import Duration
from rclpy.executors import ExternalShutdownException, MultiThreadedExecutor
from rclpy.node import Node
from rclpy.time import Time

from csl_ros.action import Execute
from csl_ros.msg import Scene


class MoveError(Exception):
    """Its text goes back to the grounder as the reason."""


class Arm:
    """With MoveIt, `move` plans to the point and executes it, and `grip` drives the gripper."""

    def __init__(self, seconds, reach):
        self.seconds, self.reach = seconds, reach

    def move(self, point, frame_id, is_cancelled):
        """Must halt, and return, as soon as `is_cancelled()`."""
        if (point.x**2 + point.y**2) ** 0.5 > self.reach:
            raise MoveError(f"({point.x:g}, {point.y:g}) is out of reach")
        print(f"moving to ({point.x:g}, {point.y:g}, {point.z:g}) {frame_id}", flush=True)
        end = time.monotonic() + self.seconds
        while time.monotonic() < end and not is_cancelled():
            time.sleep(0.01)

    def grip(self, closed):
        print("closing" if closed else "opening", flush=True)


class Executor(Node):
    def __init__(self):
        super().__init__("executor")
        seconds = self.declare_parameter("seconds", 1.0).value
        self.arm = Arm(seconds, reach=self.declare_parameter("reach", 1.0).value)
        self.in_use = threading.Lock()
        # The scene that a command was read in: in the goal's frame, and with remembered things.
        self.scene = None
        self.create_subscription(Scene, "csl/command_scene", self.on_scene, 10)
        ActionServer(
            self,
            Execute,
            "csl/execute",
            self.execute,
            goal_callback=self.on_goal,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),  # or a cancel would wait for the move to end
        )

    def on_scene(self, scene):
        self.scene = scene

    def on_goal(self, _):
        return GoalResponse.ACCEPT if self.in_use.acquire(blocking=False) else GoalResponse.REJECT

    def execute(self, handle):
        try:
            self.carry_out(handle)
        except MoveError as error:
            handle.abort()
            return Execute.Result(reason=str(error))
        finally:
            self.in_use.release()
        if handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.succeed()
        return Execute.Result()

    def carry_out(self, handle):
        frame = handle.request.frame
        expiry = Time.from_msg(frame.header.stamp) + Duration.from_msg(frame.valid_for)
        if not frame.actionable or self.get_clock().now() > expiry:
            raise MoveError("the command is not actionable, or no longer")
        thing = self.find(frame)
        steps = [] if thing.held else [("reaching", thing.position, True)]
        if frame.goal.has_position:
            steps.append(("placing", frame.goal.position, False))
        for done, (stage, point, closed) in enumerate(steps):
            handle.publish_feedback(Execute.Feedback(stage=stage, progress=done / len(steps)))
            self.arm.move(point, frame.header.frame_id, lambda: handle.is_cancel_requested)
            if handle.is_cancel_requested:
                return
            self.arm.grip(closed)

    def find(self, frame):
        deadline = time.monotonic() + 5  # the scene may come just after its goal
        while not ((scene := self.scene) and scene.header == frame.header):
            if time.monotonic() > deadline:
                raise MoveError("the command's scene has not arrived")
            time.sleep(0.01)
        for each in scene.objects:
            if each.id == frame.goal.object and (each.has_position or each.held):
                return each
        raise MoveError("I do not know where it is")


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Executor(), MultiThreadedExecutor(num_threads=3))
