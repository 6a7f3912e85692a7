"""Serves csl/execute: it sends each walk to Nav2, and all other steps to the arm's server."""

from collections.abc import Callable, Sequence
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient, ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from csl_ros.action import Execute
from csl_ros.errors import InputError
from csl_ros.frame import GO
from csl_ros.interaction.messages.from_messages import expiry
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.parameters import Parameters
from csl_ros.nodes.common.runtime import Spinner, run_node, steady_timer
from csl_ros.nodes.navigation.legs import legs_of, part_of, pose_of
from csl_ros.nodes.navigation.parameters import NavigationParameters
from csl_ros.support.stamps import nanoseconds

NAVIGATE, MANIPULATE = "navigate_to_pose", "csl/manipulate"

_LOOK_SECONDS = 0.5


class NavigationNode(Node):
    def __init__(self) -> None:
        super().__init__("navigation")
        self._values = Parameters(self, NavigationParameters).values
        self._kind, group = topics.message_type(self._values.action_type), ReentrantCallbackGroup()
        names = {x: self.resolve_topic_name(x) for x in (NAVIGATE, MANIPULATE, topics.EXECUTE)}
        self._base = ActionClient(self, self._kind, names[NAVIGATE], callback_group=group)
        self._arm = ActionClient(self, Execute, names[MANIPULATE], callback_group=group)
        self._is_busy = self._is_cancelled = False
        self._steps_done = 0
        self._leg: Any = None
        self._awaited: tuple[Any, Future] | None = None
        self._server = ActionServer(
            self,
            Execute,
            names[topics.EXECUTE],
            self._serve,
            goal_callback=self._on_goal,
            cancel_callback=self._on_cancel,
            callback_group=group,
        )
        steady_timer(self, _LOOK_SECONDS, self._look)

    def run(self, spinner: Spinner) -> None:
        try:
            spinner.pause()
        finally:
            self._on_cancel(None)  # the base must not drive on with nobody to stop it

    def _on_goal(self, _: Any) -> GoalResponse:
        if self._is_busy:
            return GoalResponse.REJECT
        self._is_busy, self._is_cancelled, self._steps_done = True, False, 0
        return GoalResponse.ACCEPT

    def _on_cancel(self, _: Any) -> CancelResponse:
        self._is_cancelled = True
        if self._leg is not None:
            self._leg.cancel_goal_async()
        return CancelResponse.ACCEPT

    async def _serve(self, handle: Any) -> Any:
        reason = ""
        try:
            await self._carry_out(handle)
        except InputError as error:
            reason = str(error)
        finally:
            self._is_busy, self._leg, self._awaited = False, None, None
        if not reason:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return Execute.Result(reason=reason, steps_done=self._steps_done)

    async def _carry_out(self, handle: Any) -> None:
        frame = handle.request.frame
        if not (frame.executable or frame.actionable) or self._now() > expiry(frame):
            raise InputError("the command is not executable, or no longer")
        legs, frame_id = legs_of(frame.steps) or [[]], frame.header.frame_id
        poses = {
            at: pose_of(leg[0], frame_id or self._values.default_frame)
            for at, leg in enumerate(legs)
            if leg and leg[0].action == GO
        }
        if poses and not self._base.server_is_ready():
            raise InputError(f"nothing serves {NAVIGATE}")
        if len(poses) < len(legs) and not self._arm.server_is_ready():
            raise InputError(f"nothing serves {MANIPULATE}")

        def report(stage: str, step: int = 0, share: float = 0.0) -> None:
            progress = (self._steps_done + share * len(leg)) / max(len(frame.steps), 1)
            step += self._steps_done
            handle.publish_feedback(Execute.Feedback(stage=stage, progress=progress, step=step))

        for at, leg in enumerate(legs):
            if at in poses:
                report("driving")
                await self._send(self._base, self._kind.Goal(pose=poses[at]), lambda _: None)
            else:
                # The command began in time, so its later legs have as long again.
                left = self._now() - nanoseconds(frame.header.stamp) + nanoseconds(frame.valid_for)
                goal = Execute.Goal(frame=part_of(frame, leg, topics.BUILD.time(left, "Duration")))
                await self._send(self._arm, goal, lambda x: report(x.stage, x.step, x.progress))
            self._steps_done += len(leg)

    async def _send(self, client: Any, goal: Any, on_feedback: Callable[[Any], None]) -> None:
        name = NAVIGATE if client is self._base else MANIPULATE
        if self._is_cancelled:
            raise InputError("it was cancelled between two steps")
        sent = client.send_goal_async(goal, lambda message: on_feedback(message.feedback))
        if not (leg := await self._reply(client, sent, name)).accepted:
            raise InputError(f"{name} rejected the goal")
        self._leg = leg
        if self._is_cancelled:
            leg.cancel_goal_async()
        ended = await self._reply(client, leg.get_result_async(), name)
        self._leg = None
        if ended.status != GoalStatus.STATUS_SUCCEEDED:
            self._steps_done += getattr(ended.result, "steps_done", 0)
            raise InputError(_reason_of(ended, name))

    async def _reply(self, client: Any, reply: Future, name: str) -> Any:
        either = Future(executor=self.executor)
        reply.add_done_callback(lambda _: either.done() or either.set_result(None))
        self._awaited = client, either
        await either
        if not reply.done():
            raise InputError(f"the server of {name} has gone away")
        return reply.result()

    def _look(self) -> None:
        if self._awaited and not (self._awaited[0].server_is_ready() or self._awaited[1].done()):
            self._awaited[1].set_result(None)

    def _now(self) -> int:
        return self.get_clock().now().nanoseconds


def _reason_of(ended: Any, name: str) -> str:
    if words := getattr(ended.result, "reason", "") or getattr(ended.result, "error_msg", ""):
        return words
    if ended.status == GoalStatus.STATUS_CANCELED:
        return f"{name} was cancelled"
    code = getattr(ended.result, "error_code", 0)
    return f"{name} failed" + f" with the error code {code}" * bool(code)


def main(arguments: Sequence[str] | None = None) -> int:
    return run_node(NavigationNode, arguments)
