"""The intents node's parameters."""

from dataclasses import dataclass

from csl_ros.nodes.common.parameters import parameter


@dataclass(frozen=True)
class IntentsParameters:
    surface: str = parameter("table", "The recipient of an object that is put on no other object.")
