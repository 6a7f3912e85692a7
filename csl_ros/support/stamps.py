"""Times are whole nanoseconds."""

from typing import Any

SECOND = 10**9


def nanoseconds(time_or_duration: Any) -> int:
    """Of a `builtin_interfaces` message, from rclpy or from rosbags."""
    return time_or_duration.sec * SECOND + time_or_duration.nanosec
