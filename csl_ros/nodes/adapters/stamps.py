"""Times of messages as numbers."""

from typing import Any

from csl_ros.interaction.events import SECOND


def nanoseconds(time_or_duration: Any) -> int:
    return time_or_duration.sec * SECOND + time_or_duration.nanosec
