"""The perception node."""

from csl_ros.nodes.perception.node import main

__all__ = ["main"]
