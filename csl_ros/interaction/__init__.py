"""Utterances and scenes in time, free of ROS. The node and the bag reader both drive it."""

from csl_ros.interaction.dialogue.mode import Mode
from csl_ros.interaction.events import (
    Demonstration,
    Event,
    Observation,
    RobotBusy,
    Situation,
    Utterance,
)
from csl_ros.interaction.segmentation.scene_history import Timing
from csl_ros.interaction.segmentation.session import Session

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
