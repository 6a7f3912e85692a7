"""The navigation node, between a client of csl/execute and the servers of a base and an arm."""

import math

import pytest
from action_msgs.msg import GoalStatus
from geometry_msgs.msg import Point
from rclpy.action import ActionClient, ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from csl_ros.action import Execute
from csl_ros.msg import Frame, PlanStep
from csl_ros.nodes.common.topics import message_type

WALK = PlanStep(
    action="go", object="desk", position=Point(x=2.0, y=1.0), has_position=True, heading=math.pi
)
TAKE = PlanStep(action="take", object="mug")


class Robot:
    """Its base fails on a goal behind it, and drives to one far ahead until that is cancelled."""

    def __init__(self, client, adapter):
        self._client, self._kind = client, message_type("nav2_msgs/action/NavigateToPose")
        self.goals, self._halt = [], Future()
        self.servers = [
            ActionServer(
                client.node,
                kind,
                name,
                serve,
                cancel_callback=lambda _: self._halt.set_result(None) or CancelResponse.ACCEPT,
                callback_group=ReentrantCallbackGroup(),
            )
            for kind, name, serve in (
                (self._kind, "navigate_to_pose", self._drive),
                (Execute, "csl/manipulate", self._handle),
            )
        ]
        adapter("navigation")
        self._execute = ActionClient(client.node, Execute, "csl/execute")
        client.until(self._execute.server_is_ready)
        # Each end of a connection learns of it by itself.
        client.until(lambda: not self.run(TAKE, WALK)[1].reason)
        self.goals.clear()

    def send(self, *steps, executable=True):
        frame = Frame(steps=list(steps), executable=executable)
        frame.header.stamp, frame.valid_for.sec = self._client.node.get_clock().now().to_msg(), 600
        return self._result(self._execute.send_goal_async(Execute.Goal(frame=frame)))

    def ending(self, handle):
        ended = self._result(handle.get_result_async())
        return ended.status, ended.result

    def run(self, *steps, **options):
        return self.ending(self.send(*steps, **options))

    def _result(self, future):
        self._client.until(future.done)
        return future.result()

    async def _drive(self, handle):
        self.goals.append(pose := handle.request.pose)
        if pose.pose.position.x < 0:
            handle.abort()
            return self._kind.Result(error_code=208, error_msg="no valid path")
        if pose.pose.position.x > 50:
            await self._halt
        handle.canceled() if handle.is_cancel_requested else handle.succeed()
        return self._kind.Result()

    def _handle(self, handle):
        self.goals.append(handle.request.frame)
        handle.succeed()
        return Execute.Result()


def walk_to(x):
    return PlanStep(action="go", position=Point(x=x), has_position=True)


def test_steps_go_to_the_base_and_the_arm_in_turn_and_end_at_a_failure(client, adapter):
    robot = Robot(client, adapter)
    status, result = robot.run(WALK, TAKE)
    assert (status, result.steps_done) == (GoalStatus.STATUS_SUCCEEDED, 2)
    pose, frame = robot.goals
    assert (pose.header.frame_id, pose.pose.position) == ("map", WALK.position)
    assert (pose.pose.orientation.z, pose.pose.orientation.w) == pytest.approx((1, 0))
    assert (frame.steps, frame.actionable, frame.goal.object) == ([TAKE], True, "mug")

    robot.goals.clear()
    status, result = robot.run(TAKE, walk_to(-1.0), TAKE)
    assert (status, result.reason) == (GoalStatus.STATUS_ABORTED, "no valid path")
    assert (result.steps_done, len(robot.goals)) == (1, 2)

    robot.goals.clear()
    assert "not executable" in robot.run(WALK, executable=False)[1].reason
    assert "has no position" in robot.run(TAKE, PlanStep(action="go"))[1].reason
    assert not robot.goals

    handle = robot.send(walk_to(99.0), TAKE)
    client.until(lambda: robot.goals)
    assert not robot.send(TAKE).accepted
    handle.cancel_goal_async()
    assert (robot.ending(handle)[0], len(robot.goals)) == (GoalStatus.STATUS_CANCELED, 1)
