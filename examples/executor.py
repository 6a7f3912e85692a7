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
            self.resolve_topic_name("csl/execute"),  # so that it can be remapped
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
        result = Execute.Result()
        try:
            self.carry_out(handle, result)
        except MoveError as error:
            handle.abort()
            result.reason = str(error)
            return result
        finally:
            self.in_use.release()
        if handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.succeed()
        return result

    def carry_out(self, handle, result):
        frame = handle.request.frame
        expiry = Time.from_msg(frame.header.stamp) + Duration.from_msg(frame.valid_for)
        if not frame.executable or self.get_clock().now() > expiry:
            raise MoveError("the command is not executable, or no longer")
        moves = list(self.moves_for(frame))  # all is checked before anything is begun
        for done, (step, stage, point, closed) in enumerate(moves):
            result.steps_done = step
            feedback = Execute.Feedback(stage=stage, progress=done / len(moves), step=step)
            handle.publish_feedback(feedback)
            self.arm.move(point, frame.header.frame_id, lambda: handle.is_cancel_requested)
            if handle.is_cancel_requested:
                return
            self.arm.grip(closed)
        result.steps_done = len(frame.steps)

    def moves_for(self, frame):
        objects = self.scene_of(frame).objects
        places = {each.id: each.position for each in objects if each.has_position}
        held = {each.id for each in objects if each.held}
        for at, step in enumerate(frame.steps):
            if step.action not in ("take", "move", "drop"):
                raise MoveError(f"I cannot {step.action} anything")
            if step.object not in (*places, *held) or (step.action == "take") == step.has_position:
                raise MoveError("I do not know where it is, or is to go")
            if step.object not in held:
                yield at, "reaching", places[step.object], True
            held = {step.object}
            if step.has_position:
                yield at, "placing", step.position, False
                places[step.object], held = step.position, set()

    def scene_of(self, frame):
        deadline = time.monotonic() + 5  # the scene may come just after its goal
        while not ((scene := self.scene) and scene.header == frame.header):
            if time.monotonic() > deadline:
                raise MoveError("the command's scene has not arrived")
            time.sleep(0.01)
        return scene


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Executor(), MultiThreadedExecutor(num_threads=3))
