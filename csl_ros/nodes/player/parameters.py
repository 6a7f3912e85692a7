"""The player node's parameters."""

from dataclasses import dataclass

from csl_ros.nodes.common.parameters import parameter


@dataclass(frozen=True)
class PlayerParameters:
    bag: str = parameter("", "The bag: a rosbag2 folder, or an .mcap or .db3 file.")
    rate: float = parameter(
        1.0, "Speed relative to the recording. 0: as fast as possible.", within=(0.0, 10000.0)
    )
    publish_clock: bool = parameter(True, "Publish the bag's time on /clock.")
    answer_timeout: float = parameter(
        2.0,
        "Seconds to wait for the frame of each utterance, if a grounder is there. 0: do not wait.",
        within=(0.0, 600.0),
    )
    match_timeout: float = parameter(
        30.0,
        "Seconds to wait for a subscriber to appear, or to make room.",
        within=(0.1, 86400.0),
    )
