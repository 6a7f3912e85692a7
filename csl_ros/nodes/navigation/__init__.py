"""The navigation node."""

from csl_ros.nodes.navigation.node import main

__all__ = ["main"]
