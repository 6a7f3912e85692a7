"""The client of csl/execute: one goal at a time, followed to its end."""

import math
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from action_msgs.msg import GoalInfo, GoalStatus
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle

from csl_ros.action import Execute
from csl_ros.msg import Outcome
from csl_ros.nodes.common import topics
from csl_ros.nodes.common.runtime import steady_timer
from csl_ros.nodes.common.tally import Tally

_LOOK_SECONDS = 0.05
# For a server to accept a goal, and to end one that has run out of time.
_REPLY_SECONDS = 5.0
# The result of a server that has just ended may still be unread.
_LAST_LOOKS = 5
_GONE = "the executor has gone away"
_STATUSES = {
    GoalStatus.STATUS_SUCCEEDED: Outcome.STATUS_SUCCEEDED,
    GoalStatus.STATUS_CANCELED: Outcome.STATUS_CANCELLED,
}
_FAULTS = {Outcome.STATUS_FAILED: "failed_goals", Outcome.STATUS_REJECTED: "rejected_goals"}


@dataclass(eq=False)
class _Attempt:
    frame: Any
    handle: Any
    servers: set[bytes]
    timeout: float
    sent_at: float = field(default_factory=time.monotonic)
    looks_in_vain: int = 0
    is_accepted: bool = False
    is_overdue: bool = False
    stage: str = ""
    steps_done: int = 0
    why_cancelled: str = ""


