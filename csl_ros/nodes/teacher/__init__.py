"""The teacher node."""

from csl_ros.nodes.teacher.node import main

__all__ = ["main"]
