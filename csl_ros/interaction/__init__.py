"""Utterances and scenes in time, free of ROS. The node and the bag reader both drive it."""

from csl_ros.interaction.events import (
    Demonstration,
    Event,
    Observation,
    RobotBusy,
    Situation,
    Utterance,
)
from csl_ros.interaction.mode import Mode
from csl_ros.interaction.scene_history import Timing
from csl_ros.interaction.session import Session

__all__ = [
    "Demonstration",
    "Event",
    "Mode",
    "Observation",
    "RobotBusy",
    "Session",
    "Situation",
    "Timing",
    "Utterance",
]