class ExecuteClient:
    """Any thread may `cancel`. All else, and `on_busy`, runs on the node's."""

    def __init__(self, node: Any, tally: Tally, on_busy: Callable[[], None]) -> None:
        self._node, self._tally, self._on_busy = node, tally, on_busy
        # Not every release of ROS applies a remapping to an action's name by itself.
        self._name = node.resolve_topic_name(topics.EXECUTE)
        self._client = ActionClient(node, Execute, self._name)
        self._outcomes = node.create_publisher(Outcome, topics.OUTCOMES, topics.ANSWERS)
        self._timer = steady_timer(node, _LOOK_SECONDS, self._look)
        self._timer.cancel()
        self._attempt: _Attempt | None = None
        self._last = ""

    @property
    def is_busy(self) -> bool:
        return self._attempt is not None

    def report(self) -> dict[str, str]:
        """For diagnostics."""
        attempt = self._attempt
        state = "busy" if attempt else "idle" if self._client.server_is_ready() else "absent"
        stage = attempt.stage if attempt else ""
        return {"executor": state, "stage": stage, "last_outcome": self._last}

    def offer(self, frame: Any, timeout: float) -> bool:
        """Sends a frame that may be acted on if there is a server. False if the robot is busy.

        It is not queued, for its goal was chosen in a scene that the robot is changing. The
        caller sees to `on_busy` for a goal that begins.
        """
        if self._attempt is not None:
            reason = f"the robot is busy with {self._attempt.frame.text!r:.60}"
            self._announce(frame, Outcome.STATUS_REJECTED, reason)
            return False
        if self._client.server_is_ready():
            name = GoalInfo().goal_id
            name.uuid = list(uuid.uuid4().bytes)
            # With a handle of our own, a goal can be cancelled before the server has replied.
            handle = ClientGoalHandle(self._client, name, None)
            attempt = _Attempt(frame, handle, self._servers(), timeout or math.inf)
            reply = self._client.send_goal_async(
                Execute.Goal(frame=frame), partial(self._on_feedback, attempt), name
            )
            self._attempt = attempt
            reply.add_done_callback(partial(self._on_reply, attempt))
            self._tally.counts["goals"] += 1
            self._timer.reset()
        return True

    def cancel(self, reason: str) -> None:
        if (attempt := self._attempt) is not None:
            attempt.why_cancelled = attempt.why_cancelled or reason
            attempt.handle.cancel_goal_async()

    def abandon(self, reason: str) -> None:
        """Cancels, for a node that will not be there to hear the result."""
        if (attempt := self._attempt) is not None:
            self.cancel(reason)
            self._end(attempt, Outcome.STATUS_CANCELLED, reason)

    def _on_feedback(self, attempt: _Attempt, message: Any) -> None:
        feedback, count = message.feedback, len(attempt.frame.steps)
        attempt.stage = f"step {feedback.step + 1} of {count}: " * (count > 1) + feedback.stage
        attempt.steps_done = feedback.step

    def _on_reply(self, attempt: _Attempt, reply: Any) -> None:
        handle = reply.result()
        if not handle.accepted:
            self._end(attempt, Outcome.STATUS_REJECTED, "the executor rejected the goal")
            return
        attempt.is_accepted = True
        if attempt.why_cancelled:  # a server ignores the cancelling of a goal that it has not seen
            handle.cancel_goal_async()
        handle.get_result_async().add_done_callback(partial(self._on_result, attempt))

    def _on_result(self, attempt: _Attempt, reply: Any) -> None:
        status = _STATUSES.get(reply.result().status, Outcome.STATUS_FAILED)
        reason = reply.result().result.reason
        attempt.steps_done = max(attempt.steps_done, reply.result().result.steps_done)
        if status == Outcome.STATUS_SUCCEEDED:
            reason, attempt.steps_done = "", len(attempt.frame.steps)
        elif reply.result().status == GoalStatus.STATUS_UNKNOWN:
            reason = _GONE  # one that was started again has answered before `_look` noticed
        elif attempt.is_overdue:
            status, reason = Outcome.STATUS_FAILED, attempt.why_cancelled
        else:
            reason = reason or attempt.why_cancelled or "the executor gave no reason"
        self._end(attempt, status, reason)

    def _look(self) -> None:
        if (attempt := self._attempt) is None:
            return
        waited = time.monotonic() - attempt.sent_at
        # One that was started again offers the same action, but knows nothing of the goal.
        is_replaced = attempt.servers and not attempt.servers & self._servers()
        is_there = not is_replaced and self._client.server_is_ready()
        attempt.looks_in_vain = 0 if is_there else attempt.looks_in_vain + 1
        if attempt.looks_in_vain > _LAST_LOOKS:
            self._give_up(attempt, _GONE)
        elif not attempt.is_accepted and waited > _REPLY_SECONDS:
            self._give_up(attempt, f"the executor did not reply within {_REPLY_SECONDS:g} s")
        elif waited > attempt.timeout and not attempt.is_overdue:
            attempt.is_overdue = True
            self.cancel(f"it took longer than execution_timeout, {attempt.timeout:g} s")
        elif waited > attempt.timeout + _REPLY_SECONDS:
            self._give_up(attempt, f"{attempt.why_cancelled}, and the executor did not end it")

    def _give_up(self, attempt: _Attempt, reason: str) -> None:
        self.cancel(reason)
        self._end(attempt, Outcome.STATUS_FAILED, reason)

    def _servers(self) -> set[bytes]:
        found = self._node.get_publishers_info_by_topic(f"{self._name}/_action/status")
        return {bytes(each.endpoint_gid) for each in found}

    def _end(self, attempt: _Attempt, status: str, reason: str) -> None:
        if attempt is self._attempt:  # else it was given up, and has had its outcome
            self._attempt = None
            self._timer.cancel()
            self._on_busy()
            self._announce(attempt.frame, status, reason, attempt.steps_done)

    def _announce(self, frame: Any, status: str, reason: str, steps_done: int = 0) -> None:
        self._last = f"{frame.text!r:.60} {status}" + (f": {reason:.500}" if reason else "")
        if status in _FAULTS:
            self._tally.fault(_FAULTS[status], self._last)
        else:
            self._node.get_logger().info(self._last)
        self._outcomes.publish(
            Outcome(
                stamp=self._node.get_clock().now().to_msg(),
                command_id=frame.command_id,
                text=frame.text,
                status=status,
                reason=reason,
                steps_done=steps_done,
            )
        )
