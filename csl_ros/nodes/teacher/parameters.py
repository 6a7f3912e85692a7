"""The teacher node's parameters."""

from dataclasses import dataclass

from csl_ros.nodes.common.parameters import parameter
from csl_ros.settings import MAX_SEED


@dataclass(frozen=True)
class TeacherParameters:
    lessons: int = parameter(600, "How many lessons to give.", within=(1, 1_000_000))
    seed: int = parameter(0, "Random seed of the lessons.", within=(0, MAX_SEED))
    time_limit: float = parameter(
        86400.0, "Seconds after which no further lesson is given.", within=(1.0, 86400.0)
    )
    match_timeout: float = parameter(
        30.0, "Seconds to wait for a grounder before giving up.", within=(0.1, 86400.0)
    )
    json: bool = parameter(False, "Report in JSON Lines.")
    stay: bool = parameter(False, "Afterwards keep a table of blocks in view, until stopped.")
