"""The navigation node's parameters."""

from dataclasses import dataclass

from csl_ros.nodes.common.parameters import parameter


@dataclass(frozen=True)
class NavigationParameters:
    action_type: str = parameter(
        "nav2_msgs/action/NavigateToPose", "The type of `navigate_to_pose`. Its goal has a `pose`."
    )
    default_frame: str = parameter("map", "The frame of a goal whose scene names none.")
